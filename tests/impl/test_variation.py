import itertools
from fractions import Fraction
from functools import partial

import numpy as np
import pytest
from scipy.optimize import linprog

from perceptron_proofs.impl import sylvester, variation
from perceptron_proofs.impl.shallow.perceptrons import activations
from perceptron_proofs.impl.shallow.variation import cube, solver, staircases
from perceptron_proofs.impl.shallow.variation.catalogue import sorted_perceptrons
from perceptron_proofs.impl.shallow.variation.pace import Pace
from perceptron_proofs.properties.shallow.certificates import faults

UNITS = ["signum", "heaviside"]


def checked(values, **options):
    result = variation(values, **options)
    exactly = [Fraction(value) for value in np.array(values, dtype=object).ravel()]
    assert list(faults(exactly, result)) == []
    return result


def all_threshold_functions(d):
    """By trying small weights, with no use of symmetry."""
    rows = [(*w, b) for w in itertools.product(range(-3, 4), repeat=d) for b in range(-9, 10)]
    return np.unique(cube.fired(np.array(rows)), axis=0)


def test_counts_of_threshold_functions():
    assert [len(sorted_perceptrons(d)) for d in range(7)] == [2, 3, 5, 10, 27, 119, 1113]
    totals = []
    for d in range(1, 7):
        bits = np.uint64(1) << cube.symmetries(d).reshape(2**d, -1).astype(np.uint64)
        # Each sorted set is an earlier one with one more point, and no two share an orbit.
        tables, total = {frozenset(): bits[0] * 0}, 1
        sets = [frozenset(np.flatnonzero(row)) for row in cube.fired(sorted_perceptrons(d))]
        for members in sorted(sets, key=len)[1:]:
            x = next(x for x in members if members - {x} in tables)
            tables = {known: t for known, t in tables.items() if len(known) >= len(members) - 1}
            table = tables[members] = tables[members - {x}] | bits[x]
            total += len(table) // np.count_nonzero(table == table[0])
        totals.append(total)
    assert totals == [4, 14, 104, 1882, 94_572, 15_028_134]


@pytest.mark.parametrize(
    ("k", "units", "value"),
    [
        (1, "signum", 1),
        (2, "signum", Fraction(11, 5)),
        (3, "signum", Fraction(60, 19)),
        (1, "heaviside", 2),
        (2, "heaviside", 4),
    ],
)
def test_inner_product_mod_2(k, units, value):
    result = checked(sylvester(2**k), units=units)
    assert result.lower == result.upper == value


@pytest.mark.parametrize("units", UNITS)
@pytest.mark.parametrize("d", [1, 2, 3, 4])
def test_agrees_with_the_whole_linear_program(d, units):
    table = activations(all_threshold_functions(d), units).T
    rng = np.random.default_rng(d)
    for f in rng.integers(-3, 4, (3, 2**d)):
        whole = linprog(np.ones(2 * table.shape[1]), A_eq=np.hstack([table, -table]), b_eq=f)
        result = checked(f, units=units)
        assert result.lower == result.upper == pytest.approx(whole.fun)


@pytest.mark.parametrize("units", UNITS)
@pytest.mark.parametrize(
    "values",
    [
        [0],
        [-7],
        [0] * 8,
        [Fraction(1, 3)] * 128,
        [0.1, 0, 0, -2.5],
        [1e300, 1e-300, 5e-324, -1.0],
        1 + 1e-9 * np.random.default_rng(0).normal(size=16),
        [10**30, *range(-15, 16)],
        np.random.default_rng(0).choice([-1, 1], 32),
        np.array([127, -128, 1, 0], dtype=np.int8),
        np.array([True, False, False, True]),
    ],
    ids=lambda values: f"{len(values)}-from-{values[0]}",
)
def test_closes(values, units):
    result = checked(values, units=units)
    assert result.lower == result.upper


def test_a_random_function_of_six_inputs_closes():
    result = checked(np.random.default_rng(6).integers(-9, 10, 64), units="heaviside")
    assert result.lower == result.upper


def test_idle_inputs_cost_nothing():
    z = cube.points(11)
    result = checked((-1) ** (z[:, 1] * z[:, 9] + z[:, 4] * z[:, 6]))
    assert result.lower == result.upper == Fraction(11, 5)


@pytest.mark.parametrize(("units", "value"), [("signum", 1), ("heaviside", 2)])
def test_one_perceptron_closes_at_any_size(units, value):
    weights = np.random.default_rng(2).normal(size=10)
    result = checked(np.sign(cube.points(10) @ weights - 0.2), units=units)
    assert result.lower == result.upper == value


@pytest.mark.parametrize(
    ("d", "units", "value"), [(7, "signum", Fraction(16, 5)), (8, "heaviside", Fraction(256, 35))]
)
def test_parity_closes_at_any_size(d, units, value):
    result = checked(-((-1) ** cube.points(d).sum(axis=1)), units=units)
    assert result.lower == result.upper == value


@pytest.fixture
def stopped_clock(monkeypatch):
    """The planned work runs in full, however busy the machine is."""
    monkeypatch.setattr(solver, "Pace", partial(Pace, clock=lambda: 0.0))


@pytest.mark.usefixtures("stopped_clock")
@pytest.mark.parametrize(("d", "units", "gap"), [(7, "heaviside", 1.4), (9, "signum", 2.5)])
def test_brackets(d, units, gap):
    f = np.random.default_rng(d).choice([-1, 1], 2**d) * Fraction(2, 3)
    result = checked(f, units=units, seconds=1.5)
    assert result.method == "staircases"
    assert not result.hurried
    assert result.lower < result.upper < gap * result.lower


@pytest.mark.usefixtures("stopped_clock")
def test_runs_repeat_unless_the_seed_changes():
    f = np.random.default_rng(0).normal(size=128)
    first, second, third = (variation(f, seconds=0.2, seed=seed) for seed in (0, 0, 1))
    assert first == second != third


@pytest.mark.parametrize("units", UNITS)
def test_with_no_time_at_all_the_bounds_still_hold(units):
    result = checked([10**40, *range(-127, 128)], units=units, seconds=1e-9)
    assert 10**40 <= result.lower <= result.upper


def test_counts_of_orders():
    assert [len(staircases.orders(d)) for d in (1, 2, 3, 4)] == [2, 8, 96, 5376]


@pytest.mark.parametrize(
    ("values", "options", "message"),
    [
        ([], {}, "at least 1"),
        ([1, 2, 3], {}, "power of two"),
        (np.ones(2**13), {}, "past the limit of 4096"),
        (np.ones((2, 2, 2)), {}, "a row or a matrix"),
        ([1, float("nan")], {}, "value 1 is nan"),
        ([float("inf"), 1], {}, "value 0 is inf"),
        ([1, "2"], {}, "value 1 is '2'"),
        ([1j, 1], {}, "real numbers"),
        ([[1, 2], [3]], {}, "real numbers"),
        ([1, 1], {"units": "relu"}, "units must be one of"),
        ([1, 1], {"seconds": 0}, "seconds must be positive"),
        ([1, 1], {"seconds": float("nan")}, "seconds must be finite"),
    ],
)
def test_bad_input(values, options, message):
    with pytest.raises(ValueError, match=message):
        variation(values, **options)
