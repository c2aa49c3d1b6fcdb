"""Whole training runs, on the reduced data."""

from collections.abc import Iterator
from itertools import pairwise
from typing import get_args

import numpy as np
from numpy.typing import ArrayLike

from perceptron_proofs.impl.interval.inputs import (
    Floats,
    require_eta,
    require_steps,
    require_weights,
)
from perceptron_proofs.impl.interval.reduction import Half, Problem
from perceptron_proofs.impl.interval.run import Rule, Run, parameters_of, radii_of
from perceptron_proofs.impl.interval.safe_step import linear_limit, problem_limit, step_below
from perceptron_proofs.impl.interval.stopping import LONGEST_STRETCH, patience, until_settled
from perceptron_proofs.impl.validation import require_choice, require_nonnegative


def default_step(problem: Problem, v: Floats, rule: Rule) -> float:
    """The safe step. The original rule has none, so it gets one under which it is stable."""
    if rule == "modified":
        return step_below(problem_limit(problem, v**2))
    return step_below(max(linear_limit(problem.centres), linear_limit(problem.radii)))


def iterates(half: Half, w: Floats, eta: float, steps: int, rule: Rule | None) -> Floats:
    """w and its next values under a rule for radii or, with no rule, plain descent.

    A last entry of 1 folds the target into the matrix, so a step is one product with it.
    """
    pull = -eta * half.share * half.gram
    pull[-1] = 0
    path = np.empty((steps + 1, len(pull)))
    path[0] = np.append(w, 1)
    if rule == "modified":
        factors = 2 * pull
        factors[:, -1] += 1
        for now, after in pairwise(path):
            np.multiply(now, factors.dot(now * now), after)
    else:
        update = np.eye(len(pull)) + pull
        for now, after in pairwise(path):
            update.dot(now, after)
            if rule == "original":
                np.abs(after, after)
    return path[:, :-1]


def descend(
    problem: Problem, u: Floats, v: Floats, eta: float, rule: Rule, steps: int
) -> Iterator[Run]:
    """Run in stretches of growing length. Each starts at the last step of the one before."""
    length = 16
    while True:
        length = min(2 * length, LONGEST_STRETCH, steps)
        with np.errstate(over="ignore", invalid="ignore"):
            us = iterates(problem.centres, u, eta, length, None)
            vs = iterates(problem.radii, v, eta, length, rule)
            rs = radii_of(vs, rule)
            errors = problem.error(us, rs)
            kept = int(np.logical_and.accumulate(np.isfinite(errors[1:])).sum()) + 1
            changes = np.diff(errors[:kept])
            up = np.flatnonzero(changes > 0)
            rises = int(np.sum(changes[up] > problem.rounding(us[up], rs[up])))
        yield Run(rule, eta, errors[:kept], us[:kept], vs[:kept], rises, kept <= length)
        u, v, steps = us[-1], vs[-1], steps - length
        if steps == 0 or kept <= length:
            return


def join(stretches: Iterator[Run], keep_iterates: bool = False) -> Run:
    errors, us, vs, rises = [], [], [], 0
    for last in stretches:
        errors.append(last.errors[:-1])
        rises += last.rises
        if keep_iterates:
            us.append(last.us[:-1])
            vs.append(last.vs[:-1])
    return Run(
        last.rule,
        last.eta,
        np.concatenate([*errors, last.errors[-1:]]),
        np.vstack([*us, last.u]),
        np.vstack([*vs, last.v]),
        rises,
        last.diverged,
    )


def train(
    X: ArrayLike,
    centre: ArrayLike,
    radius: ArrayLike,
    *,
    beta: float = 0.5,
    eta: float | None = None,
    steps: int | None = None,
    start: tuple[ArrayLike, ArrayLike] | None = None,
    rule: Rule = "modified",
    keep_iterates: bool = False,
) -> Run:
    """Train on the data as given, and record E at each step.

    eta defaults to the safe step. A given number of steps is run in full, unless E overflows;
    otherwise the run ends near the least E, or when it makes no more progress. start is (u, v),
    or (u, r) under the original rule, and defaults to centres of 0 and radii of 1/n.
    """
    require_choice("rule", rule, get_args(Rule))
    problem = Problem.of(X, centre, radius, beta)
    n, count = problem.columns, patience(problem) if steps is None else require_steps(steps)
    if start is None:
        start = np.zeros(n), parameters_of(np.full(n, 1 / n), rule)
    u, v = require_weights("u", start[0], n), require_weights("v", start[1], n)
    require_nonnegative("the starting radii", radii_of(v, rule))
    eta = default_step(problem, v, rule) if eta is None else require_eta(eta)
    stretches = descend(problem, u, v, eta, rule, count)
    return join(until_settled(stretches, problem) if steps is None else stretches, keep_iterates)
