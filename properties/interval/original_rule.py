"""The rule that the paper replaces."""

from dataclasses import replace

import numpy as np
from hypothesis import strategies as st

from perceptron_proofs.impl.interval import model as impl
from perceptron_proofs.impl.interval.run import Run
from perceptron_proofs.properties.declaring import sampled
from perceptron_proofs.properties.interval import runs
from perceptron_proofs.properties.interval.generators import BETAS, Case
from perceptron_proofs.properties.interval.references import ERROR, STEP
from perceptron_proofs.properties.trial import Trial
from perceptron_proofs.spec.exact.evaluation import vector
from perceptron_proofs.spec.interval.model import E, n
from perceptron_proofs.spec.interval.original_rule import after, before, original_rule

NEXT = {"u": vector(n, lambda i: after.u[i]), "r": vector(n, lambda i: after.r[i])}
ERRORS = {"E before": E(before), "E after": E(after)}


def _steps_agree(trial: Trial, case: Case) -> Run:
    """The case's v stands for the radii r."""
    trial.let(**case.instance, r=case.v)
    stepped = impl.original_step(*STEP.arguments(case))
    trial.close(NEXT, *stepped)
    _, _, *data = ERROR.arguments(case)
    errors = (impl.original_error(*weights, *data) for weights in ((case.u, case.v), stepped))
    trial.close(ERRORS, *errors)
    run = runs.trained(case, 1, "original")
    trial.close(NEXT, run.u, run.radii)
    first, second = trial.close(ERRORS, *run.errors, extra=runs.factorisation(case))
    if abs(second.values - first.values) > 2 * (first.allowed + second.allowed):
        trial.equal("the number of rises", run.rises, int(second.values > first.values))
    return run


@sampled(original_rule, examples=15)
def error_rises(trial: Trial) -> None:
    """`original_step` and `train` take the step, for η from 2⁻⁶⁰ to 16, and see E rise."""
    beta = trial.draw(st.sampled_from([beta for beta in BETAS if beta < 1]))
    eta = 2.0 ** trial.draw(st.integers(-60, 4))
    X, r, radius = np.array([[1.0, 1], [1, 2]]), np.array([0.5, 0]), np.array([1.0, 0])
    _steps_agree(trial, Case(np.zeros(2), r, X, np.zeros(2), radius, beta, eta))
    trial.holds()


@sampled(original_rule, examples=15)
def rule_on_any_data(trial: Trial) -> None:
    """They follow the original rule on other data too."""
    case = runs.start(trial)
    _steps_agree(trial, replace(case, v=np.abs(case.v)))
