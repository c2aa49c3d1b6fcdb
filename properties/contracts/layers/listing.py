"""For a network that the sweep cannot settle: its inputs one by one, quickly and still exactly."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from gmpy2 import mpq

from perceptron_proofs.properties.contracts.bits import inputs, target
from perceptron_proofs.properties.contracts.layers.network import Network, Unit
from perceptron_proofs.properties.contracts.layers.sweep import TooManyStates
from perceptron_proofs.properties.floats import FLOAT64, Floats

MOST_PRODUCTS = 2**38
MOST_SUMS = 2**31
MOST_AT_ONCE = 2**22
MOST_IN_DOUBT = 2**24
"""Weights that are multiplied exactly, for the inputs that floats leave in doubt."""


def suspects(network: Network, k: int, random: np.random.Generator, allowed: Any) -> Iterator[Any]:
    """Of the inputs of the `network` contract, all those that floats do not show to be right."""
    sizes = [2 * k, *map(len, network)]
    layers = [_in_floats(layer, size) for layer, size in zip(network, sizes, strict=False)]
    (last,) = network[-1]
    one, slack = (float(value * last.denominator / _divisor(last)) for value in (mpq(1), allowed))
    exact_cost = sum(len(unit.weights) + 1 for layer in network for unit in layer)
    products = sum(weights.size for weights, _, _ in layers)
    step, listed, doubted = 1 + MOST_AT_ONCE // max(sizes), 0, 0
    for u, v in inputs(k, random):
        for rows in (np.s_[start : start + step] for start in range(0, len(u), step)):
            points = x = np.hstack([u[rows], v[rows]])
            listed += len(points)
            if listed * products > MOST_PRODUCTS or listed * sum(sizes) > MOST_SUMS:
                raise TooManyStates
            doubt = np.zeros(len(points), bool)
            for weights, bias, margin in layers[:-1]:
                sums = x @ weights + bias
                doubt |= (np.abs(sums) < margin).any(axis=1)
                x = sums >= 0
            weights, bias, margin = layers[-1]
            error = (x @ weights + bias)[:, 0] - one * target(u[rows], v[rows])
            for point in points[doubt | (np.abs(error) + margin[0] > slack)]:
                if (doubted := doubted + exact_cost) > MOST_IN_DOUBT:
                    raise TooManyStates
                yield point.tolist()


def _size(unit: Unit) -> int:
    return abs(unit.bias) + sum(abs(weight) for _, weight in unit.weights) + unit.denominator


def _divisor(unit: Unit) -> int:
    """1 if float64 holds every partial sum exactly."""
    return 1 if _size(unit) < 2**52 else _size(unit)


def _in_floats(layer: list[Unit], inputs: int) -> tuple[Floats, Floats, Floats]:
    """Weights, biases, and the most by which rounding can move each unit's sum."""
    weights = np.zeros((inputs, len(layer)))
    bias, margin = np.zeros((2, len(layer)))
    for column, unit in enumerate(layer):
        divisor = _divisor(unit)
        for i, weight in unit.weights:
            weights[i, column] = weight / divisor
        bias[column] = unit.bias / divisor
        margin[column] = 0 if divisor == 1 else float(FLOAT64.gamma(len(unit.weights) + 6))
    return weights, bias, margin
