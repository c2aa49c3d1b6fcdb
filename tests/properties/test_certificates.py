from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from perceptron_proofs.impl import sylvester, variation
from perceptron_proofs.impl.shallow.variation import Unit, cube, staircases
from perceptron_proofs.impl.shallow.variation.catalogue import catalogue
from perceptron_proofs.properties.shallow import certificates, halfspaces
from perceptron_proofs.properties.shallow.certificates import faults

F = sylvester(4).ravel().tolist()
RIGHT = variation(F)


def with_first_unit(**changes):
    return replace(RIGHT, network=(replace(RIGHT.network[0], **changes), *RIGHT.network[1:]))


def overclaimed(factor):
    certificate = tuple(c * factor for c in RIGHT.certificate)
    return replace(RIGHT, certificate=certificate, lower=RIGHT.lower * factor)


DAMAGED = [
    (replace(RIGHT, upper=RIGHT.upper - Fraction(1, 10**30)), "do not add up"),
    (replace(RIGHT, lower=RIGHT.lower + Fraction(1, 10**30)), "not the lower bound"),
    (overclaimed(1 + Fraction(1, 10**30)), "bounds |⟨c, g⟩| by"),
    (replace(RIGHT, units="heaviside"), "f combines the units"),
    (replace(RIGHT, face="0***"), "does not lie on the face"),
    (replace(RIGHT, face="***"), "does not lie on the face"),
    (replace(RIGHT, certificate=RIGHT.certificate[:8]), "not for a function"),
    (with_first_unit(output=-RIGHT.network[0].output), "f combines the units"),
    (with_first_unit(bias=Fraction(2**70)), "f combines the units"),
    (with_first_unit(weights=(1, 1, 1)), "not for a function"),
]


@pytest.mark.parametrize("entries", [2**16, 40], ids=["single units", "runs of units"])
def test_damaged_evidence_is_refused(monkeypatch, entries):
    monkeypatch.setattr(certificates, "_MAX_ENTRIES", entries)
    assert list(faults(F, RIGHT)) == []
    for result, fault in DAMAGED:
        assert fault in "; ".join(faults(F, result))


def test_a_certificate_must_hold_for_units_outside_the_network():
    # c is orthogonal to both units of this network, but not to the unit z_2.
    f = [0, 1, 1, 0]
    c = tuple(map(Fraction, [0, 2, -2, 0]))
    half = Fraction(1, 2)
    network = (Unit((1, 1), -half, half), Unit((1, 1), -3 * half, -half))
    result = replace(variation(f), network=network, upper=1, certificate=c, lower=0)
    assert list(faults(f, result)) == ["the argument by enumeration bounds |⟨c, g⟩| by 4, not by 1"]


def test_a_tie_fires():
    result = replace(variation([-1, 1]), network=(Unit((1,), Fraction(-1), Fraction(1)),))
    assert list(faults([-1, 1], result)) == []


def test_counts():
    assert [len(halfspaces.regular_sets(d)) for d in range(7)] == [2, 3, 5, 10, 27, 119, 1113]
    for d in (1, 2, 3, 4):
        assert sorted(halfspaces.weight_orders(d).tolist()) == staircases.orders(d).tolist()


@pytest.mark.parametrize("size", [1, 2**90])
@pytest.mark.parametrize("seed", range(4))
def test_the_arguments_agree_with_the_solver_and_each_other(seed, size):
    rng = np.random.default_rng(seed)
    c = rng.integers(-1, 3, 32).astype(object) * size + rng.integers(0, 9, 32)
    exact = halfspaces.by_enumeration(c)
    assert cube.supremum(exact, c.sum(), "signum") == catalogue(5).best(c, "signum")[1]
    assert exact <= halfspaces.by_staircases(c) <= c[c > 0].sum()
    assert exact <= halfspaces.by_chains(c) <= c[c > 0].sum()


@pytest.mark.parametrize("seed", range(6))
def test_no_argument_misses_a_planted_perceptron(seed):
    rng = np.random.default_rng(seed)
    for method, d in [("enumeration", 5), ("staircases", 7), ("chains", 9)]:
        fires = (cube.points(d) - rng.random(d)) @ rng.normal(size=d) >= 0
        c = np.where(fires, 1, -1)
        assert halfspaces.METHODS[method](c.astype(object)) == fires.sum()


@pytest.mark.parametrize("d", [7, 8])
def test_both_passes_over_the_staircases_agree(d):
    c = np.random.default_rng(d).integers(-127, 128, 2**d)
    assert halfspaces.by_staircases(c.astype(object)) == staircases.heaviest(c.astype(np.int16))


def test_staircases_against_trying_each_one():
    c = np.random.default_rng(0).integers(-9, 10, 32)
    tails = np.pad(
        c.reshape(2, 16)[:, halfspaces.weight_orders(4)].cumsum(axis=2), [(0, 0), (0, 0), (1, 0)]
    )
    assert (
        halfspaces.by_staircases(c.astype(object))
        == (tails[0, :, :, None] + tails[1, :, None]).max()
    )
