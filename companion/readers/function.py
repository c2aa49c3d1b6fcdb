"""Reads a function on {0,1}^d: its 2^d values in binary order, as a row, a column or a matrix."""

from fractions import Fraction
from pathlib import Path

import numpy as np

from perceptron_proofs.readers.matrix import Matrix, read_matrix

MAX_BYTES = 2**24


def read_function(path: str | Path, max_dimension: int) -> tuple[list[Fraction], tuple[int, ...]]:
    """The values exactly as written, and the lines that were taken for titles."""
    matrix = read_matrix(path, square=False, max_bytes=MAX_BYTES)
    if problem := _problem(matrix, max_dimension):
        raise ValueError(f"{path}: {problem}")
    return [matrix.entry(*index) for index in np.ndindex(matrix.numerators.shape)], matrix.skipped


def _problem(matrix: Matrix, max_dimension: int) -> str | None:
    (rows, columns), count = matrix.numerators.shape, matrix.numerators.size
    if count > 2**max_dimension:
        return f"{count} values are past the limit of {2**max_dimension} (d = {max_dimension})"
    if rows > columns > 1 and _lists_inputs(matrix):
        return "the first columns count the rows or list the inputs; keep the values alone"
    if count.bit_count() != 1:
        titles = "".join(f"; line {line} was taken for a title" for line in matrix.skipped)
        return f"there are {count} values ({rows} × {columns}), which is not a power of two{titles}"
    if rows > columns == 2 and matrix.commas_may_be_decimal:
        return (
            "each line may be two values or one with a decimal comma; "
            "use a decimal point, or put a space after each comma"
        )
    return None


def _lists_inputs(matrix: Matrix) -> bool:
    """Whether this is a table of a function, whose other columns must not be read as values."""
    rows, columns = matrix.numerators.shape
    leading = matrix.numerators[:, :-1]
    if any(all(matrix.entry(i, 0) == first + i for i in range(rows)) for first in (0, 1)):
        return True
    every_point = len({tuple(row) for row in leading.tolist()}) == rows == 2 ** (columns - 1)
    return every_point and len(set(leading.flat)) == 2
