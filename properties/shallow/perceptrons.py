"""Lemma 1."""

import numpy as np
from hypothesis import strategies as st

from perceptron_proofs.impl.shallow import perceptrons as impl
from perceptron_proofs.properties.arrays import GRAINS, integers, reals
from perceptron_proofs.properties.declaring import enumerated, sampled
from perceptron_proofs.properties.floats import Floats
from perceptron_proofs.properties.shallow.generators import (
    any_staircase,
    digits,
    matrix_of,
    perceptron,
    perceptrons,
)
from perceptron_proofs.properties.trial import Trial
from perceptron_proofs.spec.exact.evaluation import vector
from perceptron_proofs.spec.language import array, integer
from perceptron_proofs.spec.shallow import perceptrons as spec
from perceptron_proofs.spec.shallow.matrices import G, is_staircase, n

UNIT, UNIT_M = matrix_of(spec.g), matrix_of(spec.network.unit(integer("m")))
IS_STAIRCASE = is_staircase(G)

_t = array("t", n)
SIGNS = vector(n, lambda i: spec.sign(_t[i]))
STEPS = vector(n, lambda i: spec.heaviside(_t[i]))


@sampled(spec.lemma_1, examples=40)
def sorting_gives_a_staircase(trial: Trial) -> None:
    """`sorting_permutations` gives the witnesses; `perceptron_matrix` is exact, even at ties."""
    (x, y, (a,), (b,)), signum = perceptron(trial, trial.draw(st.integers(1, 6)))
    trial.signs("perceptron_matrix", signum, UNIT)
    heaviside = impl.perceptron_matrix(x, y, a, b, units="heaviside")
    trial.equal("2 × Heaviside perceptron_matrix − 1", 2 * heaviside - 1, signum)
    rho, kappa = impl.sorting_permutations(x, y, a)
    trial.let(rho=rho + 1, kappa=kappa + 1)
    trial.holds()


@sampled(spec.lemma_1, examples=10)
def ties_keep_their_order(trial: Trial) -> None:
    """Among many equal rows or columns, `sorting_permutations` moves none past another."""
    x, y = integers(trial.draw, 1, 2, 40, 1)
    trial.let(x=x, y=y)
    in_order = [sorted(range(len(z)), key=z.ravel().__getitem__) for z in (x, y)]
    trial.equal("sorting_permutations", impl.sorting_permutations(x, y, [1, 1]), in_order)


@sampled(spec.lemma_1, examples=30)
def units_are_exact(trial: Trial) -> None:
    """So are the units of a `ShallowNetwork`, where a rounded sum would have the wrong sign."""
    _units_agree(trial, *perceptrons(trial, 2, 4))


@sampled(spec.lemma_1, examples=40)
def large_terms_cancel(trial: Trial) -> None:
    """They are exact too where two large terms cancel and leave the decision to small ones, with
    whole or fractional points and weights, and where products overflow or underflow."""
    draw = trial.draw
    large, small = draw(st.sampled_from(((52, 0), (53, 0), (60, 0), (0, -60), (1000, 0))))
    sizes = 2.0 ** np.array([large, small, large, small])
    points, a = np.ones((2, 4)), np.ones((6, 4)) * [1, 1, -1, 1]
    points[:, 1::2], a[:, 1::2] = integers(draw, 3, 2, 2), integers(draw, 1, 6, 2)
    points, a = (points * sizes, a) if draw(st.booleans()) else (points, a * sizes)
    if large < 1000 and draw(st.integers(0, 4)) == 4:
        points, a = np.ldexp(points, -600), np.ldexp(a, -600)
    elif large == 1000:
        points, a = np.ldexp(points, 20), np.ldexp(a, 20)
    x, y, b = points[:, :2], points[:, 2:], np.zeros(len(a))
    trial.let(n=2, d1=2, d2=2, x=x, y=y, N=len(a), A_l=a[:, :2], A_r=a[:, 2:], B=b)
    _units_agree(trial, x, y, a, b)


def _units_agree(trial: Trial, x: Floats, y: Floats, a: Floats, b: Floats) -> None:
    hidden = impl.ShallowNetwork(a, b, np.ones(len(b))).hidden(impl.product_domain(x, y))
    for m, unit in enumerate(hidden.T, 1):
        trial.let(m=m)
        trial.signs("hidden", unit.reshape(2, 2), UNIT_M)


@enumerated(spec.lemma_1, over=(1, 2, 3))
def every_small_matrix(trial: Trial, size: int) -> None:
    """`is_staircase` decides every ±1 matrix up to order 3 as the definition does."""
    for matrix in (2 * digits(size**2) - 1).reshape(-1, size, size):
        trial.let(n=size, G=matrix)
        trial.equal("is_staircase", impl.is_staircase(matrix), IS_STAIRCASE)


@sampled(spec.lemma_1, examples=30)
def staircases_are_recognised(trial: Trial) -> None:
    """`is_staircase` decides staircases with one entry changed; `signum` and `heaviside` agree."""
    size = trial.draw(st.integers(1, 4))
    matrix = any_staircase(trial, size)
    matrix.flat[trial.draw(st.integers(0, size**2 - 1))] *= trial.draw(st.sampled_from((-1, 1, 2)))
    t = np.ldexp(reals(trial.draw, GRAINS[0], size), trial.draw(st.sampled_from((0, -1000))))
    trial.let(n=size, G=matrix, t=t)
    trial.equal("is_staircase", impl.is_staircase(matrix), IS_STAIRCASE)
    trial.signs("signum", impl.signum(t), SIGNS)
    trial.signs("heaviside", impl.heaviside(t), STEPS)
