"""Signum and Heaviside perceptrons, their networks, and their matrices on a product domain."""

from dataclasses import dataclass
from math import fsum, nextafter
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from perceptron_proofs.impl.shallow.hadamard import MAX_ORDER, Signs
from perceptron_proofs.impl.shallow.thresholds import Floats, fires, whole_numbers, with_ones
from perceptron_proofs.impl.validation import (
    require,
    require_array,
    require_choice,
    require_floats,
    require_integer,
    require_number,
    require_shape,
    require_signs,
)

Units = Literal["signum", "heaviside"]
UNITS: tuple[Units, ...] = get_args(Units)


def signum(t: ArrayLike) -> Signs:
    """-1 below zero and +1 from zero on."""
    return activations(require_floats("t", t) >= 0, "signum")


def heaviside(t: ArrayLike) -> Signs:
    """0 below zero and 1 from zero on."""
    return activations(require_floats("t", t) >= 0, "heaviside")


@dataclass(eq=False)
class ShallowNetwork:
    """z ↦ Σ_m outputs[m] · unit(weights[m]·z + biases[m])."""

    weights: Floats
    biases: Floats
    outputs: Floats
    units: Units = "signum"

    def __post_init__(self) -> None:
        self.weights = require_floats("weights", self.weights, 2)
        self.biases = require_floats("biases", self.biases)
        self.outputs = require_floats("outputs", self.outputs)
        require_shape("biases", self.biases, self.weights.shape[:1], "the rows of weights")
        require_shape("outputs", self.outputs, self.weights.shape[:1], "the rows of weights")
        require_choice("units", self.units, UNITS)

    def hidden(self, points: ArrayLike) -> Signs:
        """The exact value of each unit (a column) at each point (a row)."""
        points = require_floats("points", points, 2)
        require_shape("points", points, (len(points), self.weights.shape[1]), "the weights")
        return activations(fires(points, self.weights, self.biases), self.units)

    def __call__(self, points: ArrayLike) -> Floats:
        return self.hidden(points) @ self.outputs

    @property
    def output_weight(self) -> float:
        """Σ|w| over the output weights."""
        return fsum(np.abs(self.outputs))

    def to_signum(self) -> "ShallowNetwork":
        """The same function by ϑ = (sign + 1) / 2: one constant unit more, and no more Σ|w|."""
        if self.units == "signum":
            return self
        halves = self.outputs / 2
        rest = self.outputs - halves
        constant = fsum(rest)
        # Rounding away from zero could raise Σ|w|.
        if np.sign(constant) * fsum([*rest, -constant]) < 0:
            constant = nextafter(constant, 0)
        return ShallowNetwork(
            np.pad(self.weights, [(0, 1), (0, 0)]),
            np.append(self.biases, 1),
            np.append(halves, constant),
        )


def product_domain(x: ArrayLike, y: ArrayLike) -> Floats:
    """The points (x_i, y_j), in the order of a matrix read row by row."""
    x, y = require_points("x", x), require_points("y", y)
    require_integer("The size of the domain", len(x) * len(y) * (x.shape[1] + y.shape[1]), 0, 2**29)
    return np.hstack([np.repeat(x, len(y), axis=0), np.tile(y, (len(x), 1))])


def perceptron_matrix(
    x: ArrayLike, y: ArrayLike, a: ArrayLike, b: float, *, units: Units = "signum"
) -> Signs:
    """G[i, j] = unit(a_l·x_i + a_r·y_j + b), exactly, where a = (a_l, a_r)."""
    require_choice("units", units, UNITS)
    left, right = _projections(x, y, a, require_number("b", b))
    # Ranks compare as the long integers do, and fit a machine word.
    ranks = np.unique(np.concatenate([left, -right]), return_inverse=True)[1].astype(np.int32)
    return activations(ranks[: len(left), None] >= ranks[len(left) :], units)


def sorting_permutations(
    x: ArrayLike, y: ArrayLike, a: ArrayLike
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Lemma 1's ρ and κ: G[np.ix_(ρ, κ)] is a staircase for every bias. Ties keep their order."""
    left, right = _projections(x, y, a, 0)
    return np.argsort(left, stable=True), np.argsort(right, stable=True)


def is_staircase(G: ArrayLike) -> bool:
    """Whether every row and every column of G is some -1s followed by +1s."""
    G = require_array("G", G, 2)
    if not (np.abs(G) == 1).all():
        require_floats("G", G)
        return False
    return bool((G[:-1] <= G[1:]).all() and (G[:, :-1] <= G[:, 1:]).all())


def inner_product(M: ArrayLike, G: ArrayLike) -> int:
    """⟨f_M, g⟩ = Σ M_ij G_ij for two ±1 matrices."""
    M, G = require_signs("M", M, 2), require_signs("G", G, 2)
    require_shape("G", G, M.shape, "M")
    return M.size - 2 * int(np.count_nonzero(M != G))


def submatrix_sum(M: ArrayLike, rows: ArrayLike | slice, columns: ArrayLike | slice) -> int:
    """The sum of a ±1 matrix over some rows and columns: indices from 0, masks or slices."""
    M = require_array("M", M, 2)
    block = M[require_selection("rows", rows, M.shape[0])]
    block = block[:, require_selection("columns", columns, M.shape[1])]
    return int(require_signs("The submatrix", block).sum())


def activations(fired: NDArray[np.bool_], units: Units) -> Signs:
    step = fired.astype(np.int8)
    return 2 * step - 1 if units == "signum" else step


def _projections(
    x: ArrayLike, y: ArrayLike, a: ArrayLike, b: float
) -> tuple[NDArray[Any], NDArray[Any]]:
    """a_l·x_i and a_r·y_j + b, all times one power of two, as Python ints."""
    x, y, a = require_points("x", x), require_points("y", y), require_floats("a", a)
    require_shape("a", a, (x.shape[1] + y.shape[1],), "the columns of x and y together")
    y = with_ones(y)
    weights = np.split(whole_numbers(np.append(a, b)), [x.shape[1]])
    entries = np.split(whole_numbers(np.append(x, y)), [x.size])
    return entries[0].reshape(x.shape) @ weights[0], entries[1].reshape(y.shape) @ weights[1]


def require_points(name: str, points: ArrayLike) -> Floats:
    points = require_floats(name, points, 2)
    require_integer(f"The number of points in {name}", len(points), 1, MAX_ORDER)
    return points


def require_selection(name: str, chosen: ArrayLike | slice, size: int) -> NDArray[Any] | slice:
    if isinstance(chosen, slice):
        return chosen
    chosen = require_array(name, chosen, 1)
    if chosen.dtype.kind == "b":
        require_shape(name, chosen, (size,), "M")
        return chosen
    require(
        np.isin(chosen, np.arange(size)).all() and len(np.unique(chosen)) == len(chosen),
        f"{name} must be distinct indices from 0 to {size - 1}.",
    )
    return chosen.astype(np.intp)
