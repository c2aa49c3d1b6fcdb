"""When a run of no fixed length ends."""

from collections.abc import Iterator

import numpy as np

from perceptron_proofs.impl.interval.inputs import Floats
from perceptron_proofs.impl.interval.optimum import best_weights
from perceptron_proofs.impl.interval.reduction import Half, Problem
from perceptron_proofs.impl.interval.run import Run, radii_of

TOLERANCE = 1e-6
AIM = 1 + TOLERANCE / 10
# In an exact fit a radius tends to 0 only as 1/k, so five digits of the targets must do.
EXACT_RADII = 1e-5
LONGEST_STRETCH = 4096


def patience(problem: Problem) -> int:
    """Two million steps, or as many as take the same few seconds when there are many columns."""
    return int(2e6 / (1 + (problem.columns / 100) ** 2))


def settled(half: Half, ends: Floats, best: Floats, steps: int, exact: float) -> bool:
    """Whether a half is well within the tolerance, has stalled, or creeps on in an exact fit."""
    before, after = half.error(ends)
    if after <= AIM * half.error(best):
        return True
    creeping = half.residual(ends[1]) <= exact / 2 * np.linalg.norm(half.target)
    return steps == LONGEST_STRETCH and bool(after >= (0.9 if creeping else 1) * before)


def until_settled(stretches: Iterator[Run], problem: Problem) -> Iterator[Run]:
    """Each half is judged alone, or large errors in one would hide wrong weights in the other.

    Once a run is long, it is enough that E as a whole is there.
    """
    u, r = best_weights(problem)
    steps = 0
    for stretch in stretches:
        yield stretch
        steps += stretch.steps
        us, rs = stretch.us[[0, -1]], radii_of(stretch.vs[[0, -1]], stretch.rule)
        centres = settled(problem.centres, us, u, stretch.steps, 0)
        if centres and settled(problem.radii, rs, r, stretch.steps, EXACT_RADII):
            return
        if steps > patience(problem) / 8 and stretch.errors[-1] <= AIM * problem.error(u, r):
            return
