"""Hypotheses, prefixes of sequences, witnesses, the search over cuts, and what refutes a claim."""

from dataclasses import replace
from fractions import Fraction
from itertools import combinations, groupby

import pytest

from perceptron_proofs.spec.catalog import CLAIMS
from perceptron_proofs.spec.claim import Claim
from perceptron_proofs.spec.exact import outcomes
from perceptron_proofs.spec.exact.evaluation import MAX_STEPS
from perceptron_proofs.spec.exact.outcomes import check, refutes, sides
from perceptron_proofs.spec.exact.surds import UndefinedError
from perceptron_proofs.spec.interval.estimates import one_weight
from perceptron_proofs.spec.interval.training import exact_run
from perceptron_proofs.spec.language import (
    NATURALS,
    POSITIVE,
    And,
    Axis,
    Eq,
    array,
    at_least,
    exists,
    forall,
    integer,
    integer_matrices,
    real,
)
from perceptron_proofs.spec.shallow.partition import partition

n, x = integer("n"), real("x")
F, b = array("F", n, n), array("b", Axis.STEPS)


def claim(conclusion, **hypotheses):
    return Claim(
        id="test", origin="new", place="", meaning="", hypotheses=hypotheses, conclusion=conclusion
    )


def test_the_first_unmet_hypothesis_stops_the_evaluation():
    outcome = check(claim(1 / x > 0, any=x > -1, positive=x > 0, large=1 / x < 1), {"x": 0})
    assert (outcome.unmet, outcome.holds, outcome.violated) == ("positive", False, False)
    assert (outcome.failure.left, outcome.failure.right) == (0, 0)


def test_a_failure_is_followed_down_to_its_indices_and_sides():
    symmetric = claim(And(n >= 1, forall(n, n, lambda i, j: Eq(F[i, j], F[j, i]))))
    failure = check(symmetric, {"n": 3, "F": [[1, 2, 3], [2, 1, 4], [3, 5, 1]]}).failure
    assert (failure.at, failure.left, failure.right) == ({"i": 2, "j": 3}, 4, 5)
    assert (sides(claim(x <= 2 * x), {"x": 3}).right) == 6


falling = forall(NATURALS, lambda k: b[k + 1] < b[k])


def test_every_step_means_every_step_that_the_instance_gives():
    assert check(claim(falling), {"b": [3, 2, 1]}).holds
    assert check(claim(falling), {"b": [3, 2, 2]}).failure.at == {"k": 1}
    assert check(claim(forall(NATURALS, lambda k: b[k] > 0)), {"b": [1, 1, 0]}).violated
    assert check(claim(falling), {"b": lambda k: -min(k, MAX_STEPS - 1)}).violated


@pytest.mark.parametrize("formula", [falling, forall(at_least(3), lambda k: b[k] > 0)], ids=str)
def test_a_prefix_too_short_for_even_one_step_shows_nothing(formula):
    with pytest.raises(UndefinedError):
        check(claim(formula), {"b": [1]})


def test_a_hypothesis_seen_on_a_prefix_refutes_nothing():
    bounded = claim(b[0] < 0, first=b[0] > 0, falling=falling, second=b[1] > 0)
    outcome = check(bounded, {"b": [2, 1]})
    assert (outcome.violated, outcome.on_prefix) == (True, ("falling",))
    assert not refutes(bounded, {"b": [2, 1]})
    assert refutes(claim(falling), {"b": [1, 2]})


def test_a_witness_must_meet_its_guard_and_a_bad_one_refutes_nothing():
    root = claim(exists(POSITIVE, lambda y: Eq(y * y, x)))
    assert check(root, {"x": 4, "y": 2}).holds
    for y in (-2, 3):
        outcome = check(root, {"x": 4, "y": y})
        assert (outcome.violated, outcome.by_witness) == (True, True)
        assert not refutes(root, {"x": 4, "y": y})
    with pytest.raises(ValueError, match="no value for y"):
        check(root, {"x": 4})


factors = claim(exists(integer_matrices(2, 5), lambda a: Eq(a[0, 0] * a[1, 7], n)))


def test_the_search_tries_every_entry_in_range_and_none_outside():
    found = {k for k in range(40) if check(factors, {"n": k}).holds}
    assert found == {i * j for i in range(2, 6) for j in range(2, 6)}
    assert refutes(factors, {"n": 7})


@pytest.mark.parametrize("as_function", [False, True])
def test_a_given_matrix_must_lie_in_range(as_function):
    for first, second, holds in (2, 3, True), (1, 6, False):
        rows = [[first] * 8, [second] * 8]
        given = (lambda i, j, rows=rows: rows[i][j]) if as_function else rows
        assert check(factors, {"n": 6, "a": given}).holds == holds


def test_a_search_that_is_cut_short_is_no_refutation(monkeypatch):
    monkeypatch.setattr(outcomes, "MAX_CHOICES", 5)
    with pytest.raises(UndefinedError):
        refutes(factors, {"n": 7})


@pytest.mark.parametrize(("size", "stride"), [(1, 1), (2, 1), (3, 1), (4, 9)])
def test_the_cuts_cover_a_staircase_just_when_its_border_has_few_enough_runs(size, stride):
    levels, refuted = (size - 1).bit_length(), 0
    for column_times in list(combinations(range(2 * size), size))[::stride]:
        row_times = [time for time in reversed(range(2 * size)) if time not in column_times]
        G = [[-1 if column < row else 1 for column in column_times] for row in row_times]
        runs = len(list(groupby(time in column_times for time in range(2 * size))))
        outcome = refutes(partition, {"n": size, "K": levels, "G": G})
        assert outcome == (runs > 2**levels), G
        refuted += outcome
    assert refuted


ABOUT_RUNS = [CLAIMS[f"interval.eq-{number}"] for number in (42, 48, 51)]


@pytest.mark.parametrize(
    ("erratum", "left", "right"),
    list(zip(ABOUT_RUNS, ("9/64", "-15/64", "65/64"), ("1/8", "-1/4", "1"), strict=True)),
    ids=str,
)
def test_one_weight_refutes_three_claims(erratum, left, right):
    failure = check(erratum, one_weight).failure
    assert (failure.left, failure.right) == (Fraction(left), Fraction(right))
    assert refutes(erratum, one_weight)
    assert check(erratum.erratum.repair, one_weight).violated is False


@pytest.mark.parametrize("erratum", ABOUT_RUNS, ids=str)
def test_no_refutation_unless_M0_is_shown_to_bound_the_whole_run(erratum):
    def resting_on(lemma):
        return replace(erratum, erratum=replace(erratum.erratum, whole_run=lemma))

    lemma = erratum.erratum.whole_run
    circular = replace(lemma, hypotheses={"itself": lemma.conclusion})
    for other in None, CLAIMS["interval.eq-37"], circular:
        assert not refutes(resting_on(other), one_weight)
    # The conclusion still fails here, but the lemma does not cover a target radius above 0.
    start = one_weight | {"u": [0], "v": [1], "radius": ["1/10000"]}
    assert check(erratum, exact_run(start, 1)).violated
    assert not refutes(erratum, exact_run(start, 1))
