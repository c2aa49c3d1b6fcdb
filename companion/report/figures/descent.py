"""E along runs of the interval perceptron: under both rules, and with steps of several sizes."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes

from perceptron_proofs.impl import train
from perceptron_proofs.impl.interval.constants import printed_constants, trajectory_bound
from perceptron_proofs.impl.interval.optimum import best_weights
from perceptron_proofs.impl.interval.reduction import Problem
from perceptron_proofs.impl.interval.run import Run
from perceptron_proofs.report.figures.drawing import (
    BLACK,
    BLUE,
    RED,
    Illustration,
    new_axes,
    panel,
)
from perceptron_proofs.spec.interval import descent, original_rule, safe_step

BETA = 0.5
TWO_SAMPLES = [[1, 1], [1, 2]], [0, 0], [1, 0]
STEPS = 200


def both_rules() -> Illustration:
    radii = np.ones(2)
    run = partial(train, *TWO_SAMPLES, beta=BETA, steps=40)
    modified = run(start=([0, 0], np.sqrt(radii)))
    original = run(start=([0, 0], radii), rule="original", eta=modified.eta)
    problem = Problem.of(*TWO_SAMPLES, BETA)
    least = float(problem.error(*best_weights(problem)))

    def drawn(title: str, first: int) -> Axes:
        axes, steps = new_axes(title, xlabel="step", ylabel="E"), np.arange(modified.steps + 1)
        axes.plot(steps[first:], original.errors[first:], "s--", c=RED, label="original rule", ms=3)
        axes.plot(steps[first:], modified.errors[first:], "o-", c=BLUE, label="modified rule", ms=3)
        axes.axhline(least, color=BLACK, ls=":", lw=1, label="least E")
        axes.legend()
        return axes

    return Illustration(
        "The original and the modified rule",
        "The two samples of `interval.original-rule`, from radii of 1, with β = ½ and the safe "
        f"step η = {modified.eta:.3g} for both rules. E rises at {original.rises} of "
        f"{original.steps} steps under the original rule, and at {modified.rises} under the "
        f"modified rule. They end at E = {original.errors[-1]:.4f} and {modified.errors[-1]:.4f}; "
        f"the least is {least:.4f}.",
        (original_rule.original_rule,),
        [panel("rules", drawn("E by step", 0)), panel("rules-close", drawn("From step 5 on", 5))],
    )


def sample() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Forty samples of three inputs, near a perceptron with known weights."""
    j = np.arange(1, 41)
    X = np.column_stack([np.ones(len(j)), np.sin(j), 2 * np.cos(2.3 * j)])
    centre = X @ [2, -1, 0.5] + 0.3 * np.sin(5.1 * j)
    return X, centre, np.abs(X) @ [0.3, 0.6, 0.2] + 0.1 * np.cos(3.7 * j)


def _run(eta: float | None) -> Run:
    return train(*sample(), beta=BETA, eta=eta, steps=STEPS, keep_iterates=True)


def papers_step() -> float:
    """1/M₄, for an M₀ that bounds the run with that very step. M₀ grows until it does."""
    M0, run = 0.0, _run(None)
    while (needed := trajectory_bound(run.us, run.vs, *sample())) > M0:
        M0 = needed
        run = _run(1 / printed_constants(M0, len(sample()[0]), BETA).M4)
    return run.eta


def first_rise(eta: float) -> float:
    """The first of the steps above `eta`, 1% apart, under which E rises."""
    while _run(eta).monotone:
        eta *= 1.01
    return eta


def step_sizes() -> Illustration:
    paper, safe = papers_step(), _run(None).eta
    rising = first_rise(safe)
    marked = (
        ("the paper's 1/M₄", paper, RED, "--"),
        ("the safe step", safe, BLUE, "-"),
        ("E first rises", rising, BLACK, ":"),
    )
    by_size = new_axes(f"E after {STEPS} steps", xlabel="step size η", xscale="log", yscale="log")
    sizes = np.geomspace(paper / 3, 1.5 * rising, 120)
    by_size.plot(sizes, [_run(eta).errors[-1] for eta in sizes], color="0.45", lw=2)
    errors = _run(None).errors
    by_size.set_ylim(errors[-1] / 1.3, errors[0] * 1.3)
    by_step = new_axes("E by step, for those three sizes", xlabel="step", yscale="log")
    for label, eta, colour, dash in marked:
        by_size.axvline(eta, color=colour, ls=dash, label=label)
        by_step.plot(_run(eta).errors, color=colour, ls=dash, label=label)
    for axes, place in (by_size, (0.35, 0.72)), (by_step, (0.35, 0.35)):
        axes.set_ylabel("E")
        axes.legend(loc=place)
    J, n = sample()[0].shape
    return Illustration(
        "How long a step may be",
        f"Runs of {STEPS} steps on {J} made-up samples of {n} inputs, with β = ½. The safe step is "
        f"{safe / paper:.0f} times the paper's limit 1/M₄, whose M₀ here bounds the steps shown. E "
        f"first rises at {rising / safe:.2f} times the safe step, among sizes 1% apart.",
        (descent.eq_50, safe_step.safe_step),
        [panel("step-sizes", by_size), panel("step-runs", by_step)],
        [["step", "η"], *([label, f"{eta:.3g}"] for label, eta, _, _ in marked)],
        f"On one small problem, the safe step is {safe / paper:.0f} times the paper's.",
    )
