"""The constants of Lemma 3 and of (48), as printed and as repaired."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from perceptron_proofs.impl.interval.inputs import require_beta, require_sample
from perceptron_proofs.impl.interval.model import predict
from perceptron_proofs.impl.validation import require_floats, require_integer, require_number


class Constants(NamedTuple):
    M1: float
    M2: float
    M3: float
    M4: float


def trajectory_bound(
    us: ArrayLike, vs: ArrayLike, X: ArrayLike, centre: ArrayLike, radius: ArrayLike
) -> float:
    """The least M₀ that meets (39) at the given steps. Row k of us and vs is step k."""
    X, centre, radius = require_sample(X, centre, radius)
    us, vs = require_floats("us", us, 2), require_floats("vs", vs, 2)
    norms = [np.linalg.norm(rows, axis=1).max() for rows in (X, us, vs)]
    outputs = [np.abs(predict(u, v, X)).max() for u, v in zip(us, vs, strict=True)]
    return float(max(*norms, *outputs, np.abs(centre).max(), radius.max()))


def printed_constants(M0: float, J: int, beta: float) -> Constants:
    """M₁ to M₄ of (43), (44), (45) and (48). With these, (42) and (48) can fail."""
    M0, J, beta = require_number("M0", M0, 0), require_integer("J", J, 1), require_beta(beta)
    square = M0 * M0
    M1 = beta * J * square / 2
    M2 = 2 * J * (1 - beta) * square
    M3 = J * (1 - beta) * square * square
    return Constants(M1, M2, M3, max(M2, M1 + M3))


def repaired_constants(M0: float, J: int, beta: float) -> Constants:
    """M₃ doubled, and in M₄ grouped with the other constant of the radii."""
    M1, M2, M3, _ = printed_constants(M0, J, beta)
    return Constants(M1, M2, 2 * M3, max(M1, M2 + 2 * M3))
