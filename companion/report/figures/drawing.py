"""What the figures share. A panel is small enough that its text can be read on a phone."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from pathlib import PurePosixPath

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from perceptron_proofs.spec.claim import Claim

# From Okabe and Ito's palette. Every series also has a marker or a dash of its own.
BLUE, GREEN, RED, BLACK = "#0072b2", "#00805e", "#d55e00", "#1b1b1b"
STYLE = {
    "svg.hashsalt": "report",
    "font.size": 10.5,
    "mathtext.fontset": "stixsans",
    "axes.titlesize": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "legend.fontsize": 10,
    "lines.markersize": 4.5,
}


@dataclass(frozen=True)
class Panel:
    address: str
    description: str
    svg: bytes


@dataclass(frozen=True)
class Illustration:
    title: str
    caption: str
    claims: tuple[Claim, ...]
    """The pages that show it."""
    panels: Sequence[Panel]
    table: Sequence[Sequence[str]] = ()
    """The first row and the first column are headings."""
    gain: str = ""
    """For the first screen: by how much a new result beats the paper's."""

    @property
    def anchor(self) -> str:
        return PurePosixPath(self.panels[0].address).stem


def new_axes(title: str, height: float = 3.9, **settings: str) -> Axes:
    axes = Figure(figsize=(5, height), layout="constrained").add_subplot()
    axes.set(title=title, **settings)
    return axes


def panel(name: str, axes: Axes) -> Panel:
    svg, figure = BytesIO(), axes.figure
    assert isinstance(figure, Figure)
    figure.savefig(svg, format="svg", metadata={"Date": None})
    return Panel(f"figures/{name}.svg", axes.get_title(), svg.getvalue())


def signed(value: float) -> str:
    return f"{value + 0:g}".replace("-", "−")
