"""Certificates for seven and eight inputs, from Lemma 1.

Lay the cube out as a matrix with 16 columns. Once a perceptron's weights have sorted the rows and
the columns, it fires on a staircase. Weights can sort four inputs in only 5376 ways, so the
heaviest staircase under every pair of orders can be found exactly, and no perceptron is heavier.
"""

from functools import cache
from itertools import combinations, pairwise

import numpy as np
from numpy.typing import NDArray

from perceptron_proofs.impl.shallow.perceptrons import Units
from perceptron_proofs.impl.shallow.variation import cube, search
from perceptron_proofs.impl.shallow.variation.cube import Integers
from perceptron_proofs.impl.shallow.variation.evidence import Certificate, Face
from perceptron_proofs.impl.shallow.variation.lasso import Lasso
from perceptron_proofs.impl.shallow.variation.pace import Pace
from perceptron_proofs.impl.shallow.variation.search import Singles

WIDTH = 16
SCAN_SECONDS = 1.0  # For the exact pass over eight inputs, which cannot be cut short.
_POPULATION = 256
_MUTATIONS = 16


def certify(
    f: Integers, units: Units, rng: np.random.Generator, pace: Pace, start: float
) -> Certificate:
    """Shape c against staircases that a heuristic finds, then bound it against all of them."""
    lasso = Lasso(cube.scaled(f).astype(np.float32), units)
    average = lasso.dual(1)
    stop = max(start + 0.1, 1 - (SCAN_SECONDS if len(f) > 128 else 0.1) / pace.seconds)
    for done in pace.rounds(start, stop, cost=0.0265 if len(f) > 128 else 0.022):
        level = 2 * 0.25 ** min(1, done / 0.7)
        planes = evolve(lasso.dual(level), lasso.sample(rng, _POPULATION // 2), rng)
        lasso.offer(planes, heaviest_sets(lasso.dual(level), planes), level)
        lasso.descend(level, passes=4)
        # Each round overlooks some staircases, but not the same ones.
        average = lasso.dual(level) + (average if done > 0.7 else 0)
    c = np.rint(average * (2**15 - len(f)) / np.abs(average).sum()).astype(np.int16)
    supremum = cube.supremum(heaviest(c), int(c.sum()), units)
    return Certificate(c, supremum, "staircases", Face.whole(f))


@cache
def orders(d: int) -> NDArray[np.intp]:
    """Every order into which weights sort {0,1}^d without ties, for d ≤ 4, lexicographically."""
    sums = np.array(list(combinations(range(1, 13), d))) @ cube.points(d).T
    untied = sums[np.diff(np.sort(sums)).all(axis=1)]
    moved = cube.symmetries(d)[np.unique(untied.argsort(), axis=0)]
    return np.unique(np.moveaxis(moved, 1, -1).reshape(-1, 2**d), axis=0)


def heaviest(c: NDArray[np.int16]) -> int:
    """The exact largest sum of c over a staircase, in any orders. Σ|c| must fit the type.

    The second half of an order is the first, complemented and reversed. So the rows are taken from
    both ends at once, and orders that begin alike share that work.
    """
    matrix = c.reshape(-1, WIDTH)
    starts = np.zeros((len(matrix), WIDTH + 1, len(orders(4))), dtype=c.dtype)
    starts[:, 1:] = matrix[:, orders(4).T].cumsum(axis=1)
    ends = np.stack([starts, starts[::-1, ::-1]], axis=2)  # [row, length, end, column order]
    best = np.zeros((len(matrix) // 2 + 1, *ends.shape[1:]), dtype=c.dtype)
    lengths = [list(state) for state in best]
    result, previous = 0, None
    for order in orders(cube.dimension(c) - 4)[:, : len(matrix) // 2]:
        shared = 0 if previous is None else int((order != previous).argmax())
        for depth in range(shared, len(order)):
            np.add(best[depth], ends[order[depth]], out=best[depth + 1])
            _running_maximum(lengths[depth + 1])
        result, previous = max(result, int((best[-1, :, 0] + best[-1, ::-1, 1]).max())), order
    return result


def _running_maximum(arrays: list[Integers]) -> None:
    """In place, and many times faster than `np.maximum.accumulate`."""
    for before, after in pairwise(arrays):
        np.maximum(before, after, out=after)


def evolve(c: Singles, known: Singles, rng: np.random.Generator) -> Singles:
    """Weights whose orders have heavy staircases, by keeping the random changes that help."""
    fresh = search.random_planes(rng, _POPULATION - len(known), cube.dimension(c))
    planes = np.vstack([known, search.climb(c, fresh, search.COARSE[::2])])
    weights = _table(c, planes)[0][-1, -1]
    for _ in range(_MUTATIONS):
        change = rng.standard_normal(planes.shape, np.float32) * (rng.random(planes.shape) < 0.3)
        mutants = search.normalised(planes + change / 4)
        mutant_weights = _table(c, mutants)[0][-1, -1]
        better = mutant_weights >= weights
        planes[better], weights[better] = mutants[better], mutant_weights[better]
    return planes


def _table(c: Singles, planes: Singles) -> tuple[Singles, NDArray[np.intp]]:
    """For each plane's orders: the heaviest staircase in the first t columns and i + 1 rows.

    It is indexed [t, i, plane], and comes with the point that stands at each [column, row, plane].
    """
    rows = (planes[:, :-5] @ search.inputs(planes.shape[1] - 5)[:-1]).argsort().T
    columns = (-planes[:, -5:-1] @ search.inputs(4)[:-1]).argsort().T
    places = rows * WIDTH + columns[:, None]
    best = np.zeros((WIDTH + 1, *rows.shape), dtype=np.float32)
    for t, entries in enumerate(c[places]):
        np.add(best[t], entries, out=best[t + 1])
    for i in range(len(rows)):
        if i:
            best[:, i] += best[:, i - 1]
        _running_maximum(list(best[:, i]))
    return best, places


def heaviest_sets(c: Singles, planes: Singles) -> NDArray[np.bool_]:
    """For each plane, the heaviest staircase in the orders that its weights give."""
    best, places = _table(c, planes)
    every, length = np.arange(len(planes)), np.full(len(planes), WIDTH)
    sets = np.empty((len(planes), len(c)), dtype=bool)
    for i in reversed(range(best.shape[1])):
        length = (best[:, i] < best[length, i, every]).sum(axis=0)
        sets[every, places[:, i]] = np.arange(WIDTH)[:, None] < length
    return sets
