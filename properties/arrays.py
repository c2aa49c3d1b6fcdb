"""Strategies for arrays of numbers that are cheap to draw, varied, and shrink to small integers."""

from math import prod

import numpy as np
from hypothesis import strategies as st
from numpy.typing import NDArray

from perceptron_proofs.properties.floats import Floats

MOST_DRAWN = 256
"""An array with more entries is filled from a seed, and shrinks by its shape alone."""

SEEDS = st.integers(0, 2**32 - 1)


def naturals(draw: st.DrawFn, below: int, *shape: int) -> NDArray[np.int64]:
    """Entries in 0, …, below − 1, for below ≤ 256. All of them cost one draw."""
    size = prod(shape)
    if size > MOST_DRAWN:
        return np.random.default_rng(draw(SEEDS)).integers(below, size=shape)
    drawn = np.frombuffer(draw(st.binary(min_size=size, max_size=size)), np.uint8)
    return drawn.astype(np.int64).reshape(shape) % below


def integers(draw: st.DrawFn, limit: int, *shape: int) -> NDArray[np.int64]:
    """Entries in −limit, …, limit, which shrink in the order 1, 0, −1, 2, −2, …

    Hypothesis often fills an example with its simplest values, and zeros would test nothing.
    """
    ranks = naturals(draw, 2 * limit + 1, *shape)
    ranks ^= ranks < 2
    return np.where(ranks % 2, ranks + 1, -ranks) // 2


GRAINS = ("whole", "eighths", "full")


def reals(draw: st.DrawFn, grain: str, *shape: int) -> Floats:
    """Entries of both signs, at most 2 in size, with exact zeros among them."""
    if grain == "whole":
        return integers(draw, 2, *shape).astype(np.float64)
    eighths = integers(draw, 16, *shape) / 8
    if grain == "eighths":
        return eighths
    return eighths * np.random.default_rng(draw(SEEDS)).uniform(0.5, 1, shape)
