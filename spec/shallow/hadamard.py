"""Hadamard matrices: reordering, Lindsay's lemma and Sylvester's construction."""

from perceptron_proofs.spec.claim import Claim
from perceptron_proofs.spec.language import (
    And,
    Axis,
    Eq,
    Formula,
    Indexable,
    Sort,
    Sqrt,
    Term,
    absolute,
    array,
    bit,
    define,
    forall,
    integer,
    row,
    span,
    total,
)
from perceptron_proofs.spec.shallow.matrices import (
    G,
    M,
    inner,
    is_hadamard,
    is_permutation,
    kappa,
    n,
    reordered,
    rho,
)
from perceptron_proofs.spec.shallow.perceptrons import dot

hadamard = {"order": n >= 1, "M is Hadamard": is_hadamard(M, n)}

permutation = Claim(
    id="shallow.permutation",
    origin="printed",
    place="Proof of Theorem 5: sorting the matrices",
    meaning="Permuting the rows and columns of both matrices alike keeps their inner product, "
    "and keeps a Hadamard matrix Hadamard.",
    hypotheses={
        **hadamard,
        "ρ permutes the rows": is_permutation(rho),
        "κ permutes the columns": is_permutation(kappa),
    },
    conclusion=And(
        Eq(inner(reordered(M, rho, kappa), reordered(G, rho, kappa)), inner(M, G)),
        is_hadamard(reordered(M, rho, kappa), n),
    ),
)


@define("#$R")
def size(R: Indexable) -> Term:
    """A set of rows or of columns is given by its indicator, so its size is a sum."""
    return total(n, lambda i: R[i])


@define("sum($M, $R × $C)")
def block_sum(M: Indexable, R: Indexable, C: Indexable) -> Term:
    return total(n, n, lambda i, j: R[i] * C[j] * M[i, j])


R, C = array("R", n), array("C", n)

lindsay = Claim(
    id="shallow.lindsay",
    origin="printed",
    place="Lemma 2 (Lindsay)",
    meaning="The entries of any r × c submatrix of a Hadamard matrix sum to at most √(n r c) "
    "in size.",
    hypotheses={
        **hadamard,
        "R picks rows": forall(n, lambda i: bit(R[i])),
        "C picks columns": forall(n, lambda j: bit(C[j])),
    },
    conclusion=absolute(block_sum(M, R, C)) <= Sqrt(n * size(R) * size(C)),
    tight={"n": 2, "M": [[1, 1], [1, -1]], "R": [1, 0], "C": [1, 1]},
)

k = integer("k")
S = array("S", Axis.OPEN, 2**k, 2**k)


def doubles(l: Term, i: Term, j: Term) -> Formula:
    return And(
        Eq(S[l + 1, i, j], S[l, i, j]),
        Eq(S[l + 1, i, j + 2**l], S[l, i, j]),
        Eq(S[l + 1, i + 2**l, j], S[l, i, j]),
        Eq(S[l + 1, i + 2**l, j + 2**l], -S[l, i, j]),
    )


@define("Binary($x)")
def counts_in_binary(x: Indexable) -> Formula:
    """Row i holds the k binary digits of i − 1, the lowest first."""
    return And(
        forall(2**k, k, lambda i, p: bit(x[i, p])),
        forall(2**k, lambda i: Eq(total(k, lambda p: x[i, p] * 2 ** (p - 1)), i - 1)),
    )


sylvester_recursion = {
    "first matrix": Eq(S[0, 1, 1], 1),
    "doubling": forall(span(0, k - 1), lambda l: forall(2**l, 2**l, lambda i, j: doubles(l, i, j))),
}
digits = array("z", 2**k, k, sort=Sort.INT)

sylvester = Claim(
    id="shallow.sylvester",
    origin="printed",
    place="Proof of Theorem 6: Sylvester's matrix",
    meaning="Sylvester's recursion gives a Hadamard matrix, whose entries are (−1)^(u·v) for the "
    "binary digits u and v of the row and the column.",
    hypotheses={"size": k >= 0, **sylvester_recursion, "digits": counts_in_binary(digits)},
    conclusion=And(
        is_hadamard(row(S, k), 2**k),
        forall(
            2**k,
            2**k,
            lambda i, j: Eq(S[k, i, j], (-1) ** dot(row(digits, i), row(digits, j), k)),
        ),
    ),
)
