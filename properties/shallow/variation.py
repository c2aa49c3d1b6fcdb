"""Theorem 2 against impl's exact variation, and the networks that bound it from above."""

from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import ceil

import numpy as np
from hypothesis import strategies as st

from perceptron_proofs.impl import sylvester, variation
from perceptron_proofs.impl.shallow.perceptrons import UNITS, ShallowNetwork, Units, product_domain
from perceptron_proofs.impl.shallow.variation import cube
from perceptron_proofs.impl.shallow.variation.catalogue import catalogue
from perceptron_proofs.properties.arrays import integers, reals
from perceptron_proofs.properties.declaring import enumerated, sampled
from perceptron_proofs.properties.floats import FLOAT64, exact
from perceptron_proofs.properties.shallow import generators
from perceptron_proofs.properties.shallow.functions import threshold_functions, unit_values
from perceptron_proofs.properties.shallow.generators import Whole, digits
from perceptron_proofs.properties.trial import Trial
from perceptron_proofs.spec.exact.evaluation import vector
from perceptron_proofs.spec.exact.outcomes import sides
from perceptron_proofs.spec.language import absolute, row
from perceptron_proofs.spec.shallow import variation as spec
from perceptron_proofs.spec.shallow.matrices import inner
from perceptron_proofs.spec.shallow.perceptrons import N, heaviside, network

SCALES = (1, Fraction(2, 3), 10**20)  # The last is beyond what a float solver can tell apart.
CORRELATIONS = vector(N, lambda m: absolute(inner(spec.f, row(spec.units, m), spec.P, spec.Q)))
OUTPUT_WEIGHT = {"output_weight": network.output_weight}
COMPUTES = {
    "signum": network.computes(spec.h),
    "heaviside": replace(network, activation=heaviside).computes(spec.h),
}
WITNESSES = {"N": "N_star", "A_l": "L_star", "A_r": "R_star", "B": "B_star", "w": "w_star"}


def _optimum(trial: Trial, f: Whole, units: Units) -> None:
    """The units are all the perceptrons on the cube, and those of impl's network have weights."""
    d = f.size.bit_length() - 1
    trial.let(P=1, Q=f.size, f=f.reshape(1, -1))
    found = variation(f, units=units)
    w = dict.fromkeys(threshold_functions(d), 0 * found.upper)
    for unit in found.network:
        w[tuple((digits(d) @ unit.weights[::-1] >= ceil(-unit.bias)).tolist())] += unit.output
    g = unit_values(list(w), units)
    trial.let(N=len(w), g=g[:, None], w=list(w.values()), c=[found.certificate], S=1)
    if trial.claim is spec.theorem_2:
        trial.let(S=max(trial.value(CORRELATIONS)))
    else:
        both = sides(spec.theorem_2_dual, trial.instance)
        trial.equal("lower and upper", [found.lower, found.upper], [both.left, both.right])
        trial.equal("lower, which should reach upper,", found.lower, found.upper)
    trial.holds()


@sampled(spec.theorem_2, spec.theorem_2_dual, examples=15)
def small_functions(trial: Trial) -> None:
    """`variation` gives the network and the certificate for functions of up to three inputs. The
    units are all the perceptrons, found by brute force."""
    f = integers(trial.draw, 2, 2 ** trial.draw(st.integers(1, 3))).astype(object)
    f[::2] *= trial.draw(st.sampled_from(SCALES))
    if f.any() or trial.claim is spec.theorem_2_dual:
        _optimum(trial, f, trial.draw(st.sampled_from(UNITS)))


@enumerated(spec.theorem_2_dual, over=UNITS)
def four_inputs(trial: Trial, units: Units) -> None:
    """The same for (−1)^(u·v) at k = 2, against all 1882 perceptrons."""
    _optimum(trial, sylvester(4), units)


