"""Input checks shared across impl.

Each raises ValueError with one sentence that names the argument and the cause. Those that
convert their input return it.
"""

from collections.abc import Collection
from math import isfinite
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def require(condition: bool | np.bool_, message: str) -> None:
    if not condition:
        raise ValueError(message)


def require_choice(name: str, value: str, choices: Collection[str]) -> None:
    require(value in choices, f"{name} must be one of {', '.join(choices)}, not {value!r}.")


def require_integer(name: str, value: int, low: int, high: int | None = None) -> int:
    """A Python int in [low, high], where high is the stated limit, if there is one."""
    require(isinstance(value, Integral), f"{name} must be an integer, not {value!r}.")
    require(value >= low, f"{name} must be at least {low}, not {value}.")
    require(high is None or value <= high, f"{name} is {value}, past the limit of {high}.")
    return int(value)


def require_power_of_two(name: str, value: int, limit: int | None = None) -> int:
    value = require_integer(name, value, 1, limit)
    require(value.bit_count() == 1, f"{name} must be a power of two, not {value}.")
    return value


def require_number(name: str, value: float, low: float = -np.inf, high: float = np.inf) -> float:
    """A finite float in [low, high]."""
    require(isinstance(value, Real), f"{name} must be a real number, not {value!r}.")
    number = float(value)
    if not isfinite(number):
        require_floats(name, number)
    require(low <= number <= high, f"{name} must lie in [{low}, {high}], not {value}.")
    return number


def require_array(name: str, value: ArrayLike, ndim: int | None = None) -> NDArray[Any]:
    """An array of booleans, integers or floats, in its own type. The entries are not read."""
    try:
        array = np.asarray(value)
    except ValueError:
        raise ValueError(f"{name} must be a rectangular array, but it is ragged.") from None
    if array.dtype.kind not in "biuf":
        raise ValueError(f"{name} must hold real numbers of a numpy type, not {array.dtype.name}.")
    if ndim not in (None, array.ndim):
        raise ValueError(f"{name} must be {ndim}-dimensional, but its shape is {array.shape}.")
    return array


def require_entries(name: str, array: NDArray[Any], good: NDArray[np.bool_], rule: str) -> None:
    """Name the first entry of the array that is not good."""
    if not good.all():
        index = np.unravel_index(good.argmin(), good.shape)
        place = f"{name}[{', '.join(map(str, index))}]" if index else "it"
        found = "NaN" if np.isnan(array[index]) else array[index]
        raise ValueError(f"{name} must {rule}, but {place} is {found}.")


def require_finite(name: str, array: NDArray[Any]) -> None:
    if array.dtype.kind == "f":
        require_entries(name, array, np.isfinite(array), "be finite")


def require_floats(name: str, value: ArrayLike, ndim: int | None = None) -> NDArray[np.float64]:
    """A finite float64 array, which may be the caller's own."""
    if isinstance(value, Real):
        value = float(value)
    array = require_array(name, value, ndim).astype(np.float64, copy=False)
    require_finite(name, array)
    return array


def require_nonnegative(name: str, array: NDArray[Any]) -> None:
    require_entries(name, array, array >= 0, "not be negative")


def require_signs(name: str, value: ArrayLike, ndim: int | None = None) -> NDArray[np.int8]:
    array = require_array(name, value, ndim)
    require_entries(name, array, np.abs(array) == 1, "hold only -1 and +1")
    return array.astype(np.int8, copy=False)


def require_bits(name: str, array: NDArray[Any], part: NDArray[Any]) -> NDArray[np.uint8]:
    """One part of a 0/1 array as bytes, so that it is checked while it is in cache."""
    if part.dtype.kind == "f":
        bits: NDArray[np.uint8] = (part == 1).view(np.uint8)
        all_bits = np.count_nonzero(bits) == np.count_nonzero(part != 0)
    else:
        bits = part.astype(np.uint8, copy=False)
        all_bits = int(np.bitwise_or.reduce(part, axis=None)) in (0, 1)
    if not all_bits:
        require_entries(name, array, (array == 0) | (array == 1), "hold only 0 and 1")
    return bits


def require_shape(name: str, array: NDArray[Any], shape: tuple[int, ...], source: str) -> None:
    """The shape is dictated by `source`, such as "the rows of X"."""
    require(
        array.shape == shape,
        f"{name} must have shape {shape} to match {source}, not {array.shape}.",
    )
