"""One seed, and the right ones at small sizes. `make judge` runs them in full on twenty seeds."""

import pytest
from contracts.collection.registry import entries

from perceptron_proofs import checks, impl
from perceptron_proofs.impl.interval import model
from perceptron_proofs.properties.contracts.hadamard.constructor import Constructor
from perceptron_proofs.properties.contracts.interval.contract import Interval
from perceptron_proofs.properties.contracts.network import Network
from perceptron_proofs.properties.contracts.transform.contract import Transform
from perceptron_proofs.spec.catalog import CLAIMS

RIGHT = [entry for entry in entries() if entry.caught_by is None]
WRONG = [entry for entry in entries() if entry.caught_by]
# The first fails by chance. For the second the lines can only print the result.
NOT_REPEATABLE = ("sometimes_a_zero_sign", "weights_transposed")
RAISED_BY_TARGETS = (ValueError, TypeError, RuntimeError, ArithmeticError, IndexError)


@pytest.fixture
def small_defaults(monkeypatch):
    monkeypatch.setattr(Constructor, "default_sizes", (1, 2, 3, 4, 6, 8, 12, 20, 28, 256))
    monkeypatch.setattr(Transform, "default_sizes", (1, 2, 4, 8, 12, 16, 20, 128))
    monkeypatch.setattr(Network, "default_sizes", (1, 2, 3, 6, 11, 128))
    monkeypatch.setattr(Interval, "default_sizes", (1, 2, 3, 8, 64))


def test_the_collection_is_large_enough():
    assert len(RIGHT) >= 15
    assert len(WRONG) >= 40


@pytest.mark.usefixtures("small_defaults")
@pytest.mark.parametrize("entry", RIGHT, ids=str)
def test_a_right_implementation_passes(entry):
    if check := entry.first_failure():
        check()


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("entry", WRONG, ids=str)
def test_a_wrong_implementation_fails_with_lines_that_show_it(entry, monkeypatch):
    if entry.caught_by in ("scale", "ordering", "padding", "in-place", "kept"):
        monkeypatch.setattr(Transform, "default_sizes", (1, 2, 4, 12, 16, 20, 32, 2**14))
        monkeypatch.setattr(Constructor, "default_sizes", (1, 2, 4, 8, 12))
    check = entry.first_failure()
    assert check, "it passed"
    result = check.run.result(check.name)
    assert result.claim in CLAIMS
    assert "perceptron_proofs" not in result.reproduce
    assert len(result.reproduce) < 3000
    if entry.function.__name__ not in NOT_REPEATABLE:
        failure = AssertionError if result.evidence else RAISED_BY_TARGETS
        with pytest.raises(failure):
            exec(result.reproduce, {})


@pytest.mark.parametrize(
    ("contract", "function"),
    [
        ("hadamard", impl.hadamard),
        ("hadamard", impl.sylvester),
        ("transform", impl.fwht),
        ("network", impl.deep_network),
        ("layers", impl.deep_layers),
        ("interval-predict", model.predict),
        ("interval-error", model.error),
        ("interval-step", model.step),
    ],
    ids=lambda value: getattr(value, "__name__", value),
)
def test_our_own_impl_passes_in_full(contract, function):
    results = [check() for check in checks(contract, function)]
    assert results[-1].outcome == "passed"
