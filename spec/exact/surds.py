"""Irrational values: sums of square roots exactly, and cotangents within a rigorous radius."""

from collections.abc import Iterable
from typing import Any

import gmpy2
from gmpy2 import mpq

COT_BITS = 256
_SQUARED_COTANGENTS = {2: 0, 3: mpq(1, 3), 4: 1, 6: 3}
"""cot²(πx), by the denominator of x."""


class UndefinedError(ValueError):
    """The instance gives a formula no value that can be trusted."""


class Surd:
    """A number within `radius` of Σ q√d, over rationals q ≠ 0 and whole numbers d ≥ 1.

    No two radicands differ by a square factor. Their roots are then linearly independent, so the
    sum is 0 only when it has no terms, and any other sign shows at some finite precision.
    """

    def __init__(self, terms: Iterable[tuple[Any, Any]], radius: Any = 0) -> None:
        merged: dict[Any, Any] = {1: mpq(0)}
        for radicand, coefficient in terms:
            like = next((d for d in merged if gmpy2.is_square(d * radicand)), radicand)
            merged[like] = merged.get(like, 0) + coefficient * mpq(
                gmpy2.isqrt(like * radicand), like
            )
        self.terms = [(d, q) for d, q in merged.items() if q]
        self.radius = radius

    def enclose(self, bits: int = 64) -> tuple[Any, Any]:
        """Rational bounds on the value."""
        centre, error = mpq(0), self.radius
        for d, q in self.terms:
            centre += q * mpq(gmpy2.isqrt(d << 2 * bits), 1 << bits)
            error += abs(q) * mpq(d != 1, 1 << bits)
        return centre - error, centre + error

    def sign(self) -> int:
        bits = 64
        while self.terms or self.radius:
            low, high = self.enclose(bits)
            if low > 0 or high < 0:
                return 1 if low > 0 else -1
            if self.radius and bits > COT_BITS:
                raise UndefinedError(f"two sides agree to about {COT_BITS} bits: undecided")
            bits *= 2
        return 0

    def __add__(self, other: Any) -> Any:
        other = _lift(other)
        return _lower(Surd([*self.terms, *other.terms], self.radius + other.radius))

    def __mul__(self, other: Any) -> Any:
        other = _lift(other)
        terms = [(d * e, q * p) for d, q in self.terms for e, p in other.terms]
        radius = sum(
            a.radius * max(map(abs, b.enclose()))
            for a, b in ((self, other), (other, self))
            if a.radius
        )
        return _lower(Surd(terms, radius))

    def __pow__(self, exponent: int) -> Any:
        return self * self ** (exponent - 1) if exponent else 1

    def __neg__(self) -> Any:
        return self * -1

    def __abs__(self) -> Any:
        return self if self >= 0 else -self

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    __radd__ = __add__
    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        return _lift(self - other).sign() == 0

    def __lt__(self, other: Any) -> bool:
        return _lift(self - other).sign() < 0

    def __le__(self, other: Any) -> bool:
        return _lift(self - other).sign() <= 0

    def __gt__(self, other: Any) -> bool:
        return not self <= other

    def __ge__(self, other: Any) -> bool:
        return not self < other

    def __repr__(self) -> str:
        if self.radius:
            return f"≈{gmpy2.mpfr(self.enclose(COT_BITS)[0]):.15g}"
        terms = (f"{q}" if d == 1 else f"√{d}" if q == 1 else f"{q}·√{d}" for d, q in self.terms)
        return " + ".join(terms)


def _lift(value: Any) -> Surd:
    if isinstance(value, float):
        raise TypeError("a float cannot enter exact arithmetic")
    return value if isinstance(value, Surd) else Surd([(1, mpq(value))])


def _lower(value: Surd) -> Any:
    if value.radius or any(d != 1 for d, _ in value.terms):
        return value
    return sum(q for _, q in value.terms)


def _rational(value: Any, operation: str) -> Any:
    if isinstance(value, Surd):
        raise UndefinedError(f"cannot take the {operation} of the irrational number {value}")
    return mpq(value)


def sqrt(value: Any) -> Any:
    q = _rational(value, "square root")
    if q < 0:
        raise UndefinedError(f"the square root of {q} is undefined")
    return _lower(Surd([(q.numerator * q.denominator, mpq(1, q.denominator))]))


def inverse(value: Any) -> Any:
    if isinstance(value, Surd) and len(value.terms) == 1 and not value.radius:
        return value * inverse(value * value)
    if _rational(value, "inverse") == 0:
        raise UndefinedError("division by zero")
    return 1 / mpq(value)


def floor(value: Any) -> int:
    q = _rational(value, "floor")
    return int(q.numerator // q.denominator)


def whole(value: Any) -> int:
    if isinstance(value, Surd) or value != int(value):
        raise UndefinedError(f"{value} stands where an integer is needed")
    return int(value)


def power(base: Any, exponent: int) -> Any:
    if exponent < 0:
        raise UndefinedError(f"the exponent {exponent} is not a natural number")
    return base ** whole(exponent)


def cot_pi(value: Any) -> Any:
    """cot(πx), exactly where one square root gives it: the spectral bound is tight at n = 2."""
    x = _rational(value, "cotangent")
    if not 0 < x < 1:
        raise UndefinedError(f"cot(π x) is taken for 0 < x < 1, not {x}")
    if 2 * x >= 1:
        return -cot_pi(1 - x) if 2 * x > 1 else 0
    if (square := _SQUARED_COTANGENTS.get((2 * x).denominator)) is not None:
        return sqrt(1 + square) + (1 if 4 * x < 1 else -1) * sqrt(square)  # csc 2θ + cot 2θ
    # MPFR rounds correctly in the direction asked for, and cot falls on (0, π).
    down, up = (
        gmpy2.context(precision=COT_BITS, round=mode) for mode in (gmpy2.RoundDown, gmpy2.RoundUp)
    )
    least, most = (gmpy2.mpfr(mpq(way.const_pi()) * x, COT_BITS, way) for way in (down, up))
    low, high = mpq(down.cot(most)), mpq(up.cot(least))
    return Surd([(1, (low + high) / 2)], (high - low) / 2)
