"""Finding the header of a table, and its columns by name."""

import csv
import difflib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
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

    def matches(self, name: str) -> list[int]:
        """The columns of exactly this name or, if there are none, of this name in another case."""
        exact = [k for k, other in enumerate(self.names) if other == name.strip()]
        return exact or [k for k, other in enumerate(self.names) if _fold(other) == _fold(name)]

    def position(self, name: str) -> int:
        found = self.matches(name)
        if len(found) > 1:
            places = " and ".join(str(k + 1) for k in found[:2])
            raise ValueError(f"Columns {places} are both named {name!r}; rename one.")
        if not found:
            by_fold = {_fold(other): other for other in self.names}
            nearest = by_fold[difflib.get_close_matches(_fold(name), by_fold, 1, 0)[0]]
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

    def merit(header: Header) -> tuple[int, int]:
        found = sum(bool(header.matches(name)) for name in wanted)
        words = sum(any(map(str.isalpha, name)) for name in header.names)
        return (found, 0) if found == len(wanted) else (0, words + found)

    candidates = [header for separator in SEPARATORS for header in _rows(lines, separator)]
    best = max(candidates, key=merit, default=None)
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
