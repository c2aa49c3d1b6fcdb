"""Lemmas 2 and 3, on short exact runs with steps of any size."""

from functools import partial

import numpy as np
from hypothesis import strategies as st

from perceptron_proofs.impl.interval import model as impl
from perceptron_proofs.impl.interval.constants import (
    printed_constants,
    repaired_constants,
    trajectory_bound,
)
from perceptron_proofs.properties.declaring import sampled
from perceptron_proofs.properties.floats import FLOAT64, exact
from perceptron_proofs.properties.interval import runs
from perceptron_proofs.properties.interval.generators import Case
from perceptron_proofs.properties.interval.model import any_case
from perceptron_proofs.properties.interval.references import PREDICT, STEP
from perceptron_proofs.properties.rounding import roundings
from perceptron_proofs.properties.trial import Trial
from perceptron_proofs.spec.interval import estimates, training
from perceptron_proofs.spec.interval.descent import eq_48, eq_48_expansion, eq_48_repaired

PRINTED = {"M1": training.M1, "M2": training.M2, "M3": training.M3, "M4": training.M4}
REPAIRED = {**PRINTED, "M3": training.M3_repaired, "M4": training.M4_repaired}


def constants_agree(trial: Trial, case: Case) -> None:
    arguments = float(trial.instance["M0"]), len(case.X), case.beta
    trial.close(PRINTED, *printed_constants(*arguments))
    trial.close(REPAIRED, *repaired_constants(*arguments))


def let_B_bound_the_weights(trial: Trial) -> None:
    steps = zip(trial.instance["u"], trial.instance["v"], strict=True)
    trial.let(B=max(sum(x**2 for x in (*u, *v)) for u, v in steps))


@sampled(
    *(estimates.eq_37, estimates.eq_38, estimates.eq_46, estimates.eq_47, eq_48_expansion),
    examples=15,
)
def identities(trial: Trial) -> None:
    """`step` gives the next exact iterate, on numbers of every scale."""
    case = any_case(trial)
    trial.close(STEP.outputs, *impl.step(*STEP.arguments(case)))
    trial.let(**training.exact_run(case.instance, 1))
    trial.holds()


@sampled(estimates.eq_39, examples=25)
def least_bound(trial: Trial) -> None:
    """`trajectory_bound` gives the witness M₀, and no smaller number serves."""
    case = runs.start(trial)
    case = runs.bounded(trial, case, partial(runs.exactly, trial), runs.ANY_STEP)
    let_B_bound_the_weights(trial)
    trial.holds()

    us, vs = (np.array(trial.instance[name], float) for name in "uv")
    M0 = exact(trajectory_bound(us, vs, case.X, case.centre, case.radius))
    # The terms of an output add up to at most M₀², by Cauchy–Schwarz.
    slack = FLOAT64.gamma(trial.value(roundings(PREDICT.outputs["radius"]))) * (M0 + M0**2)
    for name, value, serves in ("above", M0 + slack, True), ("below", M0 - slack, M0 == 0):
        trial.let(u=us, v=vs, M0=value)
        bounds = trial.value(training.bounds_every_step(training.M0))
        trial.equal(f"whether a number just {name} trajectory_bound bounds the run", bounds, serves)


@sampled(
    *(estimates.eq_40, estimates.eq_41, estimates.eq_42, estimates.eq_42_repaired),
    *(eq_48, eq_48_repaired),
    examples=20,
)
def second_order_terms(trial: Trial) -> None:
    """M₀ comes from `trajectory_bound`; impl's printed and repaired M₁ to M₄ are compared."""
    case = runs.start(trial, shrinking=trial.draw(st.booleans()))
    constants_agree(trial, runs.bounded(trial, case, partial(runs.exactly, trial), runs.ANY_STEP))
    trial.holds()


@sampled(estimates.shrinking_run, examples=15)
def radii_shrink(trial: Trial) -> None:
    """M₀ is `trajectory_bound` of the start alone, and steps go up to twice the printed limit."""
    case = runs.start(trial, shrinking=True)
    fractions = (*runs.UNDER_THE_LIMIT, 2 - 2 * runs.MARGIN)
    runs.exactly(trial, runs.bounded(trial, case, lambda c: (c.u[None], c.v[None]), fractions))
    trial.holds()
