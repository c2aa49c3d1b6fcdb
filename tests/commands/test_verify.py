import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from perceptron_proofs.claims.selection import selected
from perceptron_proofs.cli import main
from perceptron_proofs.impl.interval import model
from perceptron_proofs.properties import verification
from perceptron_proofs.spec import proofs
from perceptron_proofs.spec.catalog import CLAIMS
from perceptron_proofs.spec.exact.outcomes import refutes


@pytest.fixture
def verify(capsys, monkeypatch):
    """In this process, so that what a test patches reaches the workers."""
    monkeypatch.setattr(verification, "ProcessPoolExecutor", lambda *_, **__: ThreadPoolExecutor(1))
    monkeypatch.setattr(os, "environ", os.environ.copy())

    def run(*words):
        return main(["verify", *words]), *capsys.readouterr()

    return run


def test_a_real_run_repeats_exactly_and_leaves_no_files(tmp_path, verify):
    for name in "spec.py", "impl.py", "properties.py":
        (tmp_path / name).write_text("raise SystemExit('the wrong module')")
    words = ["interval.eq-42", "shallow.cauchy", "--json"]
    command = [sys.executable, "-m", "perceptron_proofs", "verify", *words]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert (0, done.stdout, done.stderr) == verify(*words)
    assert len(list(tmp_path.iterdir())) == 3

    holds, erratum = json.loads(done.stdout)["claims"]
    keys = "id", "origin", "verdict", "evidence", "repair", "cases"
    assert [holds[key] for key in keys] == [
        *("shallow.cauchy-schwarz", "printed", "holds", "proved", None, 0)
    ]
    assert holds["counterexample"] is None
    assert [erratum[key] for key in keys[2:5]] == [
        *("refuted", "counterexample", "interval.eq-42.repaired")
    ]
    assert (erratum["uses"], erratum["cites"]) == (["interval.shrinking-run"], [])
    assert (erratum["violation"]["left"], erratum["violation"]["right"]) == ("9/64", "1/8")
    assert refutes(CLAIMS["interval.eq-42"], erratum["counterexample"])


def test_the_table_shows_errata_and_cited_results(verify):
    code, out, _ = verify("interval.eq-51", "interval.theorem-1")
    assert code == 0
    row = next(line for line in out.splitlines() if line.startswith("  interval.theorem-1"))
    assert row.split()[1:3] == ["holds", "proved"]
    assert row.endswith("cites bolzano-weierstrass")
    for part in "65/64 against 1", "interval.eq-51.repaired", "reconstructed", "1 refuted":
        assert part in out


def test_a_fault_in_impl_fails_a_proved_claim_with_a_small_input(verify, monkeypatch):
    monkeypatch.setattr(model, "predict", lambda u, v, X: (X @ u, X @ v**2))
    code, out, _ = verify("interval.enclosure", "--seed", "7")
    assert code == 1
    for part in (
        "FAILED interval.enclosure: impl disagrees with spec",
        "|y − y^C_j(w)| ≤ y^R_j(w)",
        "J=1, n=1, u=[1], v=[1], X=[[-1]]",
        "-1.0 against 1",
        "perceptron-proofs verify interval.enclosure --seed 7",
    ):
        assert part in out
    (entry,) = json.loads(verify("interval.enclosure", "--json")[1])["claims"]
    assert (entry["passed"], entry["failures"][0]["kind"]) == (False, "impl")


def test_an_exception_in_impl_is_a_failure_too(verify, monkeypatch):
    monkeypatch.setattr(model, "predict", lambda u, v, X: 1 / 0)
    code, out, _ = verify("interval.enclosure")
    assert code == 1
    assert "ZeroDivisionError" in out


def test_a_failed_proof_fails_the_run(verify, monkeypatch):
    def prove(claim):
        raise proofs.ProofError("step “the mean”: it does not follow")

    monkeypatch.setattr(proofs, "prove", prove)
    code, out, _ = verify("shallow.cauchy-schwarz")
    assert code == 1
    assert "step “the mean”" in out
    assert "proved" not in out


@pytest.mark.parametrize("installed", [True, False])
def test_deep_searches_further_and_asks_cvc5(verify, monkeypatch, installed):
    monkeypatch.setattr(verification, "DEEP_SHARDS", 2)
    monkeypatch.setattr(verification, "DEEP_EFFORT", 2)
    monkeypatch.setattr(verification, "has_second_solver", lambda: installed)
    code, out, err = verify("shallow.cauchy-schwarz", "--deep", "--json")
    (entry,) = json.loads(out)["claims"]
    assert (code, "cvc5 is not installed" in err) == (0, not installed)
    assert entry["proof"]["confirmed"] == (entry["proof"]["obligations"] if installed else None)
    assert entry["instances"] > 120


def test_an_unknown_id_gets_the_nearest(verify):
    code, out, err = verify("shallow.lindsey", "--json")
    assert (code, out) == (2, "")
    assert "the nearest are shallow.lindsay" in err


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["interval.eq-48"], ["interval.eq-48"]),
        (["interval.eq-48."], ["interval.eq-48.expansion", "interval.eq-48.repaired"]),
        (
            ["Interval.EQ-53", "shallow.lin", "shallow.lindsay"],
            ["shallow.lindsay", "interval.eq-53"],
        ),
        ([], list(CLAIMS)),
    ],
)
def test_selection(words, expected):
    assert [claim.id for claim in selected(words)] == expected
