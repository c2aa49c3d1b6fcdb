"""The `hadamard` contract for a file of ±1, of 0 and 1, or of ±1/√n."""

from collections.abc import Iterator, Mapping
from itertools import count

import numpy as np

from perceptron_proofs.properties.contracts.calling.targets import Target
from perceptron_proofs.properties.contracts.contract import Step
from perceptron_proofs.properties.contracts.hadamard.constructor import HadamardContract
from perceptron_proofs.properties.contracts.hadamard.signs import (
    MAX_ORDER,
    Signs,
    first_skew_pair,
    nearest_scale,
    read_signs,
    signs_within,
)
from perceptron_proofs.properties.contracts.outcomes import Evidence, Wrong
from perceptron_proofs.properties.contracts.sylvester import scales, scaling_roundings
from perceptron_proofs.properties.floats import FLOAT32, FLOAT64
from perceptron_proofs.readers.matrix import Matrix, read_matrix


class MatrixFile(HadamardContract):
    def __init__(self, target: Target, path: str) -> None:
        super().__init__(target)
        if path.endswith(".py"):
            raise ValueError(f"name the function too, as in {path}:hadamard")
        self._matrix = read_matrix(path)
        self._n = len(self._matrix.numerators)
        self._scale: str | None = None
        if self._n > MAX_ORDER:
            raise ValueError(f"{path}: order {self._n} is past the limit of {MAX_ORDER}")

    def steps(self) -> Iterator[Step]:
        yield Step("file", self._check, self._n)

    def convention(self) -> Mapping[str, str]:
        return {"scale": self._scale} if self._scale else {}

    def _check(self) -> None:
        n, shape = self._n, self._matrix.numerators.shape
        if shape != (n, n):
            rows = f"from {self._row(0)} to {self._row(n - 1)}"
            raise Wrong(f"it is not square: it has {n} rows of {shape[1]} entries, {rows}")
        if self.options.sizes and n not in self.options.sizes:
            raise Wrong(f"it has order {n}, which is not among the sizes that were asked for")
        values = self._matrix.numerators
        bits = np.count_nonzero(values == 0) > np.count_nonzero(values < 0)
        signs = _read_bits(self._matrix) if bits else _read_signs(self._matrix)
        if flaw := signs.flaw:
            i, j = flaw.index
            entry = self._matrix.entry(i, j)
            shown = int(entry) if entry.denominator == 1 else float(entry)
            wanted = "0 or 1" if bits else "±1" if flaw.expected == 1 else f"±{flaw.expected}"
            raise Wrong(f"{self._row(i)}, column {j + 1} is {shown}, not {wanted}")
        self._scale = signs.scale
        if pair := first_skew_pair(signs, self.random(n)):
            rows = " and ".join(map(self._row, pair.index))
            raise Wrong(f"{rows} are not orthogonal", (), Evidence("their product", 0, pair.actual))
        if departure := self.departure(signs):
            i, j = departure.index
            ordering = self.options.pinned["ordering"]
            raise Wrong(f"{self._row(i)}, column {j + 1} departs from the {ordering} order")
        if n > 1 and self.options.pinned.get("scale", signs.scale) != signs.scale:
            raise Wrong(f"its scale is {signs.scale}, not {self.options.pinned['scale']}")

    def _row(self, i: int) -> str:
        """Counted from 1, as an editor does."""
        return f"row {i + 1}" + (f" (line {self._matrix.lines[i]})" if self._matrix.lines else "")


def _read_bits(matrix: Matrix) -> Signs:
    ones, zeros = matrix.numerators == matrix.denominator, matrix.numerators == 0
    return signs_within(ones.astype(np.int8) - zeros, "none", 1.0, 0.0)


def _read_signs(matrix: Matrix) -> Signs:
    n = len(matrix.numerators)
    if matrix.lines is None:
        return read_signs(n, matrix.numerators)
    values = matrix.numerators
    if matrix.denominator > 1 or values.dtype == object:
        values = np.vectorize(lambda x: _clipped(x, matrix.denominator), [float])(values)
    scale = nearest_scale(values)
    size = scales(n)[scale]
    if scale == "sqrt":
        # Text does not say in which type 1/√n was computed, and may round it further.
        written = float(np.median(np.abs(values[:: max(1, n // 16)])))
        rounding = size * float(FLOAT32.gamma(scaling_roundings(n))) + _last_place(matrix) / 2
        size = written if written and abs(written - size) <= rounding else size
    return signs_within(values, scale, size, size * float(FLOAT64.gamma(scaling_roundings(n))))


def _clipped(numerator: int, denominator: int) -> float:
    """A file may hold numbers that no float can."""
    return int(numerator) / denominator if abs(int(numerator)) < 2 * denominator else 2.0


def _last_place(matrix: Matrix) -> float:
    """The unit of the last decimal place in the file, or 0 if it holds other fractions."""
    most = matrix.denominator.bit_length()
    places = next(p for p in count(1) if p > most or 10**p % matrix.denominator == 0)
    return 0.0 if places > most else 1 / 10**places
