"""Theorem 6's network, and what it computes as printed and as repaired."""

from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap

from perceptron_proofs.impl import deep_layers, deep_network
from perceptron_proofs.report.figures.drawing import (
    BLACK,
    RED,
    Illustration,
    new_axes,
    panel,
    signed,
)
from perceptron_proofs.spec.shallow import deep_network as claims

K = 3
BITS = np.array(list(product((0, 1), repeat=K)))
TARGET = (-1) ** (BITS @ BITS.T)


def outputs() -> Illustration:
    u, v = np.broadcast_arrays(BITS[:, None], BITS[None])
    printed, repaired = (deep_network(u, v, repaired=repair) for repair in (False, True))
    wrong, still = (np.count_nonzero(output != TARGET) for output in (printed, repaired))
    return Illustration(
        f"Theorem 6's network for k = {K}",
        "A hidden unit fires when the sum of its inputs reaches the threshold written beside it. "
        "The repair changes only the output unit. Crosses mark the outputs that differ from "
        f"(−1)^(u·v): {wrong} of {TARGET.size} as printed, and {still} as repaired.",
        (claims.theorem_6, claims.theorem_6_repaired, claims.separation),
        [
            panel("network-printed", _network("The network as printed", False)),
            panel("network-repaired", _network("The network as repaired", True)),
            panel("output-printed", _output("Its output as printed, N", printed)),
            panel("output-repaired", _output("Its output as repaired, 1 + 2N", repaired)),
        ],
    )


def _network(title: str, repaired: bool) -> Axes:
    layers, axes = deep_layers(K, repaired=repaired), new_axes(title, 3.3)
    units = range(1, K + 1)
    names = [[f"${x}_{i}$" for x in letters for i in units] for letters in ("uv", "h", "z")]
    # u_i and v_i stand together, since the same unit reads them.
    middle = np.arange(K) * 2 + 0.5
    heights = [np.r_[middle - 0.5, middle + 0.5], middle, middle, np.array([middle.mean()])]
    circle = {"boxstyle": "circle,pad=0.2", "fc": "white", "ec": BLACK}
    for x, column in enumerate([*names, ["Σ"]]):
        for name, y in zip(column, heights[x], strict=True):
            axes.text(x, y, name, ha="center", va="center", size=13, bbox=circle)
    for x, (W, bias) in enumerate(layers):
        is_output = x == len(layers) - 1
        for to, source in zip(*np.nonzero(W), strict=True):
            ends = heights[x][source], heights[x + 1][to]
            axes.plot([x, x + 1], ends, color="0.45", lw=1)
            if is_output:
                weight, plain = signed(W[to, source]), {"fc": "white", "ec": "none", "pad": 1.5}
                axes.text(x + 0.5, sum(ends) / 2, weight, ha="center", va="center", bbox=plain)
        for y, b in zip(heights[x + 1], bias, strict=True):
            label = f"bias {signed(b)}" if is_output else f"≥ {signed(-b)}"
            axes.text(x + 0.92 + 0.2 * (x > 0), y + 0.72, label, ha="center", size=9.5)
    axes.set(xlim=(-0.2, 3.4), ylim=(2 * K - 0.4, -0.6))
    axes.set_axis_off()
    return axes


def _output(title: str, values: np.ndarray) -> Axes:
    axes, words = new_axes(title, 4.2, xlabel="v", ylabel="u"), ["".join(map(str, x)) for x in BITS]
    shades = ListedColormap(["#a9cbe8", "#fbe3d2", "white"])
    places = np.arange(len(BITS))
    axes.pcolormesh(places, places, values, cmap=shades, vmin=-1, vmax=1, ec="0.6", lw=0.5)
    for (i, j), value in np.ndenumerate(values):
        axes.text(j, i, signed(int(value)), ha="center", va="center_baseline")
    rows, columns = np.nonzero(values != TARGET)
    axes.plot(columns + 0.28, rows - 0.28, "x", color=RED, ms=5, mew=1.5)
    axes.set(aspect="equal", ylim=(len(BITS) - 0.5, -0.5))
    axes.set_xticks(places, words, size=9)
    axes.set_yticks(places, words, size=9)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    return axes
