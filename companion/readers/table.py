"""Numeric columns of a CSV table. Only empty rows are passed over; any other flaw is an error."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
from numpy.typing import NDArray
from tqdm import tqdm

from perceptron_proofs.readers.table_header import Header, find_header, is_blank
from perceptron_proofs.readers.table_numbers import PADDING, Notation

MAX_BYTES = 8 * 2**30
MAX_COLUMNS = 20_000
BLOCK_BYTES = 4 * 2**20
SAMPLE_CELLS = 20_000

Rows = NDArray[np.int64]


@dataclass
class Table:
    """The columns that were asked for, by position. `rows` numbers them as a spreadsheet would."""

    header: Header
    rows: Rows
    values: dict[int, NDArray[np.float64]]
    faults: dict[int, str]

    def column(self, position: int) -> NDArray[np.float64]:
        if position in self.faults:
            raise ValueError(self.faults[position])
        return self.values[position]


def read_table(
    path: Path,
    names: Sequence[str],
    *,
    others: bool = False,
    decimal: str | None = None,
    encoding: str | None = None,
) -> Table:
    """Read the named columns and, if `others`, all the rest that are not wholly blank."""
    if path.exists() and not path.is_file():
        raise ValueError(f"{path} is not a regular file.")
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"{path} is past the limit of {MAX_BYTES // 2**30} GiB.")
    with path.open("rb") as file:
        encoding = encoding or json.detect_encoding(file.read(4))  # By the byte-order mark.
    try:
        with path.open(encoding=encoding, newline="") as text:
            header = find_header(text, names)
        if len(header.names) > MAX_COLUMNS:
            raise ValueError(f"The table is past the limit of {MAX_COLUMNS} columns.")
        named = [header.position(name) for name in names]
        positions = range(len(header.names)) if others else sorted(set(named))
        return _convert(_batches(path, header, encoding), header, positions, decimal)
    except (UnicodeError, pa.ArrowInvalid) as error:
        if isinstance(error, pa.ArrowInvalid) and "UTF8" not in str(error):
            raise ValueError(f"{path} cannot be split into rows; look for a stray quote.") from None
        raise ValueError(
            f"{path} is not {encoding} text; save it as UTF-8 CSV, "
            "or name its encoding, as in --encoding cp1252."
        ) from None
    except LookupError:
        raise ValueError(f"There is no text encoding {encoding!r}.") from None


def _batches(path: Path, header: Header, encoding: str) -> Iterator[tuple[Rows, pa.RecordBatch]]:
    """The rows below the header as text, a few megabytes at a time, without the blank ones."""
    keys = [str(position) for position in range(len(header.names))]
    skipped: list[int] = []
    faults: list[str] = []

    def on_ragged(row: pyarrow.csv.InvalidRow) -> str:
        skipped.append(row.number)
        if not faults and not is_blank(row.text.split(header.separator)):
            faults.append(
                f"Row {row.number} has {row.actual_columns} cells where {len(keys)} are expected."
            )
        return "skip"

    reader = pyarrow.csv.open_csv(
        pa.OSFile(str(path)),
        # Arrow numbers the rows only when it reads them on one thread.
        pyarrow.csv.ReadOptions(
            use_threads=False,
            block_size=BLOCK_BYTES,
            skip_rows=header.lines,
            column_names=keys,
            encoding=encoding.replace("utf-8-sig", "utf-8"),  # Arrow drops the mark itself.
        ),
        pyarrow.csv.ParseOptions(
            delimiter=header.separator,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=on_ragged,
        ),
        pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(keys, pa.string())),
    )
    last = header.lines
    for batch in reader:
        ahead = [row for row in skipped if row > last]
        rows = np.setdiff1d(np.arange(len(batch) + len(ahead)) + last + 1, ahead, True)[
            : len(batch)
        ]
        skipped[:], last = ahead, int(rows.max(initial=last))
        filled = np.zeros(len(batch), dtype=bool)
        for cells in batch.columns:
            if not filled.all():
                filled |= _filled(cells)
        faults.extend(_swallowed(rows, batch, header))
        if filled.any() and not faults:
            yield rows[filled], batch if filled.all() else batch.filter(filled)
    if faults:
        raise ValueError(faults[0])


def _filled(cells: pa.StringArray) -> NDArray[np.bool_]:
    return np.asarray(pc.binary_length(pc.utf8_trim(cells, PADDING))) > 0


def _swallowed(rows: Rows, batch: pa.RecordBatch, header: Header) -> Iterator[str]:
    """A quote that is left open makes one cell of the rows that follow it."""
    for cells in batch.columns:
        text = np.frombuffer(cells.buffers()[2] or b"", dtype=np.uint8)
        if text.min(initial=255) <= ord("\r"):
            broken = pc.match_substring_regex(cells, "[\r\n]")
            wide = pc.greater_equal(
                pc.count_substring(cells, header.separator), batch.num_columns - 1
            )
            for row in rows[np.asarray(pc.and_(broken, wide))][:1]:
                yield f"Row {row} opens a quote that takes in the rows below it."


def _convert(
    batches: Iterator[tuple[Rows, pa.RecordBatch]],
    header: Header,
    positions: Sequence[int],
    decimal: str | None,
) -> Table:
    notation = Notation(decimal, grouped=True) if decimal else None
    numbers: list[Rows] = []
    pieces: dict[int, list[NDArray[np.float64]]] = {k: [] for k in positions if header.names[k]}
    faults: dict[int, str] = {}
    with tqdm(desc="Reading", unit=" rows", delay=1, leave=False, disable=None) as progress:
        for rows, batch in batches:
            if notation is None:
                stride = 1 + len(batch) * len(pieces) // SAMPLE_CELLS
                sample = (cell for k in pieces for cell in batch[k][::stride].to_pylist())
                notation = Notation.of(sample, header.separator)
            for k in pieces.keys() - faults.keys():
                pieces[k].append(notation.parse(batch[k]))
                for bad in np.flatnonzero(~np.isfinite(pieces[k][-1]))[:1]:
                    complaint = notation.complaint(batch[k][bad].as_py())
                    faults[k] = f"Row {rows[bad]}, column {header.names[k]!r}, {complaint}."
            for k, name in enumerate(header.names):
                if not name and k not in faults:
                    for row in rows[_filled(batch[k])][:1]:
                        faults[k] = f"Row {row} has a cell in column {k + 1}, which has no name."
            numbers.append(rows)
            progress.update(len(rows))
    if not numbers:
        raise ValueError("The table has no rows below its header.")
    # Cells past the last name may mean that every name stands above the wrong column.
    for k in sorted(faults):
        if not any(header.names[k:]):
            raise ValueError(faults[k])
    values = {k: np.concatenate(pieces.pop(k)) for k in list(pieces)}
    return Table(header, np.concatenate(numbers), values, faults)
