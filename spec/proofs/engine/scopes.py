"""Scopes of a proof, and how a fact reads once its scopes have ended."""

from dataclasses import dataclass, field
from typing import Any

from perceptron_proofs.spec.checker import rules
from perceptron_proofs.spec.checker.rules import Theorem
from perceptron_proofs.spec.checker.terms import Term
from perceptron_proofs.spec.checker.translation import variable
from perceptron_proofs.spec.language import nodes as n
from perceptron_proofs.spec.proofs.engine.facts import Fact


@dataclass(eq=False)
class Scope:
    """For any x with a guard; or suppose a formula (no variable); or choose x (no formula)."""

    assumption: Term
    variable: n.Variable | None
    formula: n.Formula | None
    existence: Theorem | None = None
    sources: tuple[str, ...] = ()
    """Where a chosen variable comes from."""
    is_open: bool = True

    def close(self, theorem: Theorem) -> Theorem:
        if self.existence and self.assumption not in theorem.hypotheses:
            return theorem
        theorem = rules.discharge(self.assumption, theorem)
        if self.variable is not None:
            theorem = rules.generalise(variable(self.variable), theorem)
        return rules.choose(self.existence, theorem) if self.existence else theorem


@dataclass(frozen=True)
class Scoped(Fact):
    scopes: tuple[Scope, ...] = ()
    _closed: dict[int, Any] = field(default_factory=dict, compare=False)

    def now(self) -> Fact:
        ended = [scope for scope in reversed(self.scopes) if not scope.is_open]
        if len(ended) not in self._closed:
            theorem = self.theorem
            for scope in ended:
                theorem = scope.close(theorem)
            self._closed[len(ended)] = Fact(theorem, self.sources)
        fact: Fact = self._closed[len(ended)]
        return fact
