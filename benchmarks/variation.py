"""`variation`: exact values beside a plain linear program, brackets, and the matrix reader."""

import tempfile
from fractions import Fraction
from json import loads
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from processes import command
from scipy.optimize import linprog
from timing import compare, heading

from perceptron_proofs.impl import sylvester, variation
from perceptron_proofs.impl.shallow.perceptrons import activations
from perceptron_proofs.impl.shallow.variation import cube
from perceptron_proofs.impl.shallow.variation.catalogue import sorted_perceptrons
from perceptron_proofs.readers.matrix import read_matrix


def random_signs(d: int) -> NDArray[np.int64]:
    return np.random.default_rng(d).choice([-1, 1], 2**d)


def beside_the_whole_program(d: int) -> None:
    """The peer is given its table of all threshold functions free, and answers in floats."""
    f, images = random_signs(d), cube.symmetries(d).reshape(2**d, -1)
    sets = cube.fired(sorted_perceptrons(d))[:, images.T].reshape(-1, 2**d)
    table = activations(np.unique(sets, axis=0), "signum").T
    compare(
        f"random signs, d = {d}",
        lambda: variation(f),
        "linprog on every unit",
        lambda: linprog(np.ones(table.shape[1]), A_eq=table, b_eq=f),
        target=2,
        rounds=1,
    )


def reader(path: Path, n: int) -> None:
    np.savetxt(path, sylvester(n), fmt="%d", delimiter=",")
    compare(
        f"read_matrix, CSV of order {n}",
        lambda: read_matrix(path),
        "numpy.loadtxt, int8",
        lambda: np.loadtxt(path, dtype=np.int8, delimiter=","),
    )


def whole_command(path: Path, label: str, f: NDArray[np.int64], *options: str) -> None:
    np.savetxt(path, f.ravel(), fmt="%d")
    output, seconds, megabytes = command("variation", path, "--json", *options)
    answer = loads(output)
    lower, upper = (float(Fraction(answer[key])) for key in ("lower", "upper"))
    note = ", hurried" * answer["hurried"]
    print(
        f"{label:<34} {lower:8.4f} {upper:8.4f} {seconds:6.1f} s {megabytes:4.0f} MB{note}",
        flush=True,
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "values.txt"
        heading("variation")
        for d in (4, 5):
            beside_the_whole_program(d)
        for n in (256, 4096):
            reader(path, n)
        print(f"\n{'the whole command':<34} {'lower':>8} {'upper':>8} {'time':>8}")
        for units in ("signum", "heaviside"):
            whole_command(path, f"(-1)^(u·v), k = 3, {units}", sylvester(8), "--units", units)
            for d in (5, 6):
                whole_command(path, f"random, d = {d}, {units}", random_signs(d), "--units", units)
        for k in (4, 5, 6):
            whole_command(path, f"(-1)^(u·v), k = {k}", sylvester(2**k))
        for d in (7, 8, 10, 12):
            whole_command(path, f"random, d = {d}", random_signs(d))


if __name__ == "__main__":
    main()
