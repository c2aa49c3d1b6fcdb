"""Exact upper bounds on the sum of a function over any half-space of the cube.

These re-check a certificate, so they use nothing of `impl`, and no list of weights. Each rests on
one fact that holds for all real weights. Functions are Python integers in binary order.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby, pairwise, permutations
from typing import Any

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[Any]


def by_enumeration(c: Integers) -> int:
    """With its inputs negated and sorted so that 0 ≤ w_1 ≤ w_2 ≤ ..., a half-space is regular."""
    d = _dimension(c, 0, 6)
    sets, images = regular_sets(d), _symmetries(d)
    # Floats add whole numbers below 2^53 exactly. Dropping low bits loses under 1 at each point.
    shift = max(0, int(np.abs(c).sum()).bit_length() - 52)
    moved = (c >> shift).astype(float)[images]
    peaks = np.max([(part @ sets.T).max(axis=0) for part in np.array_split(moved, 2**d)], axis=0)
    if not shift:
        return int(peaks.max())
    close = peaks.max() - len(c)
    return max(
        int(c[images[moved @ members >= close][:, members == 1]].sum(axis=1).max())
        for members in sets[peaks >= close]
    )


def by_staircases(c: Integers) -> int:
    """Lemma 1: once 16 columns and the rows are sorted by weight, a half-space is a staircase."""
    d = _dimension(c, 5, 8)
    matrix = c.astype(_narrowest(c)).reshape(-1, 16)
    columns = weight_orders(4).T
    # gains[x, t]: what row x gives if it fires in the last t columns, for each order of them.
    gains = np.zeros((len(matrix), 17, columns.shape[1]), dtype=matrix.dtype)
    gains[:, 1:] = matrix[:, columns[::-1]].cumsum(axis=1)

    def heaviest(orders: list[list[int]], top: Integers, bottom: Integers) -> int:
        """top[t] is the best for the rows above with at most t; bottom[t], below with at least."""
        if not orders[0]:
            return int((top + bottom).max())
        results = []
        for (first, last), alike in groupby(orders, key=lambda order: (order[0], order[-1])):
            above, below = top + gains[first], bottom + gains[last]
            for neighbour, entry in (*pairwise(above), *pairwise(below[::-1])):
                np.maximum(neighbour, entry, out=entry)
            results.append(heaviest([order[1:-1] for order in alike], above, below))
        return max(results)

    nothing = np.zeros_like(gains[0])
    return heaviest(sorted(weight_orders(d - 4).tolist()), nothing, nothing)


def by_chains(c: Integers) -> int:
    """With its inputs negated so that w ≥ 0, a half-space holds an upper end of each chain."""
    d = _dimension(c, 0, 12)
    chains = [[0]]
    for bit in (1 << i for i in range(d)):  # The symmetric chains, which partition the cube.
        longer = [[*chain, chain[-1] | bit] for chain in chains]
        chains = longer + [[x | bit for x in chain[:-1]] for chain in chains if len(chain) > 1]
    values, negated = c.astype(_narrowest(c)), np.arange(len(c))
    totals = np.zeros_like(values)
    for chain in chains:
        ends = values[np.array(chain[::-1])[:, None] ^ negated].cumsum(axis=0, dtype=values.dtype)
        totals += ends.max(axis=0, initial=0)
    return int(totals.max())


METHODS: dict[str, Callable[[Integers], int]] = {
    "enumeration": by_enumeration,
    "staircases": by_staircases,
    "chains": by_chains,
}


@cache
def regular_sets(d: int) -> NDArray[np.float64]:
    """As rows of 0 and 1: the sets closed under raising a bit or moving it to a higher place.

    Left out are those with two members and two non-members of equal sum, as no half-space has them.
    """
    sets = [0]
    for x in reversed(range(2**d)):
        above = sum(1 << y for y in _just_above(x, d))
        sets += [members | 1 << x for members in sets if members & above == above]
    table = np.array([[members >> x & 1 for x in range(2**d)] for members in sets], dtype=bool)
    ternary = _bits(d) @ 3 ** np.arange(d)

    def sums(members: NDArray[np.bool_]) -> Integers:
        pairs = np.add.outer(ternary[members], ternary[members])
        return np.bincount(pairs.ravel(), minlength=3**d)

    return table[[not sums(members) @ sums(~members) for members in table]].astype(float)


@cache
def weight_orders(d: int) -> Integers:
    """Every order of the points in which x before y depends only on x − y, as it does for w·x."""

    def completions(order: list[int], rises: set[tuple[int, int]]) -> Iterator[list[int]]:
        rest = set(range(2**d)) - set(order)
        if not rest:
            yield order
        for x in rest:
            steps = {(y & ~x, x & ~y) for y in rest - {x}}
            if not any(step[::-1] in rises for step in steps):
                yield from completions([*order, x], rises | steps)

    sorted_weights = {(y & ~x, x & ~y) for x in range(2**d) for y in _just_above(x, d)}
    return _symmetries(d)[:, list(completions([], sorted_weights))].reshape(-1, 2**d)


def _just_above(x: int, d: int) -> list[int]:
    raised = [x | 1 << i for i in range(d) if not x >> i & 1]
    return raised + [x ^ 3 << i for i in range(d - 1) if x >> i & 3 == 1]


def _bits(d: int) -> Integers:
    return np.arange(2**d)[:, None] >> np.arange(d) & 1


@cache
def _symmetries(d: int) -> Integers:
    """Each way to permute and negate the inputs, as a row that gives every point's image."""
    permuted = [_bits(d) @ (1 << np.array(order, dtype=int)) for order in permutations(range(d))]
    return np.concatenate([np.array(permuted) ^ negated for negated in range(2**d)])


def _narrowest(c: Integers) -> np.dtype[Any]:
    return np.min_scalar_type(-int(np.abs(c).sum()) - 1)


def _dimension(c: Integers, low: int, high: int) -> int:
    d = len(c).bit_length() - 1
    if not low <= d <= high:
        raise ValueError(f"this argument covers {low} to {high} inputs, not {d}")
    return d
