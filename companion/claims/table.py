"""What `verify` prints: a table for each paper, the errata, the failures and a summary."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from perceptron_proofs.claims.text import (
    RECONSTRUCTED,
    comparison_rows,
    counted,
    erratum_rows,
    instance_text,
    labelled,
    paragraph,
    statement_rows,
)
from perceptron_proofs.properties.records import Failure, Result
from perceptron_proofs.spec.catalog import CLAIMS, PAPERS
from perceptron_proofs.spec.classical import CLASSICAL

HEADINGS = {
    "refuted": "the claim is false",
    "statement": "the statement fails on an instance",
    "impl": "impl disagrees with spec",
    "proof": "the proof does not check",
    "untested": "nothing was checked",
}


def _notes(result: Result) -> Iterator[str]:
    if not result.passed:
        yield "FAILED"
    if result.evidence == "exhaustive":
        yield f"for {result.exhausted}"
    if result.tight:
        yield "tight"
    if result.cites:
        yield f"cites {', '.join(result.cites)}"


def _row(id: str, verdict: str, evidence: str, instances: object, cases: object, notes: str) -> str:
    width = max(map(len, CLAIMS))
    return f"  {id:{width}}  {verdict:7}  {evidence:14} {instances:>6} {cases:>6}  {notes}".rstrip()


def _tables(results: Sequence[Result]) -> Iterator[str]:
    for paper, group in groupby(results, lambda result: result.claim.paper):
        yield paragraph(PAPERS[paper])
        yield ""
        yield _row("claim", "verdict", "evidence", "exact", "impl", "")
        for x in group:
            yield _row(x.id, x.verdict, x.evidence, x.instances, x.cases, "; ".join(_notes(x)))
        yield ""
    yield paragraph(
        '"exact" counts the instances that met the hypotheses and were evaluated exactly; "impl" '
        "counts those that also ran through the numeric code."
    )
    for cited in CLASSICAL:
        if any(cited.id in result.cites for result in results):
            yield paragraph(f"Cited without proof: {cited.meaning}")


def _errata(results: Sequence[Result]) -> Iterator[str]:
    refuted = [
        (result, erratum, result.refutation)
        for result in results
        if (erratum := result.claim.erratum) and result.refutation
    ]
    if refuted:
        yield from ("", "Errata", "", paragraph(RECONSTRUCTED))
    for result, erratum, refutation in refuted:
        claim = result.claim
        rows = [("Printed", claim.meaning), *erratum_rows(erratum, refutation)]
        yield from ("", f"{claim.id}   {claim.place}", *labelled(rows))


def failure_lines(result: Result, failure: Failure) -> Iterator[str]:
    rows = [("Reason", failure.reason), *statement_rows(result.claim.consequence or result.claim)]
    if failure.instance:
        rows.append(("Input", instance_text(failure.instance)))
    if failure.comparison:
        rows += comparison_rows(failure.comparison, "Fails")
    yield f"FAILED {result.id}: {HEADINGS[failure.kind]}"
    yield from labelled([*rows, ("Repeat", result.command)])


def _summary(results: Sequence[Result]) -> Iterator[str]:
    verdicts = Counter(result.verdict for result in results)
    evidence = Counter(result.evidence for result in results if result.verdict == "holds")
    kinds = ", ".join(f"{count} {label}" for label, count in evidence.most_common())
    parts = [f"{count} {verdict}" for verdict, count in verdicts.items() if verdict != "holds"]
    holding = [f"{verdicts['holds']} hold{'s' * (verdicts['holds'] == 1)} ({kinds})"] * bool(kinds)
    yield f"{counted(len(results), 'claim')}: {', '.join(holding + parts)}."
    if any(result.proof and result.proof.confirmed for result in results):
        yield "cvc5 confirmed every solver obligation of the proofs that checked."
    if failed := [result.id for result in results if not result.passed]:
        yield paragraph(f"FAILED: {', '.join(failed)}")
    else:
        agrees = ", and impl agrees with spec" * any(result.cases for result in results)
        yield f"Every verdict is the one that the project declares{agrees}."


def render(results: Sequence[Result]) -> str:
    lines = [*_tables(results), *_errata(results)]
    for result in results:
        for failure in result.failures:
            lines += ["", *failure_lines(result, failure)]
    return "\n".join([*lines, "", *_summary(results)])
