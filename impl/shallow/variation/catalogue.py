"""Every threshold function of up to six inputs, as a few sorted ones and the cube's symmetries."""

from functools import cache
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from perceptron_proofs.impl.shallow.perceptrons import Units
from perceptron_proofs.impl.shallow.variation import cube
from perceptron_proofs.impl.shallow.variation.cube import Integers, Rows

MAX_DIMENSION = 6
_LARGEST_WEIGHT = 9  # Enough for six inputs. The re-check of a certificate does not rely on it.
_SHORTLIST = 2000


@cache
def sorted_perceptrons(d: int) -> Rows:
    """One perceptron for each threshold function with w_1 ≥ ... ≥ w_d ≥ 0, in small weights."""
    choices = combinations_with_replacement(range(_LARGEST_WEIGHT, -1, -1), d)
    weights = np.array(sorted(choices, key=sum), dtype=np.int64)
    sums = (weights @ cube.points(d).T).astype(np.int8)
    thresholds = np.arange(_LARGEST_WEIGHT * d + 2, dtype=np.int8)
    tables = np.packbits(sums[:, None] >= thresholds[:, None], axis=-1)
    first = np.unique(tables.view(f"u{tables.shape[-1]}"), return_index=True)[1]
    vector, threshold = np.divmod(first, len(thresholds))
    return np.column_stack([weights[vector], -threshold])


class Catalogue:
    """Finds the exact best perceptrons for a function, among all of them.

    Each sorted threshold function is an earlier one with one more point, so its weight under
    every symmetry at once takes one vector addition. Sets of more than half of the cube are
    reached as complements.
    """

    def __init__(self, d: int) -> None:
        self._orders, self._images = cube.input_orders(d), cube.symmetries(d)
        rows = sorted_perceptrons(d)
        sets = [frozenset(np.flatnonzero(row).tolist()) for row in cube.fired(rows)]
        small = {members: i for i, members in enumerate(sets) if 2 * len(members) <= 2**d}
        children: dict[frozenset[int], list[int]] = {members: [] for members in small}
        for members in filter(None, small):
            point = next(point for point in members if members - {point} in small)
            children[members - {point}].append(point)
        # Depth first, so that a set's parent is always the latest set that is one point smaller.
        self._steps: list[tuple[int, int]] = []
        visited = []
        stack: list[tuple[frozenset[int], int]] = [(frozenset(), 0)]
        while stack:
            members, point = stack.pop()
            self._steps.append((len(members), point))
            visited.append(small[members])
            stack += [(members | {point}, point) for point in children[members]]
        self._rows = rows[visited]

    def best(self, c: Integers, units: Units) -> tuple[Rows, int]:
        """Distinct perceptrons with large |⟨c, g⟩|, the best of all first, and its |⟨c, g⟩|."""
        size = np.abs(c.astype(object)).sum()
        c = c.astype(np.int32 if size < 2**30 else np.int64 if size < 2**62 else object)
        moved = c[self._images]
        sums = np.zeros((len(c) // 2 + 1, *moved.shape[1:]), dtype=c.dtype)
        # For each sorted set and each choice of negated inputs: the heaviest and lightest order.
        orders = np.empty((len(self._steps), 2, len(c)), dtype=np.intp)
        weights = np.empty(orders.shape, dtype=c.dtype)
        every = np.arange(len(c))
        for step, (depth, point) in enumerate(self._steps):
            if depth:
                np.add(sums[depth - 1], moved[point], out=sums[depth])
            orders[step] = sums[depth].argmax(axis=1), sums[depth].argmin(axis=1)
            weights[step] = sums[depth, every, orders[step]]
        # A signum unit's complement is only its negative.
        sides = [weights] if units == "signum" else [weights, c.sum() - weights]
        products = np.abs(cube.inner_products(np.stack(sides), c.sum(), units))
        top = np.argpartition(-products, min(products.size - 1, _SHORTLIST), axis=None)[:_SHORTLIST]
        top = top[np.argsort(-products.flat[top], stable=True)]
        side, index, end, negated = np.unravel_index(top, products.shape)
        rows = self._move(self._rows[index], orders[index, end, negated], negated)
        rows = np.where(side[:, None], cube.complements(rows), rows)
        return cube.distinct(rows), int(products.flat[top[0]])

    def _move(self, rows: Rows, orders: NDArray[np.intp], masks: NDArray[np.intp]) -> Rows:
        weights = np.zeros_like(rows[:, :-1])
        np.put_along_axis(weights, self._orders[orders], rows[:, :-1], axis=1)
        negated = weights * cube.points(weights.shape[1])[masks]
        return np.column_stack([weights - 2 * negated, rows[:, -1] + negated.sum(axis=1)])


catalogue = cache(Catalogue)
