"""Minimises ½‖f − Σ w_m g_m‖² + λ Σ|w| over a changing pool of units.

The residual over λ approaches a c with |⟨c, g⟩| ≤ 1, so it says which units to add. As λ falls,
the weights approach a least network. Everything here is in floats, and is made exact elsewhere.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from perceptron_proofs.impl.shallow.perceptrons import Units, activations
from perceptron_proofs.impl.shallow.transform import fwht
from perceptron_proofs.impl.shallow.variation import cube, search
from perceptron_proofs.impl.shallow.variation.search import Singles


@dataclass(slots=True)
class Member:
    plane: Singles
    complemented: bool
    spectrum: Singles
    square: float
    weight: float = 0.0


@cache
def emphasis(d: int) -> Singles:
    """The norm's weight for each Fourier coefficient.

    Perceptrons are mostly of low degree, and so are alike. Stressing high degrees sets them apart.
    """
    planes = search.random_planes(np.random.default_rng(0), 128, d)
    energy = np.square(fwht(np.sign(planes @ search.inputs(d)))).mean(axis=0)
    degree = cube.points(d).sum(axis=1)
    weights = (np.bincount(degree, energy) / np.bincount(degree))[degree] ** -0.3
    return np.asarray(weights / np.sqrt(energy @ weights**2), dtype=np.float32)


class Lasso:
    def __init__(self, f: Singles, units: Units) -> None:
        self.members: list[Member] = []
        self._units = units
        self._emphasis = emphasis(cube.dimension(f))
        self._residual = fwht(f) * self._emphasis
        size = float(np.linalg.norm(self._residual) / np.sqrt(len(f)))
        self._scale = size if units == "signum" else size / 2

    def dual(self, level: float) -> Singles:
        """The c that the residual gives; `level` is λ, relative to the size of f."""
        return fwht(self._residual * self._emphasis / (level * self._scale))

    def sample(self, rng: np.random.Generator, count: int) -> Singles:
        """The planes of some members, as places from which to search."""
        chosen = rng.permutation(len(self.members))[:count]
        planes = [self.members[i].plane for i in chosen]
        return np.array(planes, dtype=np.float32).reshape(-1, cube.dimension(self._residual) + 1)

    def offer(self, planes: Singles, sets: NDArray[np.bool_], level: float) -> None:
        """Take in each of these sets, or its complement, that would lower the objective."""
        c = self.dual(level)
        for complemented in (False,) if self._units == "signum" else (False, True):
            table = activations(sets ^ complemented, self._units).astype(np.float32)
            products, distinct = np.unique(-np.abs(table @ c), return_index=True)
            if (useful := distinct[products < -1]).size:
                spectra = fwht(table[useful]) * self._emphasis
                self.members[:0] = [
                    Member(plane, complemented, spectrum.copy(), float(spectrum @ spectrum))
                    for plane, spectrum in zip(planes[useful], spectra, strict=True)
                ]

    def descend(self, level: float, passes: int) -> None:
        """Coordinate descent; members that end with no weight leave."""
        from scipy.linalg.blas import saxpy, sdot  # A third of numpy's overhead for each call.

        residual, penalty = self._residual, level * self._scale
        for member in self.members * passes:
            pull = member.weight * member.square + sdot(member.spectrum, residual)
            excess = pull - penalty if pull > penalty else pull + penalty if pull < -penalty else 0
            if (weight := excess / member.square) != member.weight:
                residual = saxpy(member.spectrum, residual, a=member.weight - weight)
                member.weight = weight
        self._residual = residual
        self.members = [member for member in self.members if member.weight]
