"""What has been learnt of a transform at one size and in one type."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from perceptron_proofs.properties.contracts.calling.reading import Numbers
from perceptron_proofs.properties.contracts.outcomes import Skipped
from perceptron_proofs.properties.contracts.sylvester import (
    ORDERINGS,
    is_power_of_two,
    natural_product,
    natural_rows,
    scales,
)
from perceptron_proofs.properties.contracts.transform.bounds import allowed_error
from perceptron_proofs.properties.contracts.transform.probes import Probes
from perceptron_proofs.properties.floats import Floats, FloatType

HEAD_BITS = 28
"""Sums of up to 2^24 numbers of so many bits are exact in float64."""


@dataclass(frozen=True, eq=False)
class Matrix:
    kind: FloatType
    probes: Probes
    images: Numbers
    """Of the probes, without the scale."""
    scale: float
    in_place: bool | None
    """None if the output equalled the input, so that one cannot tell."""

    @property
    def n(self) -> int:
        return len(self.probes.owner)

    @property
    def order(self) -> int:
        """The length of the output, which is more than n if the input was padded."""
        return int(self.images.shape[1])

    @property
    def scales(self) -> set[str]:
        return {name for name, value in scales(self.order).items() if value == self.scale}

    @cached_property
    def orderings(self) -> list[str]:
        """The named row orders that it has: all three below n = 4, and otherwise one or none."""
        if self.n != self.order or not is_power_of_two(self.n):
            return []
        found = list(ORDERINGS)
        rows = {name: natural_rows(self.n, name) for name in found}
        for probe, image in enumerate(self.images):
            natural = natural_product(self.probes.vector(probe))
            if not (found := [o for o in found if np.array_equal(natural[rows[o]], image)]):
                break
        return found

    @property
    def whole(self) -> bool:
        """Whether its product with any vector is known."""
        return len(self.probes) == self.n or bool(self.orderings)

    def times(self, x: Floats) -> Floats:
        """Along the last axis. The leading bits of each row are multiplied without rounding."""
        coefficients = self.probes.coefficients(x)
        if coefficients is None and not self.orderings:
            raise Skipped("the product with this input is not known")
        rows = x if coefficients is None else coefficients
        grid = np.ldexp(1.0, np.frexp(np.abs(rows).max(axis=-1, keepdims=True))[1] - HEAD_BITS)
        head = np.rint(rows / grid) * grid
        parts = [part for part in (head, rows - head) if part is head or part.any()]
        if coefficients is None:
            order = natural_rows(self.n, self.orderings[0])
            products = [natural_product(part)[..., order] for part in parts]
        else:
            used = np.flatnonzero(rows.reshape(-1, len(self.probes)).any(axis=0))
            products = [part[..., used] @ self.images[used].astype(np.float64) for part in parts]
        total: Floats = products[0]
        for product in products[1:]:
            total += product
        total *= self.scale
        return total

    def allowed(self, x: Floats) -> Floats:
        return allowed_error(x, self.order, self.scale, self.kind)
