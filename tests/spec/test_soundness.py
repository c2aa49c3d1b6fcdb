"""Each of these, if the checker allowed it, would lead to a proof of something false."""

import copy
import dataclasses
from fractions import Fraction
from types import SimpleNamespace

import pytest

from perceptron_proofs.spec.catalog import CLAIMS
from perceptron_proofs.spec.checker import rules
from perceptron_proofs.spec.checker import terms as t
from perceptron_proofs.spec.checker.terms import INT, ONE, ZERO, RefusedError
from perceptron_proofs.spec.checker.translation import translate
from perceptron_proofs.spec.claim import Statement
from perceptron_proofs.spec.classical import CLASSICAL
from perceptron_proofs.spec.language import Table, integer, total, unequal
from perceptron_proofs.spec.language import nodes as n

i = t.variable("i", INT)


def equal(a, b):
    return t.apply("=0", t.subtract(a, b))


def loose_formula():
    """The body of ∀i: i ≥ 0, taken from under its binder."""
    return t.quantify("forall", i, t.apply(">=0", t.entry(i))).args[1]


def test_the_size_of_a_sum_has_no_loose_variable():
    # It would pass for a constant, until ∃z: z = 1 + Σ_{1..z} 1 captured it.
    (loose_size,) = loose_formula().args
    with pytest.raises(RefusedError, match="captured"):
        t.total(i, ONE, loose_size)


def test_a_quantifier_captures_no_loose_variable():
    with pytest.raises(RefusedError, match="captured"):
        t.quantify("exists", i, loose_formula())


def test_a_bare_variable_is_not_a_number():
    # Substitution would drop it from a product, and turn Σ i·i into Σ i.
    with pytest.raises(RefusedError, match="only as an entry"):
        t.substitute(i, {})


@pytest.mark.parametrize("sort", ["Int", "Real) (assert false) (declare-fun g () Real"])
def test_text_is_not_a_sort(sort):
    with pytest.raises(RefusedError, match="not a sort"):
        t.variable("x", sort)


def test_a_term_cannot_be_made_to_hide_its_variables():
    # A hypothesis about i would then not stop the generalisation of i.
    formula = equal(t.entry(i), ZERO)
    with pytest.raises(RefusedError, match="only the checker"):
        dataclasses.replace(formula, free=frozenset())
    with pytest.raises(RefusedError, match="only the checker"):
        copy.copy(formula)


def test_a_table_has_the_same_entries_in_every_theorem():
    table = Table("T", {(1,): Fraction(0)})
    entry = translate(table[1])
    rules.compute(equal(entry, ZERO))
    table.entries = {(1,): Fraction(1)}
    with pytest.raises(RefusedError, match="does not work out"):
        rules.compute(equal(entry, ONE))


def test_a_proof_cannot_bring_its_own_solver_tactics():
    with pytest.raises(ValueError, match="not a valid Theory"):
        rules.decide(equal(t.entry(i), ZERO), theories=[SimpleNamespace(value="add-bounds smt")])


@pytest.mark.parametrize("exponent", [-2, n.Add(-1), n.Add(1, -3)], ids=str)
def test_a_negative_exponent_is_refused(exponent):
    # An integer's power counts as an integer, which would prove 2⁻² ≠ 1/4.
    with pytest.raises(RefusedError, match="negative exponent"):
        translate(unequal(n.Pow(2, exponent), Fraction(1, 4)))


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
    # To the checker 2^k is an integer for every k, so a statement must keep to k ≥ 0.
    require_natural_exponents(statement)


def test_an_exponent_that_can_be_negative_is_noticed():
    k = integer("k")
    guarded = total(k, lambda p: 2 ** (p - 1))
    require_natural_exponents(Statement(id="", meaning="", conclusion=guarded >= 0))
    for power in (2**k, total(k, lambda p: 2 ** (p - 2))):
        with pytest.raises(RefusedError, match="did not confirm"):
            require_natural_exponents(Statement(id="", meaning="", conclusion=power >= 0))
