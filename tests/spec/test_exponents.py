"""To the checker 2^k is an integer for every k, so a statement must keep to k ≥ 0."""

import pytest

from perceptron_proofs.spec.catalog import CLAIMS
from perceptron_proofs.spec.checker import rules
from perceptron_proofs.spec.checker.terms import RefusedError
from perceptron_proofs.spec.checker.translation import translate
from perceptron_proofs.spec.claim import Statement
from perceptron_proofs.spec.classical import CLASSICAL
from perceptron_proofs.spec.language import integer, total
from perceptron_proofs.spec.language import nodes as n


def exponents(node, known=()):
    """Each exponent that must not be negative, with the formulas that hold where it is read."""
    match node, node.args:
        case n.Pow(), (base, exponent) if base != -1 and not exponent.is_Integer:
            yield exponent, known
        case n.Sum(), (term, bounds):
            index, low, high = bounds
            yield from exponents(bounds, known)
            yield from exponents(term, (*known, n.Le(low, index), n.Le(index, high)))
            return
    in_turn = isinstance(node, n.And | n.Implies | n.ForAll | n.Exists)
    for part in node.args:
        yield from exponents(part, known)
        if in_turn and isinstance(part, n.Formula):
            known = (*known, part)


def require_natural_exponents(statement):
    whole = n.And(*statement.hypotheses.values(), statement.conclusion)
    for exponent, known in exponents(whole):
        rules.decide(translate(exponent >= 0), rules.assume(translate(n.And(*known))))


@pytest.mark.parametrize("statement", [*CLAIMS.values(), *CLASSICAL], ids=lambda s: s.id)
def test_no_statement_reads_a_power_at_a_negative_exponent(statement):
    require_natural_exponents(statement)


def test_an_exponent_that_can_be_negative_is_noticed():
    k = integer("k")
    guarded = total(k, lambda p: 2 ** (p - 1))
    require_natural_exponents(Statement(id="", meaning="", conclusion=guarded >= 0))
    for power in (2**k, total(k, lambda p: 2 ** (p - 2))):
        with pytest.raises(RefusedError, match="did not confirm"):
            require_natural_exponents(Statement(id="", meaning="", conclusion=power >= 0))
