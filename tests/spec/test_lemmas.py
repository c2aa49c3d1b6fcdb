"""Each lemma that an instance can decide is evaluated exactly, apart from its proof."""

from contextlib import suppress
from fractions import Fraction
from math import floor

import pytest

from perceptron_proofs.spec.catalog import CLAIMS
from perceptron_proofs.spec.exact.compiler import NotFiniteError, compiled
from perceptron_proofs.spec.exact.outcomes import check
from perceptron_proofs.spec.proofs import scripts

from .instances import instances


def _projection(n, f, g, **_):
    norm, product = (sum(f(i + 1) * h(i + 1) for i in range(n)) for h in (f, g))
    return {"t": Fraction(product) / norm if norm else 0}


WITNESSES = {
    "lemma.fraction-of": lambda a, b: {"t": a / b if b else 0},
    "lemma.archimedes": lambda a, c: {"m": floor(abs(a) / c) + 1 if c else 0},
    "lemma.finitely-many-are-bounded": lambda n, f: {"b": max([1, *map(f, range(1, n + 1))])},
    "lemma.projection": _projection,
    "lemma.sorting": lambda n, f: {"rho": sorted(range(1, n + 1), key=lambda i: f[i - 1])},
}


def can_be_evaluated(lemma):
    with suppress(NotFiniteError):
        program = compiled(*lemma.hypotheses.values(), lemma.conclusion)
        return lemma.id in WITNESSES or not program.witnesses
    return False


LEMMAS = [s for s in scripts() if s.id not in CLAIMS and can_be_evaluated(s)]


@pytest.mark.parametrize("lemma", LEMMAS, ids=lambda lemma: lemma.id)
def test_a_lemma_holds_on_random_instances(lemma):
    met = 0
    for instance in instances(lemma, 600):
        try:
            outcome = check(lemma, instance | WITNESSES.get(lemma.id, lambda **_: {})(**instance))
        except ValueError:
            continue
        # A bound that holds on a prefix may fail at the next step, and the lemma with it.
        assert not outcome.violated or outcome.on_prefix, (instance, outcome.failure)
        met += outcome.holds
        if met == 25:
            break
    assert met >= 5
