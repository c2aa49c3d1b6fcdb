"""The P/Q partition of a staircase, given by the points at which its border is cut.

The border is a lattice path of length 2n from the bottom-left corner (r, c) = (n, 0) to the
top-right corner (0, n). The -1s lie above it and to its left.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from perceptron_proofs.impl.shallow.hadamard import Signs
from perceptron_proofs.impl.shallow.perceptrons import is_staircase
from perceptron_proofs.impl.validation import require, require_integer, require_signs

MAX_LEVELS = 22


class Block(NamedTuple):
    """A submatrix, possibly empty; G[block] is its entries."""

    rows: slice
    columns: slice


class Partition(NamedTuple):
    """Cut t of level l is (r[l][t], c[l][t]), for l = 0..m and t = 0..2^l."""

    r: list[NDArray[np.int64]]
    c: list[NDArray[np.int64]]

    def p_blocks(self, level: int) -> list[Block]:
        """The 2^level blocks that this level settles: all -1 and all +1 by turns."""
        require_integer("level", level, 1, len(self.r) - 1)
        crossed = self.q_blocks(level)
        return [
            block
            for lower, upper in zip(crossed[::2], crossed[1::2], strict=True)
            for block in (Block(upper.rows, lower.columns), Block(lower.rows, upper.columns))
        ]

    def q_blocks(self, level: int | None = None) -> list[Block]:
        """The 2^level blocks that are left after this level, by default the last."""
        level = -1 if level is None else require_integer("level", level, 0, len(self.r) - 1)
        cuts = zip(self.r[level].tolist(), self.c[level].tolist(), strict=True)
        return [
            Block(slice(top, bottom), slice(left, right))
            for (bottom, left), (top, right) in pairwise(cuts)
        ]


def partition(G: ArrayLike, levels: int) -> Partition:
    """Cut t of level l lies at distance ⌊2n t / 2^l⌋ along the border of the staircase G."""
    levels = require_integer("levels", levels, 0, MAX_LEVELS)
    rises = _rises(require_staircase(G))
    n = len(rises)
    distances = [2 * n * np.arange(2**l + 1) // 2**l for l in range(levels + 1)]
    risen = [np.searchsorted(rises, distance) for distance in distances]
    return Partition(
        r=[n - up for up in risen],
        c=[distance - up for distance, up in zip(distances, risen, strict=True)],
    )


def fewest_levels(G: ArrayLike) -> int:
    """The fewest levels after which some choice of splits leaves every Q block empty.

    A Q block is empty just when its piece of the border is straight, so each turn needs a cut,
    and l levels make 2^l - 1 cuts.
    """
    rises = _rises(require_staircase(G))
    goes_up = np.isin(np.arange(2 * len(rises)), rises)
    return int(np.count_nonzero(np.diff(goes_up))).bit_length()


def _rises(G: Signs) -> NDArray[np.int64]:
    """The distances along the border from which it goes up a row, in order."""
    minus_ones: NDArray[np.int64] = np.count_nonzero(G < 0, axis=1)
    return np.arange(len(G)) + minus_ones[::-1]


def require_staircase(G: ArrayLike) -> Signs:
    G = require_signs("G", G, 2)
    require(G.shape[0] == G.shape[1] > 0, f"G must be square and not empty, not {G.shape}.")
    require(is_staircase(G), "G must be a staircase: each row and column is -1s, then +1s.")
    return G
