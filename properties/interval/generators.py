"""Data and weights for the interval perceptron, with the edge cases drawn on purpose."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import numpy as np
from hypothesis import strategies as st

from perceptron_proofs.properties.arrays import GRAINS, reals
from perceptron_proofs.properties.floats import FLOAT64, Floats, FloatType, exact

MAX_EXPONENT = 49
"""Scales reach about 10^±15, where the type has room."""

BETAS = (0.5, 0.25, 0.0, 1.0, 0.875, 0.3)


@dataclass(frozen=True)
class Case:
    """Arguments for any function of the model, held in float64."""

    u: Floats
    v: Floats
    X: Floats
    centre: Floats
    radius: Floats
    beta: float
    eta: float

    @cached_property
    def instance(self) -> dict[str, Any]:
        """The same numbers exactly, under the names that `spec` gives them."""
        J, n = self.X.shape
        return {"J": J, "n": n, **{f.name: exact(getattr(self, f.name)) for f in fields(self)}}


def _edge(case: Case, edge: str) -> Case:
    X, v = case.X.copy(), case.v.copy()
    match edge:
        case "zero column":
            X[:, -1] = 0
        case "repeated column":
            X[:, -1] = X[:, 0]
        case "zero row":
            X[0] = 0
        case "zero weight radius":
            v[0] = 0
        case "zero target radii":
            return replace(case, radius=0 * case.radius)
        case "centres at rest":
            return replace(case, u=np.zeros(len(v)), centre=np.zeros(len(X)))
        case "perfect fit":
            return replace(case, centre=X @ case.u, radius=np.abs(X) @ v**2)
        case "no cancellation":  # The error bound is then a small multiple of the answer.
            return replace(case, X=np.abs(X), u=np.abs(case.u), centre=-np.abs(case.centre))
    return replace(case, X=X, v=v)


EDGES = (
    *("zero column", "repeated column", "zero row", "zero weight radius"),
    *("zero target radii", "centres at rest", "perfect fit", "no cancellation"),
)


def plain_case(draw: st.DrawFn, J: int, n: int, grains: tuple[str, ...] = GRAINS) -> Case:
    """Numbers near 1, with up to two edges."""
    grain = draw(st.sampled_from(grains))
    u, v = reals(draw, grain, 2, n)
    centre, radius = reals(draw, grain, 2, J)
    beta, eta = draw(st.sampled_from(BETAS)), draw(st.sampled_from((1.0, 0.5, 0.1)))
    case = Case(u, v, reals(draw, grain, J, n), centre, np.abs(radius), beta, eta)
    for _ in range(2):
        case = _edge(case, draw(st.sampled_from(("none",) * len(EDGES) + EDGES)))
    return case


_exponents = st.just(0) | st.integers(-MAX_EXPONENT, MAX_EXPONENT)


@st.composite
def cases(draw: st.DrawFn, J: int, n: int, kind: FloatType = FLOAT64) -> Case:
    """J samples of n inputs at many scales, in numbers that the type holds exactly.

    The targets are about as large as the outputs, and η moves u or v by about its own size, so
    that no term hides in the rounding of another.
    """
    case = plain_case(draw, J, n)
    x, u, v = (draw(_exponents) for _ in range(3))
    moves_u = draw(st.booleans())
    room = max(kind.max_exponent - (128 * J * n * n).bit_length(), 0)
    while True:
        eta = -2 * x - (0 if moves_u else 2 * v)
        weight = max(abs(u), 2 * abs(v))
        fits = 2 * abs(x) + 2 * weight + abs(eta) <= room
        if fits and max(abs(x + u), abs(x + 2 * v), abs(eta)) <= MAX_EXPONENT:
            break
        x, u, v = (int(0.75 * exponent) for exponent in (x, u, v))

    def scaled(values: Floats | float, exponent: int) -> Floats:
        return kind.round(np.ldexp(values, exponent))

    return Case(
        u=scaled(case.u, u),
        v=scaled(case.v, v),
        X=scaled(case.X, x),
        centre=scaled(case.centre, x + u),
        radius=scaled(case.radius, x + 2 * v),
        beta=float(scaled(case.beta, 0)),
        eta=float(scaled(case.eta, eta)),
    )


def shapes(rows: int, columns: int) -> st.SearchStrategy[tuple[int, int]]:
    return st.tuples(st.integers(1, rows), st.integers(1, columns))


def cases_up_to(rows: int, columns: int, kind: FloatType = FLOAT64) -> st.SearchStrategy[Case]:
    return shapes(rows, columns).flatmap(lambda shape: cases(*shape, kind))
