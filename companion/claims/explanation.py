"""What `explain` prints."""

from collections.abc import Iterator

from perceptron_proofs.claims.text import (
    RECONSTRUCTED,
    erratum_rows,
    instance_text,
    labelled,
    paragraph,
    statement_rows,
)
from perceptron_proofs.properties.catalog import properties_of
from perceptron_proofs.properties.evidence import refutation_of
from perceptron_proofs.properties.records import Failure, written
from perceptron_proofs.spec.catalog import CLAIMS, PAPERS
from perceptron_proofs.spec.claim import Claim
from perceptron_proofs.spec.classical import CLASSICAL
from perceptron_proofs.spec.language.notation import glossary, scope, show
from perceptron_proofs.spec.proofs import ProofError, scripts
from perceptron_proofs.spec.proofs.engine.proof import Proof
from perceptron_proofs.spec.proofs.engine.scopes import Scope

ORIGINS = {"printed": "As printed", "repaired": "Repaired here", "new": "New here"}


class Explanation:
    """`sound` is false if something that was evaluated on the way came out wrong."""

    def __init__(self, claim: Claim) -> None:
        self.claim, self.sound = claim, True
        sections = {
            "Statement": labelled(statement_rows(claim)),
            "Notation": list(self._notation()),
            "Erratum": list(self._erratum()),
            "Proof": list(self._proof()),
            "What verify tests": list(self._tests()),
        }
        lines = [claim.id, *labelled(self._heading())]
        for title, body in sections.items():
            lines += ["", title, *body] * bool(body)
        self.text = "\n".join([*lines, "", f"For the verdict: perceptron-proofs verify {claim.id}"])

    def _heading(self) -> Iterator[tuple[str, str]]:
        yield "Meaning", self.claim.meaning
        yield "Paper", PAPERS[self.claim.paper]
        yield "Place", self.claim.place
        yield "Origin", ORIGINS[self.claim.origin]
        for other in CLAIMS.values():
            if other.erratum and other.erratum.repair is self.claim:
                yield "Repairs", other.id

    def _notation(self) -> Iterator[str]:
        statements = filter(None, (self.claim, self.claim.consequence))
        formulas = [f for s in statements for f in s.formulas]
        for use in glossary(*formulas):
            yield paragraph(show(use.args[0]), f"{use} := ", 2)

    def _erratum(self) -> Iterator[str]:
        erratum, refutation = self.claim.erratum, refutation_of(self.claim)
        if isinstance(refutation, Failure):
            self.sound = False
            yield paragraph(f"FAILED: {refutation.reason}.", indent=2)
        elif erratum and refutation:
            yield from labelled([*erratum_rows(erratum, refutation), ("Note", RECONSTRUCTED)])

    def _proof(self) -> Iterator[str]:
        """Only this claim's own steps are checked, which keeps the command quick."""
        if self.claim not in scripts():
            yield from ["  None is written."] * (not self.claim.erratum)
            return
        proof = Proof(self.claim)
        try:
            proof.conclude(scripts()[self.claim])
        except ProofError as error:
            self.sound = False
            yield paragraph(f"FAILED: {error}", indent=2)
            return
        shown: tuple[Scope, ...] = ()
        for step in proof.steps:
            indent = 2
            for opened in step.scopes:
                if opened not in shown:
                    yield paragraph(_opening(opened), indent=indent)
                indent += 2 * (opened.formula is not None)
            shown = step.scopes
            yield paragraph(f"{step.name}:  {step.formula}", "• ", indent)
            if step.reasons:
                yield paragraph("; ".join(step.reasons), "by ", indent + 4)
        if proof.used:
            yield from ("", "  It rests on these results, whose proofs verify checks too:")
        yield from labelled(
            (used.id, "Cited without proof. " * (used in CLASSICAL) + used.meaning)
            for used in proof.used.values()
        )

    def _tests(self) -> Iterator[str]:
        if finite := self.claim.consequence:
            yield paragraph(f"No instance decides a limit, so {finite.id} is evaluated:", indent=2)
            yield from labelled([("Meaning", finite.meaning), *statement_rows(finite)], 4)
        if self.claim.tight:
            yield paragraph(f"Equality at {instance_text(written(self.claim.tight))}.", "• ", 2)
        for found in properties_of(self.claim):
            yield paragraph(found.summary, "• ", 2)


def _opening(opened: Scope) -> str:
    if opened.variable is None:
        return f"Suppose {opened.formula}."
    if opened.formula is None:
        return f"Choose {show(opened.variable)}, by {'; '.join(opened.sources)}."
    return f"Take any {scope(opened.variable, opened.formula)}."
