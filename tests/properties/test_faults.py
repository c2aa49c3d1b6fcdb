"""A fault put into impl on purpose is caught by the claim that it concerns."""

import sys

import numpy as np
import pytest

from perceptron_proofs.properties.catalog import properties_of
from perceptron_proofs.spec.catalog import CLAIMS


def nudged(f):
    return lambda *args, **options: np.multiply(f(*args, **options), 1 + 1e-10)


def last_negated(f):
    def wrong(*args, **options):
        result = np.array(f(*args, **options))
        result.flat[-1] *= -1 if result.size > 64 else 1
        return result

    return wrong


def scaled(factor):
    return lambda f: lambda *args, **options: factor * f(*args, **options)


FAULTS = [
    ("shallow.lemma-1", "sorting_permutations", lambda f: lambda x, y, a: f(x, y, -a)),
    ("shallow.lemma-1", "is_staircase", lambda f: lambda G: bool((np.diff(G) >= 0).all())),
    ("shallow.permutation", "is_hadamard", lambda f: lambda M: f(np.sign(M + 0.5))),
    ("shallow.lindsay", "hadamard", last_negated),
    ("shallow.lindsay", "lindsay_bound", nudged),
    ("shallow.sylvester", "fwht", last_negated),
    ("shallow.partition", "fewest_levels", lambda f: lambda G: f(G) - 1),
    ("shallow.theorem-5.halved", "area", lambda f: lambda n, p: f(n, p) + (p > 2)),
    ("shallow.theorem-5.spectral", "best_spectral_m", lambda f: lambda n: f(n) + 1),
    ("shallow.theorem-6.repaired", "deep_network", last_negated),
    ("interval.gradient", "error", nudged),
    ("interval.eq-38", "step", nudged),
    ("interval.eq-39", "trajectory_bound", scaled(1 + 1e-10)),
    ("interval.eq-42.repaired", "repaired_constants", lambda f: lambda M0, J, b: f(M0, J, b / 2)),
    ("interval.eq-50", "iterates", nudged),
    ("interval.safe-step", "linear_limit", scaled(0.999)),
    ("interval.safe-step", "radius_limit", scaled(1.001)),
    ("interval.least-squares", "rank_cutoff", lambda f: lambda *args: 0.9),
]


def damage(monkeypatch, name, fault):
    """Replace a function of impl wherever it was imported."""
    for module_name, module in list(sys.modules.items()):
        function = getattr(module, name, None) if "perceptron_proofs" in module_name else None
        if getattr(function, "__module__", "").startswith("perceptron_proofs.impl"):
            monkeypatch.setattr(module, name, fault(function))


@pytest.mark.parametrize(("id", "name", "fault"), FAULTS, ids=[name for _, name, _ in FAULTS])
def test_fault_is_caught(monkeypatch, id, name, fault):
    monkeypatch.setattr("perceptron_proofs.properties.declaring.SHRINKS", 0)
    damage(monkeypatch, name, fault)
    failures = (found.run(CLAIMS[id], 0, 1).failure for found in properties_of(CLAIMS[id]))
    failure = next(filter(None, failures), None)
    assert failure is not None
    assert "Error" not in failure.reason, "the fault should give a wrong value, not raise"
