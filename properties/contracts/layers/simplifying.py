"""A smaller network that computes the same function, exactly, on every input."""

from collections import defaultdict
from math import gcd

from gmpy2 import mpq

from perceptron_proofs.properties.contracts.layers.network import Network, Unit

MOST_STEPS = 4
"""The largest whole weight that is tried for a unit whose weights are nearly whole multiples."""


def simplified(network: Network) -> Network:
    *hidden, last = network
    layers: Network = []
    places: dict[int, int] | None = None
    for layer in hidden:
        units = [_in_small_numbers(_renumbered(unit, places)) for unit in layer]
        distinct = {unit: place for place, unit in enumerate(dict.fromkeys(units))}
        places = {i: distinct[unit] for i, unit in enumerate(units)}
        layers.append(list(distinct))
    layers.append([_renumbered(unit, places) for unit in last])
    for depth in range(len(layers) - 1, 0, -1):  # Drop the units that nothing reads.
        read = sorted({i for unit in layers[depth] for i, _ in unit.weights})
        places = {i: place for place, i in enumerate(read)}
        layers[depth - 1] = [layers[depth - 1][i] for i in read]
        layers[depth] = [_renumbered(unit, places) for unit in layers[depth]]
    return layers


def _renumbered(unit: Unit, places: dict[int, int] | None) -> Unit:
    """Inputs that get the same place are equal, so their weights add."""
    if places is None:
        return unit
    weights: dict[int, int] = defaultdict(int)
    for i, weight in unit.weights:
        weights[places[i]] += weight
    return Unit(tuple((i, w) for i, w in sorted(weights.items()) if w), unit.bias, unit.denominator)


def _in_small_numbers(unit: Unit) -> Unit:
    """The same threshold function. Noisy weights would make every partial sum different.

    Write each weight as c m_i + r_i with small whole m_i. If the r_i together cannot carry
    c Σ m_i x_i + bias across zero, they can be dropped.
    """
    weights = [weight for _, weight in unit.weights]
    if not weights:
        return Unit((), 0 if unit.bias >= 0 else -1)
    top, common = max(map(abs, weights)), gcd(*weights)
    for steps in range(1, MOST_STEPS + 1) if top > MOST_STEPS * common else ():
        m = [(2 * steps * w + top) // (2 * top) for w in weights]
        c = mpq(sum(a * w for a, w in zip(m, weights, strict=True)), sum(a * a for a in m))
        rests = [w - c * a for a, w in zip(m, weights, strict=True)]
        low, high = sum(r for r in rests if r < 0), sum(r for r in rests if r > 0)
        if (bias := (unit.bias + low) // c) == (unit.bias + high) // c:
            pairs = zip(unit.weights, m, strict=True)
            return Unit(tuple((i, a) for (i, _), a in pairs if a), int(bias))
    return Unit(tuple((i, w // common) for i, w in unit.weights), unit.bias // common)
