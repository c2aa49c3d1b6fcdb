"""Coordinates in which descent is quick. They change the path of a run, never the model."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from perceptron_proofs.impl.interval.inputs import Floats
from perceptron_proofs.impl.interval.optimum import rank_cutoff, unit_columns
from perceptron_proofs.impl.interval.reduction import Half, Problem
from perceptron_proofs.impl.interval.safe_step import linear_limit, radius_limit

# The centres need about 6 κ² steps at condition number κ.
WORST_CONDITION = 200


@dataclass(frozen=True)
class Coordinates:
    """A run sees the inputs X @ mixing and |X| / scales, and the targets divided by `unit`."""

    kind: Literal["given", "rescaled", "decorrelated"]
    mixing: Floats
    scales: Floats
    unit: float

    def problem(self, given: Problem) -> Problem:
        centres, radii = given.centres, given.radii
        if self.kind == "given":
            return given
        return Problem(
            Half.of(centres.matrix @ self.mixing, centres.target / self.unit, centres.share),
            Half.of(radii.matrix / self.scales, radii.target / self.unit, radii.share),
        )

    def in_given_units(self, u: Floats, r: Floats) -> tuple[Floats, Floats]:
        return self.mixing @ u * self.unit, r / self.scales * self.unit


def as_given(given: Problem) -> Coordinates:
    return Coordinates("given", np.eye(given.columns), np.ones(given.columns), 1.0)


def singular_directions(half: Half) -> tuple[Floats, Floats]:
    """The singular values and right vectors at unit columns, without those of tied columns."""
    _, values, vectors = np.linalg.svd(unit_columns(half)[0], full_matrices=False)
    kept = values > rank_cutoff(half) * values[0]
    return values[kept], vectors[kept]


def starting_radii(half: Half) -> Floats:
    """1/n, but 0 for a radius that has nothing to learn and would keep whatever it began with."""
    learns = (half.norms > 0) & (half.share > 0) & half.target.any()
    return np.asarray(learns / len(learns))


def rescaled(given: Problem) -> tuple[Coordinates, Floats]:
    """Coordinates with columns of norm 1, and the radii from which to start in them.

    Scaling cannot help where columns are nearly parallel, as years are to the intercept. Then
    the inputs of the centres, a linear model, are also made orthogonal; the radii keep |X|.
    """
    A, scales = unit_columns(given.radii)
    values, vectors = singular_directions(given.centres)
    decorrelate = len(values) > 0 and values[0] > WORST_CONDITION * values[-1]
    mixing = (vectors.T / values) @ vectors if decorrelate else np.eye(given.columns)
    mixing = mixing / scales[:, None]

    # The limit that the radii put on η grows with the targets, and that of the centres does not.
    # Where the two are equal, neither half holds the other back.
    unit = float(np.linalg.norm(given.radii.target)) or 1.0
    radii = Half.of(A, given.radii.target / unit, given.radii.share)
    centres = Half.of(given.centres.matrix @ mixing, given.centres.target, given.centres.share)
    start = starting_radii(radii)
    limits = linear_limit(centres), radius_limit(radii, start)
    balance = float(np.clip(limits[0] / limits[1], 1e-9, 1e9)) if start.any() and limits[0] else 1.0
    kind: Literal["rescaled", "decorrelated"] = "decorrelated" if decorrelate else "rescaled"
    return Coordinates(kind, mixing, scales, unit / balance), start * balance
