"""Each command as a whole process, at its usual size and at about ten times that."""

import tempfile
from pathlib import Path

import numpy as np
from processes import Measured, command

from perceptron_proofs.impl import hadamard
from perceptron_proofs.spec.catalog import CLAIMS

IMPL = "perceptron_proofs.impl"
CONTRACTS = {
    "hadamard": ("hadamard", 2**15),
    "transform": ("fwht", 2**20),
    "network": ("deep_network", 1280),
    "layers": ("deep_layers", 640),
    "interval-predict": ("interval.model:predict", 3000),
    "interval-error": ("interval.model:error", 3000),
    "interval-step": ("interval.model:step", 3000),
}


def show(label: str, measured: Measured, target: float | None = None) -> None:
    verdict = (
        "" if target is None else f"{target:g} s {'met' if measured.seconds < target else 'MISS'}"
    )
    print(
        f"{label:<62} {measured.seconds:7.2f} s {measured.megabytes:6.0f} MB  {verdict}", flush=True
    )


def slowest(name: str, target: float) -> None:
    runs = {id: command(name, id) for id in CLAIMS}
    id = max(runs, key=lambda id: runs[id].seconds)
    show(f"{name} {id}, the slowest", runs[id], target)


def main() -> None:
    print("\nwhole commands")
    show("--help", command("--help"), 0.3)
    slowest("explain", 2)
    slowest("verify", 3)
    show("verify", command("verify"), 20)
    show("verify --deep", command("verify", "--deep"))
    for contract, (name, larger) in CONTRACTS.items():
        target = f"{IMPL}.{name}" if ":" in name else f"{IMPL}:{name}"
        show(f"check {contract}", command("check", contract, target), 10)
        measured = command("check", contract, target, "--sizes", larger)
        show(f"check {contract} --sizes {larger}", measured)
    with tempfile.TemporaryDirectory() as folder:
        show("report", command("report", folder), 40)
        for n in 432, 4320:
            np.savetxt(path := Path(folder, "matrix.csv"), hadamard(n), fmt="%d", delimiter=",")
            show(f"check hadamard, a CSV file of order {n}", command("check", "hadamard", path))


if __name__ == "__main__":
    main()
