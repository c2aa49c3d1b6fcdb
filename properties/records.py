"""What a run found about one claim. The table, the JSON, pytest and the report all read these."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, Self

from perceptron_proofs.spec.catalog import CLAIMS
from perceptron_proofs.spec.claim import Claim
from perceptron_proofs.spec.exact.instances import Instance
from perceptron_proofs.spec.exact.outcomes import Sides

Verdict = Literal["holds", "refuted", "unknown"]
Evidence = Literal["proved", "exhaustive", "tested", "consequence", "counterexample", "none"]


def written(value: Any) -> Any:
    """Exact numbers as text such as "11/5", in the same nesting. `spec` reads them back."""
    if isinstance(value, Mapping):
        return {name: written(part) for name, part in value.items()}
    return list(map(written, value)) if isinstance(value, list | tuple) else str(value)


@dataclass(frozen=True)
class Comparison:
    """The part of a formula that decides it, with both its sides if it has two."""

    formula: str
    at: Mapping[str, int]
    left: str | None
    right: str | None

    @classmethod
    def of(cls, sides: Sides) -> Self:
        left, right = (None if x is None else str(x) for x in (sides.left, sides.right))
        return cls(str(sides.formula), sides.at, left, right)


@dataclass(frozen=True)
class Failure:
    kind: Literal["refuted", "statement", "impl", "proof", "untested"]
    """`refuted` is a true counterexample; `statement` may also be the fault of a witness."""
    reason: str
    instance: Instance | None = None
    comparison: Comparison | None = None


@dataclass(frozen=True)
class Refutation:
    """An exact instance that meets every hypothesis and fails the conclusion."""

    instance: Instance
    comparison: Comparison


@dataclass(frozen=True)
class CheckedProof:
    uses: tuple[str, ...]
    cites: tuple[str, ...]
    steps: tuple[str, ...]
    """Their names. `spec.proofs.prove` gives their formulas and reasons."""
    obligations: int
    confirmed: int | None
    """How many of the obligations cvc5 confirmed, if it was asked."""


@dataclass(frozen=True, kw_only=True)
class Result:
    id: str
    verdict: Verdict
    evidence: Evidence
    instances: int
    """Distinct instances that met the hypotheses and were evaluated exactly."""
    cases: int
    """Those of them that also ran through impl."""
    comparisons: int
    """Outputs of impl that were compared with their exact values."""
    exhausted: str | None
    """The sizes up to which every instance was evaluated."""
    tight: bool
    refutation: Refutation | None
    rediscovered: int
    """How many of the generated instances refute the claim too."""
    proof: CheckedProof | None
    """For an erratum, the proof of the claim that extends its counterexample to every step."""
    failures: tuple[Failure, ...]
    command: str

    @property
    def claim(self) -> Claim:
        return CLAIMS[self.id]

    @property
    def uses(self) -> tuple[str, ...]:
        if erratum := self.claim.erratum:
            return (erratum.whole_run.id,) if erratum.whole_run else ()
        return self.proof.uses if self.proof else ()

    @property
    def cites(self) -> tuple[str, ...]:
        return self.proof.cites if self.proof else ()

    @property
    def passed(self) -> bool:
        """The claim came out as the project declares it, and impl agrees."""
        return not self.failures
