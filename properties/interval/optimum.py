"""The least error, and the reduction of the data on which impl finds it."""

from dataclasses import replace
from itertools import product
from math import sqrt
from typing import Any

import numpy as np
from hypothesis import strategies as st
from sympy import QQ
from sympy.polys.matrices import DomainMatrix

from perceptron_proofs.impl.interval.factors import BLOCK_ROWS, GRAM_CONDITION
from perceptron_proofs.impl.interval.optimum import best_weights
from perceptron_proofs.impl.interval.reduction import Problem
from perceptron_proofs.properties.arrays import SEEDS
from perceptron_proofs.properties.declaring import sampled
from perceptron_proofs.properties.floats import FLOAT64, Floats, exact
from perceptron_proofs.properties.interval import runs
from perceptron_proofs.properties.interval.generators import Case
from perceptron_proofs.properties.trial import Trial
from perceptron_proofs.spec.interval.model import E
from perceptron_proofs.spec.interval.original_rule import before
from perceptron_proofs.spec.interval.safe_step import least_squares

E_BY_RADII = E(before)
EXPONENTS = (-70, 0, 70, -9), (0, 0, 0, 0), (70, -530, 0, 0), (-530, -70, -70, 0)


def error_at(trial: Trial, u: Any, r: Any) -> Any:
    trial.let(u=u, r=r)
    return trial.value(E_BY_RADII)


def _least_squares(M: Floats, target: Floats) -> list[Any]:
    """An exact solution of the normal equations, whatever the rank."""
    rows = np.array(exact(np.column_stack([M, target])))
    system = rows[:, :-1].T @ rows
    reduced, pivots = DomainMatrix.from_list(system.tolist(), QQ).rref()
    solution = dict(zip(pivots, (line[-1] for line in reduced.to_list()), strict=False))
    return [solution.get(i, 0) for i in range(M.shape[1])]


def exact_optimum(trial: Trial, case: Case) -> tuple[list[Any], list[Any]]:
    """The best radii solve least squares on the columns where they are not 0."""
    u, supports = _least_squares(case.X, case.centre), product((0, 1), repeat=len(case.u))
    radii = (_least_squares(np.abs(case.X) * support, case.radius) for support in supports)
    return u, min((r for r in radii if min(r) >= 0), key=lambda r: error_at(trial, u, r))


def _any_case(trial: Trial, rows: int, columns: int) -> Case:
    """Drawn edges mostly tie the columns, so half of the cases are full-sized noise instead."""
    if trial.draw(st.booleans()):
        return runs.start(trial, rows, columns)
    rng = np.random.default_rng(trial.draw(SEEDS))
    (u, v), (centre, radius), X = (
        rng.integers(-16, 17, shape) / 8 for shape in ((2, columns), (2, rows), (rows, columns))
    )
    case = Case(u, v, X, centre, np.abs(radius), 0.25, 1)
    trial.let(**case.instance)
    return case


def _in_other_units(trial: Trial, case: Case, copies: int) -> tuple[Problem, Floats]:
    """Each row so many times, and each column scaled, even until its squares underflow.

    At the weights divided by the scales, E is exactly `copies` times the E of the small case.
    """
    scales = 2.0 ** np.array(trial.draw(st.sampled_from(EXPONENTS))[: len(case.u)])
    trial.let(copies=copies, scales=scales)
    data = (np.repeat(x, copies, axis=0) for x in (case.X * scales, case.centre, case.radius))
    X, centre, radius = data
    return Problem.of(X, centre, radius, case.beta), scales


_copies = st.sampled_from((1, BLOCK_ROWS + 1, 3 * BLOCK_ROWS))


@sampled(least_squares, examples=24)
def least_error(trial: Trial) -> None:
    """The witness is found by exact elimination. `best_weights` attains the exact least E, on
    short and tall tables, with tied columns and in any units."""
    _optimum_is_found(trial, _any_case(trial, 5, 3), trial.draw(_copies))


@sampled(least_squares, examples=8)
def tied_columns(trial: Trial) -> None:
    """On a tall table, it does not take the rounding of a sum of columns for a column."""
    case = _any_case(trial, 5, 2)
    X, (u, v) = np.column_stack([case.X, case.X.sum(axis=1)]), np.ones((2, len(case.u) + 1))
    case = replace(case, X=X, u=u, v=v)
    trial.let(**case.instance)
    _optimum_is_found(trial, case, 3 * BLOCK_ROWS)


def _optimum_is_found(trial: Trial, case: Case, copies: int) -> None:
    best = exact_optimum(trial, case)
    trial.let(u_star=best[0])
    trial.holds()
    problem, scales = _in_other_units(trial, case, copies)
    u, r = (weights * scales for weights in best_weights(problem))
    trial.at_most("the negative of the least radius", -r.min(), 0)
    # The allowance must not grow with the weights found, or wild ones would excuse themselves.
    allowed = FLOAT64.gamma(runs.factorisation(case, copies)) * error_at(trial, 0 * u, 0 * r)
    trial.at_most("E at best_weights", error_at(trial, u, r), error_at(trial, *best) + allowed)


@sampled(least_squares, examples=40)
def reduced_error(trial: Trial) -> None:
    """E from the reduced data keeps its digits near an exact fit: rounding moves its root, not
    E itself, by a multiple of the size of the terms. impl allows for no more rounding than that."""
    draw = trial.draw
    case, copies = _any_case(trial, 6, 4), draw(_copies)
    X, u, r = case.X.copy(), case.u, case.v**2
    X[:, -1] += draw(st.sampled_from((0, 2**8, 2**20))) * X[:, 0]
    miss = draw(st.sampled_from((0, 2**-30, 1)))
    case = replace(
        case, X=X, centre=X @ u + miss * case.centre, radius=np.abs(X) @ r + miss * case.radius
    )
    trial.let(**case.instance)
    problem, scales = _in_other_units(trial, case, copies)
    root = sqrt(copies * error_at(trial, u, r))
    trial.let(X=np.abs(X), centre=-np.abs(case.centre), radius=-case.radius)
    size = sqrt(copies * error_at(trial, np.abs(u), r))
    trial.let(**case.instance)

    gamma = float(FLOAT64.gamma(runs.factorisation(case, copies)))
    slip = gamma * (size + GRAM_CONDITION * root * (copies > 1))
    found = sqrt(problem.error(u / scales, r / scales))
    trial.at_most("the error in √E", abs(found - root), slip)
    rounding = problem.rounding(u / scales, r / scales)
    trial.at_most("impl's allowance for rounding", rounding, slip * (2 * root + slip))
    trial.at_most("one rounding of √E, in E,", float(FLOAT64.unit) ** 2 * size**2, rounding)
