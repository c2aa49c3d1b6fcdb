"""A seeded sample of the damaged statements. `make damaged` tries them all."""

from collections import Counter
from random import Random

import pytest

from perceptron_proofs.spec.checker import rules, solver
from perceptron_proofs.spec.interval.model import gradient
from perceptron_proofs.spec.proofs import prove, scripts
from perceptron_proofs.spec.proofs.library.inequalities import geometric_mean

from .damage import attack, damaged, damages


def test_a_sample_of_false_versions_is_refused():
    random, tally = Random(0), Counter()
    for statement in random.sample(sorted(scripts(), key=repr), 20):
        tally += attack(statement, 80, lambda found: random.sample(found, min(len(found), 6)))
    for kind in "flipped", "halved", "doubled", "dropped":
        assert tally[kind, "by the solver"] > 0, tally


def test_a_false_step_is_refused_where_z3_would_not_reach_its_resource_limit(monkeypatch):
    monkeypatch.setattr(solver, "MILLISECONDS", 300)
    assert attack(gradient, 400)["halved", "refused"] > 0


def test_each_place_is_damaged_in_turn():
    versions = [damaged(geometric_mean, damage) for damage in damages(geometric_mean)]
    assert [str(version.conclusion) for version in versions[:5]] == [
        "√(a b) ≥ (a + b)/2",
        "√(a b) ≤ (1/2) ((a + b)/2)",
        "√(a b) ≤ 2 ((a + b)/2)",
        "√(a b) ≤ (a + b)/1",
        "√(a b) ≤ (a + b)/4",
    ]
    assert [str(version.hypotheses["a"]) for version in versions[5:7]] == ["true", "a ≤ 0"]


def test_a_checker_that_believes_anything_is_caught(monkeypatch):
    prove(geometric_mean)  # So that the cache of proofs holds nothing that was merely believed.
    monkeypatch.setattr(rules, "decide", lambda goal, *facts, **_: rules._derive(goal, *facts))
    with pytest.raises(AssertionError, match=r"proved lemma\.geometric-mean"):
        attack(geometric_mean, 40)
