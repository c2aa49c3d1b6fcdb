"""The values that a transform is tried on, the most telling first."""

from collections.abc import Iterator

import numpy as np

from perceptron_proofs.properties.contracts.calling.reading import Numbers
from perceptron_proofs.properties.contracts.transform.bounds import most_terms
from perceptron_proofs.properties.contracts.transform.matrix import Matrix
from perceptron_proofs.properties.floats import FLOAT16, Floats

SMALLEST, LARGEST = 1e-15, 1e15
SAFE_NORM = 20480.0
"""Scaled stages keep float16 entries below the norm, and leave room to add three of them."""
UNSAFE_SUM = 73728.0
"""Well past the largest float16, 65504."""


class Inputs:
    def __init__(self, matrix: Matrix, random: np.random.Generator) -> None:
        self.matrix, self.random = matrix, random
        self.probes, self.kind = matrix.probes, matrix.kind
        self.sparse = most_terms(matrix.order, matrix.kind)

    def batch(self, rows: int) -> Floats:
        """Rows that all differ, each sparse enough for one wrong entry to show."""
        chosen = self._choose(self.sparse)
        coefficients = np.zeros((rows, len(self.probes)))
        coefficients[:, chosen] = self._fitted(self._reals(rows, len(chosen)), self._terms(chosen))
        return self.probes.combine(coefficients)

    def ordinary(self, count: int) -> Floats:
        return self._fitted(self._reals(count), count)

    def vectors(self) -> Iterator[Floats]:
        n = self.matrix.n
        yield self._vector(self.sparse)
        yield from self._overflowing()
        yield self._vector(1, SMALLEST)
        yield self._vector(2, LARGEST)
        yield np.zeros(n)
        if self.matrix.whole:
            yield self.ordinary(n)
            yield self._fitted(np.ones(n), n, 3)
        for sign in (1, -1):
            singles = self.probes.singles[: self.sparse]
            yield self._combine(singles, sign * np.abs(self.ordinary(len(singles))))
        yield self._vector(n)
        yield self._vector(self.sparse, SMALLEST)
        yield self._vector(self.sparse, LARGEST)
        yield from self._pairs()
        yield from self._whole_numbers()
        for size in np.geomspace(*self._range(1), 11):
            yield self._vector(1, size)
            yield self._vector(int(self.random.integers(2, self.sparse + 1)), size)

    def _vector(self, terms: int, size: float = 1.0) -> Floats:
        chosen = self._choose(terms)
        values = self._fitted(self._reals(len(chosen)), self._terms(chosen), size)
        return self._combine(chosen, values)

    def _pairs(self) -> Iterator[Floats]:
        """One entry far below another, and two that nearly cancel: small parts still count."""
        for share in (0.75, 0.5, 0.25):
            small = 2.0 ** -round(share * self.kind.precision)
            for pair in ((1, small), (1, 1 - small)):
                chosen = self._choose(2)
                yield self._combine(chosen, self._fitted(np.array(pair[: len(chosen)]), 2))

    def _whole_numbers(self) -> Iterator[Floats]:
        """These may take a path of their own, through an integer type that is too narrow."""
        for top in (3, 120, 30_000, 2 * 10**9):
            chosen = self._choose(self.sparse)
            top = min(top, int(self._range(self._terms(chosen))[1]))
            values = self.random.integers(top // 2, top + 1, len(chosen))
            yield self._combine(chosen, self.kind.round(values))

    def _overflowing(self) -> Iterator[Floats]:
        """In float16: the first output fits, but the sum that it is scaled from does not."""
        if self.kind is not FLOAT16 or self.matrix.scale == 1:
            return
        singles = self.probes.singles
        if len(singles) >= 8:
            size = max(SAFE_NORM / len(singles) ** 0.5, UNSAFE_SUM / len(singles))
            yield self._combine(singles, self.kind.round(size * self.matrix.images[singles, 0]))
        if self.matrix.orderings and self.matrix.n >= 16:
            yield np.full(self.matrix.n, self.kind.round(4 * SAFE_NORM / self.matrix.n))

    def _choose(self, terms: int) -> Numbers:
        """Some probes, with at most so many entries in all."""
        fitting = self.random.permutation(np.flatnonzero(self.probes.widths <= terms))
        return fitting[np.cumsum(self.probes.widths[fitting]) <= terms]

    def _combine(self, chosen: Numbers, values: Floats) -> Floats:
        coefficients = np.zeros(len(self.probes))
        coefficients[chosen] = values
        return self.probes.combine(coefficients)

    def _reals(self, *shape: int) -> Floats:
        """Of both signs, between ½ and 1 in size, with every bit in use."""
        uniform = self.random.uniform(-0.5, 0.5, shape)
        return uniform + np.copysign(0.5, uniform)

    def _range(self, terms: int) -> tuple[float, float]:
        """Sizes at which no scaled entry is subnormal and no unscaled sum overflows."""
        low = max(2 * SMALLEST, 4 * float(self.kind.smallest_normal) / self.matrix.scale)
        return low, min(LARGEST, float(self.kind.largest) / 4 / terms)

    def _fitted(self, values: Floats, terms: int, size: float = 1.0) -> Floats:
        low, high = self._range(terms)
        return self.kind.round(values * min(max(size, low), high))

    def _terms(self, chosen: Numbers) -> int:
        return int(self.probes.widths[chosen].sum())
