"""`variation`: checks the function, chooses the method and returns the evidence."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from numbers import Rational
from typing import Any

import numpy as np

from perceptron_proofs.impl.shallow.perceptrons import UNITS, Units
from perceptron_proofs.impl.shallow.variation import bracket, catalogue, cube, exact
from perceptron_proofs.impl.shallow.variation.cube import Integers
from perceptron_proofs.impl.shallow.variation.evidence import Face, Method
from perceptron_proofs.impl.shallow.variation.pace import Pace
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


@dataclass(frozen=True)
class Unit:
    """output · activation(weights·z + bias). The bias is half an odd number, so no input ties."""

    weights: tuple[int, ...]
    bias: Fraction
    output: Fraction


@dataclass(frozen=True)
class Variation:
    """lower ≤ variation ≤ upper.

    The network computes f with Σ|output| = upper. The certificate c, in binary order, has
    ⟨c, f⟩ = lower and |⟨c, g⟩| ≤ 1 for every unit g.
    """

    lower: Fraction
    upper: Fraction
    network: tuple[Unit, ...]
    certificate: tuple[Fraction, ...]
    units: Units
    face: str
    """Where c may be non-zero: one character an input, `*` if it is free, else its value."""
    method: Method
    """The argument that bounds |⟨c, g⟩| on that face."""
    hurried: bool = False
    """The clock cut the planned work short, so another run may give another bracket."""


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
    network, certificate = network.on_cube(face), certificate.on_cube(face)
    c = np.zeros(len(f), dtype=object)
    c[certificate.face.of(np.arange(len(f)))] = certificate.c.tolist()
    return Variation(
        lower=certificate.bound(f) * scale,
        upper=network.weight * scale,
        network=tuple(
            Unit(tuple(row[:-1]), Fraction(2 * row[-1] + 1, 2), output * scale)
            for row, output in zip(network.rows.tolist(), network.outputs, strict=True)
            if output
        ),
        certificate=tuple(Fraction(entry, certificate.supremum) for entry in c),
        units=units,
        face=certificate.face.pattern,
        method=certificate.method,
        hurried=pace.hurried,
    )


def _essential_face(f: Integers) -> Face:
    """Holds the inputs on which f does not depend, which leaves the variation as it is."""
    face = Face("*" * cube.dimension(f))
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
