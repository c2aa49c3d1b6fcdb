"""The fast Walsh-Hadamard transform, as a few products with small Sylvester matrices."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from perceptron_proofs.impl.shallow.hadamard import sylvester
from perceptron_proofs.impl.validation import (
    require,
    require_array,
    require_finite,
    require_power_of_two,
)

MAX_LENGTH = 2**30
RADIX = 16


def fwht(x: ArrayLike) -> NDArray[Any]:
    """x @ sylvester(n) along the last axis, unscaled, as a new array.

    Floats keep their type. Integers and booleans give the exact answer in int64. An answer that
    does not fit its type is an error.
    """
    x = require_array("x", x)
    require(x.ndim > 0, "x must have at least one axis.")
    require_power_of_two("The length of the last axis", x.shape[-1], MAX_LENGTH)
    with np.errstate(all="ignore"):
        if x.dtype.kind != "f":
            return _integer_transform(x)
        y = _transform(x, np.promote_types(x.dtype, np.float32)).astype(x.dtype, copy=False)
    if not np.isfinite(y).all():
        require_finite("x", x)
        require(False, f"The transform of x overflows {x.dtype.name}.")
    return y


def _integer_transform(x: NDArray[Any]) -> NDArray[np.int64]:
    rounded = _transform(x, np.dtype(np.float64))
    if x.shape[-1] * max(int(x.max(initial=0)), -int(x.min(initial=0))) <= 2**53:
        return rounded.astype(np.int64)
    # This one is right modulo 2^64, and rounding is far too small to hide a wrap.
    wrapped = _transform(x, np.dtype(np.int64))
    require((np.abs(wrapped - rounded) < 2**63).all(), "The transform of x overflows int64.")
    return wrapped


def _transform(x: NDArray[Any], dtype: np.dtype[Any]) -> NDArray[Any]:
    n = x.shape[-1]
    done = min(n, RADIX)
    y: NDArray[Any] = np.ascontiguousarray(x, dtype).reshape(-1, done) @ _factor(done, dtype)
    while done < n:
        radix = min(n // done, RADIX)
        y = _factor(radix, dtype) @ y.reshape(-1, radix, done)
        done *= radix
    return y.reshape(x.shape)


@cache
def _factor(order: int, dtype: np.dtype[Any]) -> NDArray[Any]:
    return sylvester(order).astype(dtype)
