"""Theorem 6's network against its own layers as dense float32 products."""

from functools import partial

import numpy as np
from timing import compare, heading

from perceptron_proofs.impl import deep_layers, deep_network


def dense(layers: list[list[np.ndarray]], z: np.ndarray) -> np.ndarray:
    *hidden, (W, bias) = layers
    for hidden_W, hidden_bias in hidden:
        z = (z @ hidden_W.T >= -hidden_bias).astype(np.float32)
    return (z @ W.T + bias)[:, 0]


def all_inputs(k: int) -> np.ndarray:
    return np.arange(4**k)[:, None] >> np.arange(2 * k) & 1


def main() -> None:
    heading("Theorem 6's network")
    cases = [
        ("all 4^4 inputs", all_inputs(4), None),
        ("all 4^10 inputs", all_inputs(10), 2),
        ("100,000 inputs, k = 128", np.random.default_rng(0).integers(0, 2, (100_000, 256)), None),
    ]
    for label, z, target in cases:
        layers = [
            [part.astype(np.float32) for part in layer] for layer in deep_layers(len(z.T) // 2)
        ]
        peer = partial(dense, layers, z.astype(np.float32))
        for dtype in "uint8", "int64", "float32":
            ours = partial(deep_network, *(half.astype(dtype) for half in np.hsplit(z, 2)))
            assert np.array_equal(ours(), peer())
            compare(f"{label}, {dtype}", ours, "dense float32 layers", peer, target=target)


if __name__ == "__main__":
    main()
