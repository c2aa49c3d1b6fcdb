"""Lemma 1."""

import numpy as np
from hypothesis import strategies as st

from perceptron_proofs.impl.shallow import perceptrons as impl
from perceptron_proofs.properties.arrays import GRAINS, reals
from perceptron_proofs.properties.declaring import sampled
from perceptron_proofs.properties.shallow.generators import (
    any_staircase,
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

_t = array("t", n)
SIGNS = vector(n, lambda i: spec.sign(_t[i]))
STEPS = vector(n, lambda i: spec.heaviside(_t[i]))


@sampled(spec.lemma_1, examples=40)
def sorting_gives_a_staircase(trial: Trial) -> None:
    """`sorting_permutations` gives the witnesses; `perceptron_matrix` is exact, even at ties."""
    (x, y, (a,), (b,)), signum = perceptron(trial, trial.draw(st.integers(1, 6)))
    trial.equal("perceptron_matrix", signum, UNIT)
    heaviside = impl.perceptron_matrix(x, y, a, b, units="heaviside")
    trial.equal("2 × Heaviside perceptron_matrix − 1", 2 * heaviside - 1, signum)
    rho, kappa = impl.sorting_permutations(x, y, a)
    trial.let(rho=rho + 1, kappa=kappa + 1)
    trial.holds()


@sampled(spec.lemma_1, examples=30)
def units_are_exact(trial: Trial) -> None:
    """So are the units of a `ShallowNetwork`, where a rounded sum would have the wrong sign."""
    x, y, a, b = perceptrons(trial, 2, 4)
    hidden = impl.ShallowNetwork(a, b, np.ones(len(b))).hidden(impl.product_domain(x, y))
    for m, unit in enumerate(hidden.T, 1):
        trial.let(m=m)
        trial.equal("hidden", unit.reshape(2, 2), UNIT_M)


@sampled(spec.lemma_1, examples=30)
def staircases_are_recognised(trial: Trial) -> None:
    """`is_staircase` decides staircases with one entry changed; `signum` and `heaviside` agree."""
    size = trial.draw(st.integers(1, 4))
    matrix = any_staircase(trial, size)
    matrix.flat[trial.draw(st.integers(0, size**2 - 1))] *= trial.draw(st.sampled_from((-1, 1, 2)))
    t = np.ldexp(reals(trial.draw, GRAINS[0], size), trial.draw(st.sampled_from((0, -1000))))
    trial.let(n=size, G=matrix, t=t)
    trial.equal("is_staircase", impl.is_staircase(matrix), is_staircase(G))
    trial.equal("signum", impl.signum(t), SIGNS)
    trial.equal("heaviside", impl.heaviside(t), STEPS)
