"""The one reader of grids of numbers, from text or from `.npy`."""

import io
import math
import re
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_proofs.readers.layout import Line, find_rows
from perceptron_proofs.readers.notation import Notation

MAX_BYTES = 2**32
MAX_DENOMINATOR_BITS = 2**13


@dataclass(frozen=True)
class Matrix:
    """Entry (i, j) is exactly `numerators[i, j] / denominator`.

    From text, the numerators have the narrowest signed type that holds them, or are Python
    integers. From `.npy` they keep their stored type, which may be a float.
    """

    numerators: NDArray[Any]
    denominator: int = 1
    lines: tuple[int, ...] | None = None  # Each row's line, counted from 1; `.npy` has none.
    skipped: tuple[int, ...] = ()  # The lines that were taken for a title or for the order.
    commas_may_be_decimal: bool = False  # Two columns, which could be one such as 0,5.

    def entry(self, row: int, column: int) -> Fraction:
        """The exact value at an index counted from 0."""
        return Fraction(*self.numerators.item(row, column).as_integer_ratio()) / self.denominator


def read_matrix(path: str | Path, *, square: bool = True, max_bytes: int = MAX_BYTES) -> Matrix:
    """Read a rectangular grid exactly as written, or raise a ValueError that names the line.

    `square` settles one doubt only: whether the two lines `1`, `x` are an order and its matrix,
    or a column. Other shapes are returned either way.
    """
    try:
        if Path(path).stat().st_size > max_bytes:
            raise ValueError(f"the file is larger than the limit of {max_bytes:,} bytes")
        content = Path(path).read_bytes()
        if content.startswith(np.lib.format.MAGIC_PREFIX):
            return _from_npy(content)
        return _from_text(content.decode("utf-8-sig"), square)
    except OSError as error:
        raise ValueError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ValueError(f"{path}: line {line} is not UTF-8 text; save it as UTF-8") from error
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from error


def _from_npy(content: bytes) -> Matrix:
    try:
        array = np.load(io.BytesIO(content), allow_pickle=False)
    except Exception as error:  # A damaged header fails in Python's own tokenizer, among others.
        raise ValueError(f"not a readable .npy array of numbers ({error})") from error
    if array.dtype.kind not in "biuf":
        raise ValueError(f"the array holds {array.dtype}, not integers or floats")
    if array.ndim > 2 or array.size == 0:
        raise ValueError(f"the array has shape {array.shape}, not that of a row or a matrix")
    array = np.atleast_2d(array.astype(np.int8) if array.dtype.kind == "b" else array)
    if array.dtype.kind == "f" and not np.isfinite(array).all():
        row, column = np.argwhere(~np.isfinite(array))[0]
        raise ValueError(f"row {row + 1}, column {column + 1} is {array[row, column]}")
    return Matrix(array)


def _from_text(text: str, square: bool) -> Matrix:
    rows, skipped = find_rows(text, square=square)
    notation = Notation([row.text for row in rows])
    codes = [_encode(row, notation) for row in rows]
    width = Counter(map(len, codes)).most_common(1)[0][0]
    usual = next(row for row, code in zip(rows, codes, strict=True) if len(code) == width)
    for row, code in zip(rows, codes, strict=True):
        if len(code) != width:
            raise ValueError(
                f"line {row.number} has {len(code)} entries, but line {usual.number} has {width}"
            )
    numerators, denominator = _over_one_denominator(notation.values)
    grid = np.stack([numerators.take(code) for code in codes])
    doubt = width == 2 and all(re.fullmatch(r"[+-]?\d+,\d+", row.text) for row in rows)
    return Matrix(grid, denominator, tuple(row.number for row in rows), skipped, doubt)


def _encode(row: Line, notation: Notation) -> NDArray[Any]:
    try:
        return notation.encode(row.text)
    except ValueError as error:
        raise ValueError(f"line {row.number}: {error}") from error


def _over_one_denominator(values: list[Fraction]) -> tuple[NDArray[Any], int]:
    denominator = 1
    for value in values:
        denominator = math.lcm(denominator, value.denominator)
        if denominator.bit_length() > MAX_DENOMINATOR_BITS:
            raise ValueError(f"the entries' common denominator exceeds 2^{MAX_DENOMINATOR_BITS}")
    numerators = [value.numerator * (denominator // value.denominator) for value in values]
    narrowest = np.min_scalar_type(-max(map(abs, numerators)) - 1)
    return np.array(numerators, dtype=narrowest), denominator
