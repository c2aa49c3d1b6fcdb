"""`variation`: checks the function, chooses the method and returns the evidence."""

import math
from dataclasses import dataclass
from fractions import Fraction
from numbers import Rational
from typing import Any

import numpy as np

from perceptron_proofs.impl.shallow.perceptrons import UNITS, Units
from perceptron_proofs.impl.shallow.variation import exact
from perceptron_proofs.impl.shallow.variation.cube import Integers
from perceptron_proofs.impl.validation import require, require_choice, require_power_of_two

MAX_DIMENSION = 6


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


def variation(values: Any, *, units: Units = "signum") -> Variation:
    """The least Σ|output weight| of a shallow network that computes a function on {0,1}^d.

    `values` are its 2^d values in binary order, flat or as a matrix read row by row: integers,
    fractions or floats, each taken exactly.
    """
    require_choice("units", units, UNITS)
    f, scale = _whole_values(values)
    if not f.any():
        return Variation(Fraction(0), Fraction(0), (), (Fraction(0),) * len(f), units)
    rows, outputs, c, supremum = exact.solve(f, units)
    network = tuple(
        Unit(tuple(row[:-1]), row[-1] + Fraction(1, 2), output * scale)
        for row, output in zip(rows.tolist(), outputs, strict=True)
        if output
    )
    upper = sum((abs(unit.output) for unit in network), Fraction(0))
    certificate = tuple(Fraction(entry, supremum) for entry in c.tolist())
    return Variation(Fraction(int(c @ f), supremum) * scale, upper, network, certificate, units)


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
