"""Statements, and the claims of the papers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from perceptron_proofs.spec.exact.instances import Instance
from perceptron_proofs.spec.language.nodes import Formula, Variable, free_variables


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Statement:
    """For all values of the free variables, the hypotheses imply the conclusion."""

    id: str
    meaning: str
    hypotheses: Mapping[str, Formula] = field(default_factory=dict)
    conclusion: Formula

    @property
    def formulas(self) -> tuple[Formula, ...]:
        """The hypotheses in order, then the conclusion."""
        return (*self.hypotheses.values(), self.conclusion)

    @cached_property
    def variables(self) -> tuple[Variable, ...]:
        return free_variables(*self.formulas)

    def __repr__(self) -> str:
        return f"<{self.id}>"


@dataclass(frozen=True, kw_only=True)
class Erratum:
    """Why a printed claim is expected to fail. Every run evaluates the counterexample afresh."""

    counterexample: Instance
    repair: "Claim"
    effect: str
    """What the error does, and does not do, to the paper's conclusion."""
    whole_run: "Claim | None" = None
    """A claim that concludes a hypothesis about every step from facts about the first."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Claim(Statement):
    origin: Literal["printed", "repaired", "new"]
    place: str
    """Where it stands in the paper, or what it is added to."""
    erratum: Erratum | None = None
    tight: Instance | None = None
    """An instance on which the two sides of the conclusion are equal."""
    consequence: Statement | None = None
    """For a claim about limits, which no instance can decide: a finite statement to test."""

    @property
    def paper(self) -> str:
        return self.id.split(".")[0]
