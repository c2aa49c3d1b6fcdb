"""The exact signum variation of (-1)^(u·v) for k = 4, which `variation` only brackets.

The function has 384 symmetries, so the linear program shrinks to one row for each of 15 orbits.
A heuristic supplies its columns, which gives a network. Its dual c is then held against every
staircase; each that is too heavy is shown not to be a perceptron, which makes c a certificate.
The inputs are in the order u_1, v_1, ..., u_4, v_4.
"""

import math
from fractions import Fraction
from itertools import combinations

import numpy as np
import sympy
from scipy.optimize import linprog
from tqdm import tqdm

from perceptron_proofs.impl.shallow.variation import cube, search
from perceptron_proofs.impl.shallow.variation.closed_forms import separating
from perceptron_proofs.properties.shallow.halfspaces import weight_orders

PAIRS = cube.points(8)[:, ::2] + cube.points(8)[:, 1::2]
F = (-1) ** (PAIRS == 2).sum(axis=1)
ORBIT = np.unique(np.sort(PAIRS), axis=0, return_inverse=True)[1]
MEMBERS = np.identity(15, dtype=int)[ORBIT]
TERNARY = cube.points(4) @ 3 ** np.arange(4)  # Equal differences of points are equal here.
LENGTHS = np.arange(17)


def orbit_sums(rows: cube.Rows) -> cube.Integers:
    """The columns of these units and of their negatives.

    Spreading a column's weight evenly over the unit's images makes a network that is constant on
    each orbit. So it equals f if it has the same sums.
    """
    sums = cube.table(rows, "signum") @ MEMBERS
    return np.unique(np.vstack([sums, -sums]), axis=0)


def solve(columns: cube.Integers) -> tuple[cube.Integers, Fraction, list[Fraction]]:
    """More columns, the exact weight of the best network among them, and its dual by orbit."""
    rng, fruitless = np.random.default_rng(len(columns)), 0
    while fruitless < 30:
        program = linprog(np.ones(len(columns)), A_eq=columns.T, b_eq=F @ MEMBERS)
        dual, starts = program.eqlin.marginals, search.random_planes(rng, 1000, 8)
        widths = search.COARSE[rng.integers(12) :] + search.FINE
        peaks = search.climb(dual[ORBIT].astype(np.float32), starts, widths)
        nearby = [peaks + search.random_planes(rng, 1000, 8) / 8 for _ in range(3)]
        found = orbit_sums(search.as_rows(np.vstack([peaks, *nearby])))
        found = found[found @ dual > 1 + 1e-9]
        fruitless = 0 if len(found) else fruitless + 1
        columns = np.vstack([columns, found[np.argsort(-found @ dual)[:50]]])
    basis = sympy.Matrix(columns[program.x > 1e-9])
    weights, c = basis.T.solve(sympy.Matrix(F @ MEMBERS)), basis.solve(sympy.ones(15, 1))
    return columns, Fraction(str(sum(map(abs, weights)))), [Fraction(str(entry)) for entry in c]


def half_orders() -> cube.Integers:
    """The orders of (u_1, v_1, u_2, v_2), up to the symmetries of f that move only these."""
    moves = [move for move in cube.symmetries(4)[:, 0].T if (ORBIT[move] == ORBIT[:16]).all()]
    return np.array(sorted({min(tuple(move[o]) for move in moves) for o in weight_orders(4)}))


def comparisons(orders: cube.Integers) -> tuple[cube.Integers, cube.Integers]:
    """Which steps between columns are shorter, and which longer, than the step between two rows.

    As bit sets, indexed by the column order and by how many columns fire in each of the rows.
    """
    shorter, longer = np.zeros((2, len(orders), 17, 17), dtype=np.int64)
    lower, upper = 16 - LENGTHS[:, None], 16 - LENGTHS
    for p, q in combinations(range(16), 2):
        step = 1 << np.abs(TERNARY[orders[:, q]] - TERNARY[orders[:, p]])[:, None, None]
        shorter |= step * ((p >= upper) & (q < lower))
        longer |= step * ((q >= lower) & (p < upper))
    return shorter, longer


def heavy_sets(c: cube.Integers, floor: int) -> cube.Integers:
    """Sets on which c sums to `floor` or more; up to symmetry, every such half-space is one.

    It lists the staircases that reach the floor, a row at a time. One is dropped when the same
    step between rows is both longer and shorter than a step between columns: no weights do that.
    """
    orders = half_orders()
    shorter, longer = comparisons(orders)
    gains = np.zeros((16, len(orders), 17), dtype=np.int64)
    gains[:, :, 1:] = c.reshape(16, 16)[:, orders[:, ::-1]].cumsum(axis=2)
    sets = []
    for index, rows in enumerate(tqdm(orders, disable=None, leave=False)):
        rest = np.zeros((17, len(orders), 17), dtype=np.int64)
        for i in reversed(range(16)):
            rest[i] = np.maximum.accumulate((rest[i + 1] + gains[rows[i]])[:, ::-1], 1)[:, ::-1]
        order = np.arange(index, len(orders))  # Swapping the two halves is a symmetry too.
        lengths, sums = np.zeros((1, len(order)), dtype=np.int8), np.zeros_like(order)
        for j, row in enumerate(rows):
            reach = sums[:, None] + (gains[row] + rest[j + 1])[order]
            kept, length = np.nonzero((reach >= floor) & (lengths[-1, :, None] <= LENGTHS))
            order, lengths = order[kept], np.vstack([lengths[:, kept], length.astype(np.int8)])
            sums = sums[kept] + gains[row, order, length]
            steps = TERNARY[rows[: j + 1]] - TERNARY[rows[: j + 1], None]
            for step in steps[:j, j]:
                a, b = np.nonzero(steps == step)
                if len(a) > 1:
                    at = order, lengths[a + 1], lengths[b + 1]
                    sound = (
                        np.bitwise_or.reduce(shorter[at]) & np.bitwise_or.reduce(longer[at]) == 0
                    )
                    order, lengths, sums = order[sound], lengths[:, sound], sums[sound]
        fired = orders[order].argsort()[:, None] >= 16 - lengths[1:][rows.argsort()].T[:, :, None]
        sets.append(fired.reshape(-1, 256))
    return np.unique(np.vstack(sets), axis=0)


def main() -> None:
    columns = orbit_sums(search.as_rows(search.random_planes(np.random.default_rng(0), 500, 8)))
    while True:
        columns, upper, dual = solve(columns)
        scale = math.lcm(*(entry.denominator for entry in dual))
        c = np.array([int(entry * scale) for entry in dual])[ORBIT]
        # The network's own units reach this floor, so a search that lost them would find nothing.
        sets = heavy_sets(c, (scale + c.sum()) // 2)
        lower = Fraction(int(c @ F), int(((2 * sets - 1) @ c).max()))
        print(f"{lower} ≤ variation ≤ {upper} = {float(upper):.6f}", flush=True)
        if lower == upper:
            return
        distinct = np.unique(sets @ MEMBERS, axis=0, return_index=True)[1]
        columns = np.vstack([columns, orbit_sums(np.vstack([*map(separating, sets[distinct])]))])


if __name__ == "__main__":
    main()
