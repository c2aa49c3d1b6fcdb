"""Lemma 1: a sorted perceptron is a staircase."""

from collections.abc import Callable

from perceptron_proofs.spec.language import (
    Eq,
    Formula,
    If,
    Implies,
    Term,
    array,
    exists,
    forall,
    plus_or_minus_one,
    row,
    span,
)
from perceptron_proofs.spec.proofs.engine import Proof, Reason, lemma, proves, taking
from perceptron_proofs.spec.proofs.library.counting import count, count_in_range, initial_segment
from perceptron_proofs.spec.proofs.library.permutations import sorting
from perceptron_proofs.spec.shallow.matrices import n
from perceptron_proofs.spec.shallow.perceptrons import a_l, a_r, d1, d2, dot, g, lemma_1, x, y

line = array("g", n)


@lemma(
    exists(span(0, n), lambda t: forall(n, lambda j: Eq(line[j], If(j <= t, -1, 1)))),
    {
        "size": n >= 0,
        "signs": forall(n, lambda j: plus_or_minus_one(line[j])),
        "rising": forall(n, n, lambda i, j: Implies(i <= j, line[i] <= line[j])),
    },
)
def rising_signs(p: Proof) -> Reason:
    """A non-decreasing line of ±1s is some −1s followed by +1s."""

    def negative(j: Term) -> Formula:
        return line[j] < 0

    return (
        taking(count(n, negative)),
        p.use(count_in_range, n=n, P=negative),
        p.use(initial_segment, p.given["rising"], n=n, P=negative),
        p.given["signs"],
    )


@proves(lemma_1)
def sorted_perceptron(p: Proof) -> Reason:
    rho, (permutes_rows, rows_rise) = p.obtain(
        "rho", p.use(sorting, f=lambda i: dot(a_l, row(x, i), d1))
    )
    kappa, (permutes_columns, columns_rise) = p.obtain(
        "kappa", p.use(sorting, f=lambda j: dot(a_r, row(y, j), d2))
    )

    def one_step(entry: Callable[[Term], Term]) -> Formula:
        return exists(span(0, n), lambda t: forall(n, lambda l: Eq(entry(l), If(l <= t, -1, 1))))

    rows = p.step(
        "the potential rises along each row",
        forall(n, lambda i: one_step(lambda j: g[rho[i], kappa[j]])),
        lambda i: p.use(rising_signs, columns_rise, g=lambda j: g[rho[i], kappa[j]]),
    )
    columns = p.step(
        "and down each column",
        forall(n, lambda j: one_step(lambda i: g[rho[i], kappa[j]])),
        lambda j: p.use(rising_signs, rows_rise, g=lambda i: g[rho[i], kappa[j]]),
    )
    return (
        taking(rho, kappa),
        permutes_rows,
        permutes_columns,
        rows_rise,
        columns_rise,
        rows,
        columns,
    )
