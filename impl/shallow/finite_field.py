"""As much of GF(q) as Paley's constructions need.

An element is a polynomial over GF(p), numbered by reading its coefficients as base-p digits.
"""

from math import isqrt

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray


def prime_power(q: int) -> tuple[int, int] | None:
    """(p, k) with p prime and q = p^k, if there are such, for q ≥ 2."""
    p = next((divisor for divisor in range(2, isqrt(q) + 1) if q % divisor == 0), q)
    return next(((p, k) for k in range(1, q.bit_length()) if p**k == q), None)


def generator_powers(p: int, k: int) -> NDArray[np.int64]:
    """The non-zero elements of GF(p^k), in the order g⁰, g¹, … of a generator g."""
    q = p**k
    places = p ** np.arange(k)
    # Try each rule x^k = polynomial. If x then reaches q - 1 elements, the ring is a field.
    for polynomial in reversed(range(q)):
        times_x = np.eye(k, k, 1, dtype=np.int64)
        times_x[-1] = polynomial // places % p
        powers = np.eye(1, k, dtype=np.int64)
        while len(powers) < q:
            powers = np.vstack([powers, powers @ times_x % p])
            times_x = times_x @ times_x % p
        elements = powers @ places
        if np.flatnonzero(elements[:q] == 1).tolist() == [0, q - 1]:
            break
    return elements[: q - 1]


def jacobsthal(p: int, k: int) -> NDArray[np.int8]:
    """Q[a, b] = χ(a - b), where χ is the quadratic character of GF(p^k) and p is odd."""
    q = p**k
    powers = generator_powers(p, k)
    character = np.zeros(q, np.int8)
    character[powers[::2]] = 1
    character[powers[1::2]] = -1
    # Subtraction works digit by digit, so Q is circulant along each of the k digits.
    digits = (p,) * k
    wrapped = np.pad(character.reshape(digits), (p - 1, 0), "wrap")
    windows = sliding_window_view(np.flip(wrapped).copy(), digits)
    return np.flip(windows, tuple(range(k))).reshape(q, q)
