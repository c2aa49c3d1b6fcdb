"""A heuristic search for half-spaces on which a function c is heavy. It proves nothing.

A half-space is a unit vector (w, b) that acts on the inputs written as ±1.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from perceptron_proofs.impl.shallow.variation import cube
from perceptron_proofs.impl.shallow.variation.cube import Rows

Singles = NDArray[np.float32]

COARSE = np.geomspace(0.8, 0.15, 16).tolist()
FINE = np.geomspace(0.15, 0.03, 10).tolist()


@cache
def inputs(d: int) -> Singles:
    """One point a column, as ±1, with a last row of ones for the bias."""
    return np.vstack([2 * cube.points(d).T - 1, np.ones(2**d)]).astype(np.float32)


def normalised(planes: Singles) -> Singles:
    return np.asarray(planes / (np.linalg.norm(planes, axis=1, keepdims=True) + np.float32(1e-30)))


def random_planes(rng: np.random.Generator, count: int, d: int) -> Singles:
    return normalised(rng.standard_normal((count, d + 1), dtype=np.float32))


def climb(c: Singles, planes: Singles, widths: list[float]) -> Singles:
    """Gradient ascent on ⟨c, g⟩, with the step of g blurred less and less."""
    x = inputs(cube.dimension(c))
    pulls = np.ascontiguousarray((x * (c / (np.abs(c).max() or 1))).T)
    for width in widths:
        slope = (planes / width) @ x
        slope *= slope
        slope += 1
        slope *= slope
        gradient = np.reciprocal(slope, out=slope) @ pulls
        gradient -= planes * (gradient * planes).sum(axis=1, keepdims=True)
        planes = normalised(planes + width / 2 * normalised(gradient))
    return planes


def as_rows(planes: Singles) -> Rows:
    """Nearly the same half-spaces, as integer perceptrons on the inputs 0 and 1."""
    rows = np.rint(planes * 2**10).astype(np.int64)
    rows[:, -1] = (rows[:, -1] - rows[:, :-1].sum(axis=1)) // 2
    return rows
