from itertools import combinations, product

import numpy as np
import pytest
import scipy.linalg

from perceptron_proofs.impl import hadamard, is_hadamard, sylvester
from perceptron_proofs.impl.shallow.hadamard import _pack_rows, kronecker, paley_1, paley_2

NOT_COVERED = [92, 116, 156, 172, 184, 188, 232, 236, 260, 268, 292]


def meets_definition(M):
    F = M.astype(float)
    return bool((np.abs(F) == 1).all()) and np.array_equal(F @ F.T, len(M) * np.eye(len(M)))


@pytest.mark.parametrize("k", range(12))
def test_sylvester_is_scipys(k):
    H = sylvester(2**k)
    assert H.dtype == np.int8
    assert np.array_equal(H, scipy.linalg.hadamard(2**k, np.int8))
    H[0, 0] = 0
    assert hadamard(2**k)[0, 0] == 1


@pytest.mark.parametrize(
    ("build", "q", "order"),
    [(paley_1, q, q + 1) for q in (3, 7, 27, 243, 343, 1331)]
    + [(paley_2, q, 2 * q + 2) for q in (5, 9, 25, 49, 81, 125, 289, 625)],
)
def test_paley_over_prime_powers(build, q, order):
    M = build(q)
    assert len(M) == order
    assert meets_definition(M)


def test_every_covered_order_is_built():
    for n in sorted({1, 2, *range(4, 301, 4), 1200, 1904} - {*NOT_COVERED}):
        M = hadamard(n)
        assert (M.shape, M.dtype) == ((n, n), np.int8)
        assert meets_definition(M)
        assert is_hadamard(M)


@pytest.mark.parametrize("n", NOT_COVERED)
def test_other_multiples_of_four_are_only_not_covered(n):
    with pytest.raises(ValueError, match="not covered"):
        hadamard(n)


def test_kronecker_repeats_the_second_factor():
    B = paley_1(3)
    assert np.array_equal(kronecker([[1, 1], [-1, 1]], B), np.block([[B, B], [-B, B]]))


@pytest.mark.parametrize(("n", "fixed"), [(1, 0), (2, 0), (3, 0), (4, 4)])
def test_is_hadamard_on_all_small_matrices(n, fixed):
    for entries in product([-1, 1], repeat=n * n - fixed):
        M = np.reshape([1, -1, 1, 1][:fixed] + list(entries), (n, n))
        assert is_hadamard(M) == meets_definition(M)


def test_is_hadamard_sees_any_one_pair_of_rows():
    for i, j in combinations(range(44), 2):
        M = hadamard(44)
        M[j] = (-1) ** (i + j) * M[i]
        assert not is_hadamard(M)


@pytest.mark.parametrize("row", [1, 511, 512, 1199])
def test_is_hadamard_sees_the_least_damage_in_any_block(row):
    M = hadamard(1200)
    swapped = [np.flatnonzero(M[row] == sign * M[0])[-1] for sign in (1, -1)]
    M[row, swapped] *= -1
    assert M[row].astype(int) @ M[0] == 0
    assert not is_hadamard(M)


@pytest.mark.parametrize("n", [4, 12, 64, 428, 1024, 2044])
def test_packing_meets_the_conditions_of_its_proof(n):
    packed, pack, weight = _pack_rows(np.ones((n, n), np.int8))
    assert np.flatnonzero(pack == 0).tolist() == [0]
    assert weight[2] ** 2 > n / 4
    assert n * int(packed.max()) <= 2**53


@pytest.mark.parametrize("dtype", ["int8", "int64", "float16", "float64"])
def test_is_hadamard_takes_any_type_and_layout(dtype):
    M = hadamard(256).astype(dtype)
    assert is_hadamard(M)
    assert is_hadamard(M.T[::-1])


@pytest.mark.parametrize(
    "M",
    [
        2 * np.eye(4),
        sylvester(4)[:2],
        sylvester(4).astype(np.uint8),
        np.ones((0, 0)),
        [[1 + 1e-15]],
    ],
)
def test_lookalikes_are_not_hadamard(M):
    assert is_hadamard(M) is False
