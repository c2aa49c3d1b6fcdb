"""Which lines of a text file are the rows of its grid, and which are titles or its size."""

import re
from typing import NamedTuple

from perceptron_proofs.readers.notation import NUMBER, Notation

_RESPELLED = {"−": "-", "–": "-", "\xa0": " "}
_RESPELLED |= dict.fromkeys('[]{}"', " ")
_NEXT_ROW = re.compile(r"[\]}]\s*,?\s*[\[{]")
_COMMENT = re.compile(r"#+($| .*[^\W\d_]{2})|```\w*$")
_PROSE = re.compile(r"[^\W\d_]{3}")
# Numbers that belong to a title: `n = 4`, and `4 x 4` before a word.
_SIZE = re.compile(r"=\s*\d+|\b(\d+) ?[x×] ?\1(?= [^\W\d_]{3})")
_GAP = re.compile(r"[\s,;]+")
_WORD = re.compile(r"[(#*']*[^\W\d_]")
# What stands where a number should: a missing value, or a letter that looks like a digit.
_FAILED_NUMBER = re.compile(r"(?i:nan|inf|n/?a|null|none|true|false)|[lIoO][\d.]*|#[A-Z/0]+[!?]?")


class Line(NamedTuple):
    """A line's number, counted from 1, and its text without brackets, quotes or margins."""

    number: int
    text: str


def find_rows(text: str, *, square: bool) -> tuple[list[Line], tuple[int, ...]]:
    """The rows, and the numbers of the other lines that are not empty.

    In doubt a line is a row, so that a typing slip is reported and never dropped.
    """
    written = _lines(text)
    lines = [line for line in written if not _COMMENT.match(line.text)]
    first = next((i for i, line in enumerate(lines) if not _words(line.text)), None)
    if first is None:
        raise ValueError(
            f"line {lines[-1].number} holds {_words(lines[-1].text)[0][:40]!r}, "
            "and no line holds numbers alone"
            if lines
            else "the file holds no numbers"
        )
    end = next(i for i in range(len(lines), first, -1) if not _words(lines[i - 1].text))
    width = _entries(lines[end - 1].text)
    start = next(i for i in range(first + 1) if not _is_title(lines[i].text, width))
    stop = next(
        i for i in range(len(lines), end - 1, -1) if not _is_title(lines[i - 1].text, width)
    )
    rows = lines[start:stop]
    if len(rows) > 1 and _states_size(rows[0], rows[1:], square):
        rows = rows[1:]
    return rows, tuple(sorted({line.number for line in written} - {row.number for row in rows}))


def _lines(text: str) -> list[Line]:
    lines = []
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        for part in _NEXT_ROW.split(line) if "]" in line or "}" in line else [line]:
            for old, new in _RESPELLED.items():
                part = part.replace(old, new)
            if part := part.rstrip(" \t,;").strip():
                lines.append(Line(number, part))
    return lines


def _words(text: str) -> list[str]:
    cells = _GAP.split(text)
    return [cell for cell in cells if _WORD.match(cell) and not _FAILED_NUMBER.fullmatch(cell)]


def _entries(text: str) -> int:
    """About how many entries the line holds, in any notation and in spite of slips."""
    count = 0
    for cell in _GAP.split(text):
        signs, bits = cell.count("+") + cell.count("-"), cell.count("0") + cell.count("1")
        packed = max(signs, bits if bits > 2 else 0)
        if packed and 2 * packed >= len(cell):
            count += packed
        elif NUMBER.fullmatch(cell) or _FAILED_NUMBER.fullmatch(cell):
            count += 1
    return count


def _is_title(text: str, width: int) -> bool:
    if not (words := _words(text)):
        return False
    prose = [word for word in words if _PROSE.search(word)]
    entries = _entries(_SIZE.sub(" ", text))
    names = [name.strip() for name in re.split("[,;\t]", text)]
    if 2 * entries < width or (
        len(names) > 1 and all(_words(name.split(" ")[0]) for name in names)
    ):
        return True
    cells = _GAP.split(text)
    return cells[0] == words[0] and len(prose) >= entries and len(cells) != width


def _states_size(head: Line, rows: list[Line], square: bool) -> bool:
    """Whether the first line gives the order, the shape or the length of what follows."""
    if not re.fullmatch(r"[1-9]\d{0,8}([\s,;]+[1-9]\d{0,8})?", head.text, re.ASCII):
        return False
    stated = [int(cell) for cell in _GAP.split(head.text)]
    try:
        width = len(Notation([row.text for row in rows]).encode(rows[0].text))
    except ValueError:  # The damaged row is reported when the rows are read.
        return stated[0] == len(rows)
    if width <= len(stated):
        return square and stated == [1] == [len(rows)]
    if stated == [width] == [len(rows)] or stated in ([len(rows) * width], [len(rows), width]):
        return True
    if stated == [width]:
        raise ValueError(f"line {head.number} gives the order {width}, but {len(rows)} rows follow")
    return False
