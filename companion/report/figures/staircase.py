"""A staircase, and the blocks that each level of the partition settles."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from perceptron_proofs.impl.shallow.bounds import log2_ceiling
from perceptron_proofs.impl.shallow.partition import Block, fewest_levels, partition
from perceptron_proofs.impl.shallow.perceptrons import perceptron_matrix
from perceptron_proofs.report.figures.drawing import BLACK, RED, Illustration, new_axes, panel
from perceptron_proofs.spec.shallow import bounds
from perceptron_proofs.spec.shallow import partition as claims

ORDER = 16
SHADES = ("#f1f6fb", "#d3e4f3", "#a9cbe8", "#7db0da", "#f5d57c")


def levels() -> Illustration:
    places = np.linspace(0, 1, ORDER)[:, None]
    G = perceptron_matrix(places**1.6, places**1.9, [1, 1], -0.93)
    assert claims.partition.erratum
    small = claims.partition.erratum.counterexample["G"]
    n, K = len(small), log2_ceiling(len(small))
    return Illustration(
        "A staircase and its partition",
        "The heavy line is the border: every entry above it is −1, and every entry below it is +1. "
        "Each block is constant, and carries the number of the level that settles it. "
        f"The first matrix is a perceptron's, of order {ORDER}, and needs {fewest_levels(G)} "
        f"levels where ⌈log₂ n⌉ = {log2_ceiling(ORDER)}. The second is the counterexample of "
        f"order {n}: after {K} levels the hatched blocks are left, and no choice of cuts covers it "
        f"in fewer than {fewest_levels(small)}.",
        (claims.partition, claims.partition_repaired, claims.level_bound, bounds.halved),
        [
            panel("staircase", _drawn(G, log2_ceiling(ORDER) + 1)),
            panel("staircase-counterexample", _drawn(small, K)),
        ],
    )


def _drawn(G: ArrayLike, levels: int) -> Axes:
    cuts, minus_ones = partition(G, levels), np.sum(np.asarray(G) < 0, axis=1)
    n = len(minus_ones)
    axes = new_axes(f"A staircase of order {n} after {levels} levels", 4.4, aspect="equal")
    for level in range(1, levels + 1):
        for block in cuts.p_blocks(level):
            _block(axes, block, str(level), SHADES[level - 1])
    for block in cuts.q_blocks():
        _block(axes, block, "", "white", hatch="///")
    rows = np.repeat(np.arange(n + 1), 2)
    axes.plot([n, *np.repeat(minus_ones, 2), 0], rows, color=BLACK, lw=2.6, clip_on=False)
    for place, sign in (0.06, "−1"), (0.94, "+1"):
        axes.text(place * n, place * n, sign, ha="center", va="center", weight="bold", size=12)
    axes.set(xlim=(0, n), ylim=(n, 0))
    axes.set_axis_off()
    return axes


def _block(axes: Axes, block: Block, label: str, colour: str, hatch: str = "") -> None:
    top, left = block.rows.start, block.columns.start
    height, width = block.rows.stop - top, block.columns.stop - left
    if height and width:
        edge = RED if hatch else "0.35"
        patch = Rectangle((left, top), width, height, fc=colour, ec=edge, lw=0.7, hatch=hatch)
        axes.add_patch(patch).set_clip_on(False)
        axes.text(left + width / 2, top + height / 2, label, ha="center", va="center_baseline")
