"""Fast numeric code for both papers, on numpy and scipy."""

from perceptron_proofs.impl.shallow.deep_network import deep_layers, deep_network
from perceptron_proofs.impl.shallow.hadamard import hadamard, is_hadamard, sylvester
from perceptron_proofs.impl.shallow.transform import fwht

__all__ = [
    "deep_layers",
    "deep_network",
    "fwht",
    "hadamard",
    "is_hadamard",
    "sylvester",
]
