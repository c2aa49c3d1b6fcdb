"""How far a sound transform can be from the exact one."""

from functools import cache

import numpy as np

from perceptron_proofs.properties.contracts.calling.reading import Numbers
from perceptron_proofs.properties.contracts.sylvester import scaling_roundings
from perceptron_proofs.properties.floats import FLOAT64, Floats, FloatType

REFERENCE_ROUNDINGS = 3
"""Of our own product in float64: its last addition, its scale, and the scale's own rounding."""


def relative_error(terms: Numbers | int, order: int, kind: FloatType) -> Floats:
    """Of a scaled sum of this many non-zero terms, against the sum of their sizes.

    In any order, m − 1 additions err by at most (m − 1) u, however large m is.
    Adding zero is exact.
    """
    unit, scaling, _ = _constants(order, kind)
    return np.asarray(np.maximum(terms - 1, 0) * unit * (1 + scaling) + scaling)


@cache
def _constants(order: int, kind: FloatType) -> tuple[float, float, float]:
    """The error of one addition, that of scaling, and what one term can lose to underflow."""
    roundings = scaling_roundings(order)
    scaling = kind.gamma(roundings) + FLOAT64.gamma(REFERENCE_ROUNDINGS)
    return float(kind.unit), float(scaling), float(roundings * kind.underflow)


def allowed_error(x: Floats, order: int, scale: float, kind: FloatType) -> Floats:
    """For each row of x. It is the same for every entry of that row's output."""
    terms = np.count_nonzero(x, axis=-1, keepdims=True)
    size = scale * np.abs(x).sum(axis=-1, keepdims=True)
    underflow = terms * _constants(order, kind)[2]
    return np.asarray(relative_error(terms, order, kind) * size + underflow)


@cache
def most_terms(order: int, kind: FloatType) -> int:
    """How many terms of one size may be summed before rounding can hide a wrong sign.

    A wrong sign moves the sum by two terms, so the error must stay under one.
    """
    terms = np.arange(1, 2**16)  # Half of the most must fit int16.
    return int(np.count_nonzero(terms * relative_error(terms, order, kind) < 0.9))
