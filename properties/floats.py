"""Float types, and the exact numbers that floats stand for."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from gmpy2 import mpq
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class FloatType:
    name: str
    precision: int
    max_exponent: int
    may_flush: bool = True
    """Common hardware can be set to treat this type's subnormal numbers as zero."""

    @property
    def unit(self) -> Any:
        """The largest relative error of one rounding."""
        return mpq(1, 2**self.precision)

    @property
    def largest(self) -> Any:
        return (1 - self.unit) * 2 ** (self.max_exponent + 1)

    @property
    def smallest_normal(self) -> Any:
        return mpq(2, 2**self.max_exponent)

    @property
    def underflow(self) -> Any:
        """The most that one operation can lose when its result is tiny."""
        return self.smallest_normal * (1 if self.may_flush else self.unit)

    def gamma(self, roundings: int) -> Any:
        """A bound on (1 + unit)^roundings − 1, the relative error after so many roundings."""
        first_order = roundings * self.unit
        if 2 * first_order < 1:
            return first_order / (1 - first_order)
        return (1 + self.unit) ** roundings - 1

    def round(self, values: ArrayLike) -> Floats:
        """The nearest normal numbers of this type or zero, held in float64."""
        mantissas, exponents = np.frexp(np.asarray(values, np.float64))
        rounded = np.ldexp(np.rint(np.ldexp(mantissas, self.precision)), exponents - self.precision)
        return np.where(np.abs(rounded) < float(self.smallest_normal), 0.0, rounded)


FLOAT64 = FloatType("float64", 53, 1023)
FLOAT32 = FloatType("float32", 24, 127)
FLOAT16 = FloatType("float16", 11, 15, may_flush=False)
BFLOAT16 = FloatType("bfloat16", 8, 127)
FLOAT_TYPES = {kind.name: kind for kind in (FLOAT64, FLOAT32, FLOAT16, BFLOAT16)}


def exact(values: ArrayLike) -> Any:
    """Finite numbers as rationals: one number, or nested lists of them."""
    numbers = np.asarray(values).tolist()
    return _rationals(numbers) if isinstance(numbers, list) else mpq(numbers)


def _rationals(items: list[Any]) -> list[Any]:
    return list(map(_rationals if items and isinstance(items[0], list) else mpq, items))
