"""Numeric columns of a CSV table. Only empty rows are passed over; any other flaw is an error."""

import io
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from tqdm import tqdm

from perceptron_proofs.readers.table_header import Header, find_header
from perceptron_proofs.readers.table_numbers import Notation
from perceptron_proofs.readers.table_rows import Rows, batches, filled

MAX_BYTES = 8 * 2**30
SAMPLE_CELLS = 20_000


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
    """Read the named columns and, if `others`, all the rest."""
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"{path} is past the limit of {MAX_BYTES // 2**30} GiB.")
    with path.open("rb") as raw:
        encoding = encoding or json.detect_encoding(raw.peek(4)[:4])  # By the byte-order mark.
        try:
            file = io.TextIOWrapper(raw, encoding)
        except LookupError:
            raise ValueError(f"There is no text encoding {encoding!r}.") from None
        try:
            header, start = find_header(file, names)
            named = sorted({header.position(name) for name in names})
            positions = range(len(header.names)) if others else named
            return _convert(batches(start, file, header), header, positions, decimal)
        except UnicodeError:
            raise ValueError(
                f"{path} is not {encoding} text; save it as CSV in UTF-8, "
                "or name its encoding, as in --encoding cp1252."
            ) from None


def _convert(
    text: Iterator[tuple[Rows, pa.Table]],
    header: Header,
    positions: Sequence[int],
    decimal: str | None,
) -> Table:
    notation = Notation(decimal, grouped=True) if decimal else None
    numbers: list[Rows] = []
    pieces: dict[int, list[NDArray[np.float64]]] = {k: [] for k in positions if header.names[k]}
    faults: dict[int, str] = {}
    with tqdm(desc="Reading", unit=" rows", delay=1, leave=False, disable=None) as progress:
        for rows, batch in text:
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
                    for row in rows[filled(batch[k])][:1]:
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
