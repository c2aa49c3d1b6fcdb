"""From a claim's proof, its declared instances and its properties to one verdict."""

from collections.abc import Iterable
from functools import cache

from perceptron_proofs.properties.declaring import Tally
from perceptron_proofs.properties.records import (
    CheckedProof,
    Comparison,
    Evidence,
    Failure,
    Refutation,
    Result,
    Verdict,
    written,
)
from perceptron_proofs.spec.claim import Claim
from perceptron_proofs.spec.exact.outcomes import check, refutes, sides

ProofOutcome = CheckedProof | Failure | None


def check_proof(claim: Claim, second_solver: bool) -> ProofOutcome:
    """None if no proof is written. An erratum rests on the proof of its `whole_run` claim."""
    from perceptron_proofs.spec import proofs

    try:
        if claim.erratum and claim in proofs.scripts():
            return Failure("proof", "a proof is written for a claim that is declared false")
        needed = claim.erratum.whole_run if claim.erratum else claim
        proved = needed and proofs.prove(needed)
    except proofs.ProofError as error:
        return Failure("proof", str(error))
    if not proved:
        unproved = Failure("proof", f"its counterexample needs {needed and needed.id} proved")
        return unproved if claim.erratum and needed else None
    count = len(proved.obligations)
    confirmed = sum(map(_confirm, proved.obligations)) if second_solver else None
    if confirmed not in (None, count):
        return Failure("proof", f"cvc5 confirms only {confirmed} of its {count} obligations")
    return CheckedProof(
        uses=tuple(used.id for used in proved.uses),
        cites=tuple(cited.id for cited in proved.cites),
        steps=tuple(step.name for step in proved.steps),
        obligations=count,
        confirmed=confirmed,
    )


@cache
def _confirm(obligation: str) -> bool:
    from perceptron_proofs.spec.proofs.confirmation import confirm

    return confirm(obligation)


def refutation_of(claim: Claim) -> Refutation | Failure | None:
    """Evaluate an erratum's counterexample afresh."""
    if not claim.erratum:
        return None
    instance = claim.erratum.counterexample
    if refutes(claim, instance) and (where := check(claim, instance).failure):
        return Refutation(written(instance), Comparison.of(where))
    return Failure("statement", "its counterexample does not refute it", written(instance))


def _tightness(claim: Claim) -> bool | Failure:
    if claim.tight is None:
        return False
    both = sides(claim, claim.tight)
    if check(claim, claim.tight).holds and both.left == both.right:
        return True
    reason = "its tight instance does not meet the hypotheses with both sides equal"
    return Failure("statement", reason, written(claim.tight), Comparison.of(both))


def _verdict(claim: Claim, proof: ProofOutcome, tally: Tally) -> tuple[Verdict, Evidence]:
    """For a claim that is not refuted. A fault in impl does not undo a proof, but it ends a
    search early, and a proof counts only if some instance meets the hypotheses."""
    if claim.erratum or not (tally.instances or tally.failure):
        return "unknown", "none"
    if isinstance(proof, CheckedProof):
        return "holds", "proved"
    if tally.failure:
        return "unknown", "none"
    if claim.consequence:
        return "holds", "consequence"
    return "holds", "exhaustive" if tally.exhausted else "tested"


def judge(claim: Claim, proof: ProofOutcome, tallies: Iterable[Tally], command: str) -> Result:
    total = Tally()
    for tally in tallies:
        total.add(tally)
    declared, tight = refutation_of(claim), _tightness(claim)
    failures = [x for x in (proof, declared, tight, total.failure) if isinstance(x, Failure)]
    if not total.instances and not total.failure:
        failures.append(Failure("untested", "no instance met the hypotheses"))

    refutation = None
    if isinstance(declared, Refutation) and not isinstance(proof, Failure):
        refutation = declared
    elif (found := total.failure) and found.kind == "refuted" and found.comparison:
        refutation = Refutation(found.instance or {}, found.comparison)
    refuted: tuple[Verdict, Evidence] = "refuted", "counterexample"
    verdict, evidence = refuted if refutation else _verdict(claim, proof, total)
    return Result(
        id=claim.id,
        verdict=verdict,
        evidence=evidence,
        instances=len(total.instances),
        cases=len(total.cases),
        comparisons=total.comparisons,
        exhausted=total.exhausted,
        tight=tight is True,
        refutation=refutation,
        rediscovered=len(total.refuting),
        proof=proof if isinstance(proof, CheckedProof) else None,
        failures=tuple(failures),
        command=command,
    )