@sampled(spec.theorem_2, examples=5)
def best_perceptron(trial: Trial) -> None:
    """The solver's catalogue finds the supremum S, also where sums outgrow 32 or 64 bits, and
    lists distinct perceptrons, the best first."""
    draw = trial.draw
    d = draw(st.integers(1, 3))
    c = integers(draw, 9, 2**d).astype(object)
    for bits, units in product((6, 30, 31, 33, 62, 63, 65, 1100), UNITS):
        _best_is_found(trial, (-1) ** bits * c * 2**bits // (sum(abs(c)) or 1) - 1, d, units)


@enumerated(spec.theorem_2, over=UNITS)
def planted_perceptrons(trial: Trial, units: Units) -> None:
    """It finds each perceptron of three inputs, if f is that perceptron's sign."""
    for fired in threshold_functions(3):
        _best_is_found(trial, unit_values(fired, "signum").astype(object), 3, units)


def _best_is_found(trial: Trial, c: Whole, d: int, units: Units) -> None:
    every = unit_values(threshold_functions(d), units)
    trial.let(P=1, Q=len(c), f=[c.tolist()], N=len(every), g=every[:, None])
    rows, supremum = catalogue(d).best(c, units)
    by_heaviest = cube.supremum(max((every > 0) @ c), sum(c), units)
    trial.equal("the supremum", [supremum, by_heaviest], [max(trial.value(CORRELATIONS))] * 2)
    listed = unit_values(rows[:, :-1] @ digits(d)[:, ::-1].T + rows[:, -1:] >= 0, units)
    trial.let(N=len(listed), g=listed[:, None])
    correlations = trial.value(CORRELATIONS)
    trial.equal("the correlations", correlations, sorted([supremum, *correlations[1:]])[::-1])
    trial.equal("the number of distinct perceptrons", len(np.unique(listed, axis=0)), len(rows))


def _any_network(trial: Trial, units: Units) -> tuple[ShallowNetwork, int]:
    """A network on any product domain. Its outputs are eighths, so their sums are exact."""
    n, count = trial.draw(st.integers(1, 4)), trial.draw(st.integers(0, 4))
    x, y, a, b = generators.perceptrons(trial, n, count)
    shallow = ShallowNetwork(a, b, reals(trial.draw, "eighths", count), units)
    trial.let(w=shallow.outputs, f=shallow(product_domain(x, y)).reshape(n, n))
    trial.equal("whether ShallowNetwork gives the network's outputs", True, COMPUTES[units])
    trial.close(OUTPUT_WEIGHT, shallow.output_weight)
    return shallow, x.shape[1]


@sampled(spec.network_size, spec.heaviside_units, examples=25)
def signum_witness(trial: Trial) -> None:
    """`ShallowNetwork` gives the function, and its `to_signum` the witness."""
    shallow, d1 = _any_network(trial, "signum" if trial.claim is spec.network_size else "heaviside")
    signum = shallow.to_signum()
    trial.let(N_star=len(signum.biases), B_star=signum.biases, w_star=signum.outputs)
    trial.let(L_star=signum.weights[:, :d1], R_star=signum.weights[:, d1:])
    trial.let(W=np.abs(shallow.outputs).max(initial=0))
    trial.holds()


@sampled(spec.heaviside_units, examples=20)
def rounded_weights(trial: Trial) -> None:
    """Where the constant unit's weight must be rounded, `to_signum` rounds it towards 0."""
    count = trial.draw(st.integers(2, 5))
    w = np.abs(reals(trial.draw, "full", count)) * trial.draw(st.sampled_from((1, -1, 0.125, -8)))
    trial.let(N=count, w=w)
    given, constant = trial.value(network.output_weight), sum(exact(w)) / 2
    outputs = ShallowNetwork(np.eye(count), -np.ones(count), w, "heaviside").to_signum().outputs
    trial.let(N=count + 1, w=outputs)
    trial.at_most("the output weight", trial.value(network.output_weight), given)
    trial.at_most("the constant's error", abs(exact(outputs[-1]) - constant), given * FLOAT64.unit)


@sampled(spec.network_size, spec.heaviside_units, examples=5)
def optimal_witness(trial: Trial) -> None:
    """On the square, both networks are optimal ones from `variation`."""
    f = integers(trial.draw, 2, 2, 2)
    generators.let_cube(trial, 1)
    trial.let(f=f)
    given = variation(f, units="signum" if trial.claim is spec.network_size else "heaviside")
    trial.let(**generators.optimal_network(given, 1))
    trial.let(W=max((abs(unit.output) for unit in given.network), default=0))
    witness = generators.optimal_network(variation(f), 1)
    trial.let(**{WITNESSES[name]: value for name, value in witness.items()})
    trial.holds()
