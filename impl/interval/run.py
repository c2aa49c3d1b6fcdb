"""The record of a training run."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from perceptron_proofs.impl.interval.inputs import Floats

Rule = Literal["modified", "original"]


@dataclass(frozen=True)
class Run:
    """Consecutive steps of a run. Under the original rule, v stands for the radii r themselves.

    errors[k] is E after k steps. us and vs hold the weights, a row for each step if the
    iterates were kept, and otherwise the last row alone.
    """

    rule: Rule
    eta: float
    errors: Floats
    us: Floats
    vs: Floats
    rises: int  # Steps at which E rose by more than rounding can explain.
    diverged: bool  # The next step would have overflowed.

    @property
    def u(self) -> Floats:
        return np.asarray(self.us[-1])

    @property
    def v(self) -> Floats:
        return np.asarray(self.vs[-1])

    @property
    def radii(self) -> Floats:
        return radii_of(self.v, self.rule)

    @property
    def steps(self) -> int:
        return len(self.errors) - 1

    @property
    def monotone(self) -> bool:
        return self.rises == 0 and not self.diverged


def radii_of(v: Floats, rule: Rule) -> Floats:
    return v**2 if rule == "modified" else v


def parameters_of(r: Floats, rule: Rule) -> Floats:
    return np.sqrt(r) if rule == "modified" else r
