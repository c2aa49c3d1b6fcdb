"""Turns named steps into applications of the checker's rules. None of this is trusted."""

from perceptron_proofs.spec.proofs.engine.facts import Fact, Reason, taking
from perceptron_proofs.spec.proofs.engine.proof import Proof, Step
from perceptron_proofs.spec.proofs.engine.registry import lemma, proves

__all__ = ["Fact", "Proof", "Reason", "Step", "lemma", "proves", "taking"]
