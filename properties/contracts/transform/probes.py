"""Inputs from whose outputs a matrix can be read exactly, and shown to be Hadamard.

A probe has entries ±1 on some columns, and no two probes share a column. The image of one with m
entries must consist of whole numbers of m's parity, and images must have the inner products that
n times the probes have. If the probes cover every column, any one wrong sign breaks one of those.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from perceptron_proofs.properties.contracts.calling.reading import Numbers
from perceptron_proofs.properties.floats import Floats


@dataclass(frozen=True)
class Probes:
    owner: Numbers
    """For each column, the probe that has it."""
    sign: Numbers
    """For each column, its entry in that probe, or 0 if no probe has it."""
    leaders: Numbers
    """For each probe, one of its columns."""

    def __len__(self) -> int:
        return len(self.leaders)

    @cached_property
    def widths(self) -> Numbers:
        return np.bincount(self.owner[self.sign != 0])

    @property
    def singles(self) -> Numbers:
        """The probes that are one column of the identity."""
        return np.flatnonzero(self.widths == 1)

    def vector(self, probe: int) -> Floats:
        return np.where(self.owner == probe, self.sign, 0).astype(np.float64)

    def combine(self, coefficients: Floats) -> Floats:
        """No entry is a sum, so the result fits any type that holds the coefficients."""
        x: Floats = coefficients.take(self.owner, axis=-1)
        x *= self.sign
        x += 0.0  # No negative zeros.
        return x

    def coefficients(self, x: Floats) -> Floats | None:
        """Of which x is the combination, if it is one."""
        found = x.take(self.leaders, axis=-1) * self.sign[self.leaders]
        return found if np.array_equal(self.combine(found), x) else None


def draw_probes(n: int, count: int, width: int, random: np.random.Generator) -> Probes:
    """At most `count` probes of at most `width` columns. The first is the first column."""
    if n <= count:
        return Probes(np.arange(n), np.ones(n, np.int8), np.arange(n))
    singles = max(1, count // 4)
    covered = min(n, singles + (count - singles) * width)
    # One column from each of `covered` equal ranges, so that no block of the matrix is passed over.
    edges = np.arange(covered + 1) * n // covered
    inner = random.permutation(random.integers(edges[1:-2], edges[2:-1]))
    columns = np.concatenate([[0, n - 1], inner])
    owner, sign = np.zeros(n, np.int32), np.zeros(n, np.int8)
    owner[columns[:singles]] = np.arange(singles)
    owner[columns[singles:]] = singles + np.arange(covered - singles) % (count - singles)
    sign[columns] = random.choice([-1, 1], covered)
    sign[columns[:count]] = 1
    return Probes(owner, sign, columns[:count])


def nearest_image(y: Numbers, terms: int) -> Floats:
    """The nearest values that a sum of so many terms ±1 can have."""
    whole = 2 * np.rint((np.nan_to_num(y, posinf=terms, neginf=-terms) - terms) / 2) + terms
    return np.asarray(np.clip(whole, -terms, terms))


def first_skew_pair(images: Numbers) -> tuple[int, int] | None:
    """Two probes whose images are not orthogonal. The sums are whole and below 2^53."""
    parts = np.array_split(images, 1 + images.size // 2**20, axis=1)
    gram = sum(exact @ exact.T for exact in (part.astype(np.float64) for part in parts))
    pairs = np.argwhere(np.tril(gram, -1))
    return (int(pairs[0, 1]), int(pairs[0, 0])) if len(pairs) else None
