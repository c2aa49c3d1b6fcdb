"""Which side of a hyperplane a point lies on, decided exactly for the floats that were given.

A rounded a·z + b can fall on the wrong side of zero, and on different sides for the same point in
different rows, which would break Lemma 1.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def whole_numbers(values: Floats) -> NDArray[Any]:
    """The values times one power of two, as Python ints."""
    mantissas, exponents = np.frexp(values)
    integers = np.ldexp(mantissas, 53).astype(np.int64).astype(object)
    return np.asarray(integers << (exponents - exponents.min(initial=0)))


def with_ones(points: Floats) -> Floats:
    """The points with a last coordinate of 1, so that a bias is one more weight."""
    return np.column_stack([points, np.ones(len(points))])


def fires(points: Floats, weights: Floats, biases: Floats) -> NDArray[np.bool_]:
    """Whether a·z + b ≥ 0, for each point z (a row of the result) and each unit (a column)."""
    Z, A = with_ones(points), np.column_stack([weights, biases])
    floats = np.finfo(np.float64)
    with np.errstate(all="ignore"):
        sums = Z @ A.T
        sizes = np.abs(Z) @ np.abs(A).T
        doubtful = ~(np.abs(sums) > Z.shape[1] * (floats.eps * sizes + floats.tiny))
    if not (Z % 1).any() and not (A % 1).any():
        doubtful &= sizes >= 2**53  # Below that, sums of whole numbers are exact.
    fired = sums >= 0
    if doubtful.any():
        Z, A = whole_numbers(Z), whole_numbers(A)
        for unit, rows in enumerate(doubtful.T):
            fired[rows, unit] = Z[rows] @ A[unit] >= 0
    return fired
