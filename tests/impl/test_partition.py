from functools import cache
from itertools import combinations_with_replacement

import numpy as np
import pytest

from perceptron_proofs.impl.shallow.partition import fewest_levels, partition


def staircases(n):
    for minus_ones in combinations_with_replacement(range(n, -1, -1), n):
        yield np.where(np.arange(n) < np.array(minus_ones)[:, None], -1, 1)


def levels_by_trying_every_split(G):
    @cache
    def levels(top, bottom, left, right):
        if top == bottom or left == right:
            return 0
        return 1 + min(
            max(levels(r, bottom, left, c), levels(top, r, c, right))
            for r in range(top, bottom + 1)
            for c in range(left, right + 1)
            if (G[top:r, left:c] == -1).all() and (G[r:bottom, c:right] == 1).all()
            if (r, c) not in [(bottom, left), (top, right)]
        )

    return levels(0, len(G), 0, len(G))


@pytest.mark.parametrize("n", [1, 2, 3, 4, 5])
def test_blocks_tile_every_staircase(n):
    m = (n - 1).bit_length() + 1
    for G in staircases(n):
        cuts = partition(G, m)
        covered = np.zeros_like(G)
        for l in range(1, m + 1):
            r, c = cuts.r[l], cuts.c[l]
            assert (n - r + c).tolist() == [2 * n * t // 2**l for t in range(2**l + 1)]
            assert (r[::2].tolist(), c[::2].tolist()) == (
                cuts.r[l - 1].tolist(),
                cuts.c[l - 1].tolist(),
            )
            for t, block in enumerate(cuts.p_blocks(l), 1):
                assert (G[block] == (-1) ** t).all()
                covered[block] += 1
            left_over = np.zeros_like(G)
            for block in cuts.q_blocks(l):
                left_over[block] += 1
            assert (covered + left_over == 1).all()
        assert [G[block].size for block in cuts.q_blocks()] == [0] * 2**m


def test_level_zero_is_the_whole_matrix():
    cuts = partition(np.ones((3, 3)), 0)
    assert (cuts.r[0].tolist(), cuts.c[0].tolist()) == ([3, 0], [0, 3])
    assert cuts.q_blocks() == [(slice(0, 3), slice(0, 3))]


@pytest.mark.parametrize("n", [1, 2, 3, 4])
def test_no_choice_of_splits_needs_fewer_levels(n):
    for G in staircases(n):
        assert fewest_levels(G) == levels_by_trying_every_split(G)


@pytest.mark.parametrize(("K", "failures", "total"), [(2, 44, 70), (3, 7660, 12870)])
def test_how_many_staircases_need_one_level_more_than_printed(K, failures, total):
    levels = [fewest_levels(G) for G in staircases(2**K)]
    assert (max(levels), levels.count(K + 1), len(levels)) == (K + 1, failures, total)
