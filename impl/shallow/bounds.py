"""Upper bounds on |⟨f_M, g⟩| for a Hadamard matrix M of order n and any perceptron g.

By Theorem 2, n² over each of them is a lower bound on the variation of f_M.
"""

from heapq import heappop, heappush
from math import sqrt

import numpy as np

from perceptron_proofs.impl.validation import require_integer

MAX_N = 2**30
MAX_HALVINGS = 64
MAX_PIECES = 2**22


def log2_ceiling(n: int) -> int:
    """K = ⌈log₂ n⌉."""
    return (require_order(n) - 1).bit_length()


def lindsay_bound(n: int, r: int, c: int) -> float:
    """√(n r c), which bounds the sum of an r × c submatrix of M."""
    n = require_order(n)
    return sqrt(n * require_integer("r", r, 0, n) * require_integer("c", c, 0, n))


def level_bound(n: int) -> float:
    """n√n, which bounds what one level of the partition contributes."""
    return lindsay_bound(n, n, n)


def area(n: int, p: int) -> int:
    """Σ ⌊L²/4⌋ over p pieces of a path of length 2n, whose lengths L differ by at most one."""
    n, p = require_order(n), require_integer("p", p, 1)
    L, longer = divmod(2 * n, p)
    return (p - longer) * (L**2 // 4) + longer * ((L + 1) ** 2 // 4)


def spectral_constant(m: int) -> float:
    """c_m = (1/m) Σ |cot((2j - 1)π / 2m)| over j = 1..m."""
    m = require_integer("m", m, 1, MAX_PIECES)
    # The angles past π/2 mirror those before it, which floats hold more accurately.
    angles = np.arange(1, m, 2) * np.pi / (2 * m)
    return 2 / m * float(np.sum(1 / np.tan(angles)))


def printed_inner_product_bound(n: int) -> float:
    """K n√n, as printed: it fails at n = 2, and holds from n = 4 on."""
    return log2_ceiling(n) * level_bound(n)


def halved_inner_product_bound(n: int, m: int | None = None) -> float:
    """m n√n + area(2^m), by default for the best m."""
    m = best_halved_m(n) if m is None else require_integer("m", m, 0, MAX_HALVINGS)
    return m * level_bound(n) + area(n, 2**m)


def spectral_inner_product_bound(n: int, m: int | None = None) -> float:
    """c_m n√n + area(m), by default for the best m."""
    m = best_spectral_m(n) if m is None else m
    return spectral_constant(m) * level_bound(n) + area(n, m)


def printed_variation_bound(n: int) -> float:
    """√n / K, as printed: it fails at n = 2, and holds from n = 4 on."""
    return require_order(n, 2) ** 2 / printed_inner_product_bound(n)


def halved_variation_bound(n: int, m: int | None = None) -> float:
    return require_order(n) ** 2 / halved_inner_product_bound(n, m)


def spectral_variation_bound(n: int, m: int | None = None) -> float:
    return require_order(n) ** 2 / spectral_inner_product_bound(n, m)


def best_halved_m(n: int) -> int:
    """The least m that gives the strongest halved bound."""
    return min(range(log2_ceiling(n) + 2), key=lambda m: halved_inner_product_bound(n, m))


def best_spectral_m(n: int) -> int:
    """The least m that gives the strongest spectral bound.

    As m grows, c_m rises and area(m) falls, to 0 at m = 2n. So no m in low..high does better than
    c_low with area(high), and only the most promising range needs splitting.
    """
    ranges: list[tuple[float, int, int]] = []
    low, high = 1, 2 * require_order(n)
    while low < high:
        middle = min(2 * low, (low + high) // 2)
        for first, last in (low, middle), (middle + 1, high):
            hope = spectral_constant(first) * level_bound(n) + area(n, last)
            heappush(ranges, (hope, first, last))
        _, low, high = heappop(ranges)
    return low


def require_order(n: int, least: int = 1) -> int:
    return require_integer("The order n", n, least, MAX_N)
