"""The three lower bounds on the variation, and the exact values that are known."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator

from perceptron_proofs.impl import sylvester, variation
from perceptron_proofs.impl.shallow.bounds import (
    best_spectral_m,
    halved_variation_bound,
    printed_variation_bound,
    spectral_variation_bound,
)
from perceptron_proofs.report.figures.drawing import (
    BLACK,
    BLUE,
    GREEN,
    RED,
    Illustration,
    new_axes,
    panel,
)
from perceptron_proofs.spec.shallow import bounds
from perceptron_proofs.spec.shallow.bounds import CERTIFIED_UP_TO

EXACT_ORDERS = (2, 4, 8)
TABULATED = (2, 4, 8, 64, 2**10, 2**20)
QUOTED = 2**10


def rests_on_general_claim(n: int) -> bool:
    return best_spectral_m(n) > CERTIFIED_UP_TO


def _certified(n: int) -> float:
    return spectral_variation_bound(n, min(best_spectral_m(n), CERTIFIED_UP_TO))


def against_n() -> Illustration:
    exact = {n: variation(sylvester(n)).lower for n in EXACT_ORDERS}
    return Illustration(
        "Lower bounds on the variation",
        "Each bound is n² over a bound on |⟨f_M, g⟩|, for the best m. The exact values are those "
        "of the Sylvester matrix as a function on the Boolean cube. Hollow circles and † mark "
        f"spectral values whose m is above {CERTIFIED_UP_TO}: they rest on the general spectral "
        "claim, which is not proved. The others are covered by the certified claim, whose constant "
        "is within 10⁻⁶ of the one used here.",
        (
            *(bounds.theorem_5, bounds.theorem_5_repaired),
            *(bounds.halved, bounds.spectral, bounds.spectral_certified),
        ),
        [panel("bounds-small", _small(exact)), panel("bounds-large", _large())],
        _table(exact),
        f"At n = {QUOTED}, the bound on the variation rises from "
        f"{printed_variation_bound(QUOTED):.3g} to {_certified(QUOTED):.3g}.",
    )


def _bounds(title: str, orders: Sequence[int]) -> Axes:
    axes = new_axes(title, xlabel="order n", ylabel="variation is at least")
    proved = [n for n in orders if not rests_on_general_claim(n)]
    if unproved := orders[len(proved) :]:
        joined = [proved[-1], *unproved]
        values = list(map(spectral_variation_bound, joined))
        label = f"spectral, m > {CERTIFIED_UP_TO}: not proved"
        axes.plot(joined, values, "o:", c=BLUE, mfc="white", markevery=slice(1, None), label=label)
    label = f"spectral, m ≤ {CERTIFIED_UP_TO}"
    axes.plot(orders, list(map(_certified, orders)), "o-", c=BLUE, label=label)
    axes.plot(orders, list(map(halved_variation_bound, orders)), "^-.", c=GREEN, label="halved")
    axes.plot(orders, list(map(printed_variation_bound, orders)), "s--", c=RED, label="printed")
    axes.set_xscale("log", base=2)
    return axes


def _small(exact: Mapping[int, Fraction]) -> Axes:
    orders = [2**k for k in range(1, 8)]
    axes = _bounds("Small orders, with the exact variations", orders)
    axes.plot(list(exact), list(map(float, exact.values())), "*", c=BLACK, ms=10, label="exact")
    for n, value in exact.items():
        at, printed = (n, float(value)), printed_variation_bound(n)
        axes.annotate(str(value), at, (-7, -3), textcoords="offset points", ha="right")
        if printed > value:
            arrow = {"arrowstyle": "-", "color": RED, "shrinkB": 4}
            axes.annotate("false", (n, printed), (n, printed + 0.3), ha="center", arrowprops=arrow)
    axes.set_xticks(orders, list(map(str, orders)))
    axes.set(xlim=(1.4, 160), ylim=(0.6, 4.6))
    axes.legend(ncols=2, loc="upper left", columnspacing=1)
    return axes


def _large() -> Axes:
    axes = _bounds("Orders up to 2²⁰", [2**k for k in range(1, 21)])
    axes.set_yscale("log")
    axes.set_xticks([2**k for k in range(2, 21, 3)])
    axes.set_yticks(ticks := [1, 3, 10, 30, 100], list(map(str, ticks)))
    axes.yaxis.set_minor_locator(NullLocator())
    axes.legend()
    return axes


def _table(exact: Mapping[int, Fraction]) -> list[list[str]]:
    return [
        ["n", "printed", "halved", "spectral", "exact"],
        *(
            [
                f"2^{{{n.bit_length() - 1}}}" if n > 1024 else str(n),
                f"{printed_variation_bound(n):.4g}",
                f"{halved_variation_bound(n):.4g}",
                f"{spectral_variation_bound(n):.4g}" + "†" * rests_on_general_claim(n),
                str(exact.get(n, "")),
            ]
            for n in TABULATED
        ),
    ]
