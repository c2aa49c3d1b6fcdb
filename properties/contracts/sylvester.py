"""Sylvester's matrix in its three usual row orders, and the scales that go with it.

The sizes here are beyond the exact evaluator, so the tests tie this to `shallow.sylvester`.
"""

from functools import cache

import numpy as np

from perceptron_proofs.properties.contracts.calling.reading import Numbers

ORDERINGS = ("natural", "sequency", "dyadic")


def is_power_of_two(n: int) -> bool:
    return n > 0 and n & (n - 1) == 0


def is_possible_order(n: int) -> bool:
    return n in (1, 2) or (n > 0 and n % 4 == 0)


def scales(n: int) -> dict[str, float]:
    return {"none": 1.0, "sqrt": n**-0.5, "n": 1 / n}


def scaling_roundings(n: int) -> int:
    """A factor may be applied at every stage and once more, and is itself rounded."""
    return 2 * (n - 1).bit_length() + 2


def natural_rows(n: int, ordering: str) -> Numbers:
    """Which row of the natural order stands in each place."""
    rows = np.arange(n)
    if ordering == "natural":
        return rows
    bits_reversed = rows.reshape((2,) * (n.bit_length() - 1)).T.ravel()
    return bits_reversed if ordering == "dyadic" else bits_reversed[rows ^ (rows >> 1)]


def natural_entries(rows: Numbers, n: int) -> Numbers:
    """(−1)^(u·v) for the binary digits u of these rows and v of every column."""
    index = np.min_scalar_type(n)
    shared = np.bitwise_count(rows.astype(index)[:, None] & np.arange(n, dtype=index))
    return np.asarray(1 - 2 * (shared & 1).view(np.int8))


def natural_product(x: Numbers) -> Numbers:
    """Along the last axis, as H_ab = H_a ⊗ H_b. Exact as long as the sums are."""
    n = x.shape[-1]
    block = min(n, 32)
    product: Numbers = x.reshape(-1, block) @ _block(block)
    if block < n:
        product = natural_product(product.reshape(-1, n // block, block).swapaxes(1, 2))
        product = product.swapaxes(1, 2)
    return product.reshape(x.shape)


@cache
def _block(n: int) -> Numbers:
    return natural_entries(np.arange(n), n).astype(np.float64)
