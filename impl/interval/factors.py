"""Small matrices F with ‖F z‖ = ‖D z‖ for every z, where D = [M, −target] has many rows."""

import numpy as np

from perceptron_proofs.impl.interval.inputs import Floats

BLOCK_ROWS = 1024  # A block of a narrow table stays in the cache while it is factorised.
GRAM_CONDITION = 1e4


def householder_factor(M: Floats, target: Floats) -> Floats:
    """The R of D = QR, a block of rows at a time. It is accurate whatever the columns."""
    from scipy.linalg.lapack import dgeqrt

    width = M.shape[1] + 1
    height = max(BLOCK_ROWS, 4 * width)
    factor = np.zeros((0, width))
    for first in range(0, len(M), height):
        rows = slice(first, first + height)
        stack = np.empty((len(factor) + len(M[rows]), width), order="F")
        stack[: len(factor)], block = factor, stack[len(factor) :]
        block[:, :-1], block[:, -1] = M[rows], -target[rows]
        factor = np.triu(dgeqrt(min(8, *stack.shape), stack, overwrite_a=1)[0][:width])
    return factor


def gram_factor(M: Floats, target: Floats, gram: Floats) -> Floats | None:
    """A quicker factor from gram = DᵀD, or None if MᵀM is too ill-conditioned to give one.

    The error is expanded about the least-squares weights, whose residual is taken from the
    data. So the rounding in MᵀM touches only the excess over the least error, and nothing cancels.
    """
    norms = np.sqrt(np.diag(gram)[:-1])
    if norms.min() < 1e-100:  # Products in such a column may have underflowed.
        return None
    values, vectors = np.linalg.eigh(gram[:-1, :-1] / np.outer(norms, norms))
    if values[-1] > GRAM_CONDITION * values[0]:
        return None
    root = (vectors * np.sqrt(values)).T * norms
    inverse = vectors / np.sqrt(values) / norms[:, None]
    best = inverse @ (-gram[-1, :-1] @ inverse)
    residual = M @ best - target
    along = residual @ M @ inverse
    across = np.sqrt(max(residual @ residual - along @ along, 0))
    return np.column_stack([np.vstack([root, 0 * norms]), np.append(along - root @ best, across)])
