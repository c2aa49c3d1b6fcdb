"""Each of these, if the checker allowed it, would lead to a proof of something false."""

import copy
import dataclasses
from fractions import Fraction
from types import SimpleNamespace

import pytest

from perceptron_proofs.spec.checker import rules
from perceptron_proofs.spec.checker import terms as t
from perceptron_proofs.spec.checker.terms import INT, ONE, ZERO, RefusedError
from perceptron_proofs.spec.checker.translation import translate
from perceptron_proofs.spec.language import Table, unequal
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
