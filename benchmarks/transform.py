"""fwht against two compiled transforms. Each side returns a new array."""

from functools import partial

import ffht
import fht_cpu
import numpy as np
from timing import compare, heading

from perceptron_proofs.impl import fwht

BATCHES = [(2**22 // n, n) for n in (64, 128, 1024, 4096, 2**14, 2**16, 2**20)]
OTHER_SIZES = [(1, 1024), (32, 4096), (1, 2**22), (10_000, 4096)]


def ffht_rows(x: np.ndarray) -> np.ndarray:
    y = np.empty_like(x)
    for index, row in enumerate(x):
        y[index] = ffht.fht(row)
    return y


def main() -> None:
    heading("The Walsh-Hadamard transform")
    peers = {"fht-cpu": partial(fht_cpu.fht, inplace=False), "ffht, row by row": ffht_rows}
    for name, peer in peers.items():
        for shape in BATCHES + OTHER_SIZES:
            # Small whole numbers keep every sum exact, so the answers must be equal.
            x = np.random.default_rng(0).integers(-3, 4, shape).astype(np.float32)
            assert np.array_equal(fwht(x), peer(x))
            compare(
                f"fwht, float32, {shape[0]} × {shape[1]}",
                partial(fwht, x),
                name,
                partial(peer, x),
                target=1 if name == "fht-cpu" and shape in BATCHES else None,
                seconds=0.5,
            )


if __name__ == "__main__":
    main()
