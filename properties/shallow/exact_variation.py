"""Where `variation` promises the exact value, its network and its certificate must meet."""

from fractions import Fraction
from itertools import product

import numpy as np
from hypothesis import strategies as st
from sympy import Rational

from perceptron_proofs.impl import variation
from perceptron_proofs.impl.shallow.perceptrons import UNITS, Units
from perceptron_proofs.impl.shallow.variation import Variation, exact
from perceptron_proofs.impl.shallow.variation.relaxation import nearly_optimal_basis
from perceptron_proofs.impl.shallow.variation.simplex import Basis
from perceptron_proofs.properties.arrays import GRAINS, SEEDS, reals
from perceptron_proofs.properties.declaring import enumerated, sampled
from perceptron_proofs.properties.shallow.functions import function, recheck
from perceptron_proofs.properties.trial import Trial
from perceptron_proofs.spec.shallow.variation import theorem_2, theorem_2_dual

FLOAT_GAP = Fraction(1, 10**4)
"""HiGHS works to 10⁻⁶, on a function that is nudged by 10⁻⁷ at each of at most 64 points."""


@sampled(theorem_2_dual, examples=8)
def any_numbers(trial: Trial) -> None:
    """Floats, fractions, long integers and booleans are taken exactly, and 0 has variation 0."""
    draw = trial.draw
    floats = reals(draw, draw(st.sampled_from(GRAINS)), 2 ** draw(st.integers(0, 2)))
    floats *= draw(st.sampled_from((1, 6, 0)))
    trial.let(f=floats)
    fractions, units = list(map(Fraction, floats)), draw(st.sampled_from(UNITS))
    mixed, bits = [10**17 + 1, *floats[1:]], list(floats > 0)
    for values, exactly in [
        (floats, fractions),
        (list(map(Rational, fractions)), fractions),
        (mixed, list(map(Fraction, mixed))),
        (bits, list(map(int, bits))),
    ]:
        found = variation(values, units=units)
        trial.equal("units and hurried", [found.units == units, found.hurried], [True, False])
        recheck(trial, exactly, found)


@enumerated(
    theorem_2_dual,
    over=[*product([5], UNITS, ["signs"]), (6, "signum", "parity")],
    deep=list(product((5, 6), UNITS, ("noise", "signs", "faint noise", "one peak"))),
)
def up_to_six_inputs(trial: Trial, choice: tuple[int, Units, str]) -> None:
    """With five and six inputs, the evidence is re-checked as the `variation` command does it."""
    d, units, kind = choice
    f = function(trial, kind, d, seed=d)
    found = variation(f, units=units)
    recheck(trial, f, found)
    trial.equal("the method", found.method, "enumeration")


@sampled(theorem_2_dual, examples=5)
def steps(trial: Trial) -> None:
    """The bounds also meet where a hyperplane parts the two values of a function."""
    f = function(trial, "step", 7, trial.draw(SEEDS))
    for units in UNITS:
        recheck(trial, f, variation(f, units=units, seconds=0.01))


@enumerated(
    theorem_2_dual,
    over=[(7, "signum", "parity"), (8, "heaviside", "parity"), (12, "signum", "few inputs")],
    deep=list(product(range(7, 13), UNITS, ("step", "parity", "few inputs"))),
)
def many_inputs(trial: Trial, choice: tuple[int, Units, str]) -> None:
    """So they do for a multiple of parity, and if most of twelve inputs are idle."""
    d, units, kind = choice
    f = function(trial, kind, d, seed=d)
    f *= np.sign(f[0]) * (-1) ** d  # Both signs of parity are tried.
    recheck(trial, f, variation(f, units=units, seconds=0.01))


@sampled(theorem_2, examples=4)
def simplex_alone(trial: Trial) -> None:
    """The simplex method in integers reaches the optimum with no help from floats, from nothing
    and from the optimum of a function that differs at one point."""
    draw = trial.draw
    d, kind = draw(st.integers(3, 4)), draw(st.sampled_from(("noise", "signs", "step")))
    for units in UNITS:
        f, rows = function(trial, kind, d, draw(SEEDS)), np.zeros((0, d + 1), np.int64)
        for point in range(3):
            f[point] += 5
            trial.let(f=f)
            network, certificate = exact.finish(Basis(f, units, rows))
            recheck(trial, f, Variation.of(f, Fraction(1), units, network, certificate))
            rows = network.rows


@enumerated(
    theorem_2,
    over=[*product([4], UNITS, ("noise", "faint noise")), (5, "signum", "noise")],
    deep=list(product((5, 6), UNITS, ("noise", "signs"))),
)
def floats_alone(trial: Trial, choice: tuple[int, Units, str]) -> None:
    """The network that HiGHS hands to it is already within 10⁻⁴ of the optimum, and within
    10⁻¹² where a step carries noise of 10⁻¹⁰."""
    d, units, kind = choice
    f = function(trial, kind, d, seed=d)
    basis = nearly_optimal_basis(f, units)
    network, (_, certificate) = basis.network(), exact.finish(basis)
    gap = FLOAT_GAP / 10**8 if kind == "faint noise" else FLOAT_GAP
    recheck(trial, f, Variation.of(f, Fraction(1), units, network, certificate), gap)
