"""The figures, each computed by impl when the report is written."""

from matplotlib import style

from perceptron_proofs.report.figures import bounds, descent, network, staircase
from perceptron_proofs.report.figures.drawing import STYLE, Illustration


def illustrations() -> list[Illustration]:
    with style.context(["default", STYLE]):
        return [
            staircase.levels(),
            bounds.against_n(),
            network.outputs(),
            descent.both_rules(),
            descent.step_sizes(),
        ]
