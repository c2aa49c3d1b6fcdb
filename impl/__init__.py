"""Fast numeric code for both papers, on numpy and scipy."""

from perceptron_proofs.impl.interval.safe_step import safe_step
from perceptron_proofs.impl.interval.training import train
from perceptron_proofs.impl.shallow.deep_network import deep_layers, deep_network
from perceptron_proofs.impl.shallow.hadamard import hadamard, is_hadamard, sylvester
from perceptron_proofs.impl.shallow.transform import fwht
from perceptron_proofs.impl.shallow.variation import variation

__all__ = [
    "deep_layers",
    "deep_network",
    "fwht",
    "hadamard",
    "is_hadamard",
    "safe_step",
    "sylvester",
    "train",
    "variation",
]
