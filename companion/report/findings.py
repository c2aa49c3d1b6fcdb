"""One real run: the results that `verify` prints, and the proofs behind them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from perceptron_proofs.claims.progress import with_progress
from perceptron_proofs.properties.records import Evidence, Result
from perceptron_proofs.properties.verification import verify
from perceptron_proofs.spec.catalog import CLAIMS
from perceptron_proofs.spec.claim import Claim, Statement
from perceptron_proofs.spec.classical import CLASSICAL
from perceptron_proofs.spec.proofs import ProofError, Proved, prove, scripts


@dataclass(frozen=True)
class Findings:
    results: Mapping[str, Result]
    proofs: Mapping[Statement, Proved]
    """Those that checked."""
    refusals: Mapping[Statement, str]
    """Why each other written proof did not."""

    @property
    def lemmas(self) -> list[Statement]:
        return [x for x in (*self.proofs, *self.refusals) if not isinstance(x, Claim)]

    @property
    def failed(self) -> list[Statement]:
        claims = [result.claim for result in self.results.values() if not result.passed]
        return [*claims, *(lemma for lemma in self.lemmas if lemma in self.refusals)]

    def evidence(self, statement: Statement) -> Evidence | str:
        if statement.id in self.results:
            return self.results[statement.id].evidence
        return (
            "cited" if statement in CLASSICAL else "proved" if statement in self.proofs else "none"
        )

    def of_paper(self, paper: str) -> list[Result]:
        return [result for result in self.results.values() if result.claim.paper == paper]

    def with_verdict(self, verdict: str) -> list[Result]:
        return [result for result in self.results.values() if result.verdict == verdict]

    def premises(self, statement: Statement) -> list[Statement]:
        """What its own proof uses: claims, lemmas and classical results."""
        if not (proof := self.proofs.get(statement)):
            return []
        named = {name for step in proof.steps for name in step.reasons}
        named |= {name for step in proof.steps for scope in step.scopes for name in scope.sources}
        cited = [x for x in proof.cites if x.id in named]
        return [*(lemma.statement for lemma in proof.lemmas), *cited]

    def users(self, statement: Statement) -> list[Statement]:
        return [other for other in self.proofs if statement in self.premises(other)]


def check_proofs(
    statements: Iterable[Statement],
) -> tuple[dict[Statement, Proved], dict[Statement, str]]:
    proofs, refusals = {}, {}
    for statement in statements:
        try:
            if proved := prove(statement):
                proofs[statement] = proved
        except ProofError as error:
            refusals[statement] = str(error)
    return proofs, refusals


def gather() -> Findings:
    """The proofs are checked first, so that forked workers inherit them and only search."""
    proofs, refusals = check_proofs(with_progress(scripts(), len(scripts()), "proof"))
    results = with_progress(verify(list(CLAIMS.values())), len(CLAIMS), "claim")
    return Findings({result.id: result for result in results}, proofs, refusals)
