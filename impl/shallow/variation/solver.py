"""`variation`: checks the function, chooses the method and returns the evidence."""

import math
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from numbers import Rational
from typing import Any

import numpy as np

from perceptron_proofs.impl.shallow.perceptrons import UNITS, Units
from perceptron_proofs.impl.shallow.variation import bracket, catalogue, exact
from perceptron_proofs.impl.shallow.variation.cube import Integers
from perceptron_proofs.impl.shallow.variation.evidence import Face
from perceptron_proofs.impl.shallow.variation.pace import Pace
from perceptron_proofs.impl.shallow.variation.result import Variation
from perceptron_proofs.impl.validation import (
    require,
    require_choice,
    require_integer,
    require_number,
    require_power_of_two,
)

MAX_DIMENSION = 12
DEFAULT_SECONDS = 15
MAX_SECONDS = 86_400


def variation(
    values: Any,
    *,
    units: Units = "signum",
    seconds: float = DEFAULT_SECONDS,
    seed: int = 0,
    progress: Callable[[float], object] | None = None,
) -> Variation:
    """The least Σ|output weight| of a shallow network that computes a function on {0,1}^d.

    `values` are its 2^d values in binary order, flat or as a matrix read row by row: integers,
    fractions or floats, each taken exactly. If it depends on at most six inputs, lower = upper.
    Otherwise, up to d = 12, the bounds are the best found in `seconds`, and `progress` is told
    what share of the work is done.
    """
    require_choice("units", units, UNITS)
    require(require_number("seconds", seconds, high=MAX_SECONDS) > 0, "seconds must be positive.")
    require_integer("seed", seed, 0)
    pace = Pace(seconds, progress)
    f, scale = _whole_values(values)
    face = _essential_face(f)
    if not f.any():
        zero = Fraction(0)
        return Variation(zero, zero, (), (zero,) * len(f), units, face.pattern, "enumeration")
    if len(face.free) <= catalogue.MAX_DIMENSION:
        network, certificate = exact.solve(face.of(f), units)
    else:
        network, certificate = bracket.solve(face.of(f), units, pace, seed)
    found = Variation.of(f, scale, units, network.on_cube(face), certificate.on_cube(face))
    return replace(found, hurried=pace.hurried)


def _essential_face(f: Integers) -> Face:
    """Holds the inputs on which f does not depend, which leaves the variation as it is."""
    face = Face.whole(f)
    for i in face.free:
        if (face.holding(i, "0").of(f) == face.holding(i, "1").of(f)).all():
            face = face.holding(i, "0")
    return face


def _whole_values(values: Any) -> tuple[Integers, Fraction]:
    """Coprime integers, and the factor that turns them into the values."""
    array = values if isinstance(values, np.ndarray) else np.array(values, dtype=object)
    require(array.ndim in (1, 2), f"values must be a row or a matrix, not of shape {array.shape}.")
    require_power_of_two("The number of values", array.size, 2**MAX_DIMENSION)
    fractions = [_exactly(value, index) for index, value in enumerate(array.ravel().tolist())]
    scale = Fraction(
        math.gcd(*(value.numerator for value in fractions)) or 1,
        math.lcm(*(value.denominator for value in fractions)),
    )
    return np.array([int(value / scale) for value in fractions], dtype=object), scale


def _exactly(value: Any, index: int) -> Fraction:
    number = value.item() if isinstance(value, np.generic) else value
    try:
        if isinstance(number, Rational):
            return Fraction(int(number.numerator), int(number.denominator))
        return Fraction(*map(int, number.as_integer_ratio()))
    except (AttributeError, OverflowError, ValueError):
        raise ValueError(
            f"values must be finite real numbers, but value {index} is {value!r}."
        ) from None
