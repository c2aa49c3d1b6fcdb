"""The cube {0,1}^d in binary order, and perceptrons on it as rows of integers.

A row (w_1, ..., w_d, b) fires at z when w·z + b ≥ 0. The first input is the highest bit.
"""

from functools import cache
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_proofs.impl.shallow.perceptrons import Units, activations

Integers = NDArray[Any]  # Of a machine type, or Python integers where those would overflow.
Rows = NDArray[np.int64]


def dimension(function: NDArray[Any]) -> int:
    """d, for values on the cube along the last axis."""
    return int(function.shape[-1]).bit_length() - 1


@cache
def points(d: int) -> NDArray[np.int64]:
    """One point a row."""
    bits = np.arange(2**d)[:, None] >> np.arange(d)[::-1] & 1
    bits.flags.writeable = False
    return bits


def input_orders(d: int) -> NDArray[np.int64]:
    return np.array(list(permutations(range(d))), dtype=np.int64)


def symmetries(d: int) -> NDArray[np.int64]:
    """Where a point goes, as [point, the inputs to negate, an index into `input_orders`]."""
    permuted = points(d) @ (1 << (d - 1 - input_orders(d))).T
    return np.asarray(permuted[:, None, :] ^ np.arange(2**d)[:, None])


def scaled(f: Integers) -> NDArray[np.float64]:
    """f ≠ 0 in floats, over its largest size."""
    return np.asarray(f / np.abs(f).max(), dtype=float)


def fired(rows: Rows) -> NDArray[np.bool_]:
    """Where each perceptron fires. Floats are exact here, as the weights are far below 2^49."""
    inputs = points(rows.shape[1] - 1).T.astype(float)
    return np.asarray(rows[:, :-1].astype(float) @ inputs >= -rows[:, -1:])


def distinct(rows: Rows) -> Rows:
    """The first perceptron for each function, in the given order."""
    tables = np.packbits(fired(rows), axis=1)
    return rows[np.sort(np.unique(tables.view(f"V{tables.shape[1]}"), return_index=True)[1])]


def table(rows: Rows, units: Units) -> NDArray[np.int8]:
    """The values of each unit, as a row."""
    return activations(fired(rows), units)


def inner_products(weight: Any, total: Any, units: Units) -> Any:
    """⟨c, g⟩, from the sums of c where g fires and over the whole cube."""
    return 2 * weight - total if units == "signum" else weight


def supremum(heaviest: Any, total: Any, units: Units) -> Any:
    """The largest |⟨c, g⟩| in a family closed under complement, from c's heaviest set in it."""
    return max(abs(inner_products(part, total, units)) for part in (heaviest, total - heaviest))


def complements(rows: Rows) -> Rows:
    """The perceptrons that fire exactly where these do not."""
    opposite = -rows
    opposite[:, -1] -= 1
    return opposite


def conjunctions(d: int) -> Rows:
    """Row s fires where every input that is 1 in point s is 1. They span all functions."""
    return np.column_stack([points(d), -points(d).sum(axis=1)])


def balls(d: int, radius: int) -> Rows:
    """Row s fires at the points that differ from point s in at most so many inputs."""
    return np.column_stack([2 * points(d) - 1, radius - points(d).sum(axis=1)])
