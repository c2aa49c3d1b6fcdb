"""The property of a claim that has none of its own."""

from contextlib import suppress

from hypothesis import strategies as st

from perceptron_proofs.properties.arrays import integers
from perceptron_proofs.properties.declaring import sampled
from perceptron_proofs.properties.trial import Trial
from perceptron_proofs.spec.exact.outcomes import check
from perceptron_proofs.spec.exact.surds import UndefinedError
from perceptron_proofs.spec.language import Axis
from perceptron_proofs.spec.language.nodes import as_node

TERMS_OF_A_SEQUENCE = 4


@sampled(examples=100, through_impl=False)
def small_numbers(trial: Trial) -> None:
    """Every variable is given small whole numbers, and instances that fail a hypothesis are
    dropped."""
    variables = trial.statement.variables
    trial.let(**{x.name: trial.draw(st.integers(-1, 3)) for x in variables if not x.axes})
    with suppress(UndefinedError):
        for x in variables:
            shape = [
                TERMS_OF_A_SEQUENCE if isinstance(axis, Axis) else trial.value(as_node(axis))
                for axis in x.axes
            ]
            if shape:
                trial.let(**{x.name: integers(trial.draw, 2, *(max(size, 0) for size in shape))})
        if not check(trial.statement, trial.instance).unmet:
            trial.holds()
