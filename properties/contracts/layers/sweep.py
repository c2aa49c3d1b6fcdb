"""Decides a network for all inputs at once, by reading them a pair (u_i, v_i) at a time.

A state holds, for each unit, the least and the greatest sum that the unread inputs still allow.
A unit whose sum can no longer cross zero is settled: it is passed on to the next layer and
forgotten. Inputs that lead to the same state behave alike from there on, so one stands for all.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from perceptron_proofs.properties.contracts.calling.reading import Numbers
from perceptron_proofs.properties.contracts.layers.network import Network, Unit

MOST_AT_ONCE = 2**22
MOST_A_PAIR = 2**21
"""States times units, on average. Python's integers, which large weights need, count for more."""
COST_OF_BIG_INTEGERS = 16


class TooManyStates(Exception):
    pass


@dataclass(frozen=True)
class _Layer:
    positive: Numbers
    negative: Numbers
    """The weights of each sign, a row for each input."""
    columns: slice
    """Of its units in a state."""


def reachable_outputs(network: Network, k: int) -> list[tuple[list[int], int, int]]:
    """An input for every pair of an output and a value of (−1)^(u·v) that occur together."""
    wired = _order_of_wiring(network, k)
    for order in dict.fromkeys([tuple(range(k)), wired, wired[::-1]]):
        with suppress(TooManyStates):
            return list(_sweep(network, order))
    raise TooManyStates


def _order_of_wiring(network: Network, k: int) -> tuple[int, ...]:
    """Depth first from the output, so that a tree or a chain is finished one branch at a time."""
    units = [0]
    for layer in reversed(network):
        units = list(dict.fromkeys(i for unit in units for i, _ in layer[unit].weights))
    return tuple(dict.fromkeys([*(i % k for i in units), *range(k)]))


def _sweep(network: Network, order: tuple[int, ...]) -> Iterator[tuple[list[int], int, int]]:
    k = len(order)
    units = [unit for layer in network for unit in layer]
    small = all(abs(u.bias) + sum(abs(w) for _, w in u.weights) < 2**52 for u in units)
    dtype = np.float64 if small else object  # Whole numbers this small are exact in float64.
    layers = list(_layers(network, 2 * k, dtype))
    low = np.array([[u.bias + sum(min(w, 0) for _, w in u.weights) for u in units]], dtype)
    high = np.array([[u.bias + sum(max(w, 0) for _, w in u.weights) for u in units]], dtype)
    unsettled = np.ones(low.shape, bool)
    x, odd, work = np.zeros((1, 2 * k), bool), np.zeros(1, bool), 0
    for i in order:
        cost = 4 * low.size * (1 if small else COST_OF_BIG_INTEGERS)
        if cost > MOST_AT_ONCE or (work := work + cost) > MOST_A_PAIR * max(k, 64):
            raise TooManyStates
        bits = np.tile(np.array([[0, 0], [0, 1], [1, 0], [1, 1]], bool), (len(x), 1))
        low, high, unsettled, x, odd = (a.repeat(4, axis=0) for a in (low, high, unsettled, x, odd))
        x[:, [i, k + i]] = bits
        odd ^= bits.all(axis=1)
        _settle(layers, low, high, unsettled, np.array([i, k + i]), bits)
        kept = _distinct(low, unsettled, odd)
        low, high, unsettled, x, odd = (a[kept] for a in (low, high, unsettled, x, odd))
    for point, total, is_odd in zip(x.tolist(), low[:, -1], odd, strict=True):
        yield point, int(total), -1 if is_odd else 1


def _layers(network: Network, inputs: int, dtype: Any) -> Iterator[_Layer]:
    start = 0
    for layer in network:
        weights = _dense(layer, inputs, dtype)
        yield _Layer(
            weights * (weights > 0), weights * (weights < 0), np.s_[start : start + len(layer)]
        )
        start, inputs = start + len(layer), len(layer)


def _dense(layer: list[Unit], inputs: int, dtype: Any) -> Numbers:
    weights = np.zeros((inputs, len(layer)), dtype)
    for column, unit in enumerate(layer):
        for i, weight in unit.weights:
            weights[i, column] = weight
    return weights


def _settle(
    layers: list[_Layer], low: Numbers, high: Numbers, unsettled: Numbers, new: Numbers, on: Numbers
) -> None:
    """Pass on, layer by layer, the values that have just become known."""
    off = ~on
    for layer in layers:
        least, greatest, waiting = (a[:, layer.columns] for a in (low, high, unsettled))
        positive, negative = layer.positive[new], layer.negative[new]
        ones, zeros = (flags.astype(np.uint8).astype(low.dtype) for flags in (on, off))
        least += ones @ positive - zeros @ negative
        greatest += ones @ negative - zeros @ positive
        if layer is layers[-1]:
            return
        on, off = waiting & (least >= 0), waiting & (greatest < 0)
        waiting &= ~(on | off)
        least[~waiting] = 0
        new = np.flatnonzero((on | off).any(axis=0))
        on, off = on[:, new], off[:, new]


def _distinct(low: Numbers, unsettled: Numbers, odd: Numbers) -> list[int]:
    """The greatest sums follow from the least, and from which units are unsettled."""
    sums = map(tuple, low.tolist()) if low.dtype == object else map(np.ndarray.tobytes, low + 0.0)
    keys = zip(sums, map(np.ndarray.tobytes, unsettled), odd.tolist(), strict=True)
    first: dict[object, int] = {}
    for state, key in enumerate(keys):
        first.setdefault(key, state)
    return list(first.values())
