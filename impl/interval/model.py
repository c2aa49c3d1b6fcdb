"""The outputs, the error E, its gradient and one step of each rule, straight from the data."""

import numpy as np
from numpy.typing import ArrayLike

from perceptron_proofs.impl.interval.inputs import (
    Floats,
    require_beta,
    require_eta,
    require_inputs,
    require_sample,
    require_weights,
)
from perceptron_proofs.impl.validation import require_floats, require_nonnegative


def outputs(u: ArrayLike, r: ArrayLike, X: ArrayLike) -> tuple[Floats, Floats]:
    """The centres and radii of the outputs, for weights with centres u and radii r."""
    X = require_inputs(X)
    r = require_weights("the radii of the weights", r, X.shape[1])
    require_nonnegative("the radii of the weights", r)
    return X @ require_weights("u", u, X.shape[1]), np.abs(X) @ r


def predict(u: ArrayLike, v: ArrayLike, X: ArrayLike) -> tuple[Floats, Floats]:
    """The centres X u and the radii |X| v² of the outputs."""
    return outputs(u, require_floats("v", v) ** 2, X)


def original_error(
    u: ArrayLike, r: ArrayLike, X: ArrayLike, centre: ArrayLike, radius: ArrayLike, beta: float
) -> float:
    """E for weights with centres u and radii r."""
    X, centre, radius = require_sample(X, centre, radius)
    beta = require_beta(beta)
    y_C, y_R = outputs(u, r, X)
    return float(beta * np.sum((y_C - centre) ** 2) + (1 - beta) * np.sum((y_R - radius) ** 2)) / 2


def error(
    u: ArrayLike, v: ArrayLike, X: ArrayLike, centre: ArrayLike, radius: ArrayLike, beta: float
) -> float:
    """E = ½ β ‖X u − centre‖² + ½ (1 − β) ‖|X| v² − radius‖²."""
    return original_error(u, require_floats("v", v) ** 2, X, centre, radius, beta)


def original_gradient(
    u: ArrayLike, r: ArrayLike, X: ArrayLike, centre: ArrayLike, radius: ArrayLike, beta: float
) -> tuple[Floats, Floats]:
    """The derivatives of E by u and by r."""
    X, centre, radius = require_sample(X, centre, radius)
    beta = require_beta(beta)
    y_C, y_R = outputs(u, r, X)
    return beta * ((y_C - centre) @ X), (1 - beta) * ((y_R - radius) @ np.abs(X))


def gradient(
    u: ArrayLike, v: ArrayLike, X: ArrayLike, centre: ArrayLike, radius: ArrayLike, beta: float
) -> tuple[Floats, Floats]:
    """The derivatives of E by u and by v."""
    v = require_floats("v", v)
    E_u, E_r = original_gradient(u, v**2, X, centre, radius, beta)
    return E_u, 2 * v * E_r


def step(
    u: ArrayLike,
    v: ArrayLike,
    X: ArrayLike,
    centre: ArrayLike,
    radius: ArrayLike,
    beta: float,
    eta: float,
) -> tuple[Floats, Floats]:
    """The next (u, v) under the modified rule, w ← w − η ∇E."""
    eta = require_eta(eta)
    E_u, E_v = gradient(u, v, X, centre, radius, beta)
    return np.asarray(u) - eta * E_u, np.asarray(v) - eta * E_v


def original_step(
    u: ArrayLike,
    r: ArrayLike,
    X: ArrayLike,
    centre: ArrayLike,
    radius: ArrayLike,
    beta: float,
    eta: float,
) -> tuple[Floats, Floats]:
    """The next (u, r) under the original rule: descend on r itself, then take |r|."""
    eta = require_eta(eta)
    E_u, E_r = original_gradient(u, r, X, centre, radius, beta)
    return np.asarray(u) - eta * E_u, np.abs(np.asarray(r) - eta * E_r)
