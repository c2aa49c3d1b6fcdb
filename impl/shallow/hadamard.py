"""Hadamard matrices: Sylvester's, Paley's, their Kronecker products, and an exact test."""

from collections.abc import Callable
from functools import cache
from math import isqrt

import numpy as np
from numpy.typing import ArrayLike, NDArray

from perceptron_proofs.impl.shallow.finite_field import jacobsthal, prime_power
from perceptron_proofs.impl.validation import (
    require,
    require_array,
    require_finite,
    require_integer,
    require_power_of_two,
    require_signs,
)

Signs = NDArray[np.int8]

MAX_ORDER = 2**16
GRAM_ROWS = 512


def sylvester(n: int) -> Signs:
    """The Sylvester matrix of order n = 2^k, whose entries are (-1)^(u·v)."""
    n = require_power_of_two("The order n", n, MAX_ORDER)
    base = _sylvester_256()
    if n <= 256:
        return base[:n, :n].copy()
    return _wide_kronecker(base[: n // 256, : n // 256], base)


def paley_1(q: int) -> Signs:
    """Paley's matrix of order q + 1, for a prime power q ≡ 3 (mod 4)."""
    matrix = _conference(*require_field(q, 3, MAX_ORDER - 1))
    matrix[:, 0] = -1
    np.fill_diagonal(matrix, 1)
    return matrix


def paley_2(q: int) -> Signs:
    """Paley's matrix of order 2(q + 1), for a prime power q ≡ 1 (mod 4)."""
    conference = _conference(*require_field(q, 1, MAX_ORDER // 2 - 1))
    identity = np.eye(len(conference), dtype=np.int8)
    plus, minus = conference + identity, conference - identity
    return np.block([[plus, minus], [minus, -plus]])


def kronecker(A: ArrayLike, B: ArrayLike) -> Signs:
    """The Kronecker product of two ±1 matrices; it is Hadamard if both are."""
    A, B = require_signs("A", A, 2), require_signs("B", B, 2)
    require_integer(
        "The order of the product", int(np.multiply(A.shape, B.shape).max()), 0, MAX_ORDER
    )
    return np.asarray(np.kron(A, B), np.int8)


def hadamard(n: int) -> Signs:
    """A Hadamard matrix of order n; Sylvester's if n is a power of two."""
    n = require_integer("The order n", n, 1, MAX_ORDER)
    require(
        is_possible_order(n),
        f"Order {n} is impossible: a Hadamard matrix has order 1, 2 or a multiple of 4.",
    )
    return require_construction(n)()


def is_possible_order(n: int) -> bool:
    return n in (1, 2) or (n > 0 and n % 4 == 0)


def is_hadamard(M: ArrayLike) -> bool:
    """Whether M is a square ±1 matrix with M Mᵀ = n I, decided exactly.

    Several rows are packed into one, as digits in base K, which makes the product that much
    smaller. No error can hide. Once all rows are orthogonal to the first, E = (M Mᵀ - n I) / 4
    has integer entries of size at most n/4 < K². Read the block of E between two packs as a
    polynomial in x and y. The check shows that it vanishes at y = K and, as E is symmetric, at
    x = K. So K² divides its lowest coefficient, and it is zero.
    """
    M = require_array("M", M, 2)
    n = require_integer("The order of M", len(M), 0, MAX_ORDER)
    blocks = [slice(start, start + GRAM_ROWS) for start in range(0, n, GRAM_ROWS)]
    if not all((np.abs(M[rows]) == 1).all() for rows in blocks):
        require_finite("M", M)
        return False
    if M.shape != (n, n) or not is_possible_order(n):
        return False

    packed, pack, weight = _pack_rows(M)
    for rows in blocks:
        products = M[rows].astype(np.float64) @ packed.T
        products[np.arange(len(products)), pack[rows]] -= n * weight[rows]
        if products.any():
            return False
    return True


def _pack_rows(M: Signs) -> tuple[NDArray[np.float64], NDArray[np.intp], NDArray[np.float64]]:
    """The packs, then each row's pack and its weight there. Row 0 has a pack to itself."""
    n = len(M)
    K = isqrt(n // 4) + 2
    # Every partial sum must be an integer that float64 holds exactly.
    digits = 1
    while n * sum(K**place for place in range(digits + 1)) <= 2**53:
        digits += 1
    weights = np.array([K**place for place in range(digits)], np.float64)

    packed = np.empty((1 + len(range(1, n, digits)), n))
    packed[0] = M[0]
    for index, start in enumerate(range(1, n, digits), 1):
        rows = M[start : start + digits]
        np.dot(weights[: len(rows)], rows.astype(np.float64), out=packed[index])
    pack, place = np.divmod(np.arange(n) + digits - 1, digits)
    place[0] = 0
    return packed, pack, weights[place]


@cache
def _sylvester_256() -> Signs:
    """Its top-left corners are the smaller Sylvester matrices."""
    u = np.arange(256)
    return np.where(np.bitwise_count(u[:, None] & u) % 2, -1, 1).astype(np.int8)


def _wide_kronecker(A: Signs, B: Signs) -> Signs:
    """Copies rows of B and of -B into place, which beats multiplying when B is wide."""
    pieces = np.arange(len(B))[:, None] + len(B) * (A < 0)[:, None]
    product: Signs = np.concatenate([B, -B]).take(pieces, axis=0)
    return product.reshape(len(A) * len(B), -1)


def _conference(p: int, k: int) -> Signs:
    """The Jacobsthal matrix, with a first row and column of ones around a zero."""
    matrix = np.pad(jacobsthal(p, k), (1, 0), constant_values=1)
    matrix[0, 0] = 0
    return matrix


@cache
def _construction(n: int) -> Callable[[], Signs] | None:
    if not is_possible_order(n):
        return None
    if n.bit_count() == 1:
        return lambda: sylvester(n)
    if prime_power(n - 1):
        return lambda: paley_1(n - 1)
    if n % 8 == 4 and prime_power(n // 2 - 1):
        return lambda: paley_2(n // 2 - 1)
    for order in range(isqrt(n), 1, -1):
        if n % order == 0 and _construction(order) and _construction(n // order):
            break
    else:
        return None
    return lambda: _wide_kronecker(hadamard(order), hadamard(n // order))


def require_construction(n: int) -> Callable[[], Signs]:
    construction = _construction(n)
    if construction is None:
        raise ValueError(
            f"Order {n} is not covered: no Kronecker product of Sylvester and Paley matrices "
            "has it, though another construction may."
        )
    return construction


def require_field(q: int, residue: int, limit: int) -> tuple[int, int]:
    field = prime_power(require_integer("q", q, 2, limit))
    if field is None or q % 4 != residue:
        raise ValueError(f"q must be a prime power that is {residue} modulo 4, not {q}.")
    return field
