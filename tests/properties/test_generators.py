"""The generators are strong enough: they find each erratum, and reach the edges."""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from gmpy2 import mpq

from perceptron_proofs import impl
from perceptron_proofs.properties.catalog import PROPERTIES, properties_of
from perceptron_proofs.properties.declaring import Sampled, sampled, seed_of
from perceptron_proofs.properties.interval import runs
from perceptron_proofs.properties.shallow.generators import perceptron
from perceptron_proofs.spec.catalog import CLAIMS
from perceptron_proofs.spec.exact.evaluation import evaluate
from perceptron_proofs.spec.interval.training import M4, eta
from perceptron_proofs.spec.shallow import bounds

ERRATA = {id: claim for id, claim in CLAIMS.items() if claim.erratum}


@pytest.mark.parametrize("claim", ERRATA.values(), ids=ERRATA)
def test_an_erratum_is_found_without_its_counterexample(monkeypatch, claim):
    """By the random draws of one usual run. Only instances that pass `refutes` count, so M₀ bounds
    every step of each run found."""
    monkeypatch.delitem(vars(claim.erratum), "counterexample")
    searches = [found for found in properties_of(claim) if isinstance(found, Sampled)]
    tallies = [found.run(claim, seed_of(claim, 0, 0), 1) for found in searches]
    assert [tally.failure for tally in tallies if tally.failure] == []
    assert any(tally.refuting for tally in tallies)


def test_there_are_six_errata():
    assert len(ERRATA) == 6


def drawn(body, examples):
    seen = []
    tally = sampled(examples=examples)(lambda trial: seen.append(body(trial))).run(
        CLAIMS["interval.eq-50"], 0, 1
    )
    assert tally.failure is None
    return seen


def test_runs_reach_the_edges():
    def edges(trial):
        case = runs.start(trial)
        runs.bounded(trial, case, lambda case: runs.exactly(trial, case))
        X, M0 = case.X, trial.instance["M0"]
        return {
            "one input": X.shape[1] == 1,
            "a zero column": X.any() and not X.any(axis=0).all(),
            "a repeated column": X.shape[1] > 1 and X.all() and (X[:, 0] == X[:, -1]).all(),
            "β = 0": case.beta == 0,
            "β = 1": case.beta == 1,
            "zero target radii": not case.radius.any(),
            "a zero radius": not case.v.all(),
            "M₀ < 1": 0 < M0 < 1,
            "M₀ > 2": M0 > 2,
            "a step just under the limit": trial.value(eta * M4) > mpq(99, 100),
        }

    seen = drawn(edges, 80)
    assert [name for name in seen[0] if not any(case[name] for case in seen)] == []


def test_perceptrons_tie_on_their_threshold():
    def ties(trial):
        (x, y, (a,), (b,)), _ = perceptron(trial, 3)
        return a.any() and (np.hstack([x, y]) @ a + b == 0).any()

    assert any(drawn(ties, 20))


@pytest.mark.parametrize("found", PROPERTIES, ids=lambda found: found.body.__name__)
def test_a_property_says_truly_whether_it_runs_impl(found):
    folder, entered = str(Path(impl.__file__).parent), []

    def notice(frame, *_):
        if frame.f_code.co_filename.startswith(folder):
            entered.append(frame.f_code.co_name)
            raise KeyboardInterrupt  # There is no need to go on.

    found = replace(found, examples=1) if isinstance(found, Sampled) else found
    before = sys.getprofile()
    sys.setprofile(notice)
    try:
        found.run(found.claims[0], 0, 1)
    except KeyboardInterrupt:
        pass
    finally:
        sys.setprofile(before)
    assert bool(entered) == found.through_impl


def test_each_certified_constant_is_less_than_a_millionth_above_the_spectral_one():
    excess = bounds.certified_constant[bounds.m] - bounds.spectral_constant(bounds.m)
    for m in range(1, bounds.CERTIFIED_UP_TO + 1):
        assert 0 <= evaluate(excess, {"m": m}) < mpq(1, 10**6)
