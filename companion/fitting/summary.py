"""An outcome as text for a person, and as JSON."""

import math
from collections.abc import Iterator

import numpy as np

from perceptron_proofs.fitting.outcome import Outcome
from perceptron_proofs.impl.interval.stopping import TOLERANCE

DATA = {
    "given": "the data as given",
    "rescaled": "rescaled columns and targets",
    "decorrelated": "rescaled columns and targets, with the centres' inputs made orthogonal",
}


def as_json(outcome: Outcome) -> dict[str, object]:
    names, run = outcome.sample.names, outcome.run
    return {
        "centres": dict(zip(names, outcome.centres.tolist(), strict=True)),
        "radii": dict(zip(names, outcome.radii.tolist(), strict=True)),
        "error": outcome.error if math.isfinite(outcome.error) else None,
        "least_error": outcome.least_error,
        "steps": run.steps,
        "converged": outcome.converged,
        "monotone": run.monotone,
        "diverged": outcome.diverged,
        "unique": outcome.unique,
        "rows": len(outcome.sample.X),
        "rule": run.rule,
        "coordinates": outcome.coordinates.kind,
        "eta": run.eta,
        "safe_eta": outcome.safe_eta,
        "paper_eta": outcome.paper_eta,
    }


def as_text(outcome: Outcome) -> str:
    sample = outcome.sample
    title = (
        f"[{plain(sample.lower_name)}, {plain(sample.upper_name)}] from {len(sample.X):,} rows, "
        f"by the {outcome.run.rule} rule with beta = {outcome.beta:g}"
    )
    if outcome.diverged:
        return f"{title}\n\n{verdict(outcome)}"
    facts = "\n".join(f"{label:<14}{fact}" for label, fact in _facts(outcome))
    return "\n\n".join([title, _weights(outcome), facts, *_notes(outcome), verdict(outcome)])


def verdict(outcome: Outcome) -> str:
    run, least = outcome.run, outcome.least_error
    steps = f"{run.steps:,} step{'s' * (run.steps != 1)}"
    if outcome.converged:
        if outcome.error <= (1 + TOLERANCE) * least:
            return f"Converged in {steps}: E is within {TOLERANCE:g} (relative) of the least E."
        return f"Converged in {steps}: what E has above the least E is negligible beside the data."
    safe = "safe" if run.rule == "modified" else "stable"
    if outcome.diverged:
        return (
            f"Diverged, and stopped after {steps}: eta = {run.eta:g} is too large. "
            f"A {safe} step for these data is {outcome.safe_eta:.3g}."
        )
    if outcome.coordinates.kind == "given":
        advice = (
            f"A {safe} step for these data is {outcome.safe_eta:.3g}; "
            "without --eta they are also rescaled, which is usually much quicker."
        )
    elif outcome.out_of_steps:
        advice = "A larger --max-steps lets it go on."
    elif run.rule == "original":
        advice = "The original rule cannot rest at a radius of 0; the modified rule can."
    else:
        advice = "It had stopped falling; look for inputs that nearly repeat one another."
    return f"Not converged after {steps}: E is {outcome.error - least:.3g} too high. {advice}"


def plain(name: str) -> str:
    """A name from the file, unable to break a line or to steer the terminal."""
    return name if name.isprintable() else repr(name)


def _weights(outcome: Outcome) -> str:
    names = [plain(name) for name in outcome.sample.names]
    width = max(map(len, [*names, "input"]))
    lines = [f"{'input':<{width}} {'centre':>13} {'radius':>13}   weight"]
    X = outcome.sample.X
    reach = outcome.radii * np.maximum(X.max(axis=0), -X.min(axis=0))
    for name, u, r, part in zip(names, outcome.centres, outcome.radii, reach, strict=True):
        # A radius whose best value is 0 only tends to it.
        radius = "~0" if r > 0 and part <= 1e-9 * reach.max() else f"{r:.5g}"
        lines.append(f"{name:<{width}} {u:>13.5g} {radius:>13}   [{u - r:.5g}, {u + r:.5g}]")
    return "\n".join(lines)


def _facts(outcome: Outcome) -> Iterator[tuple[str, str]]:
    run = outcome.run
    yield "E", f"{outcome.error:.10g}"
    yield "least E", f"{outcome.least_error:.10g}, by least squares and non-negative least squares"
    if run.monotone:
        yield "monotone", "yes: at no step did E rise by more than rounding"
    else:
        yield "monotone", f"no: E rose at {run.rises:,} of {run.steps:,} steps"
    yield "step", f"{run.eta:.3g}, on {DATA[outcome.coordinates.kind]}"
    if run.rule == "modified":
        yield "safe step", f"{outcome.safe_eta:.3g}"
    if outcome.paper_eta is not None:
        yield (
            "paper's 1/M4",
            f"{outcome.paper_eta:.3g}, bounding the outputs in M0 by norms of rows and weights",
        )


def _notes(outcome: Outcome) -> Iterator[str]:
    if outcome.beta in (0, 1):
        idle = "radii" if outcome.beta else "centres"
        yield f"With this beta E does not depend on the {idle}, so they are left at 0."
    if not outcome.unique:
        yield "The inputs are linearly dependent, so other centres fit equally well."
