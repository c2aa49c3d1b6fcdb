"""Cells as numbers, with a decimal point or a decimal comma, and never by a guess."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from perceptron_proofs.readers.table_header import PADDING, shorten

OTHER = {".": ",", ",": "."}
SWAP_MARKS = bytes.maketrans(b".,", b",.")
SPACERS = " '’\xa0\u202f"  # These can only separate thousands.


@dataclass(frozen=True)
class Notation:
    """How a file writes numbers. If `grouped`, the other mark separates thousands."""

    mark: str
    grouped: bool

    @classmethod
    def of(cls, sample: Iterable[str], separator: str) -> Self:
        """Take the mark from cells with one reading, else from what the separator implies.

        Marks count as separating thousands only once a cell such as 1.234,5 has shown it.
        """
        cells = {cell.strip(PADDING).replace("−", "-") for cell in sample}
        point, comma = (
            set(filter(re.compile(cls(mark, True).pattern).fullmatch, cells)) for mark in ".,"
        )
        only = {".": point - comma, ",": comma - point}
        usual = "," if separator == ";" else "."
        mark = max(usual, OTHER[usual], key=lambda mark: len(only[mark]))
        return cls(mark, any(OTHER[mark] in cell for cell in only[mark]))

    @property
    def spacers(self) -> str:
        return f"[{SPACERS}{OTHER[self.mark] * self.grouped}]"

    @property
    def pattern(self) -> str:
        whole = f"[0-9]+|[1-9][0-9]{{0,2}}({self.spacers}[0-9]{{3}})+"
        return f"^[-+]?(({whole})([{self.mark}][0-9]*)?|[{self.mark}][0-9]+)([eE][-+]?[0-9]+)?$"

    def parse(self, cells: pa.ChunkedArray) -> NDArray[np.float64]:
        """The values, with something not finite wherever a cell is not a number."""
        # Plain cells need no patterns, which cost several times as much.
        with suppress(pa.ArrowInvalid):
            return self._cast(cells)
        with suppress(pa.ArrowInvalid):
            return self._cast(pc.ascii_trim_whitespace(cells))
        cells = pc.replace_substring(pc.utf8_trim(cells, PADDING), "−", "-")
        cells = pc.if_else(pc.match_substring_regex(cells, self.pattern), cells, "nan")
        return self._cast(pc.replace_substring_regex(cells, self.spacers, ""))

    def _cast(self, cells: pa.ChunkedArray) -> NDArray[np.float64]:
        if self.mark == ",":
            # Swapped, not replaced, so that a stray point fails the cast as a comma.
            whole = cells.combine_chunks()
            _, offsets, text = whole.buffers()
            swapped = pa.py_buffer(text.to_pybytes().translate(SWAP_MARKS))
            cells = pa.StringArray.from_buffers(len(whole), offsets, swapped, offset=whole.offset)
        return np.asarray(cells.cast(pa.float64()))

    def complaint(self, cell: str) -> str:
        """Why this cell gave no value, as the end of a sentence."""
        cell = cell.strip(PADDING)
        here, other = (
            re.fullmatch(Notation(mark, True).pattern, cell.replace("−", "-"))
            for mark in (self.mark, OTHER[self.mark])
        )
        if not cell:
            return "is empty"
        if not other and not here:
            return f"holds {shorten(cell)!r}, which is not a number"
        if re.fullmatch(self.pattern, cell):
            return f"holds {shorten(cell)!r}, which is too large"
        if here:
            return (
                f"holds {shorten(cell)!r}, where {OTHER[self.mark]!r} may mark decimals or "
                "thousands; name the decimal mark with --decimal"
            )
        return (
            f"holds {shorten(cell)!r}, but the file's decimal mark is taken to be {self.mark!r} "
            "(--decimal sets it)"
        )
