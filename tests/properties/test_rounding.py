"""The derived error bound admits every sound computation, and little else."""

from dataclasses import replace

import numpy as np
import pytest

from perceptron_proofs.impl.interval import model
from perceptron_proofs.properties.floats import BFLOAT16, FLOAT16, FLOAT32, FLOAT64, exact
from perceptron_proofs.properties.interval.generators import Case, cases, cases_up_to
from perceptron_proofs.properties.interval.references import ERROR, PREDICT, STEP
from perceptron_proofs.properties.rounding import expect
from perceptron_proofs.properties.search import search
from perceptron_proofs.spec.language import Floor, real


def backwards(A, x):
    return np.cumsum((A * x)[:, ::-1], axis=1)[:, -1]


def predict_backwards(u, v, X):
    return backwards(X, u), backwards(np.abs(X) * v, v)


def error_by_norms(u, v, X, centre, radius, beta):
    y_C, y_R = predict_backwards(u, v, X)
    of_centres, of_radii = np.linalg.norm(y_C - centre) ** 2, np.linalg.norm(y_R - radius) ** 2
    return beta / 2 * of_centres + (1 - beta) / 2 * of_radii


def error_expanded(u, v, X, centre, radius, beta):
    def half(A, w, o):
        return (w @ (A.T @ A) @ w - 2 * (o @ A) @ w + o @ o) / 2

    return beta * half(X, u, centre) + (1 - beta) * half(np.abs(X), v * v, radius)


def step_by_gram(u, v, X, centre, radius, beta, eta):
    A = np.abs(X)
    pull = (A.T @ A * v) @ v - radius @ A
    return u - eta * beta * (X.T @ X) @ u + (eta * centre) @ X * beta, v * (
        1 - 2 * eta * (1 - beta) * pull
    )


def fault_of(function, reference, kind=FLOAT64, tally=None):
    def fault(case):
        expected = reference.expect(case, kind)
        if not all(part.fits for part in expected):
            return None
        if tally is not None:
            tally.append(any(part.informative for part in expected))
        arguments = [np.asarray(x, kind.name)[()] for x in reference.arguments(case)]
        return reference.mismatch(expected, function(*arguments))

    return fault


SOUND = [(PREDICT, predict_backwards), (ERROR, error_by_norms), (ERROR, error_expanded)]


@pytest.mark.parametrize("kind", [FLOAT64, FLOAT32, FLOAT16], ids=lambda kind: kind.name)
@pytest.mark.parametrize(("reference", "function"), [*SOUND, (STEP, step_by_gram)])
def test_any_sound_grouping_passes(reference, function, kind):
    tally = []
    fault = fault_of(function, reference, kind, tally)
    assert search(cases_up_to(5, 3, kind), fault, examples=40, seed=0) is None
    assert sum(tally) >= 15


@pytest.mark.parametrize(
    ("reference", "function"), [(PREDICT, model.predict), (ERROR, model.error), (STEP, model.step)]
)
def test_a_relative_error_of_1e_10_fails_at_the_largest_size(reference, function):
    rng = np.random.default_rng(0)
    u, v, X = rng.normal(size=40), rng.normal(size=40), rng.normal(size=(300, 40))
    case = Case(u, v, X, rng.normal(size=300), rng.random(300), 0.3, 0.01)
    expected, result = reference.expect(case), np.array(function(*reference.arguments(case)))
    assert reference.mismatch(expected, result) is None
    assert reference.mismatch(expected, result * (1 + 1e-10)) is not None


@pytest.mark.parametrize(
    "wrong",
    [
        lambda u, v, X: (X @ u, X @ v**2),
        lambda u, v, X: (X @ u, np.abs(X) @ v**2 + 1e-12),
        lambda u, v, X: (np.clip(X @ u, -1e9, 1e9), np.abs(X) @ v**2),
        lambda u, v, X: (X @ u * np.nan, np.abs(X) @ v**2),
        lambda u, v, X: (X[1:] @ u, np.abs(X) @ v**2),
        lambda u, v, X: (X @ u,),
    ],
    ids=["no absolute value", "epsilon", "clipping", "nan", "row dropped", "one output"],
)
def test_slips_fail(wrong):
    assert search(cases(3, 2), fault_of(wrong, PREDICT), examples=100, seed=0, shrinks=0)


def test_a_sum_may_lose_half_a_unit_at_every_term():
    one, X = np.ones(1), np.array([[*[2.0**-53] * 99, 1]])
    case = Case(np.ones(100), np.ones(100), X, one, one, 0.5, 1.0)
    lossy = predict_backwards(case.u, case.v, X)
    assert lossy[0] == 1
    assert PREDICT.mismatch(PREDICT.expect(case), lossy) is None


def test_underflow_is_allowed_even_when_it_is_magnified():
    one = np.ones(1)
    case = Case(one, 2.0**-80 * one, np.array([[2.0**100]]), one, one, 0.5, 1.0)
    assert PREDICT.mismatch(PREDICT.expect(case, FLOAT32), ([2.0**100], [0])) is None
    assert PREDICT.mismatch(PREDICT.expect(case, FLOAT64), ([2.0**100], [0])) is not None


def test_a_product_that_overflows_in_some_grouping_does_not_fit():
    one = np.ones(1)
    case = Case(one, 2.0**70 * one, np.array([[2.0**-100]]), one, one, 0.5, 1.0)
    assert [part.fits for part in PREDICT.expect(case, FLOAT32)] == [True, False]
    assert PREDICT.expect(replace(case, v=one), FLOAT32)[1].fits


def test_a_term_with_no_known_bound_is_refused():
    with pytest.raises(TypeError, match="no error bound"):
        expect({"x": Floor(real("x"))}, {"x": 1})[0].mismatch(2.0)


@pytest.mark.parametrize("kind", [FLOAT64, FLOAT32, FLOAT16], ids=lambda kind: kind.name)
def test_float_types_agree_with_numpy(kind):
    info, values = np.finfo(kind.name), np.random.default_rng(0).uniform(1, 99, 100)
    assert (kind.largest, kind.smallest_normal) == (exact(info.max), exact(info.tiny))
    assert 2 * kind.unit == exact(info.eps)
    assert (kind.round(values) == values.astype(kind.name)).all()


@pytest.mark.parametrize("count", [0, 1, 127, 128, 1000])
def test_gamma_bounds_repeated_rounding(count):
    assert BFLOAT16.gamma(count) >= (1 + BFLOAT16.unit) ** count - 1
