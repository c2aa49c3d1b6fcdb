"""Networks that compute a function exactly, with little output weight: upper bounds for d > 6."""

from fractions import Fraction

import numpy as np

from perceptron_proofs.impl.shallow.perceptrons import Units
from perceptron_proofs.impl.shallow.variation import cube, search
from perceptron_proofs.impl.shallow.variation.cube import Integers, Rows
from perceptron_proofs.impl.shallow.variation.evidence import Network
from perceptron_proofs.impl.shallow.variation.lasso import Lasso
from perceptron_proofs.impl.shallow.variation.pace import Pace

_STARTS = 96
_GRID = 2**30  # Output weights are rounded to this part of the largest value.


def fitted(f: Integers, units: Units, rng: np.random.Generator, pace: Pace, stop: float) -> Network:
    """Follow the lasso until hardly any residual is left, then mend every point exactly."""
    d = cube.dimension(f)
    lasso = Lasso(cube.scaled(f).astype(np.float32), units)
    for done in pace.rounds(0, stop, cost=0.004 + len(f) * 1.2e-5):
        # Good units are found while λ is large; the last rounds only remove the residual.
        level = 10 ** float(np.interp(done, [0, 0.15, 0.55, 0.8, 1], [0.4, 0, -0.6, -1.6, -4.5]))
        c = lasso.dual(level)
        known = lasso.sample(rng, _STARTS // 3 if d < 10 else 0)
        known += search.random_planes(rng, len(known), d) / 6
        fresh = search.climb(c, search.random_planes(rng, _STARTS - len(known), d), search.COARSE)
        planes = search.climb(c, np.vstack([known, fresh]), search.FINE)
        lasso.offer(planes, cube.fired(search.as_rows(planes)), level)
        lasso.descend(level, passes=3 if d < 10 else 1)
    planes = np.array([member.plane for member in lasso.members], dtype=np.float32)
    rows = search.as_rows(planes.reshape(-1, d + 1))
    complemented = np.array([member.complemented for member in lasso.members], dtype=bool)
    rows[complemented] = cube.complements(rows[complemented])
    steps = np.rint([member.weight * _GRID for member in lasso.members]).astype(np.int64)
    return _mended(f, rows, steps, units)


def _mended(f: Integers, rows: Rows, steps: Integers, units: Units) -> Network:
    """Add a unit for each point, which fires there alone and makes up the difference."""
    d, largest = cube.dimension(f), np.abs(f).max()
    computed = np.zeros(len(f), dtype=np.int64)
    for first in range(0, len(rows), 512):
        computed += steps[first : first + 512] @ cube.table(rows[first : first + 512], units)
    missing = f * _GRID - computed.astype(object) * largest
    outputs = [Fraction(step * largest, _GRID) for step in steps.tolist()]
    if units == "signum":  # A point is half of its unit plus half of the constant 1.
        outputs += [Fraction(value, 2 * _GRID) for value in (*missing, missing.sum())]
    else:
        outputs += [Fraction(value, _GRID) for value in (*missing, 0)]
    return Network(np.vstack([rows, cube.balls(d, 0), np.zeros(d + 1, dtype=np.int64)]), outputs)
