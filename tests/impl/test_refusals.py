"""Bad input to the shallow-network half of impl is a ValueError that names the cause."""

import re
import subprocess
import sys

import numpy as np
import pytest

from perceptron_proofs.impl import deep_layers, deep_network, fwht, hadamard, is_hadamard, sylvester
from perceptron_proofs.impl.shallow import bounds, perceptrons
from perceptron_proofs.impl.shallow.deep_network import evaluate_layers
from perceptron_proofs.impl.shallow.hadamard import kronecker, paley_1, paley_2
from perceptron_proofs.impl.shallow.partition import fewest_levels, partition

NAN = float("nan")
ONE = [[1]]

REFUSALS = [
    (sylvester, [12], "power of two, not 12"),
    (sylvester, [0], "at least 1"),
    (sylvester, [4.0], "must be an integer"),
    (sylvester, [2**17], "past the limit of 65536"),
    (hadamard, [3], "impossible"),
    (hadamard, [6], "impossible"),
    (hadamard, [10**30], "past the limit"),
    (paley_1, [15], "prime power"),
    (paley_1, [5], "3 modulo 4"),
    (paley_2, [7], "1 modulo 4"),
    (kronecker, [ONE, [[1, 0]]], "B[0, 1] is 0"),
    (kronecker, [np.ones((1, 300))] * 2, "past the limit"),
    (is_hadamard, [[[1, 1], [1, NAN]]], "M[1, 1] is NaN"),
    (is_hadamard, [[[1, 1], [1]]], "ragged"),
    (is_hadamard, [[1, 1]], "2-dimensional"),
    (fwht, [[1, 2, 3]], "power of two, not 3"),
    (fwht, [[]], "at least 1"),
    (fwht, [1], "at least one axis"),
    (fwht, [[1j]], "real numbers"),
    (fwht, [[2**70]], "numpy type"),
    (fwht, [[1, np.inf]], "x[1] is inf"),
    (fwht, [np.broadcast_to(0, 2**29)], "past the limit"),
    (perceptrons.signum, [NAN], "it is NaN"),
    (perceptrons.perceptron_matrix, [ONE, ONE, [1], 0], "a must have shape (2,)"),
    (perceptrons.perceptron_matrix, [ONE, ONE, [1, 1], NAN], "b must be finite"),
    (perceptrons.sorting_permutations, [ONE, [[NAN]], [1, 1]], "y[0, 0] is NaN"),
    (perceptrons.ShallowNetwork, [ONE, [1, 2], [1]], "biases must have shape (1,)"),
    (perceptrons.ShallowNetwork, [ONE, [1], [1], "relu"], "one of signum, heaviside"),
    (perceptrons.ShallowNetwork(ONE, [1], [1]).hidden, [[[1, 2]]], "points must have shape"),
    (perceptrons.is_staircase, [[[NAN]]], "NaN"),
    (perceptrons.inner_product, [ONE, [[1, 1]]], "G must have shape (1, 1)"),
    (perceptrons.submatrix_sum, [ONE, [0, 0], [0]], "rows must be distinct"),
    (perceptrons.submatrix_sum, [ONE, [0], [-1]], "columns must be distinct indices from 0 to 0"),
    (partition, [sylvester(2), 1], "staircase"),
    (partition, [ONE, 40], "past the limit"),
    (partition(ONE, 1).p_blocks, [0], "at least 1"),
    (fewest_levels, [[[1, 1]]], "square"),
    (bounds.printed_variation_bound, [1], "at least 2"),
    (bounds.spectral_variation_bound, [4, 0], "m must be at least 1"),
    (deep_layers, [0], "k must be at least 1"),
    (deep_network, [[1, 0], [1]], "v must have shape (2,)"),
    (deep_network, [[1, 256], [1, 1]], "u[1] is 256"),
    (deep_network, [[1, 1], [-1, 1]], "v[0] is -1"),
    (deep_network, [[0.5], [1]], "u[0] is 0.5"),
    (deep_network, [[NAN], [1]], "u[0] is NaN"),
    (evaluate_layers, [deep_layers(2), [[1, 1]]], "Layer 1's W must have shape"),
]


@pytest.mark.parametrize(("function", "arguments", "cause"), REFUSALS)
def test_refusal(function, arguments, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        function(*arguments)


@pytest.mark.parametrize("b", [1, 2])
def test_the_bias_is_strictly_between_one_and_two(b):
    with pytest.raises(ValueError, match="strictly between"):
        deep_layers(2, b=b)


def test_importing_impl_loads_nothing_heavy():
    code = "import sys, perceptron_proofs.impl; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "numpy" in loaded
    assert not {"scipy.linalg", "scipy.optimize", "sympy", "hypothesis", "z3", "cvc5"} & {*loaded}
