"""The references that are too large for the exact evaluator say what `spec` says."""

from fractions import Fraction
from itertools import pairwise, product

import numpy as np
import pytest
from gmpy2 import mpq

from perceptron_proofs.properties.contracts import bits
from perceptron_proofs.properties.contracts.hadamard.signs import first_skew_pair, read_signs
from perceptron_proofs.properties.contracts.layers import listing, network, simplifying, sweep
from perceptron_proofs.properties.contracts.sylvester import (
    natural_entries,
    natural_product,
    natural_rows,
)
from perceptron_proofs.properties.contracts.transform.matrix import Matrix
from perceptron_proofs.properties.contracts.transform.probes import draw_probes
from perceptron_proofs.properties.floats import FLOAT64
from perceptron_proofs.spec.exact.evaluation import evaluate, evaluate_all
from perceptron_proofs.spec.shallow import deep_network, matrices
from perceptron_proofs.spec.shallow.hadamard import sylvester


def natural(n):
    return natural_entries(np.arange(n), n)


@pytest.mark.parametrize("k", range(5))
def test_the_natural_order_is_the_matrix_of_the_sylvester_claim(k):
    digits = [[i >> p & 1 for p in range(k)] for i in range(2**k)]
    instance = {"k": k, "z": digits, "S": [natural(2**l).tolist() for l in range(k + 1)]}
    assert all(evaluate_all([*sylvester.hypotheses.values(), sylvester.conclusion], instance))


@pytest.mark.parametrize("n", [1, 2, 32, 64, 2048])
def test_the_fast_product_is_that_matrix(n):
    x = np.random.default_rng(n).integers(-9, 9, (3, n)).astype(float)
    assert np.array_equal(natural_product(x), x @ natural(n).T)


def test_sequency_and_dyadic_orders_have_their_textbook_meanings():
    sequency, dyadic = (natural(64)[natural_rows(64, name)] for name in ("sequency", "dyadic"))
    assert np.count_nonzero(np.diff(sequency), axis=1).tolist() == list(range(64))
    for p in range(6):  # Row 2^p is the square wave of 2^p periods.
        assert dyadic[2**p].tolist() == np.tile(np.repeat([1, -1], 32 >> p), 2**p).tolist()


def test_a_product_in_float64_is_exact_but_for_its_last_rounding():
    random = np.random.default_rng(0)
    matrix = Matrix(FLOAT64, draw_probes(64, 64, 1, random), natural(64).T, 1.0, False)
    x = random.uniform(-1, 1, 64)
    exact = natural(64).astype(object) @ np.array([Fraction(value) for value in x])
    assert matrix.times(x).tolist() == [float(value) for value in exact]


def test_the_test_of_orthogonality_is_the_definition_in_spec():
    definition, random = matrices.is_hadamard(matrices.M, matrices.n), np.random.default_rng(0)
    verdicts = set()
    for n, flips in product((2, 4, 8), (0, 0, 1, 2, 4)):
        M = random.permutation(natural(n))
        M.flat[random.choice(n * n, flips, replace=False)] *= -1
        verdicts.add(found := first_skew_pair(read_signs(n, M), random) is None)
        assert found == evaluate(definition, {"n": n, "M": M})
    assert verdicts == {True, False}


@pytest.mark.parametrize("k", [1, 3, 11, 128])
def test_the_target_is_that_of_theorem_6(k):
    u, v = next(bits.inputs(k, np.random.default_rng(0)))
    for row in range(0, len(u), 1 + len(u) // 64):
        instance = {"k": k, "u": u[row], "v": v[row]}
        assert bits.target(u, v)[row] == evaluate(deep_network.target, instance)


def test_the_inputs_are_all_there():
    def rows(k):
        return np.vstack([np.hstack(pair) for pair in bits.inputs(k, np.random.default_rng(0))])

    assert len(np.unique(rows(8) @ 2 ** np.arange(16))) == 4**8
    u, v = np.hsplit(rows(128).astype(int), 2)
    assert set((u * v).sum(axis=1)) == set(range(129))
    assert all(((2 * u + v) == pair).any(axis=0).all() for pair in range(4))


@pytest.mark.parametrize("seed", range(60))
def test_sweeping_and_listing_agree_with_evaluating_every_input(seed):
    """Random networks, with ties, repeated and dead units, noise and huge weights."""
    random, k = np.random.default_rng(seed), 3
    sizes = [2 * k, *random.integers(1, 6, seed % 4), 1]
    layers = []
    for inputs, outputs in pairwise(sizes):
        W = random.integers(-2, 3, (outputs, inputs + 1)).astype(float)
        W += random.choice([0, 0, 1e-18, 0.02, 0.4]) * random.uniform(-1, 1, W.shape)
        W = W[random.integers(outputs, size=outputs)]
        layers.append((W[:, 1:], W[:, 0]))
    written = network.exact_network(network.read_layers(k, layers))
    points = list(product((0, 1), repeat=2 * k))
    truth = {
        x: (network.evaluate(written, x), int(bits.target(np.array(x[:k]), np.array(x[k:]))))
        for x in points
    }
    simple = simplifying.simplified(written)
    one = simple[-1][0].denominator
    swept = {tuple(x): (mpq(y, one), sign) for x, y, sign in sweep.reachable_outputs(simple, k)}
    assert swept.items() <= truth.items()
    assert set(swept.values()) == set(truth.values())
    suspects = set(map(tuple, listing.suspects(simple, k, random, mpq(0))))
    assert suspects >= {x for x, (y, sign) in truth.items() if y != sign}
