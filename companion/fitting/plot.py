"""A picture of an outcome: E by step, and the predicted intervals against the targets."""

from pathlib import Path

import numpy as np

from perceptron_proofs.fitting.outcome import Outcome
from perceptron_proofs.fitting.summary import plain
from perceptron_proofs.impl.interval.model import outputs
from perceptron_proofs.impl.validation import require

try:
    from matplotlib import rc_context
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
except ImportError as error:
    raise ImportError(
        "--plot needs matplotlib: install it, or install this package with the extra `report`."
    ) from error

# Each format, with the metadata that would make two runs differ left out.
FORMATS: dict[str, dict[str, None]] = {
    ".png": {},
    ".svg": {"Date": None},
    ".pdf": {"CreationDate": None},
}
MOST_ROWS = 100
MOST_POINTS = 2000


def require_writable(path: Path) -> None:
    require(path.suffix.lower() in FORMATS, f"--plot must end in one of {', '.join(FORMATS)}.")
    require(path.parent.is_dir(), f"There is no folder {path.parent} for the plot.")


def draw(outcome: Outcome) -> Figure:
    figure = Figure(figsize=(11, 4.2), layout="constrained")
    left, right = figure.subplots(1, 2, width_ratios=(2, 3))
    _draw_errors(left, outcome)
    _draw_intervals(right, outcome)
    return figure


def save(outcome: Outcome, path: Path) -> None:
    with rc_context({"svg.hashsalt": "fit"}):
        draw(outcome).savefig(path, dpi=150, metadata=FORMATS[path.suffix.lower()])


def _draw_errors(axes: Axes, outcome: Outcome) -> None:
    """A long run is thinned to the highest and lowest E of each span, so that rises still show."""
    errors = np.minimum(outcome.errors, 1e200)  # Beyond this the ticks of a log axis overflow.
    starts = np.unique(np.geomspace(1, len(errors), MOST_POINTS).astype(int)) - 1
    extremes = np.column_stack([edge.reduceat(errors, starts) for edge in (np.maximum, np.minimum)])
    axes.plot(np.repeat(starts, 2), extremes.ravel(), color="C0", label="E")
    axes.set_xscale("symlog", linthresh=1, linscale=0.3)
    if errors.min() > 0:
        axes.set_yscale("log")
    if outcome.least_error > 1e-6 * errors.min():
        axes.axhline(outcome.least_error, color="black", linestyle="--", lw=1, label="least E")
    course = "E never rose" if outcome.run.monotone else "E rose"
    axes.set(xlabel="step", ylabel="E", title=f"{course} under the {outcome.run.rule} rule")
    axes.set_xlim(left=0)
    axes.legend()


def _draw_intervals(axes: Axes, outcome: Outcome) -> None:
    sample, count = outcome.sample, len(outcome.sample.X)
    shown = min(count, MOST_ROWS)
    rows = np.argsort(sample.centre, kind="stable")[np.linspace(0, count - 1, shown).astype(int)]
    bars = [("target", sample.centre[rows], sample.radius[rows], 0.9, "0.78")]
    if not outcome.diverged:
        predicted = outputs(outcome.centres, outcome.radii, sample.X[rows])
        bars.append(("predicted", *predicted, 0.3, "C0"))
    axes.use_sticky_edges = False
    for label, centre, radius, width, colour in bars:
        # The edge keeps an interval of width 0 visible.
        places = np.arange(1, shown + 1)
        axes.bar(
            places, 2 * radius, width, centre - radius, color=colour, ec=colour, lw=0.5, label=label
        )
    which = "rows" if shown == count else f"{shown} of {count:,} rows, evenly spaced"
    axes.set(xlabel=f"{which}, in order of the target's centre", title="Predictions and targets")
    axes.set_ylabel(f"{plain(sample.lower_name)} to {plain(sample.upper_name)}", parse_math=False)
    axes.legend()
