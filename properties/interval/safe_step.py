"""The safe step."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from hypothesis import strategies as st

from perceptron_proofs import impl
from perceptron_proofs.impl.interval.factors import BLOCK_ROWS
from perceptron_proofs.impl.interval.run import Rule
from perceptron_proofs.impl.interval.safe_step import step_limit
from perceptron_proofs.properties.declaring import enumerated, sampled
from perceptron_proofs.properties.floats import FLOAT64, exact
from perceptron_proofs.properties.interval import runs
from perceptron_proofs.properties.interval.estimates import let_B_bound_the_weights
from perceptron_proofs.properties.interval.generators import Case
from perceptron_proofs.properties.rounding import expect
from perceptron_proofs.properties.trial import Trial
from perceptron_proofs.spec.exact.evaluation import evaluate, vector
from perceptron_proofs.spec.interval import safe_step as spec
from perceptron_proofs.spec.interval.model import n
from perceptron_proofs.spec.interval.training import exact_run
from perceptron_proofs.spec.language import And

STEPS = 100

RADIUS_BOUNDS = {"L^R": vector(n, lambda i: spec.radius_bound(i))}
L_SERVES_CENTRES = spec.safe_run["L bounds the centres"]
L_SERVES = And(L_SERVES_CENTRES, spec.safe_run["L bounds the radii"])


def let_L_be_least(trial: Trial, case: Case) -> float:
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
    longest = replace(case, eta=runs.step_under(let_L_be_least(trial, case), 1 - runs.MARGIN))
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


@sampled(spec.safe_step, examples=10)
def default_steps(trial: Trial) -> None:
    """`safe_step` and the step that `train` chooses are safe and over half of the limit, at any
    scale. Under the original rule, the limit is the one for plain descent on each half."""
    case = runs.start(trial, 4, 3)
    for scale in 1, 2.0**-40, 2.0**40, 0:
        scaled = replace(case, X=scale * case.X, v=np.abs(case.v), radius=scale * case.radius)
        _defaults_are_long_and_safe(trial, scaled)


def _defaults_are_long_and_safe(trial: Trial, case: Case) -> None:
    trial.let(**case.instance)
    beta = {} if case.beta == 0.5 else {"beta": case.beta}
    L = step_limit(case.v, case.X, case.radius, **beta)
    trial.equal("step_limit", L, step_limit(case.v, case.X, case.radius, case.beta))

    def chosen(rule: Rule) -> float:
        data, start = (case.X, case.centre, case.radius), (case.u, case.v)
        return impl.train(*data, beta=case.beta, steps=0, start=start, rule=rule).eta

    trial.let(v=case.v[None])
    eta = impl.safe_step(case.v, case.X, case.radius, **beta)
    _is_long_and_safe(trial, eta, lambda: trial.value(L_SERVES))
    trial.at_most("train's step, off safe_step,", abs(chosen("modified") / eta - 1), runs.MARGIN)

    def serves_both_halves() -> bool:
        radii = trial.instance | {"X": exact(np.abs(case.X)), "beta": 1 - exact(case.beta)}
        return all(evaluate(L_SERVES_CENTRES, half) for half in (trial.instance, radii))

    _is_long_and_safe(trial, chosen("original"), serves_both_halves)


def _is_long_and_safe(trial: Trial, eta: float, serves: Callable[[], bool]) -> None:
    trial.let(L=0)
    if serves():
        trial.equal("the step when L = 0", eta, 1)
        return
    for product, expected in (1 - runs.MARGIN, True), (0.5, False):
        trial.let(L=exact(product) / exact(eta))
        trial.equal(f"whether L serves if ηL = {product}", serves(), expected)


@sampled(spec.safe_step, examples=8)
def hidden_residual(trial: Trial) -> None:
    """`safe_step` is safe where ρ is too small to show in floats, yet a long column lets it
    decide L."""
    small, long = (2.0 ** trial.draw(st.integers(*ends)) for ends in ((-40, -30), (100, 200)))
    X, v, radius = np.array([[1, 1, 0], [0, 0, long]]), np.array([1, small, 0]), np.array([1.0, 0])
    case = _with_safe_step(Case(0 * v, v, X, 0 * radius, radius, 0, 1))
    trial.let(**case.instance)
    trial.let(v=v[None], L=1 / exact(case.eta))
    trial.equal("whether L = 1/η serves", trial.value(L_SERVES), True)
