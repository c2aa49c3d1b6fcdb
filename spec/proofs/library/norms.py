"""Sums of squares, and the Cauchy–Schwarz inequality."""

from perceptron_proofs.spec.language import (
    REALS,
    Axis,
    Eq,
    absolute,
    array,
    between,
    exists,
    forall,
    real,
    total,
    within,
)
from perceptron_proofs.spec.proofs.engine import Proof, Reason, lemma, taking
from perceptron_proofs.spec.proofs.library.inequalities import (
    multiplying_inequalities,
    size_from_square,
    square_nonnegative,
)
from perceptron_proofs.spec.proofs.library.sums import f, n, s, term_below_sum, termwise

g, c, b = array("g", Axis.OPEN), array("c", Axis.OPEN), real("b")


@lemma(total(n, lambda i: f[i] ** 2) >= 0)
def sum_of_squares(p: Proof) -> Reason:
    """A sum of squares is not negative."""
    return termwise(p, "each square", forall(n, lambda i: f[i] ** 2 >= 0))


@lemma(
    total(n, lambda i: c[i] * f[i] * g[i]) ** 2
    <= total(n, lambda i: c[i] * f[i] ** 2) * total(n, lambda i: c[i] * g[i] ** 2),
    {"weights": forall(n, lambda i: c[i] >= 0)},
)
def weighted_cauchy_schwarz(p: Proof) -> Reason:
    """The Cauchy–Schwarz inequality, with non-negative weights."""
    weight = p.given["weights"]
    return termwise(
        p,
        "Lagrange's identity",
        forall(n, n, lambda i, j: c[i] * c[j] * (f[i] * g[j] - f[j] * g[i]) ** 2 >= 0),
        lambda i, j: [
            weight(i),
            weight(j),
            p.use(square_nonnegative, a=f[i] * g[j] - f[j] * g[i]),
            p.use(multiplying_inequalities, a=c[i], b=c[j]),
            p.use(multiplying_inequalities, a=c[i] * c[j], b=(f[i] * g[j] - f[j] * g[i]) ** 2),
        ],
    )


@lemma(
    total(n, lambda i: f[i] * g[i]) ** 2
    <= total(n, lambda i: f[i] ** 2) * total(n, lambda i: g[i] ** 2)
)
def cauchy_schwarz(p: Proof) -> Reason:
    """The Cauchy–Schwarz inequality."""
    return p.use(weighted_cauchy_schwarz, c=lambda i: 1)


@lemma(
    forall(n, lambda i: absolute(f[i]) <= b),
    {"sign": b >= 0, "norm": total(n, lambda i: f[i] ** 2) <= b**2},
)
def entries_below_norm(p: Proof) -> Reason:
    """No entry of a vector is larger than its norm."""
    return lambda s: [
        p.use(term_below_sum, s=s, f=lambda i: f[i] ** 2),
        p.use(size_from_square, a=f[s], b=b),
        p.given["norm"],
    ]


@lemma(
    exists(REALS, lambda t: Eq(t * total(n, lambda i: f[i] ** 2), total(n, lambda i: f[i] * g[i])))
)
def projection(p: Proof) -> Reason:
    """Some multiple of f leaves g a remainder orthogonal to f, even if f is 0."""
    norm, product = total(n, lambda i: f[i] ** 2), total(n, lambda i: f[i] * g[i])
    return taking(product / norm), p.use(cauchy_schwarz)


@lemma(between(0, f[s] ** 2, total(n, lambda i: f[i] ** 2)), {"index": within(1, s, n)})
def square_below_norm(p: Proof) -> Reason:
    """The square of an entry is at most the squared norm."""
    return p.use(term_below_sum, f=lambda i: f[i] ** 2), p.use(square_nonnegative, a=f[s])
