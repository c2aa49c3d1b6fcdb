"""The steps of the searches in `variation`, each against what it is meant to find."""

import numpy as np
from hypothesis import strategies as st

from perceptron_proofs.impl.shallow.perceptrons import UNITS
from perceptron_proofs.impl.shallow.variation import cube, search, staircases
from perceptron_proofs.impl.shallow.variation.lasso import Lasso
from perceptron_proofs.properties.arrays import SEEDS, integers
from perceptron_proofs.properties.declaring import sampled
from perceptron_proofs.properties.shallow.functions import (
    function,
    threshold_functions,
    unit_values,
)
from perceptron_proofs.properties.shallow.generators import digits
from perceptron_proofs.properties.shallow.halfspaces import by_staircases
from perceptron_proofs.properties.trial import Trial
from perceptron_proofs.spec.shallow.perceptrons import lemma_1
from perceptron_proofs.spec.shallow.variation import theorem_2


@sampled(lemma_1, examples=6)
def heaviest_staircase(trial: Trial) -> None:
    """`variation` and its re-check find the same heaviest staircase, each in its own way."""
    d = trial.draw(st.sampled_from((6, 5)))
    c = integers(trial.draw, 127, 2**d) - trial.draw(st.sampled_from((0, 64, 127)))
    trial.let(c=c)
    trial.equal("heaviest", staircases.heaviest(c.astype(np.int16)), by_staircases(c))


@sampled(lemma_1, examples=6)
def staircases_of_planes(trial: Trial) -> None:
    """If c is a perceptron's sign, the heaviest staircase under its weights is where it fires.
    Rounding the weights to integers moves no point that is clear of the plane."""
    d, rng = trial.draw(st.integers(5, 8)), np.random.default_rng(trial.draw(SEEDS))
    plane = search.random_planes(rng, 1, d)
    trial.let(plane=plane)
    heights = (2 * digits(d)[:, ::-1] - 1) @ plane[0, :-1] + plane[0, -1]
    c = np.sign(heights).astype(np.float32)
    clear = np.abs(heights) > (d + 3) / 2**11
    for name, fired in [
        ("the heaviest staircase", staircases.heaviest_sets(c, plane)),
        ("the rounded perceptron", cube.fired(search.as_rows(plane))),
    ]:
        trial.equal(name, fired[0, clear], heights[clear] > 0)


@sampled(theorem_2, examples=3)
def searches_gain(trial: Trial) -> None:
    """For noise c, climbing makes half-spaces heavier on the whole. Evolving does so for their
    staircases, and makes none lighter."""
    seed = trial.draw(SEEDS)
    c, rng = function(trial, "noise", 6, seed).astype(np.float32), np.random.default_rng(seed)
    planes = search.random_planes(rng, 128, 6)
    climbed = search.climb(c, planes, search.COARSE)
    before, after = (cube.fired(search.as_rows(x)) @ c for x in (planes, climbed))
    trial.at_most("the mean weight before climbing", before.mean() + 1, after.mean())
    evolved = staircases.evolve(c, planes, rng)[: len(planes)]
    before, after = (staircases.heaviest_sets(c, x) @ c for x in (planes, evolved))
    trial.at_most("the largest loss in evolving", max(before - after), 0)
    trial.at_most("the share that gained nothing", np.mean(before == after), 0.5)


@sampled(theorem_2, examples=4)
def lasso_settles(trial: Trial) -> None:
    """Offered every perceptron of three inputs, the lasso ends with a c whose S is about 1."""
    f = function(trial, "noise", 3, trial.draw(SEEDS))
    sets, level = np.array(threshold_functions(3)), trial.draw(st.sampled_from((0.5, 0.25)))
    for units in UNITS:
        lasso = Lasso(cube.scaled(f).astype(np.float32), units)
        for _ in range(12):
            lasso.offer(np.zeros((len(sets), 4), np.float32), sets, level)
            lasso.descend(level, passes=10)
        S = np.abs(unit_values(sets, units) @ lasso.dual(level)).max()
        trial.at_most("|S − 1|", abs(S - 1), 0.05)
