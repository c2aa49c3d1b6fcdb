"""Permutations: they are onto, they keep sums, and one of them sorts any finite sequence."""

from perceptron_proofs.spec.language import (
    And,
    Eq,
    Formula,
    Implies,
    Not,
    Or,
    Sort,
    Term,
    array,
    arrays,
    define,
    exists,
    family,
    forall,
    indicator,
    total,
    unequal,
    within,
)
from perceptron_proofs.spec.proofs.engine import Proof, Reason, lemma, taking
from perceptron_proofs.spec.proofs.library.counting import (
    all_terms_zero,
    at_most_one,
    choose_each,
    count,
    count_in_range,
)
from perceptron_proofs.spec.proofs.library.sums import (
    pick,
    some_term_positive,
    swap,
    term_below_sum,
    termwise,
)
from perceptron_proofs.spec.shallow.matrices import is_permutation, n, rho

f = array("f", n)
permutation = {"size": n >= 0, "permutation": is_permutation(rho)}


def hits(s: Term) -> Term:
    return count(n, lambda i: Eq(s, rho[i]))


@lemma(forall(n, lambda s: Eq(hits(s), 1)), permutation)
def pigeonhole(p: Proof) -> Reason:
    """A permutation takes each value exactly once."""
    in_range, injective = p.given["permutation"]
    at_most_once = p.step(
        "no value is taken twice",
        forall(n, lambda s: hits(s) <= 1),
        lambda s: p.use(at_most_one, injective, n=n, P=lambda i: Eq(s, rho[i])),
    )
    one_each = termwise(
        p,
        "each index takes one value",
        forall(n, lambda i: Eq(count(n, lambda s: Eq(s, rho[i])), 1)),
        lambda i: [pick(p, n, rho[i], lambda s: 1), in_range(i)],
    )
    none_missed = p.use(all_terms_zero, at_most_once, low=1, high=n, f=lambda s: 1 - hits(s))
    return none_missed, one_each, swap(p, n, n, lambda i, s: indicator(Eq(s, rho[i])))


@lemma(Eq(total(n, lambda i: f[rho[i]]), total(n, lambda s: f[s])), permutation)
def reindex(p: Proof) -> Reason:
    """Permuting the terms of a sum does not change it."""
    in_range, _ = p.given["permutation"]

    def term(i: Term, s: Term) -> Term:
        return indicator(Eq(s, rho[i])) * f[s]

    by_index = termwise(
        p,
        "each term as a sum",
        forall(n, lambda i: Eq(f[rho[i]], total(n, lambda s: term(i, s)))),
        lambda i: [pick(p, n, rho[i], f), in_range(i)],
    )
    by_value = termwise(
        p,
        "each value once",
        forall(n, lambda s: Eq(hits(s) * f[s], f[s])),
        p.use(pigeonhole),
    )
    return by_index, by_value, swap(p, n, n, term)


@lemma(
    exists(
        arrays(n, sort=Sort.INT),
        lambda rho: And(
            is_permutation(rho), forall(n, n, lambda i, j: Implies(i <= j, f[rho[i]] <= f[rho[j]]))
        ),
    ),
    {"size": n >= 0},
)
def sorting(p: Proof) -> Reason:
    """Any finite sequence can be sorted."""

    @define("$i ≼ $j")
    def precedes(i: Term, j: Term) -> Formula:
        return Or(f[i] < f[j], And(Eq(f[i], f[j]), i <= j))

    rank = family("rank", lambda j: count(n, lambda i: precedes(i, j)))

    @p.show("ranks lie in 1, …, n", forall(n, lambda j: within(1, rank[j], n)))
    def in_range(j: Term) -> Reason:
        itself = p.use(term_below_sum, n=n, s=j, f=lambda i: indicator(precedes(i, j)))
        return itself, p.use(count_in_range, n=n, P=lambda i: precedes(i, j))

    @p.show(
        "a later element has a higher rank",
        forall(n, n, lambda i, j: Implies(Not(precedes(j, i)), rank[i] < rank[j])),
    )
    def increasing(i: Term, j: Term) -> Reason:
        more = forall(
            n,
            lambda l: indicator(precedes(l, i)) + indicator(Eq(l, j)) <= indicator(precedes(l, j)),
        )
        return termwise(p, "j counts all that i does, and itself", more), pick(p, n, j, lambda l: 1)

    distinct = p.step(
        "ranks are distinct",
        forall(n, n, lambda i, j: Implies(unequal(i, j), unequal(rank[i], rank[j]))),
        lambda i, j: [increasing(i, j), increasing(j, i)],
    )
    once = p.use(pigeonhole, in_range, distinct, rho=rank)
    taken = p.step(
        "every rank is taken",
        forall(n, lambda s: exists(n, lambda i: Eq(s, rank[i]))),
        lambda s: [once(s), p.use(some_term_positive, n=n, f=lambda i: indicator(Eq(s, rank[i])))],
    )
    rho, inverts = choose_each(
        p, "rho", n, lambda s, i: And(within(1, i, n), Eq(s, rank[i])), taken
    )
    injective = p.step(
        "ρ, the inverse of rank, repeats no value",
        forall(n, n, lambda s, t: Implies(unequal(s, t), unequal(rho[s], rho[t]))),
        lambda s, t: [inverts(s), inverts(t)],
    )
    ordered = p.step(
        "ρ sorts",
        forall(n, n, lambda s, t: Implies(s <= t, f[rho[s]] <= f[rho[t]])),
        lambda s, t: [inverts(s), inverts(t), increasing(rho[t], rho[s])],
    )
    return taking(rho), inverts, injective, ordered
