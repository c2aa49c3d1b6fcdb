"""Counting the indices that have a property, and choosing one for each k."""

from collections.abc import Callable
from typing import Any

from perceptron_proofs.spec.language import (
    INTEGERS,
    And,
    Axis,
    Eq,
    Formula,
    Implies,
    Not,
    Sort,
    Term,
    Value,
    array,
    arrays,
    exists,
    forall,
    iff,
    indicator,
    span,
    total,
    within,
)
from perceptron_proofs.spec.language.binders import Range, as_domain
from perceptron_proofs.spec.language.nodes import Holds
from perceptron_proofs.spec.proofs.engine import Fact, Proof, Reason, lemma, taking
from perceptron_proofs.spec.proofs.engine.facts import as_value
from perceptron_proofs.spec.proofs.engine.unfolding import axiom
from perceptron_proofs.spec.proofs.library.sums import (
    f,
    high,
    low,
    n,
    pick,
    some_term_positive,
    sum_of_ones,
    summed,
    term_below_sum,
    termwise,
)

P, R = array("P", Axis.OPEN, sort=Sort.BOOL), array("R", Axis.OPEN, Axis.OPEN, sort=Sort.BOOL)


length = array("length", Axis.OPEN, sort=Sort.INT)


def count(size: Value, holds: Callable[[Term], Formula]) -> Term:
    return total(size, lambda i: indicator(holds(i)))


how_many = count(n, lambda i: Holds(P, i))


@lemma(within(0, how_many, n), {"size": n >= 0})
def count_in_range(p: Proof) -> Reason:
    """At least none and at most all of the indices have a property."""
    return (
        termwise(p, "none", forall(n, lambda i: indicator(Holds(P, i)) >= 0)),
        termwise(p, "all", forall(n, lambda i: indicator(Holds(P, i)) <= 1)),
        p.use(sum_of_ones),
    )


@lemma(
    how_many <= 1,
    {"unique": forall(n, n, lambda i, j: Implies(And(Holds(P, i), Holds(P, j)), Eq(i, j)))},
)
def at_most_one(p: Proof) -> Reason:
    """A property that no two indices share is counted at most once."""
    with p.suppose(how_many > 0) as some:
        j, has = p.obtain("j", p.use(some_term_positive, f=lambda i: indicator(Holds(P, i))), some)
        only = forall(n, lambda i: indicator(Holds(P, i)) <= indicator(Eq(i, j)))
        others = termwise(p, "only j has it", only, has, lambda i: p.given["unique"](i, j))
        return p.step("once", how_many <= 1, others, pick(p, n, j, lambda i: 1))


@lemma(
    forall(n, lambda i: iff(Holds(P, i), i <= how_many)),
    {"inherited": forall(n, n, lambda i, j: Implies(And(i <= j, Holds(P, j)), Holds(P, i)))},
)
def initial_segment(p: Proof) -> Reason:
    """A property that passes to all lower indices holds for the first few, and no others."""
    inherited = p.given["inherited"]

    def first_few(k: Term) -> Formula:
        so_far = count(k, lambda i: Holds(P, i))
        return And(within(0, so_far, k), forall(k, lambda i: iff(Holds(P, i), i <= so_far)))

    @p.induction("one more index", span(0, n), first_few)
    def grown(k: Term, known: Fact) -> Reason:
        bounds, segment = known
        return bounds, segment, segment(k), inherited(k, k + 1)

    return lambda i: grown(n)[1](i)


@lemma(
    exists(
        arrays(Axis.OPEN, sort=Sort.INT),
        lambda m: forall(INTEGERS, lambda k: Implies(Holds(P, k), Holds(R, k, m[k]))),
    ),
    {
        "options": forall(
            INTEGERS, lambda k: Implies(Holds(P, k), exists(INTEGERS, lambda m: Holds(R, k, m)))
        )
    },
)
def choice(p: Proof) -> Reason:
    """If each k of some set has an m, one function gives an m for each."""

    def serves(k: Term, m: Term) -> Formula:
        return Implies(Holds(P, k), Holds(R, k, m))

    with p.any(INTEGERS, "k") as k:
        some = exists(INTEGERS, lambda m: serves(k, m))
        with p.suppose(Holds(P, k)):
            inside = p.step("inside the set", some, p.given["options"](k))
        with p.suppose(Not(Holds(P, k))):
            outside = p.step("outside, anything does", some, taking(0))
        every = p.step("every k has an m", some, inside, outside)
    return Fact(axiom("choice", R=as_value(serves, 2)), ("choice",)), every


def choose_each(
    p: Proof, name: str, domain: Range, relation: Callable[[Term, Term], Formula], *reasons: Reason
) -> tuple[Any, ...]:
    """A function m with relation(k, m[k]) on the domain, and that fact."""
    return p.obtain(name, p.use(choice, *reasons, P=as_domain(domain).guard, R=relation))


@lemma(
    forall(span(low, high), lambda i: Eq(f[i], 0)),
    {
        "terms": forall(span(low, high), lambda i: f[i] >= 0),
        "sum": total(span(low, high), lambda i: f[i]) <= 0,
    },
)
def all_terms_zero(p: Proof) -> Reason:
    """Non-negative terms that add up to 0 are all 0."""
    terms = p.given["terms"]
    shifted = p.step(
        "counting from 1",
        forall(high - low + 1, lambda i: f[i + low - 1] >= 0),
        lambda i: terms(i + low - 1),
    )
    return lambda i: [
        p.use(term_below_sum, shifted, n=high - low + 1, s=i - low + 1, f=lambda i: f[i + low - 1]),
        terms(i),
        p.given["sum"],
    ]


@lemma(
    forall(n, lambda i: forall(length[i], lambda j: Holds(R, i, j))),
    {"no failures": total(n, lambda i: count(length[i], lambda j: Not(Holds(R, i, j)))) <= 0},
)
def no_exceptions(p: Proof) -> Reason:
    """What fails for no pair holds for every pair. Arithmetic can count the failures."""

    def fails(i: Term, j: Term) -> Term:
        return indicator(Not(Holds(R, i, j)))

    def failures(i: Term) -> Term:
        return total(length[i], lambda j: fails(i, j))

    with p.any(n, "i") as i:
        each = p.step("indicators", forall(length[i], lambda j: fails(i, j) >= 0))
        row = p.step("counts", failures(i) >= 0, summed(p, each))
    rows = p.use(all_terms_zero, row, low=1, high=n, f=failures)
    return lambda i, j: [
        p.use(all_terms_zero, each(i), low=1, high=length[i], f=lambda j: fails(i, j))(j),
        rows(i),
        p.given["no failures"],
    ]
