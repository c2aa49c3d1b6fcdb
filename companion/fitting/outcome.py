"""One training run on a sample, and all that is found out about it, in the file's own units."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from tqdm import tqdm

from perceptron_proofs.fitting.rescaling import (
    Coordinates,
    as_given,
    rescaled,
    singular_directions,
    starting_radii,
)
from perceptron_proofs.fitting.sample import Sample
from perceptron_proofs.impl.interval.constants import printed_constants
from perceptron_proofs.impl.interval.inputs import Floats
from perceptron_proofs.impl.interval.optimum import best_weights
from perceptron_proofs.impl.interval.reduction import Half, Problem
from perceptron_proofs.impl.interval.run import Rule, Run, parameters_of, radii_of
from perceptron_proofs.impl.interval.stopping import (
    EXACT_RADII,
    TOLERANCE,
    patience,
    until_settled,
)
from perceptron_proofs.impl.interval.training import default_step, descend, join

EXACT_CENTRES = 1e-11


@dataclass(frozen=True)
class Outcome:
    """`run` and the step sizes are in `coordinates`; everything else is in the file's units."""

    sample: Sample
    beta: float
    coordinates: Coordinates
    run: Run
    centres: Floats
    radii: Floats
    error: float
    least_error: float
    converged: bool
    out_of_steps: bool
    unique: bool
    safe_eta: float
    paper_eta: float | None

    @property
    def errors(self) -> Floats:
        return self.run.errors * self.coordinates.unit**2

    @property
    def diverged(self) -> bool:
        run = self.run
        return run.diverged or bool(run.rises and run.errors[-1] > run.errors[0])


def fit(
    sample: Sample,
    *,
    beta: float = 0.5,
    eta: float | None = None,
    rule: Rule = "modified",
    max_steps: int | None = None,
) -> Outcome:
    """Train with the safe step on rescaled data or, if eta is given, on the data as they are."""
    given = Problem.of(sample.X, sample.centre, sample.radius, beta)
    if eta is None:
        coordinates, r = rescaled(given)
    else:
        coordinates, r = as_given(given), starting_radii(given.radii)
    problem = coordinates.problem(given)
    u, v = np.zeros(given.columns), parameters_of(r, rule)
    safe_eta = default_step(problem, v, rule)
    steps = patience(problem) if max_steps is None else max_steps
    peaks: list[Floats] = []
    stretches = until_settled(descend(problem, u, v, eta or safe_eta, rule, steps), problem)
    run = join(_watched(stretches, peaks))
    weights, best = coordinates.in_given_units(run.u, run.radii), best_weights(given)
    with np.errstate(over="ignore", invalid="ignore"):
        return Outcome(
            sample,
            beta,
            coordinates,
            run,
            *weights,
            error=float(given.error(*weights)),
            least_error=float(given.error(*best)),
            converged=not run.diverged and _converged(given, weights, best),
            out_of_steps=run.steps == steps,
            unique=len(singular_directions(given.centres)[0]) == given.columns,
            safe_eta=safe_eta,
            paper_eta=_paper_step(sample, beta, coordinates, np.max(peaks, axis=0)),
        )


def _watched(stretches: Iterator[Run], peaks: list[Floats]) -> Iterator[Run]:
    """Show progress, and note the largest ‖u‖, ‖v‖ and ‖v²‖ of each stretch."""
    with tqdm(desc="Training", unit=" steps", delay=1, leave=False, disable=None) as progress:
        for stretch in stretches:
            rs = radii_of(stretch.vs, stretch.rule)
            with np.errstate(over="ignore"):
                squares = np.vecdot(stretch.us, stretch.us), rs.sum(axis=1), np.vecdot(rs, rs)
            peaks.append(np.sqrt(np.max(squares, axis=1)))
            progress.update(stretch.steps)
            yield stretch


def _converged(given: Problem, weights: tuple[Floats, Floats], best: tuple[Floats, Floats]) -> bool:
    """Whether E is within the tolerance of the least E.

    No run comes within a fraction of 0, so a half that matches its targets counts as done.
    """

    def excess(half: Half, w: Floats, optimum: Floats, exact: float) -> float:
        if half.residual(w) <= exact:
            return 0.0
        return float(half.error(w) - half.error(optimum) - half.noise(w))

    centres, radii = given.centres, given.radii
    total = excess(centres, weights[0], best[0], EXACT_CENTRES * np.linalg.norm(centres.target))
    total += excess(radii, weights[1], best[1], EXACT_RADII * np.linalg.norm(radii.target))
    return bool(total <= TOLERANCE * given.error(*best))


def _paper_step(
    sample: Sample, beta: float, coordinates: Coordinates, peaks: Floats
) -> float | None:
    """1/M₄ as printed, for this run. The outputs in M₀ are bounded by Cauchy–Schwarz."""
    u, v, r = peaks
    X_row = A_row = 0.0
    for X in np.array_split(sample.X, 1 + sample.X.size // 2**18):
        X_row = max(X_row, np.linalg.norm(X @ coordinates.mixing, axis=1).max(initial=0))
        A_row = max(A_row, np.linalg.norm(X / coordinates.scales, axis=1).max(initial=0))
    target = max(np.abs(sample.centre).max(), sample.radius.max()) / coordinates.unit
    M0 = max(X_row, A_row, target, u, v, X_row * u, A_row * r)
    M4 = printed_constants(M0, len(sample.X), beta).M4 if np.isfinite(M0) else np.inf
    return 1 / M4 if 1e-300 < M4 < np.inf else None
