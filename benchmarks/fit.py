"""`fit` as a whole process, beside a script that finds the same weights with numpy and scipy.

The script only reads the table and solves for the optimum; it trains nothing and checks nothing.
Usage: python benchmarks/fit.py [ROWS ...]
"""

import json
import math
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv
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


def measure(*words):
    """What a Python process printed, its wall and CPU time, and its peak memory in MB."""
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, *words], stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    cpu = usage.ru_utime + usage.ru_stime
    return json.loads(output), time.perf_counter() - start, cpu, f"{megabytes:.0f}"


def main():
    heading(f"fit, whole process, {INPUTS} inputs")
    for rows in map(int, sys.argv[1:] or [1000, 100_000, 1_000_000]):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "table.csv")
            write_table(path, rows)
            result, ours, cpu, our_memory = measure(
                "-m", "perceptron_proofs", "fit", path, "--lower=low", "--upper=high", "--json"
            )
            least, peer, _, peer_memory = measure("-c", PEER, path)
        assert result["monotone"]
        assert math.isclose(result["error"], least, rel_tol=1e-6)
        label = f"{rows:,} rows ({duration(cpu)} of CPU)"
        times = duration(ours), duration(peer), f"{peer / ours:.2f}x"
        print(COLUMNS.format(label, "loadtxt, lstsq, nnls", *times, "", our_memory, peer_memory))


if __name__ == "__main__":
    main()
