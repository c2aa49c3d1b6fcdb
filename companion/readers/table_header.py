"""Finding the header of a table, and its columns by name."""

import csv
import difflib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TextIO

SEPARATORS = ",;\t|"
PADDING = ' \t\n\xa0"'
MAX_COLUMNS = 20_000
TITLE_LINES = 200
LONGEST_LINE = 2**20


@dataclass(frozen=True)
class Header:
    """`names` has an empty name for each cell by which the first row of data is longer."""

    names: list[str]
    separator: str
    lines: int  # The header's and all above it.

    @cached_property
    def by_folded_name(self) -> dict[str, list[int]]:
        positions: dict[str, list[int]] = {}
        for k, name in enumerate(self.names):
            positions.setdefault(_fold(name), []).append(k)
        return positions

    def count(self, names: Sequence[str]) -> int:
        return sum(_fold(name) in self.by_folded_name for name in names)

    def position(self, name: str) -> int:
        """The column of exactly this name or, if there is none, of this name in another case."""
        alike = self.by_folded_name.get(_fold(name), [])
        found = [k for k in alike if self.names[k] == name.strip()] or alike
        if len(found) > 1:
            places = " and ".join(str(k + 1) for k in found[:2])
            raise ValueError(f"Columns {places} are both named {name!r}; rename one.")
        if not found:
            closest = difflib.get_close_matches(_fold(name), self.by_folded_name, 1, 0)[0]
            nearest = self.names[self.by_folded_name[closest][0]]
            raise ValueError(f"There is no column {name!r}; the nearest is {shorten(nearest)!r}.")
        return found[0]


def shorten(text: str) -> str:
    return text if len(text) <= 60 else text[:57] + "..."


def is_blank(cells: Sequence[str]) -> bool:
    return not "".join(cells).strip(PADDING)


def find_header(file: TextIO, wanted: Sequence[str]) -> tuple[Header, str]:
    """The first row that holds the wanted names, and the text that was read beyond it.

    The names also settle the separator. If no row holds them all, the one that looks most like
    a header is taken, so that an error can name the nearest column.
    """
    lines = list(islice(iter(lambda: file.readline(LONGEST_LINE), ""), TITLE_LINES))
    if is_blank(lines):
        raise ValueError("The file is empty.")

    def rows() -> Iterator[Header]:
        return (header for separator in SEPARATORS for header in _rows(lines, separator))

    def likeness(header: Header) -> int:
        return header.count(wanted) + sum(any(map(str.isalpha, name)) for name in header.names)

    best = next((header for header in rows() if header.count(wanted) == len(wanted)), None)
    best = best or max(rows(), key=likeness, default=None)
    if best is None or len(best.names) < 2:
        raise ValueError(
            "The file has no header with rows below it, split by commas, semicolons, tabs or bars."
        )
    if len(best.names) > MAX_COLUMNS:
        raise ValueError(f"The table is past the limit of {MAX_COLUMNS} columns.")
    return best, "".join(lines[best.lines :])


def _fold(name: str) -> str:
    return " ".join(name.split()).casefold()


def _rows(lines: list[str], separator: str) -> Iterator[Header]:
    """Each row read as the header, as wide as the row below it or as its last name."""
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        rows = [(cells, reader.line_num) for cells in reader if not is_blank(cells)]
    except csv.Error:  # One enormous cell: this is not the separator.
        return
    for (cells, line), (below, _) in zip(rows, [*rows[1:], ([], 0)], strict=False):
        names = [cell.strip() for cell in cells]
        while not names[-1] and len(names) > max(len(below), 1):
            names.pop()
        yield Header(names + [""] * (len(below) - len(names)), separator, line)
