"""Learns which Hadamard matrix a transform applies, or shows that it applies none."""

from dataclasses import replace
from functools import partial

import numpy as np

from perceptron_proofs.properties.contracts.calling.calls import Call, Reply
from perceptron_proofs.properties.contracts.calling.reading import Numbers, numpy_source
from perceptron_proofs.properties.contracts.comparing import alike, compare
from perceptron_proofs.properties.contracts.outcomes import Ending, Evidence, Skipped, Wrong
from perceptron_proofs.properties.contracts.shrinking import hold, zeroing
from perceptron_proofs.properties.contracts.sylvester import is_possible_order, scales
from perceptron_proofs.properties.contracts.transform.bounds import allowed_error, most_terms
from perceptron_proofs.properties.contracts.transform.caller import Caller, first_column, output
from perceptron_proofs.properties.contracts.transform.matrix import Matrix
from perceptron_proofs.properties.contracts.transform.probes import (
    draw_probes,
    first_skew_pair,
    nearest_image,
)
from perceptron_proofs.properties.floats import FLOAT_TYPES, Floats


class Observer(Caller):
    def matrix(self, n: int, dtype: str) -> Matrix:
        return self.once(("matrix", n, dtype), partial(self._learn, n, dtype))

    def learnt(self, n: int, dtype: str) -> Matrix:
        """For the checks that build on it."""
        try:
            matrix = self.matrix(n, dtype)
        except Ending as ending:
            raise Skipped(f"its matrix check ended as {ending.outcome}") from None
        self.target.start()
        if self.target.starts <= 1:
            return matrix
        # After a crash the target is loaded afresh, and may draw other random signs.
        return self.once(("matrix", n, dtype, self.target.starts), partial(self._learn, n, dtype))

    def _learn(self, n: int, dtype: str) -> Matrix:
        kind, amplitude = FLOAT_TYPES[dtype], first_column(n, dtype)[0]
        opening = self.opening(n, dtype)
        if self.target.starts > 1:
            opening = opening[0], self.target(opening[0])
        order, scale = self._order_and_scale(n, *opening)
        count = max(3, self.calls_allowed(n, dtype))
        # Two probes together must still be readable, to show that they are not orthogonal.
        probes = draw_probes(n, count, most_terms(order, kind) // 2, self.random("probes", n))
        images = np.zeros((len(probes), order), np.int16)
        read = partial(self._read, order=order, scale=scale, amplitude=amplitude)

        def image_of(x: Floats) -> tuple[Numbers, bool | None]:
            call = self.call(amplitude * x, dtype)
            return hold(lambda call: read(call, self.target(call)), call, [zeroing("x")])

        places = set()
        for probe in range(len(probes)):
            images[probe], place = image_of(probes.vector(probe)) if probe else read(*opening)
            places.add(place)
        if pair := first_skew_pair(images):
            x = probes.vector(pair[0]) + probes.vector(pair[1])
            image_of(x)  # Its length is wrong, unless the target is not even linear.
            call = self.call(amplitude * x, dtype)
            name, y = output(call, self.target(call))
            expected = amplitude * scale * images[list(pair)].sum(axis=0)
            evidence = compare(name, y, expected, amplitude * scale)
            raise Wrong("the output for a sum is not the sum of the outputs", [call], evidence)
        in_place = True if True in places else False if False in places else None
        return Matrix(kind, probes, images, scale, in_place)

    def _order_and_scale(self, n: int, call: Call, reply: Reply) -> tuple[int, float]:
        name, y = output(call, reply)
        x = call.arrays["x"].values
        if y.size < n or not alike(y.shape, (y.size,)):
            evidence = Evidence(f"np.shape({name})", x.shape, y.shape)
            raise Wrong("the output has the wrong shape", [call], evidence)
        sizes = np.abs(y[np.isfinite(y) & (y != 0)].astype(np.float64)) / x.flat[0]
        typical = np.median(sizes) if sizes.size else 1.0
        return y.size, min(scales(y.size).values(), key=lambda s: abs(np.log(s / typical)))

    def _read(
        self, call: Call, reply: Reply, order: int, scale: float, amplitude: float
    ) -> tuple[Numbers, bool | None]:
        """The image of a vector of 0 and ±1, and whether it was written over the vector."""
        argument = call.arrays["x"]
        x, (name, y) = argument.values.ravel(), output(call, reply)
        if not alike(y.shape, (order,)):
            shape = Evidence(f"np.shape({name})", (order,), y.shape)
            raise Wrong("the length of the output depends on the values", [call], shape)
        terms, unit = int(np.count_nonzero(x)), amplitude * scale
        image = nearest_image(y.ravel().astype(np.float64) / unit, terms)
        allowed = allowed_error(x, order, scale, FLOAT_TYPES[argument.dtype])
        if evidence := compare(name, np.abs(y.astype(np.float64)), unit * np.abs(image), allowed):
            idle = order > 1 and np.array_equal(y.ravel(), x)
            message = "the input comes back unchanged" if idle else _not_signs(terms)
            raise Wrong(message, [call], replace(evidence, where=f"abs({evidence.where})"))
        if (square := int(image @ image)) != order * terms:
            setup = (
                f"y = {numpy_source(name)}.astype(float) / {unit}",
                f"y = 2 * np.rint((y - {terms}) / 2) + {terms}  # without scale or rounding",
            )
            evidence = Evidence("(y**2).sum()", order * terms, square, setup=setup)
            note = "" if is_possible_order(order) else f"; no Hadamard matrix has order {order}"
            raise Wrong(f"the matrix is not orthogonal{note}", [call], evidence)
        return image, written_in_place(call, reply, unit * image, allowed)


def _not_signs(terms: int) -> str:
    if terms == 1:
        return "a column of the matrix is not ±1, ±1/√n or ±1/n throughout"
    return f"no matrix of signs gives this output for {terms} entries of one size"


def written_in_place(call: Call, reply: Reply, expected: Floats, allowed: Floats) -> bool | None:
    """Raises if the call left anything in x but what was there, or else the answer."""
    x = call.arrays["x"].values
    if "x" in reply.changed and compare("x", reply.changed["x"], expected, allowed):
        evidence = compare("x", reply.changed["x"], x)
        raise Wrong("it modified its input, which does not hold the answer", [call], evidence)
    if "x" in reply.changed or reply.result is None:
        return True
    return (
        None if x.size == expected.size == 1 and not compare("x", x, expected, allowed) else False
    )
