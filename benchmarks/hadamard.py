"""sylvester against scipy, and is_hadamard against the float32 Gram matrix."""

from functools import partial

import numpy as np
import scipy.linalg
from timing import compare, heading

from perceptron_proofs.impl import hadamard, is_hadamard, sylvester


def gram_check(M: np.ndarray, *, symmetric: bool) -> bool:
    """numpy calls syrk, which computes half the product, only when both factors share memory."""
    F = M.astype(np.float32)
    gram = F @ (F if symmetric else F.copy()).T
    gram[np.diag_indices(len(M))] -= len(M)
    return not gram.any()


def shuffled_hadamard(n: int) -> np.ndarray:
    rng = np.random.default_rng(0)
    signs = rng.choice(np.array([-1, 1], np.int8), (2, n))
    return rng.permutation(hadamard(n) * signs[0] * signs[1, :, None])


def main() -> None:
    heading("Hadamard matrices")
    for n in 64, 1024, 2048, 4096, 8192, 16384:
        compare(
            f"sylvester({n})",
            partial(sylvester, n),
            "scipy.linalg.hadamard",
            partial(scipy.linalg.hadamard, n, np.int8),
            target=None if n < 1024 else 5 if n == 4096 else 2,
        )
    for n in 64, 1024, 1200, 2048, 4096, 8192:
        M = shuffled_hadamard(n)
        assert is_hadamard(M)
        for routine, symmetric in ("gemm", False), ("syrk", True):
            compare(
                f"is_hadamard, n = {n}",
                partial(is_hadamard, M),
                f"float32 Gram, {routine}",
                partial(gram_check, M, symmetric=symmetric),
                target=None if n < 1024 else 2,
                rounds=2,
            )


if __name__ == "__main__":
    main()
