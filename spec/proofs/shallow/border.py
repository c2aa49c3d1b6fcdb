"""A staircase by its border: a path of 2n unit steps from the bottom left to the top right.

The path passes row i at time s_i and column j at time τ_j. Entry (i, j) is −1 just when the column
comes first, so cutting the path into pieces cuts the matrix into blocks.
"""

from collections.abc import Callable
from typing import Any

from perceptron_proofs.spec.claim import Statement
from perceptron_proofs.spec.language import (
    INTEGERS,
    And,
    Axis,
    Eq,
    Family,
    Formula,
    If,
    Implies,
    Indexable,
    Sort,
    Term,
    Value,
    array,
    arrays,
    at_least,
    define,
    exists,
    family,
    forall,
    iff,
    indicator,
    integer,
    total,
    unequal,
    view,
    within,
)
from perceptron_proofs.spec.proofs.engine import Fact, Proof, Reason, lemma, taking
from perceptron_proofs.spec.proofs.library.counting import at_most_one, choose_each
from perceptron_proofs.spec.proofs.library.sums import (
    sum_of_ones,
    summed,
    swap,
    telescope,
    termwise,
)
from perceptron_proofs.spec.shallow.bounds import cut
from perceptron_proofs.spec.shallow.hadamard import hadamard, permutation, size
from perceptron_proofs.spec.shallow.matrices import (
    G,
    M,
    inner,
    is_hadamard,
    is_staircase,
    n,
    reordered,
)
from perceptron_proofs.spec.shallow.perceptrons import g, lemma_1

s, tau = array("s", n, sort=Sort.INT), array("tau", n, sort=Sort.INT)
times_array = arrays(n, sort=Sort.INT)


@define("Times($s)")
def are_times(s: Indexable) -> Formula:
    return forall(n, lambda i: within(0, s[i], 2 * n - 1))


@define("Border($G, $s, $tau)")
def is_border(G: Indexable, s: Indexable, tau: Indexable) -> Formula:
    return And(
        are_times(s),
        are_times(tau),
        forall(n, n, lambda i, l: Implies(i < l, s[i] > s[l])),
        forall(n, n, lambda j, l: Implies(j < l, tau[j] < tau[l])),
        forall(
            n, n, lambda i, j: And(unequal(s[i], tau[j]), Eq(G[i, j], If(tau[j] < s[i], -1, 1)))
        ),
    )


border = {"order": n >= 1, "border": is_border(G, s, tau)}


@lemma(
    exists(times_array, times_array, lambda s, tau: is_border(G, s, tau)),
    {"order": n >= 1, "staircase": is_staircase(G)},
)
def border_exists(p: Proof) -> Reason:
    """Every staircase has a border."""
    rows, columns = p.given["staircase"]

    def ends_at(t: Term, entry: Callable[[Term], Term]) -> Formula:
        return And(within(0, t, n), forall(n, lambda l: Eq(entry(l), If(l <= t, -1, 1))))

    a, in_row = choose_each(p, "a", n, lambda i, t: ends_at(t, lambda j: G[i, j]), rows)
    h, in_column = choose_each(p, "h", n, lambda j, t: ends_at(t, lambda i: G[i, j]), columns)
    s, tau = family("s", lambda i: n - i + a[i]), family("τ", lambda j: j - 1 + n - h[j])

    agree = p.step(
        "row i has a_i entries −1, and column j has h_j",
        forall(
            n, n, lambda i, j: And(iff(j <= a[i], i <= h[j]), Eq(G[i, j], If(j <= a[i], -1, 1)))
        ),
        lambda i, j: [in_row(i)[1](j), in_column(j)[1](i)],
    )
    a_falls = p.step(
        "lower rows have fewer",
        forall(n, n, lambda i, l: Implies(i < l, s[i] > s[l])),
        lambda i, l: [agree(i, a[l]), agree(l, a[l]), in_row(i)[0], in_row(l)[0]],
    )
    h_falls = p.step(
        "later columns have fewer",
        forall(n, n, lambda j, l: Implies(j < l, tau[j] < tau[l])),
        lambda j, l: [agree(h[l], j), agree(h[l], l), in_column(j)[0], in_column(l)[0]],
    )
    row_times = p.step("the rows' times", are_times(s), lambda i: in_row(i)[0])
    column_times = p.step("the columns' times", are_times(tau), lambda j: in_column(j)[0])
    return taking(s, tau), row_times, column_times, a_falls, h_falls, agree


@lemma(
    exists(
        arrays(n, n),
        arrays(n, n),
        times_array,
        times_array,
        lambda H, G, s, tau: And(
            is_hadamard(H, n), is_border(G, s, tau), Eq(inner(H, G), inner(M, g))
        ),
    ),
    hadamard,
)
def without_loss_of_generality(p: Proof) -> Reason:
    """To bound ⟨M, g⟩ for a perceptron g, it is enough to bound it for staircases."""
    rho, kappa, (sorts_rows, sorts_columns, staircase) = p.obtain("rho kappa", p.use(lemma_1))
    H, G = reordered(M, rho, kappa), reordered(g, rho, kappa)
    unchanged = p.use(permutation, sorts_rows, sorts_columns, rho=rho, kappa=kappa, G=g)
    s, tau, bordered = p.obtain("s tau", p.use(border_exists, staircase, G=G))
    return taking(H, G, s, tau), unchanged, bordered


def for_perceptron(p: Proof, bound: Statement, *reasons: Reason, **values: Any) -> Reason:
    """Carry a bound on ⟨M, G⟩ for staircases over to the perceptron g."""
    H, G, s, tau, (*facts, same) = p.obtain("H G s tau", p.use(without_loss_of_generality))
    return same, p.use(bound, facts, reasons, M=H, G=G, s=s, tau=tau, **values)


