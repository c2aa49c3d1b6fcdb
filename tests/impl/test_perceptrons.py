from fractions import Fraction

import numpy as np
import pytest

from perceptron_proofs.impl import sylvester
from perceptron_proofs.impl.shallow.perceptrons import (
    ShallowNetwork,
    heaviside,
    inner_product,
    is_staircase,
    perceptron_matrix,
    product_domain,
    signum,
    sorting_permutations,
    submatrix_sum,
)

exact = np.vectorize(Fraction, otypes=[object])

# Ties, near ties, cancellation, overflow and underflow.
POOLS = [
    [0, 1, 2],
    [0, 1, 2.0**53],
    [0.1, 0.2, 0.3, 1],
    [1, 2.0**53, 2.0**-53],
    [0, 1, 5e-324, 1e-200, 1e308],
]


def test_zero_counts_as_positive():
    t = [-5e-324, -0.0, 0, 2]
    assert signum(t).tolist() == [-1, 1, 1, 1]
    assert heaviside(t).tolist() == [0, 1, 1, 1]


@pytest.mark.parametrize("pool", POOLS)
def test_thresholds_are_exact_and_sort_into_a_staircase(pool):
    rng = np.random.default_rng(0)
    for _ in range(40):
        x, y, a, b = (
            rng.choice(pool, shape) * rng.choice([-1.0, 1.0], shape)
            for shape in [(5, 3), (4, 2), 5, ()]
        )
        fired = (exact(x) @ exact(a[:3]))[:, None] + exact(y) @ exact(a[3:]) + Fraction(b) >= 0
        G = perceptron_matrix(x, y, a, b)
        assert np.array_equal(G, 2 * fired - 1)
        assert np.array_equal(perceptron_matrix(x, y, a, b, units="heaviside"), fired)
        assert np.array_equal(ShallowNetwork([a], [b], [3])(product_domain(x, y)), 3 * G.ravel())
        assert is_staircase(G[np.ix_(*sorting_permutations(x, y, a))])


@pytest.mark.parametrize("G", [[[1, -1]], [[1], [-1]], [[0, 1]], [[-1, 1], [1, -1]]])
def test_what_is_not_a_staircase(G):
    assert not is_staircase(G)


def test_signum_units_compute_the_same_function():
    rng = np.random.default_rng(0)
    network = ShallowNetwork(
        *(rng.integers(-2, 3, shape) for shape in [(6, 3), 6, 6]), units="heaviside"
    )
    converted, points = network.to_signum(), rng.integers(-2, 3, (200, 3))
    assert (converted.units, len(converted.outputs)) == ("signum", 7)
    assert np.array_equal(converted(points), network(points))
    assert np.array_equal(converted.to_signum()(points), network(points))


@pytest.mark.parametrize("scale", [1, -1, 1e-322])
def test_not_even_rounding_raises_the_output_weight(scale):
    for outputs in scale * np.random.default_rng(0).random((50, 4)):
        network = ShallowNetwork(np.ones((4, 1)), np.ones(4), outputs, "heaviside")
        total = abs(exact(outputs)).sum()
        assert network.output_weight == float(total)
        assert abs(exact(network.to_signum().outputs)).sum() <= total


def test_sums_do_not_wrap_in_int8():
    H = sylvester(256)
    assert inner_product(H, -H) == -(256**2)
    assert inner_product(H, np.ones_like(H)) == 256
    assert submatrix_sum(H, [0], slice(None)) == 256


def test_submatrices_by_index_mask_or_slice():
    H = sylvester(4)
    for rows in [3, 1], range(1, 4, 2), [False, True, False, True], slice(1, 4, 2):
        assert submatrix_sum(H, rows, [1]) == -2
    assert submatrix_sum(H, [], [0]) == 0


def test_underflow_cannot_flip_a_unit():
    network = ShallowNetwork([[5e-324] * 3], [0], [1])
    assert network([[1.5, 1.5, -3.25]]).tolist() == [-1]
