"""The safe step, and the least error to which it leads."""

from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np
from hypothesis import strategies as st
from sympy import QQ
from sympy.polys.matrices import DomainMatrix

from perceptron_proofs import impl
from perceptron_proofs.impl.interval.optimum import best_weights
from perceptron_proofs.impl.interval.reduction import BLOCK_ROWS, Problem
from perceptron_proofs.impl.interval.safe_step import step_limit
from perceptron_proofs.properties.declaring import enumerated, sampled
from perceptron_proofs.properties.floats import FLOAT64, Floats, exact
from perceptron_proofs.properties.interval import runs
from perceptron_proofs.properties.interval.estimates import let_B_bound_the_weights
from perceptron_proofs.properties.interval.generators import Case
from perceptron_proofs.properties.rounding import expect
from perceptron_proofs.properties.trial import Trial
from perceptron_proofs.spec.exact.evaluation import vector
from perceptron_proofs.spec.interval import safe_step as spec
from perceptron_proofs.spec.interval.model import E, n
from perceptron_proofs.spec.interval.original_rule import before
from perceptron_proofs.spec.interval.training import exact_run
from perceptron_proofs.spec.language import And

STEPS = 100
PROMISED = 1e-6
"""How near to the least error `train` comes when it chooses its own number of steps."""

RADIUS_BOUNDS = {"L^R": vector(n, lambda i: spec.radius_bound(i))}
L_SERVES = And(spec.safe_run["L bounds the centres"], spec.safe_run["L bounds the radii"])
START = {"the starting radii": vector(n, lambda _: 1 / n)}
LEAST = {"E at best_weights": E(before)}


def _let_L_be_least(trial: Trial, case: Case) -> float:
    """`step_limit` must be the least L that meets the hypotheses, but for rounding."""
    L = exact(step_limit(case.v, case.X, case.radius, case.beta))
    trial.let(v=case.v[None])
    extra = runs.factorisation(case)
    (radii,) = expect(RADIUS_BOUNDS, trial.instance, extra=extra)
    slack = max(radii.allowed) + FLOAT64.gamma(extra) * L + FLOAT64.underflow
    trial.let(L=L - slack)
    trial.equal("whether a number just below step_limit serves", trial.value(L_SERVES), False)
    trial.let(L=L + slack)
    return float(L + slack) if L else 0


def _descends(trial: Trial, case: Case, k: int) -> None:
    trial.let(**case.instance)
    run = runs.trained(case, STEPS)
    runs.never_rises(trial, case, run, STEPS)
    runs.follows_the_rule(trial, case, run, k)


def _with_safe_step(case: Case) -> Case:
    return replace(case, eta=impl.safe_step(case.v, case.X, case.radius, case.beta))


@sampled(spec.safe_step, examples=50)
def safe_training(trial: Trial) -> None:
    """`step_limit` is the least L. With `safe_step`, or a step just under 1/L, E never rises by
    more than rounding along a run of `train`."""
    case = runs.start(trial, 6, 4)
    longest = replace(case, eta=runs.step_under(_let_L_be_least(trial, case), 1 - runs.MARGIN))
    case = longest if trial.draw(st.booleans()) else _with_safe_step(case)
    _descends(trial, case, trial.draw(st.integers(0, STEPS - 1)))
    trial.let(**exact_run(case.instance, 1))
    let_B_bound_the_weights(trial)
    trial.holds()


@enumerated(spec.safe_step, over=(1.0, 2.0**-20, 0.0))
def tall_data(trial: Trial, gap: float) -> None:
    """E falls too on more rows than impl factorises at once, with two columns that are apart,
    nearly equal or equal."""
    x, other, centre, radius = np.random.default_rng(0).integers(-8, 9, (4, BLOCK_ROWS + 3)) / 4
    X, start = np.column_stack([x, 2 * x + gap * other]), np.array([1.0, -0.5])
    _descends(trial, _with_safe_step(Case(start, start, X, centre + x, np.abs(radius), 0.25, 1)), 1)


def _least_squares(M: Floats, target: Floats) -> list[Any]:
    """An exact solution of the normal equations, whatever the rank."""
    rows = np.array(exact(np.column_stack([M, target])))
    system = rows[:, :-1].T @ rows
    reduced, pivots = DomainMatrix.from_list(system.tolist(), QQ).rref()
    solution = dict(zip(pivots, (line[-1] for line in reduced.to_list()), strict=False))
    return [solution.get(i, 0) for i in range(M.shape[1])]


def _let_weights_be_best(trial: Trial, case: Case) -> Any:
    """The best radii solve least squares on the columns where they are not 0. Returns E."""

    def error(r: list[Any]) -> Any:
        trial.let(r=r)
        return trial.value(E(before))

    trial.let(u=_least_squares(case.X, case.centre))
    supports = product((0, 1), repeat=len(case.u))
    radii = (_least_squares(np.abs(case.X) * support, case.radius) for support in supports)
    return error(min((r for r in radii if min(r) >= 0), key=error))


@sampled(spec.least_squares, examples=15)
def least_error(trial: Trial) -> None:
    """The witness is found by exact elimination, and `best_weights` attains the exact least E."""
    case = runs.start(trial, 5, 3)
    least = _let_weights_be_best(trial, case)
    trial.let(u_star=trial.instance["u"])
    trial.holds()
    u, r = best_weights(Problem.of(case.X, case.centre, case.radius, case.beta))
    trial.at_most("the negative of the least radius", -r.min(), 0)
    trial.let(u=u, r=r)
    trial.close(LEAST, float(least), extra=runs.factorisation(case))


@sampled(spec.convergence, examples=8)
def converges(trial: Trial) -> None:
    """With its own start, step and number of steps, `train` comes within 10⁻⁶ of the exact least
    E on well-conditioned data."""
    case = runs.start(trial, 3, 3)
    columns = len(case.u)
    # These rows bound the condition number, and leave an error that no weights remove.
    size = np.abs(case.X).max() or 1.0
    X = np.vstack([case.X, size * np.eye(columns + 1, columns)])
    centre, radius = (np.append(o, np.full(columns + 1, size)) for o in (case.centre, case.radius))
    trial.let(J=len(X), X=X, centre=centre, radius=radius)
    run = impl.train(X, centre, radius, beta=case.beta, keep_iterates=True)
    case = Case(run.us[0], run.vs[0], X, centre, radius, case.beta, run.eta)
    trial.equal("the starting centres", case.u, np.zeros(columns))
    trial.close(START, case.v**2)
    least = _let_weights_be_best(trial, case)
    trial.let(u=run.u, r=run.radii)
    trial.at_most("E at the end", trial.value(E(before)), least * (1 + exact(PROMISED)))
    _let_L_be_least(trial, case)
    trial.let(**exact_run(case.instance, runs.EXACT_STEPS))
    trial.holds()
