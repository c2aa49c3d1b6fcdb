"""How the entries of a grid are written: what separates them, and what each is worth."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

NUMBER = re.compile(r"[+-]|[+-]?(\d+/\d+|(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?)", re.ASCII)
MAX_DIGITS = 1000
_BITS = re.compile("[01]{2,}")
_SYMBOLS = {"+": 1, "-": -1, "0": 0, "1": 1}
_SYMBOL_CODES = bytes.maketrans("".join(_SYMBOLS).encode(), bytes(range(len(_SYMBOLS))))


class Notation:
    """The notation that these rows share. It encodes a row as indices into `values`.

    A large grid has few distinct entries, so each is parsed once.
    """

    def __init__(self, rows: Sequence[str]) -> None:
        self.values = [Fraction(value) for value in _SYMBOLS.values()]
        self._codes = {symbol: code for code, symbol in enumerate(_SYMBOLS)}
        self._separator = next((mark for mark in ";\t," if any(mark in row for row in rows)), None)
        self._packed_bits = _are_packed_bits(rows)

    def encode(self, row: str) -> NDArray[Any]:
        """The codes of the row's entries."""
        symbols = row if self._packed_bits else self._as_symbols(row)
        if symbols is not None:
            if stray := symbols.encode().translate(None, b"01" if self._packed_bits else b"+-01"):
                raise ValueError(
                    f"{stray.decode()[0]!r} is in a row of the digits 0 and 1 "
                    "(if the rows are whole numbers, write them with a decimal point)"
                )
            return np.frombuffer(symbols.encode().translate(_SYMBOL_CODES), dtype=np.uint8)
        cells = self._cells(row)
        for cell in dict.fromkeys(cells):
            if cell not in self._codes:
                self.values.append(self._value(cell, cells))
                self._codes[cell] = len(self.values) - 1
        return np.fromiter(map(self._codes.__getitem__, cells), np.uint32, len(cells))

    def _as_symbols(self, row: str) -> str | None:
        """The row at one character an entry, if it has only signs, or only 0 and ±1."""
        if not row.encode().translate(None, b"+- "):
            return row.replace(" ", "")
        short = row.replace("-1", "-")
        symbols, gaps = short[::2], short[1::2]
        if gaps != (self._separator or " ") * (len(symbols) - 1):
            return None
        return None if symbols.encode().translate(None, b"+-01") else symbols

    def _cells(self, row: str) -> list[str]:
        if self._separator in (None, "\t"):
            return row.split()
        return row.split(self._separator)

    def _value(self, cell: str, cells: list[str]) -> Fraction:
        written = cell.strip()
        try:
            return _parse(written, self._separator)
        except ValueError as error:
            shown = written if len(written) <= 40 else written[:40] + "..."
            raise ValueError(f"entry {cells.index(cell) + 1}, {shown!r}, {error}") from None


def _are_packed_bits(rows: Sequence[str]) -> bool:
    """Whether rows such as `0110` hold one entry a digit, rather than one number each."""
    packed = [row for row in rows if _BITS.fullmatch(row)]
    if 2 * len(packed) < len(rows):
        return False
    return any(row[0] == "0" or len(row) >= 4 or len(row) == len(rows) == 2 for row in packed)


def _parse(written: str, separator: str | None) -> Fraction:
    if written in _SYMBOLS:
        return Fraction(_SYMBOLS[written])
    if separator == "\t" and re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", written):
        raise ValueError("may have a decimal comma or a thousands mark; use a point or no mark")
    number = written.replace(",", ".")  # A comma that separates nothing is a decimal comma.
    if not NUMBER.fullmatch(number):
        raise ValueError("is not a number" if written else "is empty")
    if len(number) > MAX_DIGITS or abs(int(number.lower().partition("e")[2] or 0)) > MAX_DIGITS:
        raise ValueError(f"has more than {MAX_DIGITS} digits")
    if re.fullmatch(r"0\d+", number):
        raise ValueError("has a leading zero; separate the entries, or drop the zero")
    if re.search("/0+$", number):
        raise ValueError("divides by zero")
    return Fraction(number)
