from dataclasses import replace

import pytest

from perceptron_proofs.cli import main
from perceptron_proofs.spec.catalog import CLAIMS
from perceptron_proofs.spec.language.notation import glossary
from perceptron_proofs.spec.proofs import scripts


@pytest.fixture
def explain(capsys):
    def run(id):
        code, (out, err) = main(["explain", id]), capsys.readouterr()
        return code, " ".join((out + err).split())

    return run


@pytest.mark.parametrize(
    ("id", "parts"),
    [
        ("shallow.lindsay", ["|sum(M, R × C)| ≤ √(n #R #C)", "#R := Σ", "the conclusion:"]),
        ("interval.eq-42", ["9/64 against 1/8", "interval.eq-42.repaired", "reconstructed"]),
        ("interval.eq-42.repaired", ["Repairs interval.eq-42 "]),
        ("interval.convergence", ["Cited without proof", "interval.convergence.steps-vanish"]),
        ("shallow.theorem-5.spectral", ["Proof None is written."]),
    ],
)
def test_a_claim_is_shown_in_full_with_no_verdict(explain, id, parts):
    code, out = explain(id)
    assert code == 0
    assert [part for part in [CLAIMS[id].meaning, *parts] if part not in out] == []
    assert "proved" not in out


def test_every_statement_and_its_notation_can_be_written():
    for claim in CLAIMS.values():
        formulas = *claim.hypotheses.values(), claim.conclusion
        bodies = [use.args[0] for use in glossary(*formulas)]
        assert not any("$" in str(node) for node in (*formulas, *bodies))


def test_a_proof_that_does_not_check_is_not_shown_as_one(explain, monkeypatch):
    monkeypatch.setitem(scripts(), CLAIMS["shallow.lindsay"], lambda proof: [])
    code, out = explain("shallow.lindsay")
    assert code == 1
    assert "FAILED: shallow.lindsay" in out


def test_the_counterexample_is_evaluated_afresh(explain, monkeypatch):
    claim = CLAIMS["shallow.theorem-6"]
    harmless = replace(claim.erratum, counterexample={"k": 1, "b": "3/2", "u": [1], "v": [1]})
    monkeypatch.setitem(CLAIMS, claim.id, replace(claim, erratum=harmless))
    code, out = explain(claim.id)
    assert code == 1
    assert "does not refute" in out


def test_an_unknown_id_gets_the_nearest(explain):
    code, out = explain("eq-42")
    assert code == 2
    assert "the nearest are interval.eq-42, interval.eq-42.repaired" in out
