"""From a matrix to its signs, and from those to the first pair of rows that is not orthogonal."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from perceptron_proofs.properties.contracts.calling.reading import (
    Numbers,
    numbers,
    numpy_source,
    type_name,
)
from perceptron_proofs.properties.contracts.comparing import alike, compare
from perceptron_proofs.properties.contracts.outcomes import Evidence
from perceptron_proofs.properties.contracts.sylvester import (
    natural_entries,
    natural_rows,
    scales,
    scaling_roundings,
)
from perceptron_proofs.properties.floats import FLOAT64, FLOAT_TYPES

MAX_ORDER = 2**15
BLOCK = 2**20
"""Entries that are held as floats at a time."""
WHOLE_GRAM = 1024
"""Past this order, M Mᵀ is multiplied by random vectors and not formed."""
MATRIX_SOURCE = (f"M = {numpy_source('result')}",)
SIGNS_SOURCE = (*MATRIX_SOURCE, "signs = np.where(M > 0, 1, -1)")


@dataclass(frozen=True)
class Signs:
    """What is kept of a matrix, one bit an entry, or else what is wrong with it."""

    bits: Numbers = field(default_factory=lambda: np.zeros((0, 0), np.uint8))
    scale: str = "none"
    flaw: Evidence | None = None

    def rows(self, which: slice | int) -> Numbers:
        positive = np.unpackbits(self.bits[which], axis=-1, count=len(self.bits))
        return 2 * positive.view(np.int8) - 1


def blocks(n: int) -> Iterator[slice]:
    step = max(1, BLOCK // n)
    return (slice(start, start + step) for start in range(0, n, step))


@np.errstate(all="ignore")  # A long double may overflow a float.
def read_signs(n: int, result: Any) -> Signs:
    matrix = numbers(result)
    if not alike(matrix.shape, (n, n)):
        return Signs(flaw=Evidence("np.shape(result)", (n, n), matrix.shape))
    matrix = matrix.reshape(n, n)
    kind = FLOAT_TYPES.get(type_name(result)) or FLOAT_TYPES.get(matrix.dtype.name, FLOAT64)
    scale = nearest_scale(matrix)
    size = scales(n)[scale]
    allowed = size * float(kind.gamma(scaling_roundings(n))) if matrix.dtype.kind == "f" else 0.0
    return signs_within(matrix, scale, size, allowed)


def nearest_scale(matrix: Numbers) -> str:
    sample = matrix[:: max(1, len(matrix) // 16)].astype(float)
    typical = np.median(np.abs(sample[sample != 0])) if sample.any() else 1
    return min(("none", "sqrt"), key=lambda name: abs(scales(len(matrix))[name] - typical))


def signs_within(matrix: Numbers, scale: str, size: float, allowed: float) -> Signs:
    for rows in blocks(len(matrix)):
        block = matrix[rows]
        if flaw := compare("", np.abs(block.astype(float)), np.full(block.shape, size), allowed):
            i, j = rows.start + flaw.index[0], flaw.index[1]
            flaw = replace(flaw, where=f"abs(M[{i}, {j}])", index=(i, j), setup=MATRIX_SOURCE)
            return Signs(flaw=flaw)
    return Signs(
        np.vstack([np.packbits(matrix[rows] > 0, -1) for rows in blocks(len(matrix))]), scale
    )


def first_skew_pair(signs: Signs, random: np.random.Generator) -> Evidence | None:
    """All the arithmetic is on whole numbers below 2^53, and so exact.

    A row of M Mᵀ − n I that is not zero gives zero with one random vector of 20-bit entries with
    probability at most 2^−20, and there are eight such vectors.
    """
    n = len(signs.bits)
    vectors = np.eye(n) if n <= WHOLE_GRAM else random.integers(2**20, size=(n, 8)).astype(float)
    images = sum(signs.rows(rows).T @ vectors[rows] for rows in blocks(n))
    for rows in blocks(n):
        skew = (signs.rows(rows) @ images != n * vectors[rows]).any(axis=1)
        if skew.any():
            i = rows.start + int(np.argmax(skew))
            products = np.concatenate(
                [signs.rows(r) @ signs.rows(i).astype(int) for r in blocks(n)]
            )
            products[i] = 0
            j = int(np.argmax(products != 0))
            where = f"signs[{i}] @ signs[{j}]"
            return Evidence(where, 0, int(products[j]), index=(i, j), setup=SIGNS_SOURCE)
    return None


def first_departure(signs: Signs, ordering: str) -> Evidence | None:
    """The first entry that is not that of Sylvester's matrix in this row order."""
    n = len(signs.bits)
    for rows in blocks(n):
        expected = natural_entries(natural_rows(n, ordering)[rows], n)
        if flaw := compare("signs", signs.rows(rows), expected):
            i, j = rows.start + flaw.index[0], flaw.index[1]
            return replace(flaw, where=f"signs[{i}, {j}]", index=(i, j), setup=SIGNS_SOURCE)
    return None
