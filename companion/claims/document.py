"""What `verify --json` prints."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from perceptron_proofs.properties.records import Result


def _entry(result: Result) -> dict[str, Any]:
    claim, refutation, proof = result.claim, result.refutation, result.proof
    return {
        "id": result.id,
        "origin": claim.origin,
        "verdict": result.verdict,
        "evidence": result.evidence,
        "uses": result.uses,
        "cites": result.cites,
        "counterexample": refutation and refutation.instance,
        "violation": refutation and asdict(refutation.comparison),
        "repair": claim.erratum and claim.erratum.repair.id,
        "rediscovered": result.rediscovered,
        "cases": result.cases,
        "instances": result.instances,
        "comparisons": result.comparisons,
        "exhausted": result.exhausted,
        "consequence": claim.consequence and claim.consequence.id,
        "tight": result.tight,
        "proof": proof
        and {"steps": proof.steps, "obligations": proof.obligations, "confirmed": proof.confirmed},
        "passed": result.passed,
        "failures": [asdict(failure) | {"command": result.command} for failure in result.failures],
    }


def document(results: Sequence[Result]) -> dict[str, Any]:
    return {"passed": all(x.passed for x in results), "claims": list(map(_entry, results))}
