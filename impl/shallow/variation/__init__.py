"""The variation of a function on {0,1}^d, with a network and a certificate as its evidence."""

from perceptron_proofs.impl.shallow.variation.result import Unit, Variation
from perceptron_proofs.impl.shallow.variation.solver import MAX_DIMENSION, MAX_SECONDS, variation

__all__ = ["MAX_DIMENSION", "MAX_SECONDS", "Unit", "Variation", "variation"]
