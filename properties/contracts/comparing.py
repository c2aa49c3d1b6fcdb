"""The first entry of an output that is out of bounds."""

import numpy as np
from numpy.typing import ArrayLike

from perceptron_proofs.properties.contracts.calling.reading import Numbers
from perceptron_proofs.properties.contracts.outcomes import Evidence


def subscript(name: str, index: tuple[int, ...]) -> str:
    """In the form that nested lists accept too."""
    return name + "".join(f"[{i}]" for i in index)


def alike(shape: tuple[int, ...], other: tuple[int, ...]) -> bool:
    """An axis of length 1 more or less is no fault."""
    return [side for side in shape if side != 1] == [side for side in other if side != 1]


def compare(
    name: str, actual: Numbers, expected: Numbers, allowed: ArrayLike = 0.0
) -> Evidence | None:
    if not alike(actual.shape, expected.shape):
        return Evidence(f"np.shape({name})", expected.shape, actual.shape)
    with np.errstate(all="ignore"):
        error = np.subtract(actual.reshape(expected.shape), expected, dtype=np.float64)
        within = np.abs(error, out=np.asarray(error)) <= np.asarray(allowed)  # False for NaN.
    if within.all():
        return None
    first = int(np.argmin(within))
    index = tuple(map(int, np.unravel_index(first, actual.shape)))
    return Evidence(
        subscript(name, index),
        float(expected.flat[first]),
        float(actual.flat[first]),
        float(np.broadcast_to(allowed, expected.shape).flat[first]),
        tuple(map(int, np.unravel_index(first, expected.shape))),
    )
