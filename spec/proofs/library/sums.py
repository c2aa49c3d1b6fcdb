"""Finite sums: comparing them term by term, exchanging them, and picking terms out."""

from collections.abc import Callable
from typing import Any

from perceptron_proofs.spec.checker import rules
from perceptron_proofs.spec.checker import terms as t
from perceptron_proofs.spec.language import (
    INTEGERS,
    NATURALS,
    REALS,
    And,
    Axis,
    Eq,
    If,
    Indexable,
    Not,
    Term,
    Value,
    absolute,
    array,
    exists,
    forall,
    indicator,
    integer,
    span,
    total,
    within,
)
from perceptron_proofs.spec.proofs.engine import Fact, Proof, Reason, lemma, taking
from perceptron_proofs.spec.proofs.engine.deduction import solve
from perceptron_proofs.spec.proofs.engine.facts import as_value, open_binder
from perceptron_proofs.spec.proofs.engine.scopes import Scope
from perceptron_proofs.spec.proofs.engine.unfolding import axiom

n, m, s, low, high = map(integer, ("n", "m", "s", "low", "high"))
f, F = array("f", Axis.OPEN), array("F", Axis.OPEN, Axis.OPEN)


def empty_sum(size: Value, term: Callable[[Term], Value]) -> Fact:
    """A sum of at most no terms is 0."""
    return Fact(axiom("empty sum", n=as_value(size, 0), f=as_value(term, 1)), ("empty sum",))


def last_term(size: Value, term: Callable[[Term], Value]) -> Fact:
    """A sum is its last term plus the rest. Steps find this unaided when both sums appear."""
    return Fact(axiom("one more term", n=as_value(size, 0), f=as_value(term, 1)), ("last term",))


@lemma(
    total(span(low, high), lambda i: f[i]) >= 0,
    {"terms": forall(span(low, high), lambda i: f[i] >= 0)},
)
def summing_inequalities(p: Proof) -> Reason:
    """Inequalities may be summed."""

    @p.induction(
        "partial sums", span(low - 1, high), lambda k: total(span(low, k), lambda i: f[i]) >= 0
    )
    def partial(k: Term, known: Fact) -> Reason:
        return known, p.given["terms"](k + 1)

    return partial(high), empty_sum(high - low + 1, lambda i: f[i + low - 1])


@lemma(
    Eq(total(span(low, high), lambda i: f[i]), 0),
    {"terms": forall(span(low, high), lambda i: Eq(f[i], 0))},
)
def summing_equations(p: Proof) -> Reason:
    """Equations may be summed."""
    terms = p.given["terms"]
    return [p.use(summing_inequalities, terms, f=h) for h in (f, lambda i: -f[i])]


def summed(p: Proof, fact: Fact) -> Fact:
    """From a_i ≤ b_i (or =) on a range, or on nested ranges, to the same of the sums."""
    fact = fact.peeled()
    if fact.formula.op != "forall":
        return fact
    i, body = open_binder(fact.formula)
    guard = body.args[0]
    t.require(guard.op == "and" and len(guard.args) == 2, "only finite ranges can be summed")
    above_low, below_high = (bound.args[0] for bound in guard.args)
    with p.inside(Scope(guard, None, None)):
        inner = summed(p, fact(t.alias(i)))
        comparison = inner.core()
        t.require(comparison.op in ("=0", ">=0"), "only = and ≤ can be summed")
        theorem = solve(comparison, [inner], p.context)
    each = Fact(rules.generalise(i, rules.discharge(guard, theorem)), fact.sources)
    return p.use(
        summing_equations if comparison.op == "=0" else summing_inequalities,
        each,
        low=t.subtract(t.entry(i), above_low),
        high=t.add(t.entry(i), below_high),
        f=t.Lambda((i,), comparison.args[0]),
    )


def termwise(p: Proof, name: str, formula: Any, *reasons: Reason) -> Fact:
    """A step that compares terms over finite ranges, summed over those ranges."""
    return summed(p, p.step(name, formula, *reasons))


@lemma(Eq(total(n, lambda i: 1), n), {"size": n >= 0})
def sum_of_ones(p: Proof) -> Reason:
    """n ones add up to n."""
    counted = p.induction("counting", NATURALS, lambda k: Eq(total(k, lambda i: 1), k))
    return counted(lambda k, known: known)(n)


@lemma(Eq(total(n, m, lambda i, j: F[i, j]), total(m, n, lambda j, i: F[i, j])))
def exchange(p: Proof) -> Reason:
    """Two finite sums may be taken in either order."""

    def by_rows(k: Value) -> Term:
        return total(k, m, lambda i, j: F[i, j])

    def by_columns(k: Value) -> Term:
        return total(m, k, lambda j, i: F[i, j])

    with p.any(INTEGERS, "k") as k, p.suppose(k <= 0):
        columns = termwise(
            p,
            "empty columns",
            forall(m, lambda j: Eq(total(k, lambda i: F[i, j]), 0)),
            lambda j: empty_sum(k, lambda i: F[i, j]),
        )
        rows = empty_sum(k, lambda i: total(m, lambda j: F[i, j]))
        no_rows = p.step("no rows", Eq(by_rows(k), by_columns(k)), columns, rows)

    @p.induction("row by row", NATURALS, lambda k: Eq(by_rows(k), by_columns(k)), no_rows(0))
    def agree(k: Term, known: Fact) -> Reason:
        def column(j: Term, k: Term) -> Term:
            return total(k, lambda i: F[i, j])

        longer = forall(m, lambda j: Eq(column(j, k + 1), column(j, k) + F[k + 1, j]))
        return known, termwise(p, "each column gains a term", longer)

    return agree(n), no_rows(n)


