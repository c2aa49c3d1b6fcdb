"""The inputs and interval targets that a table holds."""

import csv
import io
import math
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from perceptron_proofs.impl.interval.inputs import Floats
from perceptron_proofs.impl.validation import require
from perceptron_proofs.readers.table import Table, read_table

INTERCEPT = "intercept"
# Within this range, squares and products of columns neither overflow nor vanish.
SMALLEST, LARGEST = 1e-60, 1e60


@dataclass(frozen=True)
class Sample:
    names: list[str]
    X: Floats
    centre: Floats
    radius: Floats
    lower_name: str
    upper_name: str


def read_sample(
    path: Path,
    lower: str,
    upper: str,
    inputs: Sequence[str] | None = None,
    *,
    intercept: bool = True,
    decimal: str | None = None,
    encoding: str | None = None,
) -> Sample:
    """`inputs` defaults to every other column. The intercept is a last column of ones."""
    wanted = [lower, upper, *(inputs or [])]
    table = read_table(path, wanted, others=inputs is None, decimal=decimal, encoding=encoding)
    header = table.header
    first, second, *chosen = map(header.position, wanted)
    low, high = _column(table, first), _column(table, second)
    lower, upper = header.names[first], header.names[second]
    inverted = np.flatnonzero(low > high)
    for j in inverted[:1]:
        raise ValueError(
            f"Row {table.rows[j]} has an inverted interval: {lower!r} is {low[j]:.15g}, above "
            f"{upper!r} at {high[j]:.15g} ({len(inverted)} of {len(low)} rows inverted)."
        )
    require(
        not _ends_in_total(low, high),
        f"Row {table.rows[-1]} holds the totals of the rows above it; delete it.",
    )
    if inputs is None:
        chosen = _other_columns(table, {first, second})
    names = [header.names[k] for k in chosen]
    require(len(set(names)) == len(names), "--inputs names a column twice.")
    require(
        not (intercept and INTERCEPT in names),
        f"A column named {INTERCEPT!r} clashes with the one that is added; "
        "rename it, or pass --no-intercept.",
    )
    names += [INTERCEPT] * intercept
    require(bool(names), "With no inputs and no intercept there is nothing to fit.")
    X = np.ones((len(low), len(names)), order="F")
    for i, k in enumerate(chosen):
        X[:, i] = _column(table, k)
    return Sample(names, X, (low + high) / 2, (high - low) / 2, lower, upper)


def _column(table: Table, position: int) -> Floats:
    values = table.column(position)
    size = np.abs(values).max()
    require(
        size == 0 or SMALLEST <= size <= LARGEST,
        f"Column {table.header.names[position]!r} reaches {size:g} in size, outside the limits "
        f"of {SMALLEST:g} and {LARGEST:g}; change its unit.",
    )
    return values


def _ends_in_total(low: Floats, high: Floats) -> bool:
    """Among several intervals of some width, one is not the sum of the others by chance."""
    sums = all(math.isclose(end[-1], end[:-1].sum(), rel_tol=1e-4) for end in (low, high))
    width = high - low
    return bool(sums and np.count_nonzero(width) > 5 and width[-1] > 1.5 * width[:-1].max())


def _other_columns(table: Table, targets: set[int]) -> list[int]:
    """Leaving out a column that is not numeric would change the model, so the user decides."""
    names = table.header.names
    sound = [k for k in table.values if k not in targets and k not in table.faults]
    if table.faults:
        listed = io.StringIO()
        csv.writer(listed, lineterminator="").writerow(names[k] for k in sound)
        option = shlex.quote(listed.getvalue())
        advice = f"--inputs {option}" if len(option) < 200 and option.isprintable() else "--inputs"
        fault = table.faults[min(table.faults)].removesuffix(".")
        raise ValueError(f"{fault} (to use only the numeric columns, pass {advice}).")
    if len({names[k] for k in sound}) < len(sound):
        for k in sound:
            table.header.position(names[k])  # Raises at the first name that stands twice.
    return sound
