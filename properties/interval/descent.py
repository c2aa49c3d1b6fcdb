"""The error falls: along whole runs of `train`, and on short exact runs."""

from dataclasses import replace
from functools import partial

import numpy as np
from hypothesis import strategies as st

from perceptron_proofs.impl.interval.constants import printed_constants, repaired_constants
from perceptron_proofs.impl.interval.run import Run
from perceptron_proofs.properties.declaring import enumerated, sampled
from perceptron_proofs.properties.interval import runs
from perceptron_proofs.properties.interval.generators import Case
from perceptron_proofs.properties.trial import Trial
from perceptron_proofs.spec.interval import descent, limits

STEPS = 36


@sampled(descent.eq_50, examples=200)
def monotone_training(trial: Trial) -> None:
    """`train` runs with η under the printed 1/M₄, where M₀ bounds the whole run. E never rises by
    more than rounding, and the claim is evaluated on an exact step from one of the iterates."""
    attempts: list[Run] = []

    def iterate(case: Case) -> runs.Iterates:
        attempts.append(runs.trained(case, STEPS))
        return attempts[-1].us, attempts[-1].vs

    case = runs.bounded(trial, runs.start(trial, 6, 4), iterate)
    runs.never_rises(trial, case, attempts[-1], STEPS)
    runs.follows_the_rule(trial, case, attempts[-1], trial.draw(st.integers(0, STEPS - 1)))
    trial.holds()


@sampled(
    *(descent.eq_50_rate, descent.eq_51, descent.eq_51_repaired, descent.positive_radii),
    *(limits.eq_53, limits.eq_54, limits.theorem_1),
    examples=15,
)
def short_steps(trial: Trial) -> None:
    """An exact run, with η under the limit that impl's M₀ and M₄ give. `train` takes the same
    first step, and records E."""
    repaired = trial.claim is descent.eq_51_repaired
    case = runs.start(trial, shrinking=trial.draw(st.booleans()))
    constants = repaired_constants if repaired else printed_constants
    case = runs.bounded(trial, case, partial(runs.exactly, trial), constants=constants)
    trial.holds()
    runs.follows_the_rule(trial, case, runs.trained(case, 1), 0)


@sampled(descent.eq_48_expansion, examples=12)
def long_steps(trial: Trial) -> None:
    """With steps that are too long, `train` counts the rises of E and stops at an overflow."""
    case = replace(runs.start(trial), eta=2.0 ** trial.draw(st.integers(-3, 3)))
    trial.let(eta=case.eta)
    run = runs.trained(case, STEPS)
    trial.equal("whether every E is finite", np.isfinite(run.errors).all(), True)
    trial.equal("diverged", run.diverged, run.steps < STEPS)
    trial.equal("monotone", run.monotone, not run.rises and not run.diverged)
    if run.diverged:
        ends = [runs.trained(case, run.steps + more).diverged for more in (0, 1)]
        trial.equal("diverged, up to the overflow and at it", ends, [False, True])
    changes = np.diff(run.errors)
    trial.at_most("the number of rises", run.rises, np.sum(changes > 0))
    certain = np.sum(changes.astype(object) > runs.rounding_of_rise(case, run))
    trial.at_most("the number of rises beyond rounding", certain, run.rises)
    runs.follows_the_rule(trial, case, run, 0)
    trial.holds()


@enumerated(descent.eq_48_expansion, over=range(STEPS))
def overflow_at_each_step(trial: Trial, last: int) -> None:
    """Wherever E first overflows, the run ends at the step before. Here u grows 2¹⁶-fold a step."""
    one = np.ones(1)
    case = Case(one * 2.0 ** (504 - 16 * last), one, one[None], 0 * one, one, 1, 2**16 + 1)
    trial.let(**case.instance)
    run = runs.trained(case, STEPS)
    trial.equal("steps and diverged", [run.steps, run.diverged], [last, True])
    trial.equal("whether every E is finite", np.isfinite(run.errors).all(), True)
