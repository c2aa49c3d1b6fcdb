"""A threshold network with its weights as the exact numbers that they stand for."""

from dataclasses import dataclass
from math import lcm
from numbers import Rational
from typing import Any

import numpy as np
from gmpy2 import mpq

from perceptron_proofs.properties.contracts.calling.reading import Numbers, exact_numbers, type_name
from perceptron_proofs.properties.floats import FLOAT64, FLOAT_TYPES

MAX_WEIGHTS = 2**25


@dataclass(frozen=True)
class Written:
    """One layer as it was returned."""

    weights: Numbers
    bias: Numbers
    dtype: str


def read_layers(k: int, result: Any) -> list[Written]:
    """A network past the limit is left where it is, and comes back empty."""
    layers, inputs = [], 2 * k
    for number, (W, b) in enumerate(result, 1):
        weights, bias = np.atleast_2d(exact_numbers(W)), exact_numbers(b)
        if weights.ndim != 2 or weights.shape[1] != inputs:
            raise ValueError(f"W of layer {number} has shape {weights.shape}, not (_, {inputs})")
        inputs = len(weights)
        if bias.size not in (1, inputs):
            raise ValueError(f"b of layer {number} has shape {bias.shape}, not ({inputs},)")
        if not all(np.isfinite(a.astype(np.float64)).all() for a in (weights, bias)):
            raise ValueError(f"layer {number} holds a number that is not finite")
        dtype = type_name(W) if hasattr(W, "dtype") else weights.dtype.name
        layers.append(Written(weights, np.broadcast_to(bias.ravel(), inputs), dtype))
    if not layers or inputs != 1:
        raise ValueError("the last layer must have one output")
    return layers if sum(layer.weights.size for layer in layers) <= MAX_WEIGHTS else []


@dataclass(frozen=True)
class Unit:
    """Σ weights[i] x_i + bias, in whole numbers. It is the written sum times `denominator`."""

    weights: tuple[tuple[int, int], ...]
    """Pairs of an input and its weight, which is not zero."""
    bias: int
    denominator: int = 1

    def __call__(self, x: list[int]) -> int:
        return self.bias + sum(weight for i, weight in self.weights if x[i])


Network = list[list[Unit]]


def exact_network(layers: list[Written]) -> Network:
    return [list(map(_unit, layer.weights, layer.bias)) for layer in layers]


def _unit(row: Numbers, bias: Any) -> Unit:
    support = np.flatnonzero(row)
    values = [_exact(x) for x in (*row[support].tolist(), np.asarray(bias).item())]
    denominator = lcm(*{int(value.denominator) for value in values})
    *weights, whole_bias = (int(value * denominator) for value in values)
    return Unit(tuple(zip(support.tolist(), weights, strict=True)), whole_bias, denominator)


def _exact(x: Any) -> Any:
    return mpq(int(x.numerator), int(x.denominator)) if isinstance(x, Rational) else mpq(float(x))


def evaluate(network: Network, x: list[int]) -> Any:
    *hidden, (last,) = network
    for layer in hidden:
        x = [unit(x) >= 0 for unit in layer]
    return mpq(last(x), last.denominator)


def allowed_error(last: Written) -> Any:
    """An output weight such as ⅔ cannot be stored exactly. A whole number can."""
    values = [x for x in (*last.weights[0], last.bias[0]) if not isinstance(x, Rational)]
    inexact = sum(abs(_exact(x)) for x in values if x % 1)
    allowed = FLOAT_TYPES.get(last.dtype, FLOAT64).gamma(2) * inexact
    return allowed if 2 * allowed < 1 else mpq(0)
