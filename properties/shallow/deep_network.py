"""Theorem 6's network, as printed and as repaired."""

from math import nextafter

import numpy as np
from hypothesis import strategies as st

from perceptron_proofs.impl import deep_layers, deep_network, sylvester, variation
from perceptron_proofs.impl.shallow.deep_network import evaluate_layers
from perceptron_proofs.properties.arrays import naturals
from perceptron_proofs.properties.declaring import enumerated, sampled
from perceptron_proofs.properties.shallow import generators
from perceptron_proofs.properties.shallow.generators import Whole, characters, digits
from perceptron_proofs.properties.shallow.hadamard import let_S_be_sylvester
from perceptron_proofs.properties.trial import Trial
from perceptron_proofs.spec.shallow import deep_network as spec

BIASES = (1.5, nextafter(1, 2), nextafter(2, 1), 1.25)
DEEP = generators.matrix_of(spec.deep)


def _network_agrees(trial: Trial, u: Whole, v: Whole, b: float) -> None:
    repaired = trial.claim is spec.theorem_6_repaired
    trial.let(k=len(u), u=u, v=v, b=b)
    output = trial.value(trial.claim.conclusion.args[0])
    trial.signs("deep_network", deep_network(u, v, b=b, repaired=repaired), output)
    layers = deep_layers(len(u), b=b, repaired=repaired)
    trial.equal("deep_layers", evaluate_layers(layers, np.append(u, v)[None]), [[output]])
    trial.holds()


@sampled(spec.theorem_6, spec.theorem_6_repaired, examples=25)
def any_input(trial: Trial) -> None:
    """`deep_network` and `deep_layers` give the network's output for k up to 40, with biases at
    both ends of their range."""
    u, v = naturals(trial.draw, 2, 2, trial.draw(st.integers(1, 40)))
    _network_agrees(trial, u, v, trial.draw(st.sampled_from(BIASES)))


@enumerated(spec.theorem_6_repaired, over=range(1, 5), deep=(5, 6, 7))
def every_short_input(trial: Trial, k: int) -> None:
    """The statement is evaluated on every input for k ≤ 4."""
    for inputs in digits(2 * k):
        _network_agrees(trial, inputs[:k], inputs[k:], BIASES[0])


@enumerated(spec.theorem_6_repaired, over=range(1, 11), deep=(11,))
def every_input(trial: Trial, k: int) -> None:
    """`deep_network` equals (−1)^(u·v) on all 4^k inputs for k ≤ 10, `deep_layers` for k ≤ 5."""
    trial.let(k=k)
    bits, numbers = digits(k).astype(np.uint8), np.arange(2**k, dtype=np.uint16)
    outputs = deep_network(*np.broadcast_arrays(bits[:, None], bits))
    trial.signs("deep_network", outputs, characters(numbers[:, None], numbers))
    if k <= 5:
        by_layers = evaluate_layers(deep_layers(k), digits(2 * k))
        trial.equal("deep_layers", by_layers.reshape(outputs.shape), outputs)


@enumerated(spec.theorem_6_repaired, over=(257,))
def every_unit_firing(trial: Trial, k: int) -> None:
    """It is right when more units fire than a byte can count."""
    _network_agrees(trial, np.ones(k, int), np.ones(k, int), BIASES[0])


@enumerated(spec.separation, over=[(k, b) for k in (2, 3) for b in BIASES], deep=((4, 1.5),))
def depths(trial: Trial, parameters: tuple[int, float]) -> None:
    """`deep_network` gives the matrix. At k = 2 the shallow network is an optimal one from
    `variation`."""
    k, b = parameters
    let_S_be_sylvester(trial, k)
    generators.let_network_compute(trial, sylvester(2**k))
    if k == 2:
        trial.let(**generators.optimal_network(variation(sylvester(4)), k))
    trial.let(b=b)
    u, v = np.broadcast_arrays(digits(k)[:, None], digits(k))
    trial.signs("deep_network", deep_network(u, v, b=b), DEEP)
    trial.holds()
