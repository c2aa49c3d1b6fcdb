"""The P/Q partition, and what one of its levels contributes."""

import numpy as np
from gmpy2 import mpq
from hypothesis import strategies as st

from perceptron_proofs.impl.shallow import bounds
from perceptron_proofs.impl.shallow.partition import Block, fewest_levels, partition
from perceptron_proofs.impl.shallow.perceptrons import submatrix_sum
from perceptron_proofs.properties.arrays import naturals
from perceptron_proofs.properties.declaring import enumerated, sampled
from perceptron_proofs.properties.shallow.generators import (
    Whole,
    all_staircases,
    any_hadamard,
    any_staircase,
)
from perceptron_proofs.properties.trial import Trial
from perceptron_proofs.spec.exact.evaluation import vector
from perceptron_proofs.spec.language import row
from perceptron_proofs.spec.shallow import partition as spec
from perceptron_proofs.spec.shallow.bounds import area, m
from perceptron_proofs.spec.shallow.hadamard import block_sum
from perceptron_proofs.spec.shallow.matrices import M

LEVEL_BOUND = {"level_bound": spec.level_bound.conclusion.args[1]}
BLOCK_SUMS = vector(spec.T, lambda t: block_sum(M, row(spec.R, t), row(spec.C, t)))
AREA_LEFT = area(2**m)


@sampled(spec.cauchy_schwarz, examples=40, through_impl=False)
def geometric_means(trial: Trial) -> None:
    """Heights and widths are scaled to one sum, with zeros among them, and often equal."""
    count = trial.draw(st.integers(1, 6))
    r, c = naturals(trial.draw, 9, 2, count).astype(object)
    r[0] += 1
    c = r if trial.draw(st.booleans()) or not c.any() else c * mpq(r.sum(), c.sum())
    trial.let(T=count, n=r.sum(), r=r, c=c)
    trial.holds()


def _picked(blocks: list[Block], n: int) -> tuple[Whole, Whole]:
    R, C = np.zeros((2, len(blocks), n), int)
    for t, block in enumerate(blocks):
        R[t, block.rows] = C[t, block.columns] = 1
    return R, C


@sampled(spec.level_bound, examples=20)
def one_level(trial: Trial) -> None:
    """The blocks are the P blocks of a level of `partition`, summed by `submatrix_sum`."""
    matrix = any_hadamard(trial)
    n, level = len(matrix), trial.draw(st.integers(1, 3))
    blocks = partition(any_staircase(trial, n), level).p_blocks(level)
    R, C = _picked(blocks, n)
    trial.let(T=len(blocks), R=R, C=C)
    trial.equal("submatrix_sum", [submatrix_sum(matrix, *block) for block in blocks], BLOCK_SUMS)
    trial.close(LEVEL_BOUND, bounds.level_bound(n))
    trial.holds()


def _let_staircase(trial: Trial, G: Whole) -> int:
    K = bounds.log2_ceiling(len(G))
    trial.let(n=len(G), K=K, G=G)
    return K


def _cuts_cover(trial: Trial, G: Whole) -> None:
    K = _let_staircase(trial, G)
    cuts = partition(G, K + 1)
    trial.equal("the numbers of levels", [len(cuts.r), len(cuts.c)], [K + 2] * 2)
    trial.let(r=[line.tolist() for line in cuts.r], c=[line.tolist() for line in cuts.c])
    trial.holds()
    trial.at_most("fewest_levels", fewest_levels(G), K + 1)


@enumerated(spec.partition_repaired, over=range(1, 5), deep=range(5, 9), exhausts="n ≤ {}")
def every_small_staircase(trial: Trial, n: int) -> None:
    """`partition` gives the cuts for every small staircase."""
    for G in all_staircases(n):
        _cuts_cover(trial, G)


@sampled(spec.partition_repaired, examples=15)
def blocks_rebuild_the_staircase(trial: Trial) -> None:
    """On larger ones, its P blocks also add up to the staircase, and its Q blocks fit in area."""
    G = any_staircase(trial, trial.draw(st.integers(1, 20)))
    _cuts_cover(trial, G)
    levels = bounds.log2_ceiling(len(G)) + 1
    cuts, rebuilt = partition(G, levels), np.zeros_like(G)
    for level in range(1, levels + 1):
        for t, block in enumerate(cuts.p_blocks(level)):
            rebuilt[block] += 1 if t % 2 else -1
        left = sum(G[block].size for block in cuts.q_blocks(level))
        trial.let(m=level)
        trial.equal("the entries in Q blocks", left, np.sum(rebuilt == 0))
        trial.at_most("the entries in Q blocks", left, trial.value(AREA_LEFT))
    trial.equal("the sum of the P blocks", rebuilt, G)
    trial.equal("the entries in the last Q blocks", sum(G[b].size for b in cuts.q_blocks()), 0)


@sampled(spec.partition, examples=4)
def every_choice_of_cuts(trial: Trial) -> None:
    """Every choice of cuts is tried, and `fewest_levels` must foretell the outcome."""
    _levels_are_foretold(trial, any_staircase(trial, trial.draw(st.integers(2, 3))))


@enumerated(spec.partition, over=(1, 2), deep=(3, 4))
def every_choice_on_small_staircases(trial: Trial, n: int) -> None:
    """The same on every staircase of the smallest orders."""
    for G in all_staircases(n):
        _levels_are_foretold(trial, G)


def _levels_are_foretold(trial: Trial, G: Whole) -> None:
    K = _let_staircase(trial, G)
    trial.equal("whether fewest_levels is at most K", fewest_levels(G) <= K, trial.holds())
