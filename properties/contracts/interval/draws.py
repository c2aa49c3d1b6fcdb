"""The cases that each check of the interval contracts draws."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from perceptron_proofs.properties.contracts.interval import cases
from perceptron_proofs.properties.interval.generators import Case

MOST_COLUMNS = 40
DENSE_COLUMNS = {1: (1, 2, 40), 2: (1, 2, 3), 3: (3, 5), 8: (1, 8), 33: (17, 33), 300: (1, 40)}
"""By J. Square cases hide a transposed X from every test of shapes."""
DENSE_ENTRIES = 1024
"""About as many for any other J: each entry costs a few dozen exact operations."""
SHARES = (-1, -0.5, 0, 0.5, 1)

ROOMS = (1, 0.75, 0.5, 0.35, 0.2, 0.1, 0.05, 0)
"""Factors by which the exponents are drawn in, until a case suits the type."""

Sizes = tuple[int, ...]
Draw = Iterable[Case]
"""Cases to try in turn, until one fits the type and can expose a fault."""


def values(J: int, random: np.random.Generator) -> Iterator[Draw]:
    widths = DENSE_COLUMNS.get(J) or (max(2, min(MOST_COLUMNS, DENSE_ENTRIES // J)),)
    for n in widths:
        yield [cases.ordinary(J, n, random)]
    for turn in range(8):
        n = MOST_COLUMNS if turn % 2 else int(random.choice(widths))
        small = cases.ordinary(min(J, 1 + turn % 3), min(n, 1 + turn // 3), random, turn < 4)
        yield [cases.spread(small, J, n, random)]


def _small(sizes: Sizes, random: np.random.Generator) -> Case:
    """Few terms, in a size that is being checked."""
    J, n = int(random.choice(sizes[:4])), int(random.integers(1, 4))
    return cases.spread(cases.ordinary(min(J, 3), n, random), J, n, random)


def edges(sizes: Sizes, random: np.random.Generator) -> Iterator[Draw]:
    J = min(sizes, key=lambda J: abs(J - 3))
    for case in cases.edges(cases.ordinary(min(J, 3), 2, random)):
        yield [cases.spread(case, J, 2, random)]
    for _ in range(16):
        yield [cases.with_zeros(_small(sizes, random), random)]


def betas(sizes: Sizes, random: np.random.Generator) -> Iterator[Draw]:
    for beta in (0.0, 1.0, 2.0**-20, 1 - 2.0**-7) * 2:
        yield [replace(_small(sizes, random), beta=beta)]


def scales(sizes: Sizes, random: np.random.Generator) -> Iterator[Draw]:
    def at(case: Case, x: float, u: float, v: float, moves_u: bool) -> Draw:
        return (cases.scaled(case, room * x, room * u, room * v, moves_u) for room in ROOMS)

    # With u as large as v², both halves of E count. With one of them absent, the other shows.
    for x, size in product(SHARES, SHARES):
        case = _small(sizes, random)
        no_radii = replace(case, v=0 * case.v, radius=0 * case.radius)
        no_centres = replace(case, u=0 * case.u, centre=0 * case.centre)
        yield at(case, x, size, size / 2, bool(random.integers(2)))
        yield at(no_radii, x, size, 0, True)
        yield at(no_centres, x, 0, size, False)
    for _ in range(16):
        x, u, v = random.uniform(-1, 1, 3)
        yield at(_small(sizes, random), x, u, v, bool(random.integers(2)))

    for turn in range(8):
        case, share = _small(sizes, random), (-1) ** turn * random.uniform(0.5, 0.9)
        yield (cases.uneven(case, room * share) for room in ROOMS)
