"""Hadamard matrices, perceptrons, staircases and networks, given to the trial as they are drawn."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement
from typing import Any, NamedTuple, cast

import numpy as np
from hypothesis import strategies as st
from numpy.typing import NDArray

from perceptron_proofs.impl import hadamard
from perceptron_proofs.impl.shallow.perceptrons import perceptron_matrix
from perceptron_proofs.impl.shallow.variation import Variation
from perceptron_proofs.properties.arrays import GRAINS, naturals, reals
from perceptron_proofs.properties.floats import Floats
from perceptron_proofs.properties.trial import Trial
from perceptron_proofs.spec.exact.evaluation import evaluate, vector
from perceptron_proofs.spec.language import Indexable, Sort, Value, array, row
from perceptron_proofs.spec.language.nodes import Node
from perceptron_proofs.spec.shallow import matrices
from perceptron_proofs.spec.shallow.hadamard import k
from perceptron_proofs.spec.shallow.perceptrons import dot

Whole = NDArray[np.integer[Any]]

ORDERS = (1, 2, 4, 8, 12, 16)


def matrix_of(entries: Indexable, size: Value = matrices.n) -> Node:
    return vector(size, lambda i: cast(Value, vector(size, lambda j: entries[i, j])))


def permutation(trial: Trial, n: int) -> Whole:
    return np.argsort(naturals(trial.draw, 256, n), stable=True)


def signs(trial: Trial, *shape: int) -> Whole:
    return 1 - 2 * naturals(trial.draw, 2, *shape)


def any_hadamard(trial: Trial, orders: Sequence[int] = ORDERS) -> Whole:
    """One of impl's matrices, with its rows and columns permuted and negated."""
    n = trial.draw(st.sampled_from(orders))
    trial.let(n=n)
    order = np.ix_(permutation(trial, n), permutation(trial, n))
    M: Whole = hadamard(n)[order] * np.outer(*signs(trial, 2, n))
    trial.let(M=M)
    return M


class Perceptrons(NamedTuple):
    """Some units on a product domain. Row m of `a` is (a^l, a^r) for unit m."""

    x: Floats
    y: Floats
    a: Floats
    b: Floats


def perceptrons(trial: Trial, n: int, count: int) -> Perceptrons:
    """Half of the time, each threshold passes through a point: exactly, or within rounding."""
    draw = trial.draw
    d1, d2 = draw(st.integers(1, 3)), draw(st.integers(1, 3))
    points = reals(draw, draw(st.sampled_from(GRAINS)), n, d1 + d2)
    units = reals(draw, draw(st.sampled_from(GRAINS)), count, d1 + d2 + 1)
    points[:, 0] *= 2.0 ** draw(st.sampled_from((0, 53, 60)))  # Then even whole sums round.
    a, b = units[:, :-1], units[:, -1]
    if draw(st.booleans()):
        b = -a @ points[-1]
    trial.let(n=n, d1=d1, d2=d2, x=points[:, :d1], y=points[:, d1:])
    trial.let(N=count, A_l=a[:, :d1], A_r=a[:, d1:], B=b)
    return Perceptrons(points[:, :d1], points[:, d1:], a, b)


def perceptron(trial: Trial, n: int) -> tuple[Perceptrons, Whole]:
    """One unit, and its matrix according to impl."""
    x, y, (a,), (b,) = unit = perceptrons(trial, n, 1)
    trial.let(a_l=a[: x.shape[1]], a_r=a[x.shape[1] :], b=b)
    return unit, perceptron_matrix(x, y, a, b)


def staircase(minus_ones: Sequence[int] | Whole) -> Whole:
    """The staircase whose rows start with so many −1s, in some order."""
    counts = np.sort(minus_ones)[::-1]
    return np.where(np.arange(len(counts)) < counts[:, None], -1, 1)


def any_staircase(trial: Trial, n: int) -> Whole:
    """The diagonal one, which turns most often, is drawn on purpose."""
    diagonal = trial.draw(st.integers(0, 3)) == 3
    return staircase(np.arange(n) if diagonal else naturals(trial.draw, n + 1, n))


def all_staircases(n: int) -> Iterator[Whole]:
    return map(staircase, combinations_with_replacement(range(n + 1), n))


def digits(bits: int) -> Whole:
    """Row i holds the binary digits of i, the lowest first."""
    return np.arange(2**bits)[:, None] >> np.arange(bits) & 1


@cache
def _signs_of_bytes() -> Whole:
    z = array("z", 2**k, k, sort=Sort.INT)
    table = vector(2**k, lambda i: (-1) ** dot(row(z, i), row(z, i), k))
    return np.array(evaluate(table, {"k": 8, "z": digits(8)}), np.int8)


def characters(u: Whole, v: Whole) -> Whole:
    """(−1)^(u·v) for the binary digits of many numbers at once.

    Only the digits that both have count, and `spec` gives the sign of each byte of those.
    """
    shared, result = u & v, np.int8(1)
    for shift in range(0, int(shared.max()).bit_length() + 1, 8):
        result = result * _signs_of_bytes()[shared >> shift & 255]
    return np.asarray(result)


def let_cube(trial: Trial, bits: int) -> None:
    trial.let(n=2**bits, d1=bits, d2=bits, x=digits(bits), y=digits(bits))


def optimal_network(found: Variation, bits: int) -> dict[str, Any]:
    """The network of impl's `variation`, whose inputs come with the highest digit first."""
    units = found.network
    return {
        "N": len(units),
        "A_l": [unit.weights[:bits][::-1] for unit in units],
        "A_r": [unit.weights[bits:][::-1] for unit in units],
        "B": [unit.bias for unit in units],
        "w": [unit.output for unit in units],
    }


def let_network_compute(trial: Trial, f: Whole) -> None:
    """Some network for any matrix: read it row by row, and give a unit to each change."""
    n, bits = len(f), (len(f) - 1).bit_length()
    values, places = f.ravel(), 2 ** np.arange(bits)
    w = np.diff(values, prepend=-values[-1]) // 2
    starts = np.flatnonzero(w)
    trial.let(n=n, d1=bits, d2=bits, x=digits(bits)[:n], y=digits(bits)[:n], N=len(starts))
    A_r = np.tile(places, (len(starts), 1))
    trial.let(A_l=n * A_r, A_r=A_r, B=-starts, w=w[starts])
