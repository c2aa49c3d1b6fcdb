"""The fast Walsh-Hadamard transform, as a few products with small Sylvester matrices."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from math import gcd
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

MAX_LENGTH = 2**28

# These four affect speed alone.
FIRST_RADIX = 32  # With less, later products are so small that threads wait for each other.
TILE = 2**17  # Entries transformed together, so that they stay in cache from stage to stage.
TILES_PER_THREAD = 4
PANEL = 2**18  # Multiplications in one product: so few that BLAS starts no threads beside ours.


def fwht(x: ArrayLike) -> NDArray[Any]:
    """x @ sylvester(n) along the last axis, unscaled, as a new array.

    Floats keep their type. Integers and booleans give the exact answer in int64. An answer that
    does not fit its type is an error.
    """
    x = require_array("x", x)
    require(x.ndim > 0, "x must have at least one axis.")
    n = require_power_of_two("The length of the last axis", x.shape[-1], MAX_LENGTH)
    rows = x.reshape(-1, n)
    y = np.empty(rows.shape, x.dtype.type if x.dtype.kind == "f" else np.int64)
    step = max(TILE // n, 1)
    starts = range(0, len(rows), step)

    def fill(start: int) -> None:
        answer = y[start : start + step]
        _fill(answer, rows[start : start + step])
        require_no_overflow(x, answer)

    threads = min(x.size // (TILE * TILES_PER_THREAD), len(starts))
    if threads > 1:
        with ThreadPoolExecutor(min(threads, os.cpu_count() or 1)) as pool:
            list(pool.map(fill, starts))
    else:
        list(map(fill, starts))
    return y.reshape(x.shape)


@np.errstate(all="ignore")
def _fill(answer: NDArray[Any], rows: NDArray[Any]) -> None:
    if answer.dtype == np.int64:
        answer[:] = _integer_transform(rows)
    elif answer.dtype == np.float16:
        answer[:] = _transform(rows, np.empty(rows.shape, np.float32))
    else:
        _transform(rows, answer)


def _integer_transform(rows: NDArray[Any]) -> NDArray[Any]:
    rounded = _transform(rows, np.empty(rows.shape))
    if rows.shape[1] * max(int(rows.max()), -int(rows.min())) <= 2**53:
        return rounded
    # This one is right modulo 2^64, and rounding is far too small to hide a wrap.
    wrapped = _transform(rows, np.empty(rows.shape, np.int64))
    require((np.abs(wrapped - rounded) < 2**62).all(), "The transform of x overflows int64.")
    return wrapped


def _transform(rows: NDArray[Any], out: NDArray[Any]) -> NDArray[Any]:
    """Fill `out`, computing in its type."""
    # The first stage transforms the last bits of the index, and each later one up to four more.
    n = rows.shape[1]
    done = n if n <= 2 * FIRST_RADIX else FIRST_RADIX
    bits = (n // done).bit_length() - 1
    stages = (bits + 3) // 4
    buffers = out, np.empty_like(out)
    source, target = np.ascontiguousarray(rows, out.dtype), buffers[stages % 2]
    shape = -1, gcd(out.size // done, PANEL // done**2), done
    np.matmul(source.reshape(shape), _factor(done, out.dtype), out=target.reshape(shape))
    for stage in reversed(range(stages)):
        radix = 2 ** ((bits + stage) // stages)
        width = min(done, PANEL // radix**2)
        source, target = target, buffers[stage % 2]
        before, after = (
            x.reshape(-1, radix, done // width, width).swapaxes(1, 2) for x in (source, target)
        )
        np.matmul(_factor(radix, out.dtype), before, out=after)
        done *= radix
    return out


@cache
def _factor(order: int, dtype: np.dtype[Any]) -> NDArray[Any]:
    return sylvester(order).astype(dtype)


def require_no_overflow(x: NDArray[Any], answer: NDArray[Any]) -> None:
    """NaN and infinity in x reach the answer, so x is read again only to name the cause."""
    if not np.isfinite(answer).all():
        require_finite("x", x)
        raise ValueError(f"The transform of x overflows {x.dtype.name}.")
