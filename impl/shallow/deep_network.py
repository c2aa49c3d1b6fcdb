"""Theorem 6: two hidden layers of k Heaviside units each compute (-1)^(u·v).

As printed the output is N = Σ_j (-1)^j ϑ(Σ_i ϑ(u_i + v_i - b) - j + ½), which is -(u·v mod 2).
The repaired output is 1 + 2N.
"""

from collections.abc import Sequence
from functools import cache
from math import ceil

import numpy as np
from numpy.typing import ArrayLike

from perceptron_proofs.impl.shallow.hadamard import Signs
from perceptron_proofs.impl.shallow.thresholds import Floats, fires
from perceptron_proofs.impl.validation import (
    require,
    require_array,
    require_bits,
    require_floats,
    require_integer,
    require_number,
    require_shape,
)

Layer = tuple[Floats, Floats]

MAX_BITS = 4096
TILE = 2**17  # Entries evaluated together, so that they stay in cache.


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
    u, v = require_array("u", u), require_array("v", v)
    require(u.ndim > 0, "u must have at least one axis.")
    require_shape("v", v, u.shape, "u")
    k, b = require_parameters(u.shape[-1], b)

    us, vs = u.reshape(-1, k), v.reshape(-1, k)
    outputs = np.empty(len(us), np.int8)
    for start in range(0, len(us), TILE // k):
        rows = slice(start, start + TILE // k)
        # u_i + v_i is whole, so it reaches b just when it reaches ⌈b⌉.
        fired = require_bits("u", u, us[rows]) + require_bits("v", v, vs[rows]) >= ceil(b)
        counts = np.einsum("ij->i", fired.view(np.uint8), dtype=np.min_scalar_type(k))
        outputs[rows] = _output_by_count(k, repaired).take(counts)
    return outputs.reshape(u.shape[:-1])


def evaluate_layers(layers: Sequence[tuple[ArrayLike, ArrayLike]], points: ArrayLike) -> Floats:
    """Any Heaviside layers ϑ(W z + bias), then a linear one, at each point z (a row)."""
    points = require_floats("points", points, 2)
    *hidden, (W, bias) = require_layers(layers, points.shape[1])
    for layer in hidden:
        points = fires(points, *layer).astype(np.float64)
    return points @ W.T + bias


@cache
def _output_by_count(k: int, repaired: bool) -> Signs:
    """The second layer sees only how many units of the first fired, so it runs once a count."""
    counting_biases, (W, bias) = _upper_layers(k, repaired)
    fired = np.arange(k + 1)[:, None] >= -counting_biases
    return np.asarray(fired @ W[0] + bias, np.int8)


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
