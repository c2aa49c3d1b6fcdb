"""Runs of the modified rule that meet the hypotheses of the claims, exact ones and impl's."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from hypothesis import strategies as st

from perceptron_proofs.impl import train
from perceptron_proofs.impl.interval.constants import Constants, printed_constants, trajectory_bound
from perceptron_proofs.impl.interval.run import Rule, Run
from perceptron_proofs.properties.floats import Floats, FloatType, exact
from perceptron_proofs.properties.interval.generators import Case, plain_case
from perceptron_proofs.properties.interval.references import ERROR, STEP
from perceptron_proofs.properties.rounding import expect, magnitude
from perceptron_proofs.properties.trial import Trial
from perceptron_proofs.spec.exact.evaluation import evaluate
from perceptron_proofs.spec.interval.training import exact_run

# Exact iterates triple in digits at each step, so they start short and do not go far.
SHORT = FloatType("short", 12, 1023)
EXACT_STEPS = 2
MARGIN = 8 * float(SHORT.unit)

# η as a fraction of its limit. Halfway, γ is largest.
UNDER_THE_LIMIT = (0.5, 1 - MARGIN, 0.125)
ANY_STEP = (*UNDER_THE_LIMIT, 1.5, 4.0)

Iterates = tuple[Floats, Floats]


def start(trial: Trial, rows: int = 3, columns: int = 3, *, shrinking: bool = False) -> Case:
    """Data and starting weights with M₀ below, at or above 1."""
    draw = trial.draw
    J, n = draw(st.integers(1, rows)), draw(st.integers(1, columns))
    case = plain_case(draw, J, n, ("whole", "eighths"))
    if draw(st.booleans()):  # Every row along v, where Cauchy–Schwarz is tight.
        v = SHORT.round(case.v / (np.linalg.norm(case.v) or 1))
        case = replace(case, X=np.tile(v, (J, 1)), v=v)
    if shrinking:
        case = replace(case, u=np.zeros(n), centre=np.zeros(J), radius=np.zeros(J))
    s = draw(st.sampled_from((1.0, 0.25, 2.0)))
    case = replace(case, u=s * case.u, v=s * case.v, X=s * case.X)
    case = replace(case, centre=s**2 * case.centre, radius=s**3 * case.radius)
    trial.let(**case.instance)
    return case


def step_under(limit: float, fraction: float) -> float:
    return float(SHORT.round(fraction / (limit or 1)))


def _bound(case: Case, iterates: Iterates) -> float:
    """impl's M₀, rounded up so that it also serves for the exact iterates."""
    M0 = trajectory_bound(*iterates, case.X, case.centre, case.radius)
    return float(SHORT.round(M0 * (1 + MARGIN)))


def bounded(
    trial: Trial,
    case: Case,
    iterate: Callable[[Case], Iterates],
    fractions: Sequence[float] = UNDER_THE_LIMIT,
    constants: Callable[[float, int, float], Constants] = printed_constants,
) -> Case:
    """Choose η as a fraction of 1/M₄. That is circular, so M₀ grows until it bounds the run."""
    fraction = trial.draw(st.sampled_from(fractions))
    M0 = _bound(case, (case.u[None], case.v[None]))
    for attempt in range(20):
        case = replace(case, eta=step_under(constants(M0, len(case.X), case.beta).M4, fraction))
        trial.let(eta=case.eta)
        reached = _bound(case, iterate(case))
        if reached <= M0 or fraction > 1:
            break
        M0 = reached * 2**attempt
    trial.let(M0=max(M0, reached))
    return case


def exactly(trial: Trial, case: Case) -> Iterates:
    """Let u and v be the first exact iterates. The floats returned go one step further, since a
    claim about the last step may rely on a bound for the next."""
    run = exact_run(case.instance, EXACT_STEPS + 1)
    trial.let(u=run["u"][:-1], v=run["v"][:-1])
    return np.array(run["u"], float), np.array(run["v"], float)


def trained(case: Case, steps: int, rule: Rule = "modified") -> Run:
    return train(
        *(case.X, case.centre, case.radius),
        beta=case.beta,
        eta=case.eta,
        steps=steps,
        start=(case.u, case.v),
        rule=rule,
        keep_iterates=True,
    )


def factorisation(case: Case, copies: int = 1) -> int:
    """The roundings that reducing the data can add to E, with so many copies of each row.

    Each of n + 1 Householder reflections moves a column by 4 roundings a row, relative to its
    norm. Squaring doubles that, and going from norms to entries costs a factor n + 1.
    """
    J, n = copies * len(case.X), len(case.u)
    return 8 * (J + n + 1) * (n + 1) ** 2


def follows_the_rule(trial: Trial, case: Case, run: Run, k: int) -> None:
    """Step k of impl's run is the exact step from its own iterate, and it recorded E there.

    That exact step is left as the instance, a run of two terms.
    """
    trial.let(u=run.us[k], v=run.vs[k])
    trial.close(ERROR.outputs, run.errors[k], extra=factorisation(case))
    u, v = trial.close(STEP.outputs, run.us[k + 1], run.vs[k + 1])
    trial.let(u=[exact(run.us[k]), u.values.tolist()], v=[exact(run.vs[k]), v.values.tolist()])


def never_rises(trial: Trial, case: Case, run: Run, steps: int) -> None:
    """Over the whole run, no recorded rise of E is more than rounding can explain."""
    trial.equal("the number of steps", run.steps, steps)
    trial.equal("the start", [run.us[0], run.vs[0]], [case.u, case.v])
    trial.equal("the end", [run.u, run.v, run.radii], [run.us[-1], run.vs[-1], run.vs[-1] ** 2])
    rise = np.diff(run.errors).max()
    trial.at_most("the largest rise of E", rise, 0 if rise <= 0 else rounding_of_rise(case, run))
    trial.equal("monotone", run.monotone, True)
    trial.equal("a change of sign in v", (run.vs * case.v < 0).any(), False)


def rounding_of_rise(case: Case, run: Run) -> Any:
    """E is recorded twice, and the weights are rounded once in between.

    The bounds grow with the sizes of the weights, so the largest sizes serve for every step.
    """
    X, centre, u, v = map(np.abs, (case.X, case.centre, run.us, run.vs))
    sizes = replace(case, X=X, centre=centre, u=u.max(axis=0), v=v.max(axis=0))
    slips = {part.name: part.allowed + sizes.instance[part.name] for part in STEP.expect(sizes)}
    (E,) = expect(ERROR.outputs, sizes.instance, extra=factorisation(case))
    size_of_E = magnitude(ERROR.outputs["E"])
    moved = evaluate(size_of_E, sizes.instance | slips) - evaluate(size_of_E, sizes.instance)
    return 2 * E.allowed.item() + moved
