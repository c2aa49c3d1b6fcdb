"""Worked examples of training, and its input checks."""

from fractions import Fraction

import numpy as np
import pytest

from perceptron_proofs.impl import safe_step, train
from perceptron_proofs.impl.interval import model
from perceptron_proofs.impl.interval.factors import BLOCK_ROWS
from perceptron_proofs.impl.interval.reduction import MAX_COLUMNS, Half
from perceptron_proofs.impl.interval.safe_step import step_limit

generator = np.random.default_rng(0)
X = generator.normal(size=(30, 3))
CENTRE, RADIUS = generator.normal(size=30), generator.random(30)
RULES = [
    ("modified", model.step, model.error),
    ("original", model.original_step, model.original_error),
]


@pytest.mark.parametrize(("rule", "step", "error"), RULES)
def test_a_run_is_the_plain_step_repeated(rule, step, error):
    run = train(X, CENTRE, RADIUS, beta=0.3, steps=100, rule=rule, keep_iterates=True)
    assert run.steps == len(run.us) - 1 == 100
    u, v = run.us[0], run.vs[0]
    for k in range(101):
        assert [*run.us[k], *run.vs[k]] == pytest.approx([*u, *v], rel=1e-11)
        assert run.errors[k] == pytest.approx(error(u, v, X, CENTRE, RADIUS, 0.3), rel=1e-13)
        u, v = step(u, v, X, CENTRE, RADIUS, 0.3, run.eta)


@pytest.mark.parametrize("steps", [0, 1, 32, 33, 10_000])
def test_given_steps_are_run_in_full(steps):
    run = train(X, CENTRE, RADIUS, steps=steps)
    assert (run.steps, run.monotone) == (steps, True)


def test_rounding_is_no_rise():
    # With a best radius of 0, rounding outweighs the last falls of E.
    run = train(X + 5, CENTRE, 10 - 2 * X[:, 0], steps=20_000, beta=0)
    assert np.diff(run.errors).max() > 0
    assert run.monotone


def test_without_steps_a_run_ends_near_the_least_error():
    short, long = train(X, CENTRE, RADIUS), train(X, CENTRE, RADIUS, steps=20_000)
    assert short.steps < 5000
    assert short.errors[-1] == pytest.approx(long.errors[-1], rel=1e-6)


def test_a_run_that_stalls_at_a_stationary_point_ends():
    run = train([[1]], [0], [3], eta=1, start=([0], [2]))
    assert (run.errors[-1], run.steps < 10_000) == (9 / 4, True)


def test_even_a_tiny_rise_is_seen():
    run = train(
        [[1, 1], [1, 2]],
        [0, 0],
        [1, 0],
        eta=1e-11,
        steps=1,
        start=([0, 0], [0.5, 0]),
        rule="original",
    )
    assert (run.rises, run.monotone) == (1, False)


def test_overflow_ends_a_run_at_its_last_finite_step():
    run = train(X, CENTRE, RADIUS, eta=10, steps=1000)
    assert (run.diverged, run.monotone, np.isfinite(run.errors).all()) == (True, False, True)


@pytest.mark.parametrize("spread", [1, 1e-7], ids=["by the Gram matrix", "by reflections"])
def test_the_error_of_a_long_table_stays_accurate_near_the_optimum(spread):
    generator = np.random.default_rng(1)
    M = 1 + spread * generator.normal(size=(2 * BLOCK_ROWS + 5, 3))
    w = np.array([1.0, -2, 3])
    target = M @ w + 1e-9 * generator.normal(size=len(M))
    exact = np.vectorize(Fraction)
    for point in w, w + 1e-9, w + 1:
        expected = float(np.sum((exact(M) @ exact(point) - exact(target)) ** 2)) / 2
        assert Half.of(M, target, 1).error(point) == pytest.approx(expected, rel=1e-5, abs=0)


def test_the_safe_step_is_finite_and_allows_for_a_residual_that_rounds_to_zero():
    assert safe_step([1], [[0]], [0]) == 1
    # The last column is so long that a residual of 1e-20 decides L.
    assert step_limit([1, 1e-10, 0], [[1, 1, 0], [0, 0, 1e40]], [1, 0], 0) >= 2e20


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"X": X * [1, np.nan, 1]}, r"X\[0, 1\] is NaN"),
        ({"X": X[:0]}, "a row and a column"),
        ({"X": X * 1e200}, "overflow"),
        ({"X": np.ones((30, MAX_COLUMNS + 1))}, "past the limit"),
        ({"centre": CENTRE[1:]}, "centre must have shape"),
        ({"radius": -RADIUS}, "radius must not be negative"),
        ({"beta": 1.5}, "beta must lie in"),
        ({"eta": 0}, "eta must be positive"),
        ({"steps": 10**12}, "past the limit"),
        ({"rule": "other"}, "rule must be one of"),
        ({"start": ([0, 0], [1, 1, 1])}, "u must have shape"),
        ({"start": ([0, 0, 0], [1, -1, 1]), "rule": "original"}, "must not be negative"),
    ],
)
def test_bad_input_names_its_cause(change, message):
    with pytest.raises(ValueError, match=message):
        train(**{"X": X, "centre": CENTRE, "radius": RADIUS} | change)
