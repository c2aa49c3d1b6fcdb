"""What the interval perceptron accepts. Each check returns its arguments as float64."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from perceptron_proofs.impl.validation import (
    require,
    require_floats,
    require_integer,
    require_nonnegative,
    require_number,
    require_shape,
)

Floats = NDArray[np.float64]

MAX_STEPS = 10**8


def require_inputs(X: ArrayLike) -> Floats:
    X = require_floats("X", X, 2)
    require(X.size > 0, f"X must have a row and a column, but its shape is {X.shape}.")
    return X


def require_weights(name: str, weights: ArrayLike, columns: int) -> Floats:
    weights = require_floats(name, weights)
    require_shape(name, weights, (columns,), "the columns of X")
    return weights


def require_targets(name: str, targets: ArrayLike, rows: int) -> Floats:
    targets = require_floats(name, targets)
    require_shape(name, targets, (rows,), "the rows of X")
    return targets


def require_radius(radius: ArrayLike, rows: int) -> Floats:
    radius = require_targets("radius", radius, rows)
    require_nonnegative("radius", radius)
    return radius


def require_sample(
    X: ArrayLike, centre: ArrayLike, radius: ArrayLike
) -> tuple[Floats, Floats, Floats]:
    X = require_inputs(X)
    return X, require_targets("centre", centre, len(X)), require_radius(radius, len(X))


def require_beta(beta: float) -> float:
    return require_number("beta", beta, 0, 1)


def require_steps(steps: int) -> int:
    return require_integer("steps", steps, 0, MAX_STEPS)


def require_eta(eta: float) -> float:
    eta = require_number("eta", eta)
    require(eta > 0, f"eta must be positive, not {eta}.")
    return eta
