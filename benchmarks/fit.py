"""`fit` as a whole process, beside a script that finds the same weights with numpy and scipy.

The script only reads the table and solves for the optimum; it trains nothing and checks nothing.
Usage: python benchmarks/fit.py [ROWS ...]
"""

import json
import math
import sys
import tempfile
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv
from processes import command, python
from timing import COLUMNS, duration, heading

INPUTS = 30
PEER = """
import sys, numpy as np, scipy.optimize
table = np.loadtxt(sys.argv[1], delimiter=",", skiprows=1)
X, (low, high) = np.column_stack([table[:, :-2], np.ones(len(table))]), table[:, -2:].T
centres = np.linalg.lstsq(X, (low + high) / 2)[1].sum()
radii = scipy.optimize.nnls(np.abs(X), (high - low) / 2)[1] ** 2
print((centres + radii) / 4)
"""


def write_table(path, rows):
    """Columns on scales from 0.01 to 100, written with all their digits."""
    generator = np.random.default_rng(0)
    scales = 10 ** generator.uniform(-2, 2, INPUTS)
    u, r = generator.normal(size=INPUTS), generator.normal(size=INPUTS).clip(0)
    names = [*(f"x{i}" for i in range(INPUTS)), "low", "high"]
    with pyarrow.csv.CSVWriter(path, pa.schema(dict.fromkeys(names, pa.float64()))) as writer:
        for first in range(0, rows, 10_000):
            Z = generator.normal(1, 1, size=(min(10_000, rows - first), INPUTS))
            centre = Z @ u + generator.normal(size=len(Z))
            radius = np.abs(Z) @ r + generator.random(len(Z))
            writer.write(pa.table([*(Z * scales).T, centre - radius, centre + radius], names))


def main():
    heading(f"fit, whole process, {INPUTS} inputs")
    for rows in map(int, sys.argv[1:] or [1000, 100_000, 1_000_000]):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "table.csv")
            write_table(path, rows)
            ours = command("fit", path, "--lower=low", "--upper=high", "--json")
            peer = python("-c", PEER, path)
        result = json.loads(ours.output)
        assert result["monotone"]
        assert math.isclose(result["error"], float(peer.output), rel_tol=1e-6)
        times = (
            duration(ours.seconds),
            duration(peer.seconds),
            f"{peer.seconds / ours.seconds:.2f}x",
        )
        memory = f"{ours.megabytes:.0f}", f"{peer.megabytes:.0f}"
        print(COLUMNS.format(f"{rows:,} rows", "loadtxt, lstsq, nnls", *times, "", *memory))


if __name__ == "__main__":
    main()
