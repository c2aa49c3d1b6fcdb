"""A label claims only what ran, and anything that goes wrong fails the claim."""

from dataclasses import replace

import pytest

from perceptron_proofs.properties import evidence
from perceptron_proofs.properties.catalog import properties_of
from perceptron_proofs.properties.declaring import Tally, sampled
from perceptron_proofs.properties.evidence import check_proof, judge
from perceptron_proofs.properties.records import CheckedProof, Failure
from perceptron_proofs.properties.verification import examine
from perceptron_proofs.spec import proofs
from perceptron_proofs.spec.catalog import CLAIMS
from perceptron_proofs.spec.claim import Claim
from perceptron_proofs.spec.language import array, integer, real, total

PROOF = CheckedProof((), (), ("the conclusion",), 1, None)
BAD_PROOF, BAD_IMPL = Failure("proof", "step 3"), Failure("impl", "it is 2")
RAN = Tally({b"1"}, {b"1"})


@pytest.mark.parametrize(
    ("id", "proof", "tally", "expected"),
    [
        ("shallow.lindsay", PROOF, RAN, ("holds", "proved", True)),
        ("shallow.lindsay", None, RAN, ("holds", "tested", True)),
        ("shallow.lindsay", None, replace(RAN, exhausted="n ≤ 4"), ("holds", "exhaustive", True)),
        ("interval.eq-53", None, RAN, ("holds", "consequence", True)),
        ("shallow.lindsay", BAD_PROOF, RAN, ("holds", "tested", False)),
        ("shallow.lindsay", PROOF, replace(RAN, failure=BAD_IMPL), ("holds", "proved", False)),
        ("shallow.lindsay", None, replace(RAN, failure=BAD_IMPL), ("unknown", "none", False)),
        ("shallow.lindsay", PROOF, Tally(), ("unknown", "none", False)),
        ("interval.eq-42", PROOF, RAN, ("refuted", "counterexample", True)),
        ("interval.eq-42", BAD_PROOF, RAN, ("unknown", "none", False)),
    ],
)
def test_labels(id, proof, tally, expected):
    result = judge(CLAIMS[id], proof, [tally], "")
    assert (result.verdict, result.evidence, result.passed) == expected


def test_a_counterexample_that_does_not_refute_fails():
    claim = CLAIMS["shallow.theorem-6"]
    harmless = replace(claim.erratum, counterexample={"k": 1, "b": "3/2", "u": [1], "v": [1]})
    result = judge(replace(claim, erratum=harmless), None, [RAN], "")
    assert (result.verdict, result.passed) == ("unknown", False)


def test_a_tight_instance_without_equality_fails():
    claim = CLAIMS["shallow.lindsay"]
    result = judge(replace(claim, tight={**claim.tight, "C": [1, 0]}), PROOF, [RAN], "")
    assert (result.tight, result.passed) == (False, False)


def test_an_erratum_about_a_whole_run_needs_its_lemma_proved(monkeypatch):
    monkeypatch.setattr(proofs, "prove", lambda claim: None)
    assert "interval.shrinking-run" in check_proof(CLAIMS["interval.eq-48"], False).reason


def test_an_obligation_that_cvc5_does_not_confirm_fails(monkeypatch):
    claim = CLAIMS["shallow.cauchy-schwarz"]
    proof = check_proof(claim, True)
    assert proof.confirmed == proof.obligations > 0
    doubted = min(proofs.prove(claim).obligations)
    monkeypatch.setattr(evidence, "_confirm", lambda obligation: obligation != doubted)
    assert "cvc5 confirms only" in check_proof(claim, True).reason


def new_claim(monkeypatch, **fields):
    claim = Claim(id="shallow.new", origin="new", place="", meaning="", **fields)
    monkeypatch.setitem(CLAIMS, claim.id, claim)
    return claim


def test_a_new_claim_needs_no_property_of_its_own(monkeypatch):
    n = integer("n")
    x = array("x", n)
    conclusion = total(n, lambda i: x[i]) ** 2 <= n * total(n, lambda i: x[i] ** 2)
    result = examine(new_claim(monkeypatch, hypotheses={"size": n >= 1}, conclusion=conclusion))
    assert (result.verdict, result.evidence, result.cases) == ("holds", "tested", 0)
    assert result.instances >= 20


def test_a_false_claim_is_refuted_by_a_shrunk_instance(monkeypatch):
    x = real("x")
    result = examine(new_claim(monkeypatch, conclusion=x**2 <= x))
    assert (result.verdict, result.passed) == ("refuted", False)
    assert result.refutation.instance == {"x": "-1"}
    assert (result.refutation.comparison.left, result.refutation.comparison.right) == ("1", "-1")


def test_a_claim_whose_hypotheses_nothing_meets_is_unknown(monkeypatch):
    x = real("x")
    result = examine(new_claim(monkeypatch, hypotheses={"never": x**2 < 0}, conclusion=x > 0))
    assert (result.verdict, result.evidence, result.passed) == ("unknown", "none", False)


def test_an_instance_counts_once_however_often_it_is_drawn():
    claim = CLAIMS["shallow.lindsay"]

    @sampled(claim, examples=10)
    def same(trial):
        properties_of(claim)[0].body(trial)
        trial.evaluated.clear()
        trial.let(**claim.tight)
        trial.holds()

    assert len(same.run(claim, 0, 1).cases) == 1
