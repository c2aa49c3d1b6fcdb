"""Theorem 6: two hidden layers of k Heaviside units each compute (-1)^(u·v).

As printed the output is N = Σ_j (-1)^j ϑ(Σ_i ϑ(u_i + v_i - b) - j + ½), which is -(u·v mod 2).
The repaired output is 1 + 2N.
"""

from collections.abc import Sequence
from math import ceil

import numpy as np
from numpy.typing import ArrayLike

from perceptron_proofs.impl.shallow.hadamard import Signs
from perceptron_proofs.impl.shallow.thresholds import Floats, fires
from perceptron_proofs.impl.validation import (
    require,
    require_bits,
    require_floats,
    require_integer,
    require_number,
    require_shape,
)

Layer = tuple[Floats, Floats]

MAX_BITS = 4096


def deep_layers(k: int, *, b: float = 1.5, repaired: bool = True) -> list[Layer]:
    """[(W, bias), ...] for the input (u, v): two Heaviside layers, then a linear one."""
    k, b = require_parameters(k, b)
    counting_biases, output = _upper_layers(k, repaired)
    return [
        (np.tile(np.eye(k), 2), np.full(k, -b)),
        (np.ones((k, k)), counting_biases),
        output,
    ]


def deep_network(u: ArrayLike, v: ArrayLike, *, b: float = 1.5, repaired: bool = True) -> Signs:
    """The output of deep_layers for 0/1 arrays u and v of shape (..., k)."""
    u, v = require_bits("u", u), require_bits("v", v)
    require(u.ndim > 0, "u must have at least one axis.")
    require_shape("v", v, u.shape, "u")
    k, b = require_parameters(u.shape[-1], b)

    # u_i + v_i is whole, so it reaches b just when it reaches ⌈b⌉.
    first = u + v >= ceil(b)
    counts = np.einsum("...i->...", first.view(np.uint8), dtype=np.min_scalar_type(k))
    # The second layer sees only how many units fired, so the rest runs once for each count.
    counting_biases, (W, bias) = _upper_layers(k, repaired)
    second = np.arange(k + 1)[:, None] + counting_biases >= 0
    return np.asarray((second @ W[0] + bias).astype(np.int8).take(counts))


def evaluate_layers(layers: Sequence[tuple[ArrayLike, ArrayLike]], points: ArrayLike) -> Floats:
    """Any Heaviside layers ϑ(W z + bias), then a linear one, at each point z (a row)."""
    points = require_floats("points", points, 2)
    *hidden, (W, bias) = require_layers(layers, points.shape[1])
    for layer in hidden:
        points = fires(points, *layer).astype(np.float64)
    return points @ W.T + bias


def _upper_layers(k: int, repaired: bool) -> tuple[Floats, Layer]:
    """The biases of the second layer, and the output layer."""
    j = np.arange(1, k + 1, dtype=np.float64)
    scale, shift = (2.0, 1.0) if repaired else (1.0, 0.0)
    return 0.5 - j, (scale * (-1.0) ** j[None], np.array([shift]))


def require_parameters(k: int, b: float) -> tuple[int, float]:
    b = require_number("b", b)
    require(1 < b < 2, f"b must lie strictly between 1 and 2, not {b}.")
    return require_integer("k", k, 1, MAX_BITS), b


def require_layers(layers: Sequence[tuple[ArrayLike, ArrayLike]], inputs: int) -> list[Layer]:
    require(len(layers) > 0, "layers must hold at least the output layer.")
    checked = []
    for number, (W, bias) in enumerate(layers, 1):
        W = require_floats(f"Layer {number}'s W", W, 2)
        bias = require_floats(f"Layer {number}'s bias", bias)
        require_shape(f"Layer {number}'s W", W, (len(W), inputs), "its inputs")
        require_shape(f"Layer {number}'s bias", bias, (len(W),), "the rows of W")
        checked.append((W, bias))
        inputs = len(W)
    return checked
