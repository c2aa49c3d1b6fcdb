"""Proofs of the claims, for all sizes and values.

`prove(claim)` checks a proof and all that it uses. `confirmation.confirm` has cvc5 repeat a solver
obligation.
"""

import gc
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pkgutil import walk_packages

from perceptron_proofs.spec.checker import rules
from perceptron_proofs.spec.checker.terms import RefusedError
from perceptron_proofs.spec.claim import Claim, Statement
from perceptron_proofs.spec.classical import CLASSICAL
from perceptron_proofs.spec.proofs.engine.proof import Proof, ProofError, Step
from perceptron_proofs.spec.proofs.engine.registry import SCRIPTS, Script

__all__ = ["ProofError", "Proved", "Step", "check_script", "prove", "scripts"]


@dataclass(frozen=True, eq=False)
class Proved:
    statement: Statement
    theorem: rules.Theorem
    steps: tuple[Step, ...]
    lemmas: tuple["Proved", ...]
    """The claims and lemmas that the proof uses directly."""
    cites: tuple[Statement, ...]
    """The classical results that it rests on, directly or not."""

    @property
    def uses(self) -> tuple[Claim, ...]:
        """The claims that the proof uses, directly or through lemmas that are not claims."""
        found: dict[Claim, None] = {}
        for used in self.lemmas:
            claims = [used.statement] if isinstance(used.statement, Claim) else used.uses
            found |= dict.fromkeys(claims)
        return tuple(found)

    @property
    def obligations(self) -> frozenset[str]:
        """Every SMT-LIB problem that this proof, or one that it uses, needs to be unsatisfiable."""
        return self.theorem.obligations


@cache
def scripts() -> dict[Statement, Script]:
    """The proof script of each claim and lemma that has one."""
    for module in walk_packages(__path__, f"{__name__}."):
        import_module(module.name)
    return SCRIPTS


_PROVED: dict[Statement, Proved] = {}


def prove(statement: Statement) -> Proved | None:
    """None if no proof is written. A proof that does not check raises `ProofError`."""
    if statement not in scripts():
        return None
    # The checker keeps every term that it makes, so the collector would search them in vain.
    collecting = gc.isenabled()
    gc.disable()
    try:
        return _prove(statement, ())
    finally:
        if collecting:
            gc.enable()


def _prove(statement: Statement, above: tuple[Statement, ...]) -> Proved:
    if statement in above or statement not in scripts():
        problem = "depends on it in turn" if statement in above else "has no proof"
        raise ProofError(f"{above[-1].id} uses {statement.id}, which {problem}")
    if statement not in _PROVED:
        _PROVED[statement] = check_script(statement, scripts()[statement], above)
    return _PROVED[statement]


def check_script(statement: Statement, script: Script, above: tuple[Statement, ...] = ()) -> Proved:
    """Check one script against one statement, and discharge every result that it assumed."""
    proof = Proof(statement)
    theorem = proof.conclude(script)
    lemmas = [
        _prove(used, (*above, statement))
        for formula, used in proof.used.items()
        if formula in theorem.hypotheses and used not in CLASSICAL
    ]
    try:
        for used in lemmas:
            assuming = rules.discharge(used.theorem.conclusion, theorem)
            theorem = rules.modus_ponens(assuming, used.theorem)
        cites = rules.accept(theorem, statement, CLASSICAL)
    except RefusedError as error:
        raise ProofError(f"{statement.id}: {error}") from None
    return Proved(statement, theorem, tuple(proof.steps), tuple(lemmas), tuple(cites))