def during(start: Value, end: Value, s: Indexable) -> Family:
    """The rows, or the columns, that the path passes from one time up to another."""
    template = "[$start ≤ $s < $end]"
    return view(
        template, lambda i: indicator(And(s[i] >= start, s[i] < end)), start=start, s=s, end=end
    )


start, end = integer("start"), integer("end")


@lemma(
    size(during(start, end, s)) + size(during(start, end, tau)) <= end - start,
    {**border, "a piece": start <= end},
)
def one_line_a_step(p: Proof) -> Reason:
    """A piece of the path passes at most as many rows and columns as it has steps."""
    _, _, s_falls, tau_rises, entries = p.given["border"]

    def passed(t: Term) -> Term:
        return size(during(start, t, s)) + size(during(start, t, tau))

    def lines(t: Term, i: Term) -> Term:
        return during(start, t, s)[i] + during(start, t, tau)[i]

    none = termwise(p, "no steps, no lines", forall(n, lambda i: Eq(lines(start, i), 0)))

    @p.induction("step by step", at_least(start), lambda t: passed(t) <= t - start, none)
    def at_most(t: Term, known: Fact) -> Reason:
        def now(s: Indexable, i: Term) -> Term:
            return indicator(Eq(s[i], t))

        def one_of(s: Indexable, monotone: Fact) -> Fact:
            distinct = forall(n, n, lambda i, l: Implies(Eq(s[i], s[l]), Eq(i, l)))
            once = p.step("times differ", distinct, lambda i, l: [monotone(i, l), monotone(l, i)])
            return p.use(at_most_one, once, n=n, P=lambda i: Eq(s[i], t))

        never_both = forall(n, n, lambda i, j: Eq(now(s, i) * now(tau, j), 0))
        one_line = p.step(
            "a step passes one row or one column",
            total(n, lambda i: now(s, i) + now(tau, i)) <= 1,
            termwise(p, "never both", never_both, entries),
            one_of(s, s_falls),
            one_of(tau, tau_rises),
        )
        grows = forall(n, lambda i: Eq(lines(t + 1, i), lines(t, i) + now(s, i) + now(tau, i)))
        return known, one_line, termwise(p, "the lines of one more step", grows)

    return at_most(end)


a, pieces, t = array("a", Axis.OPEN, sort=Sort.INT), integer("pieces", "p"), integer("t")


@define("Cuts($a, $pieces)")
def are_cuts(a: Indexable, pieces: Value) -> Formula:
    return And(
        And(Eq(a[0], 0), Eq(a[pieces], 2 * n)),
        forall(INTEGERS, INTEGERS, lambda t, l: Implies(t <= l, a[t] <= a[l])),
    )


def even_cuts(pieces: Value) -> Family:
    return view("cut($pieces)", lambda t: cut(pieces, t), pieces=pieces)


@lemma(are_cuts(even_cuts(pieces), pieces), {"order": n >= 1, "pieces": pieces >= 1})
def even_cuts_are_cuts(p: Proof) -> Reason:
    """The even cuts rise from 0 to 2n."""
    whole = p.step("the last cut", Eq(2 * n * pieces / pieces, 2 * n))

    @p.show(
        "later cuts come later",
        forall(INTEGERS, INTEGERS, lambda t, l: Implies(t <= l, cut(pieces, t) <= cut(pieces, l))),
    )
    def rising(t: Term, l: Term) -> Reason:
        return p.step("before rounding", 2 * n * t / pieces <= 2 * n * l / pieces)

    return whole, rising


twice = integer("twice", "q")


@lemma(Eq(cut(twice, 2 * t), cut(pieces, t)), {"pieces": And(pieces >= 1, Eq(twice, 2 * pieces))})
def cuts_are_kept(p: Proof) -> Reason:
    """Halving every piece keeps the old cuts."""
    return p.step("before rounding", Eq(2 * n * 2 * t / twice, 2 * n * t / pieces))


longest = integer("longest", "L")


@lemma(
    cut(pieces, t) - cut(pieces, t - 1) <= longest,
    {"pieces": pieces >= 1, "enough pieces": 2 * n <= longest * pieces},
)
def piece_length(p: Proof) -> Reason:
    """No even piece is longer than the mean, rounded up."""
    return p.step("the mean", 2 * n / pieces <= longest, p.given["enough pieces"])


def piece(a: Indexable, t: Term, s: Indexable) -> Family:
    return during(a[t - 1], a[t], s)


cuts = {"pieces": pieces >= 1, "cuts": are_cuts(a, pieces)}


@lemma(
    forall(n, lambda i: Eq(total(pieces, lambda t: piece(a, t, s)[i]), 1)),
    {**cuts, "times": are_times(s)},
)
def in_one_piece(p: Proof) -> Reason:
    """Each row, and each column, belongs to exactly one piece."""
    ends, rising = p.given["cuts"]

    def reasons(i: Term) -> Reason:
        def before(t: Term) -> Term:
            return indicator(s[i] < a[t])

        steps = forall(pieces, lambda t: Eq(piece(a, t, s)[i], before(t) - before(t - 1)))
        differences = termwise(p, "a difference", steps, lambda t: rising(t - 1, t))
        return differences, p.use(telescope, n=pieces, f=before), ends, p.given["times"](i)

    return reasons


@lemma(
    Eq(total(pieces, lambda t: size(piece(a, t, s))), n),
    {"order": n >= 1, **cuts, "times": are_times(s)},
)
def pieces_cover(p: Proof) -> Reason:
    """The pieces have n rows in all, and n columns."""
    return (
        summed(p, p.use(in_one_piece)),
        swap(p, n, pieces, lambda i, t: piece(a, t, s)[i]),
        p.use(sum_of_ones, n=n),
    )
