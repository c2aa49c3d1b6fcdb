"""Two kinds of function whose variation is known exactly for any d: a single step, and parity."""

from fractions import Fraction
from math import comb

import numpy as np

from perceptron_proofs.impl.shallow.perceptrons import Units
from perceptron_proofs.impl.shallow.variation import cube, exact
from perceptron_proofs.impl.shallow.variation.cube import Integers, Rows
from perceptron_proofs.impl.shallow.variation.evidence import Certificate, Face, Network


def step(f: Integers, units: Units) -> tuple[Network, Certificate] | None:
    """If a hyperplane parts the two values of f, it has the variation of one edge across it."""
    if len(set(f)) != 2 or (row := separating(f != f[0])) is None:
        return None
    # The first point with the other value is one step up from a point with the first value.
    d, point = cube.dimension(f), int((f != f[0]).argmax())
    corner = f"{point:0{d}b}"
    edge = Face(corner).holding(corner.index("1"), "*")
    network, certificate = exact.solve(edge.of(f), units)
    always = np.zeros_like(row)
    choices = np.vstack([cube.complements(always), row, cube.complements(row), always])
    rows = choices[cube.fired(network.rows) @ [2, 1]]
    return Network(rows, network.outputs), certificate.on_cube(edge)


def parity_certificate(f: Integers, units: Units) -> Certificate:
    """c = ±parity. Along a chain its values alternate, so no unit does better than a majority."""
    d = cube.dimension(f)
    c = _parity(d) if _parity(d) @ f >= 0 else -_parity(d)
    supremum = cube.supremum(comb(d - 1, (d - 1) // 2), 0, units)
    return Certificate(c, supremum, "chains", Face.whole(f))


def parity_network(f: Integers, units: Units) -> Network | None:
    """For f = ±parity: majorities about all points, whose signed sum keeps only the top degree."""
    d = cube.dimension(f)
    if (f * _parity(d) != f[0]).any():
        return None
    balls = cube.balls(d, (d - 1) // 2)
    at_origin = int(_parity(d) @ cube.table(balls[:1], units)[0])
    return Network(balls, [Fraction(value, at_origin) for value in f])


def _parity(d: int) -> Integers:
    return np.where(cube.points(d).sum(axis=1) % 2, -1, 1)


def separating(wanted: Integers) -> Rows | None:
    """A perceptron that fires exactly on the wanted points, if one is found."""
    from scipy.optimize import linprog

    d = cube.dimension(wanted)
    sides = np.where(wanted, -1, 1)[:, None] * np.column_stack([cube.points(d), np.ones(2**d)])
    # With a margin of d, rounding the weights changes no side.
    result = linprog(np.zeros(d + 1), A_ub=sides, b_ub=np.full(2**d, -d), bounds=(None, None))
    if result.x is None:
        return None
    row = np.rint(result.x).astype(np.int64)[None]
    return row if (cube.fired(row) == wanted).all() else None
