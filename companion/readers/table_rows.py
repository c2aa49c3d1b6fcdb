"""The rows below a table's header, as text, a few megabytes at a time."""

from collections.abc import Iterator
from typing import TextIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
from numpy.typing import NDArray

from perceptron_proofs.readers.table_header import PADDING, Header, is_blank

BLOCK_CHARACTERS = 4 * 2**20

Rows = NDArray[np.int64]


def batches(start: str, file: TextIO, header: Header) -> Iterator[tuple[Rows, pa.Table]]:
    """The rows in `start` and then in `file` that are not blank, each batch with their numbers.

    Arrow's own streaming reader is not used: with a Python callback it can abort at exit.
    """
    done = header.lines
    while text := start + file.read(BLOCK_CHARACTERS) + file.readline():
        start, quoted = "", '"' in text
        if quoted and text.count('"') % 2:
            text += _rest_of_quote(file)
        batch, skipped = _split(text, header, done)
        count = len(batch) + len(skipped)
        rows = np.delete(np.arange(1, count + 1), skipped) + done
        done += count
        if quoted:
            _require_closed_quotes(rows, batch, header.separator)
        kept = np.zeros(len(batch), dtype=bool)
        for cells in batch.columns:
            if not kept.all():
                kept |= filled(cells)
        if kept.any():
            yield rows[kept], batch if kept.all() else batch.filter(kept)


def filled(cells: pa.ChunkedArray) -> NDArray[np.bool_]:
    return np.asarray(pc.binary_length(pc.utf8_trim(cells, PADDING))) > 0


def _rest_of_quote(file: TextIO) -> str:
    """The lines up to the one that closes a quoted cell, which a batch must not cut in two."""
    lines = []
    for line in file:
        lines.append(line)
        if line.count('"') % 2:
            break
    return "".join(lines)


def _split(text: str, header: Header, done: int) -> tuple[pa.Table, list[int]]:
    """The cells, and the places of the blank rows that were skipped for having another length."""
    keys = [str(position) for position in range(len(header.names))]
    ragged: list[pyarrow.csv.InvalidRow] = []

    def on_ragged(row: pyarrow.csv.InvalidRow) -> str:
        ragged.append(row)
        return "skip" if is_blank(row.text.split(header.separator)) else "error"

    # Arrow reads ahead on a thread of its own, so it is given memory of its own.
    stream = pa.BufferOutputStream()
    size = stream.write(text.encode())
    try:
        batch = pyarrow.csv.read_csv(
            pa.BufferReader(stream.getvalue()),
            # Rows are numbered only when they are read on one thread.
            pyarrow.csv.ReadOptions(use_threads=False, block_size=size, column_names=keys),
            pyarrow.csv.ParseOptions(
                delimiter=header.separator,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=on_ragged,
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(keys, pa.string())),
        )
    except pa.ArrowInvalid:
        if not ragged:
            raise ValueError(f"The text below row {done} cannot be split into cells.") from None
        row = ragged[-1]
        raise ValueError(
            f"Row {done + row.number} should have {len(keys)} cells, but has {row.actual_columns}."
        ) from None
    return batch, [row.number - 1 for row in ragged]


def _require_closed_quotes(rows: Rows, batch: pa.Table, separator: str) -> None:
    """A quote that is left open makes one cell of the rows below it, which would be lost."""
    for cells in batch.columns:
        broken = pc.match_substring(cells, "\n")
        if pc.any(broken).as_py():
            wide = pc.greater_equal(pc.count_substring(cells, separator), batch.num_columns - 1)
            for row in rows[np.asarray(pc.and_(broken, wide))][:1]:
                raise ValueError(f"Row {row} opens a quote that takes in the rows below it.")
