"""Inputs for the interval contracts: a small case, set among rows and columns of zeros."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from perceptron_proofs.properties.contracts.calling.reading import Numbers
from perceptron_proofs.properties.floats import Floats, FloatType
from perceptron_proofs.properties.interval.generators import BETAS, MAX_EXPONENT, Case

ARRAYS = ("u", "v", "X", "centre", "radius")


@dataclass(frozen=True)
class Core:
    """What is left of a case without its rows and columns of zeros, which change no output.

    They add no rounding either, so the bound of the core counts only the terms that matter.
    """

    case: Case
    rows: Numbers
    columns: Numbers
    """Which were kept."""


def core(case: Case) -> Core:
    rows = case.X.any(axis=1) | (case.centre != 0) | (case.radius != 0)
    columns = case.X.any(axis=0) | (case.u != 0) | (case.v != 0)
    for live in (rows, columns):
        live[0] |= not live.any()
    return Core(part(case, rows, columns), rows, columns)


def part(case: Case, rows: Numbers | slice, columns: Numbers | slice) -> Case:
    u, v, X = case.u[columns], case.v[columns], case.X[rows][:, columns]
    return Case(u, v, X, case.centre[rows], case.radius[rows], case.beta, case.eta)


def spread(case: Case, J: int, n: int, random: np.random.Generator) -> Case:
    """Into a J × n case of zeros. The ends, where loops go wrong, are taken most often."""

    def places(count: int, length: int) -> Numbers:
        chances = np.ones(length)
        chances[[0, -1]] = length
        return random.choice(length, count, replace=False, p=chances / chances.sum())

    rows, columns = places(len(case.X), J), places(len(case.u), n)
    wide = replace(case, X=np.zeros((J, n)), u=np.zeros(n), v=np.zeros(n))
    wide = replace(wide, centre=np.zeros(J), radius=np.zeros(J))
    wide.X[np.ix_(rows, columns)] = case.X
    wide.u[columns], wide.v[columns] = case.u, case.v
    wide.centre[rows], wide.radius[rows] = case.centre, case.radius
    return wide


def ordinary(J: int, n: int, random: np.random.Generator, whole: bool = False) -> Case:
    """Both signs, and no entry so small that leaving it out could pass for rounding."""

    def values(*shape: int) -> Floats:
        sizes = random.integers(1, 4, shape) if whole else random.uniform(0.5, 2, shape)
        return np.asarray(sizes * random.choice([-1.0, 1.0], shape))

    beta = float(random.choice([b for b in BETAS if 0 < b < 1 and b != 0.5]))
    radius = np.abs(values(J)) * (1 if whole else random.choice([0.5, 4 * n], J))
    return Case(values(n), values(n), values(J, n), values(J), radius, beta, 0.5 if whole else 0.3)


def with_zeros(case: Case, random: np.random.Generator) -> Case:
    return _mapped(case, lambda a: np.where(random.random(a.shape) < 0.3, 0, a))


def without_zeros(case: Case) -> Case:
    """For asking what fits a type: a product may overflow before it meets its factor 0."""
    return replace(_mapped(case, lambda a: np.where(a, a, 1.0)), beta=case.beta or 1.0)


def edges(case: Case) -> Iterator[Case]:
    """Where a guard against zero, or a shortcut for a special case, would act."""
    first_row, first_column = (np.arange(length) == 0 for length in case.X.shape)
    for name in ARRAYS:
        yield replace(case, **{name: np.zeros_like(getattr(case, name))})
    yield replace(case, X=np.where(first_row[:, None], 0, case.X))
    yield replace(case, X=np.where(first_column, 0, case.X))
    yield replace(case, X=np.where(first_column, case.X[:, -1:], case.X))
    yield part(case, np.maximum(np.arange(len(case.X)) - 1, 0), np.s_[:])
    for fit in (1, 1 + 2**-8, 1 - 2**-18, 1 + 2**-30):  # As at the end of training.
        yield replace(case, centre=fit * case.X @ case.u, radius=fit * np.abs(case.X) @ case.v**2)
    yield replace(case, X=np.abs(case.X), u=np.abs(case.u), centre=-np.abs(case.centre))
    yield replace(case, X=-np.abs(case.X), v=-np.abs(case.v))
    yield replace(case, u=0 * case.u, centre=0 * case.centre)
    yield replace(case, v=0 * case.v, radius=0 * case.radius)
    yield replace(case, u=0 * case.u, centre=0 * case.centre, v=0 * case.v, radius=0 * case.radius)
    yield replace(case, beta=0.5)


def scaled(case: Case, x: float, u: float, v: float, moves_u: bool) -> Case:
    """The sizes of X, u and v are given as shares of the largest exponent.

    The targets follow the outputs, and η moves u or v by about its own size, so that as far as
    the range of sizes allows no term hides in the rounding of another.
    """

    def times(values: Floats | float, share: float) -> Floats:
        return np.asarray(np.ldexp(values, round((MAX_EXPONENT - 1) * np.clip(share, -1, 1))))

    return Case(
        times(case.u, u),
        times(case.v, v),
        times(case.X, x),
        times(case.centre, x + u),
        times(np.minimum(case.radius, 2), x + 2 * v),
        case.beta,
        float(times(case.eta, -2 * x - (0 if moves_u else 2 * v))),
    )


def uneven(case: Case, share: float) -> Case:
    """The same outputs from columns of very different sizes, as a table's units give."""
    root = 2.0 ** (round(MAX_EXPONENT * share / 2) * (-1) ** np.arange(len(case.u)))
    return replace(case, X=case.X * root**2, u=case.u / root**2, v=case.v / root)


def rounded(case: Case, kind: FloatType) -> Case:
    beta, eta = kind.round([case.beta, max(case.eta, float(kind.smallest_normal))]).tolist()
    return replace(_mapped(case, kind.round), beta=beta, eta=eta)


def _mapped(case: Case, change: Callable[[Floats], Floats]) -> Case:
    u, v, X, centre, radius = (change(getattr(case, name)) for name in ARRAYS)
    return Case(u, v, X, centre, radius, case.beta, case.eta)
