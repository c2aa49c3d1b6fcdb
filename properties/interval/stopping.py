"""Runs of `train` that choose their own length: they end near the least E, and do not linger."""

from dataclasses import replace
from typing import Any

import numpy as np
from hypothesis import strategies as st

from perceptron_proofs.impl import train
from perceptron_proofs.impl.interval.reduction import Problem
from perceptron_proofs.impl.interval.run import Run
from perceptron_proofs.impl.interval.stopping import until_settled
from perceptron_proofs.impl.interval.training import default_step, descend, join
from perceptron_proofs.properties.declaring import enumerated, sampled
from perceptron_proofs.properties.floats import exact
from perceptron_proofs.properties.interval import runs
from perceptron_proofs.properties.interval.generators import Case
from perceptron_proofs.properties.interval.optimum import error_at, exact_optimum
from perceptron_proofs.properties.interval.safe_step import let_L_be_least
from perceptron_proofs.properties.trial import Trial
from perceptron_proofs.spec.exact.evaluation import vector
from perceptron_proofs.spec.interval.model import n
from perceptron_proofs.spec.interval.safe_step import convergence
from perceptron_proofs.spec.interval.training import exact_run

PROMISED = exact(1e-6)
"""How near to the least error `train` comes when it chooses its own number of steps."""

NOTICED = 9000
"""Within so many steps, a run that has stalled is ended."""

START = {"the starting radii": vector(n, lambda _: 1 / n)}


def _well_posed(trial: Trial) -> Case:
    """More rows bound the condition number, and leave an error that no weights remove."""
    case = runs.start(trial, 3, 3)
    columns, size = len(case.u), np.abs(case.X).max() or 1.0
    X = np.vstack([case.X, size * np.eye(columns + 1, columns)])
    centre, radius = (np.append(o, np.full(columns + 1, size)) for o in (case.centre, case.radius))
    case = replace(case, X=X, centre=centre * trial.draw(st.sampled_from((1, 64))), radius=radius)
    trial.let(**case.instance)
    return case


def _is_near(trial: Trial, run: Run, best: tuple[Any, Any]) -> Any:
    """Returns the least E."""
    least = error_at(trial, *best)
    trial.at_most("E at the end", error_at(trial, run.u, run.radii), least * (1 + PROMISED))
    return least


@sampled(convergence, examples=12)
def converges(trial: Trial) -> None:
    """With its own start, step and number of steps, `train` brings each half of E within 10⁻⁶ of
    its exact least on well-conditioned data. A third of the way, it was not yet within 10⁻⁸."""
    case = _well_posed(trial)
    run = train(case.X, case.centre, case.radius, beta=case.beta, keep_iterates=True)
    trial.equal("the starting centres", run.us[0], 0 * case.u)
    trial.close(START, run.vs[0] ** 2)
    best, early, excesses = exact_optimum(trial, case), run.steps // 3, []
    for beta in {0, 1} - {1 - case.beta}:
        trial.let(beta=beta)
        least = _is_near(trial, run, best)
        excesses.append(error_at(trial, run.us[early], run.vs[early] ** 2) / least - 1)
    if run.steps > 100:
        trial.at_most("10⁻⁸", PROMISED / 100, max(excesses))

    case = replace(case, u=run.us[0], v=run.vs[0], eta=run.eta)
    trial.let(**case.instance)
    let_L_be_least(trial, case)
    trial.let(**exact_run(case.instance, runs.EXACT_STEPS))
    trial.holds()


@sampled(convergence, examples=6)
def given_length(trial: Trial) -> None:
    """A given number of steps is run in full, as the beginning of any longer run. Without
    `keep_iterates`, it keeps its last weights alone."""
    case = _well_posed(trial)
    data = case.X, case.centre, case.radius
    for rule in "modified", "original":
        steps = trial.draw(st.sampled_from((32, 0, 1, 33, 96)))
        whole = train(*data, beta=0.5, steps=100, rule=rule, keep_iterates=True)
        trial.close(START, whole.vs[0] ** (2 if rule == "modified" else 1))
        brief = train(*data, steps=steps, rule=rule)
        trial.equal("the numbers of steps", [brief.steps, whole.steps], [steps, 100])
        trial.equal(
            "the weights kept", [brief.us, brief.vs], [whole.us[[steps]], whole.vs[[steps]]]
        )


@enumerated(convergence, over=[101], deep=[256])
def wide_data(trial: Trial, columns: int) -> None:
    """It also gets there with many columns. Each is in two rows, so the best weights are means."""
    centres, radii = np.random.default_rng(columns).integers(1, 9, (2, 2, columns)) / 4
    X = np.tile(np.eye(columns), (2, 1))
    run = train(X, centres.ravel(), radii.ravel())
    trial.let(**Case(run.u, run.v, X, centres.ravel(), radii.ravel(), 0.5, run.eta).instance)
    _is_near(trial, run, (centres.mean(axis=0), radii.mean(axis=0)))


@enumerated(convergence, over=("radii", "centres"))
def stalls(trial: Trial, half: str) -> None:
    """A run ends soon if it stalls short of the least E: radii that start at 0 stay there, and a
    step can be too short to move the centres."""
    v, eta = (0.0, None) if half == "radii" else (1.0, 2.0**-70)
    run = train([[1], [1]], [2, 4], [0, 2], eta=eta, start=([1], [v]))
    trial.at_most("the number of steps", run.steps, NOTICED)


@enumerated(convergence, over=((1.1e-5, False), (2e-6, True)), deep=((1e-3, False), (1e-9, True)))
def creeps(trial: Trial, choice: tuple[float, bool]) -> None:
    """In an exact fit, a radius tends to 0 only as 1/k. The run ends once the radii match five
    digits of the targets, and not before."""
    miss, ends = choice
    size = 64.0
    problem = Problem.of(np.eye(2), [0, 0], [size, 0], 0.5)
    u, v = np.zeros(2), np.sqrt([size, miss * size])
    stretches = descend(
        problem, u, v, default_step(problem, v, "modified") / 8, "modified", 2 * NOTICED
    )
    run = join(until_settled(stretches, problem))
    trial.equal(f"whether it ends at a miss of {miss}", run.steps <= NOTICED, ends)


@enumerated(convergence, over=[2.0**-40])
def crawls(trial: Trial, beta: float) -> None:
    """A half with almost no share of E crawls. The run waits long for it, but then ends."""
    X, centre, radius = np.ones((2, 1)), np.array([2.0, 4]), np.array([0.0, 8])
    case = Case(np.array([2.5]), np.ones(1), X, centre, radius, beta, 1)
    trial.let(**case.instance)
    run = train(X, centre, radius, beta=beta, start=(case.u, case.v))
    trial.equal("whether it takes 200,000 to 300,000 steps", 2e5 < run.steps < 3e5, True)
    _is_near(trial, run, exact_optimum(trial, case))