def swap(p: Proof, rows: Value, columns: Value, term: Callable[[Term, Term], Value]) -> Fact:
    return p.use(exchange, n=rows, m=columns, F=term)


@lemma(Eq(total(n, lambda i: indicator(Eq(i, s)) * f[i]), If(within(1, s, n), f[s], 0)))
def kronecker_delta(p: Proof) -> Reason:
    """Summing against [i = s] picks out term s."""

    def picks(k: Value) -> Any:
        return Eq(total(k, lambda i: indicator(Eq(i, s)) * f[i]), If(within(1, s, k), f[s], 0))

    picked = p.induction("term by term", NATURALS, picks)(lambda k, known: known)
    return picked(n), empty_sum(n, lambda i: indicator(Eq(i, s)) * f[i])


def pick(p: Proof, size: Value, index: Value, term: Indexable | Callable[[Term], Value]) -> Fact:
    return p.use(kronecker_delta, n=size, s=index, f=term)


@lemma(
    f[s] <= total(n, lambda i: f[i]),
    {"index": within(1, s, n), "terms": forall(n, lambda i: f[i] >= 0)},
)
def term_below_sum(p: Proof) -> Reason:
    """A sum of non-negative terms is at least each of them."""
    others = forall(n, lambda i: indicator(Eq(i, s)) * f[i] <= f[i])
    return termwise(p, "drop the other terms", others, p.given["terms"]), pick(p, n, s, f)


@lemma(absolute(total(n, lambda i: f[i])) <= total(n, lambda i: absolute(f[i])))
def triangle(p: Proof) -> Reason:
    """The size of a sum is at most the sum of the sizes."""
    return (
        termwise(p, "from above", forall(n, lambda i: f[i] <= absolute(f[i]))),
        termwise(p, "from below", forall(n, lambda i: -f[i] <= absolute(f[i]))),
    )


@lemma(Eq(total(n, lambda i: f[i] - f[i - 1]), f[n] - f[0]), {"size": n >= 0})
def telescope(p: Proof) -> Reason:
    """A sum of differences collapses to its ends."""

    def collapses(k: Value) -> Any:
        return Eq(total(k, lambda i: f[i] - f[i - 1]), f[k] - f[0])

    return p.induction("term by term", NATURALS, collapses)(lambda k, known: known)(n)


@lemma(
    Eq(total(n + m, lambda i: f[i]), total(n, lambda i: f[i]) + total(m, lambda i: f[n + i])),
    {"sizes": And(n >= 0, m >= 0)},
)
def split_range(p: Proof) -> Reason:
    """A sum may be cut in two."""

    def splits(k: Term) -> Any:
        whole, head = total(n + k, lambda i: f[i]), total(n, lambda i: f[i])
        return Eq(whole, head + total(k, lambda i: f[n + i]))

    return p.induction("term by term", NATURALS, splits)(lambda k, known: known)(m)


@lemma(
    Eq(total(2 * n, lambda i: f[i]), total(n, lambda i: f[2 * i - 1] + f[2 * i])),
    {"size": n >= 0},
)
def in_pairs(p: Proof) -> Reason:
    """An even number of terms may be added two at a time."""

    def pairs(k: Term) -> Any:
        return Eq(total(2 * k, lambda i: f[i]), total(k, lambda i: f[2 * i - 1] + f[2 * i]))

    paired = p.induction("pair by pair", NATURALS, pairs)
    return paired(lambda k, known: [known, last_term(2 * k + 2, lambda i: f[i])])(n)


@lemma(
    Eq(total(n, lambda i: f[i + s]), total(n, lambda i: f[i])),
    {"shift": within(0, s, n), "period": forall(n, lambda i: Eq(f[i + n], f[i]))},
)
def rotate(p: Proof) -> Reason:
    """A sum over one period does not depend on where it starts."""

    @p.induction(
        "one place at a time",
        span(0, n),
        lambda k: Eq(total(n, lambda i: f[i + k]), total(n, lambda i: f[i])),
    )
    def rotated(k: Term, known: Fact) -> Reason:
        return known, p.use(telescope, f=lambda i: f[i + k + 1]), p.given["period"](k + 1)

    return rotated(s)


@lemma(
    exists(n, lambda i: f[i] > 0),
    {"positive sum": total(n, lambda i: f[i]) > 0},
)
def some_term_positive(p: Proof) -> Reason:
    """A positive sum has a positive term."""
    some = exists(n, lambda i: f[i] > 0)
    with p.suppose(Not(some)) as none:
        with p.any(n, "i") as i:
            with p.suppose(f[i] > 0):
                found = p.step("a positive term would do", some, taking(i))
            term = p.step("no term is positive", f[i] <= 0, found, none)
        absurd = p.step("nor is the sum", total(n, lambda i: f[i]) <= 0, summed(p, term))
    return absurd, p.given["positive sum"]


@lemma(exists(REALS, lambda b: And(b >= 1, forall(n, lambda i: f[i] <= b))))
def finitely_many_are_bounded(p: Proof) -> Reason:
    """Finitely many numbers have a common bound."""
    sizes = total(n, lambda i: absolute(f[i]))
    each = p.step(
        "the sum of the sizes is one",
        forall(n, lambda s: f[s] <= sizes),
        lambda s: p.use(term_below_sum, s=s, f=lambda i: absolute(f[i])),
    )
    return taking(absolute(sizes) + 1), each
