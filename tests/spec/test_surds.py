"""Irrational values against sympy's algebra and mpmath's digits."""

from fractions import Fraction
from random import Random

import mpmath
import pytest
import sympy
from gmpy2 import mpq

from perceptron_proofs.spec.exact.surds import UndefinedError, cot_pi, floor, inverse, sqrt

BITS = 1200


def digits(value):
    return mpmath.mpf(int(value.numerator)) / int(value.denominator)


def random_surd(random, depth):
    """One number, as ours and as sympy's."""
    if depth == 0:
        q = Fraction(random.choice((0, 1, 2, 3, 4, 6, 8, 12, 18, 27)), random.choice((1, 1, 2, 3)))
        return sqrt(mpq(q)), sympy.sqrt(q)
    (a, c), (b, d) = random_surd(random, depth - 1), random_surd(random, depth - 1)
    return random.choice([(a + b, c + d), (a - b, c - d), (a * b, c * d), (a**2 - 2, c**2 - 2)])


def test_comparisons_agree_with_sympy():
    signs = []
    for seed in range(150):
        random = Random(seed)
        (a, c), (b, d) = (random_surd(random, seed % 3) for _ in "ab")
        sign = int(sympy.sign(sympy.expand(c - d)))
        expected = sign < 0, sign <= 0, sign == 0, sign != 0, sign >= 0, sign > 0
        assert (a < b, a <= b, a == b, a != b, a >= b, a > b) == expected, (c, d)
        assert (a + b) * (a - b) == a**2 - b**2
        signs.append(sign)
    assert set(signs) == {-1, 0, 1}


def test_like_roots_cancel_exactly():
    assert sqrt(2) + sqrt(8) == sqrt(18)
    assert sqrt(6) * sqrt(10) == 2 * sqrt(15)
    assert (sqrt(2) + sqrt(3)) ** 2 - 2 * sqrt(6) == 5
    assert floor(sqrt(mpq(49, 4))) == 3
    assert inverse(3 * sqrt(2)) * sqrt(2) == mpq(1, 3)


def test_a_tiny_difference_still_has_its_sign():
    n = 10**200
    assert sqrt(n + 1) + sqrt(n - 1) < 2 * sqrt(n)
    assert mpq(n) < sqrt(n * n + 1)
    assert not mpq(n) >= sqrt(n * n + 1)


@mpmath.workprec(BITS)
def test_cotangents_are_enclosed_tightly():
    angles = {Fraction(k, m) for m in (*range(2, 14), 128) for k in range(1, m)}
    for x in angles | {Fraction(1, 10**9), 1 - Fraction(1, 10**9)}:
        value, true = cot_pi(mpq(x)), mpmath.cot(mpmath.pi * digits(x))
        if (4 * x).denominator == 1:
            assert value == int(mpmath.nint(true))
            continue
        low, high = value.enclose(256)
        assert digits(low) < true < digits(high)
        assert high - low < mpq(1, 2**180)


def test_a_cotangent_that_one_root_gives_is_exact():
    assert cot_pi(mpq(1, 6)) == sqrt(3)
    assert cot_pi(mpq(5, 8)) == 1 - sqrt(2)


@mpmath.workprec(BITS)
def test_arithmetic_on_enclosures_keeps_the_value_inside():
    for m in range(5, 40, 2):
        a, b = cot_pi(mpq(1, m)), cot_pi(mpq(m - 2, m))
        c, d = (mpmath.cot(mpmath.pi * k / m) for k in (1, m - 2))
        pairs = [(a + b, c + d), (1 - a, 1 - c), (a * b, c * d), (b**3, d**3)]
        pairs += [(a * sqrt(m), c * mpmath.sqrt(m)), (-(10**6) * a, -(10**6) * c)]
        for ours, true in pairs:
            low, high = ours.enclose(BITS // 2)
            assert digits(low) < true < digits(high)


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: cot_pi(mpq(1, 5)) ** 2 == 1 + 2 * inverse(sqrt(5)),
        lambda: cot_pi(mpq(1, 5)) ** 2 <= 1 + 2 * inverse(sqrt(5)),
        lambda: cot_pi(mpq(1, 5)) - cot_pi(mpq(1, 5)) > 0,
        lambda: cot_pi(0),
        lambda: cot_pi(1),
        lambda: sqrt(-1),
        lambda: sqrt(sqrt(2)),
        lambda: floor(sqrt(2)),
        lambda: inverse(1 + sqrt(2)),
        lambda: inverse(sqrt(2) - sqrt(2)),
    ],
)
def test_what_cannot_be_settled_exactly_is_not_guessed(attempt):
    with pytest.raises(UndefinedError):
        attempt()


def test_a_float_cannot_meet_a_surd():
    with pytest.raises(TypeError):
        sqrt(2) + 0.5
    with pytest.raises(TypeError):
        assert sqrt(2) < 1.5
