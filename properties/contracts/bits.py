"""Inputs (u, v) for Theorem 6, and its target. The tests tie the target to `spec`."""

from collections.abc import Iterator

import numpy as np

from perceptron_proofs.properties.contracts.calling.reading import Numbers

EXHAUSTIVE = 10
"""Up to this k, every input is tried."""
BATCH = 2**13 + 1
"""Rows. Code that takes the diagonal of u vᵀ still fits in memory."""
BATCH_ENTRIES = 2**20


def target(u: Numbers, v: Numbers) -> Numbers:
    return np.where(np.bitwise_xor.reduce(u & v, axis=-1), -1, 1)


def inputs(k: int, random: np.random.Generator) -> Iterator[tuple[Numbers, Numbers]]:
    """Batches of uint8. The first have one row, and k rows, where a sum over a wrong axis hides."""
    pairs = _all_pairs(k) if k <= EXHAUSTIVE else _telling_pairs(k, random)
    step = min(BATCH, BATCH_ENTRIES // k)
    batches = [pairs[start : start + step] for start in range(0, len(pairs), step)]
    for batch in (*(pairs[random.integers(len(pairs), size=rows)] for rows in (1, k)), *batches):
        yield batch >> 1, batch & 1


def _all_pairs(k: int) -> Numbers:
    """Each entry is 2 u_i + v_i."""
    return np.indices((4,) * k, np.uint8).reshape(k, -1).T.copy()


def _telling_pairs(k: int, random: np.random.Generator) -> Numbers:
    """Every value of u·v, and every pair of bits at every position, on several backgrounds."""

    def noise(rows: int, below: int) -> Numbers:
        return random.integers(below, size=(rows, k), dtype=np.uint8)

    leading = np.tri(k + 1, k, -1, bool)
    scattered = random.permuted(leading, axis=1)
    parts = [np.where(ones, 3, 0) for ones in (leading, leading[:, ::-1])]
    parts += [np.where(scattered, 3, rest) for rest in (0, 1, 2, noise(k + 1, 3))]
    for background in (0, 3, noise(k, 4)):
        parts += [np.where(np.eye(k, dtype=bool), pair, background) for pair in range(4)]
    return np.vstack([*parts, noise(256, 4)], dtype=np.uint8, casting="unsafe")
