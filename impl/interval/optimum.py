"""The least E, found without descent."""

import numpy as np

from perceptron_proofs.impl.interval.inputs import Floats
from perceptron_proofs.impl.interval.reduction import EPSILON, Half, Problem


def unit_columns(half: Half) -> tuple[Floats, Floats]:
    """The matrix with its columns scaled to norm 1, so that units do not decide its rank."""
    scales = np.where(half.norms > 0, half.norms, 1.0)
    return half.matrix / scales, scales


def rank_cutoff(half: Half) -> float:
    """Singular values below this fraction of the largest are rounding: the columns are tied."""
    return 4 * len(half.gram) * EPSILON * float(np.sqrt(half.rows))


def best_weights(problem: Problem) -> tuple[Floats, Floats]:
    """Least squares for the centres u, and non-negative least squares for the radii r."""
    from scipy.optimize import nnls

    X, X_scales = unit_columns(problem.centres)
    A, A_scales = unit_columns(problem.radii)
    u = np.linalg.lstsq(X, problem.centres.target, rcond=rank_cutoff(problem.centres))[0]
    r = nnls(A, problem.radii.target, maxiter=100 * problem.columns)[0]
    return u / X_scales, r / A_scales
