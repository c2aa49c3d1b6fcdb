"""Square ±1 matrices: the variables and definitions that the whole paper shares."""

from perceptron_proofs.spec.language import (
    And,
    Array,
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
    define,
    exists,
    family,
    forall,
    integer,
    plus_or_minus_one,
    span,
    total,
    unequal,
    within,
)

n = integer("n")
M = array("M", n, n)
G = array("G", n, n)
rho = array("rho", n, sort=Sort.INT)
kappa = array("kappa", n, sort=Sort.INT)

K = integer("K")
K_is_log = And(K >= 0, n <= 2**K, 2 * n > 2**K)


@define("Hadamard($M)")
def is_hadamard(M: Indexable, n: Value) -> Formula:
    return And(
        forall(n, n, lambda i, j: plus_or_minus_one(M[i, j])),
        forall(n, n, lambda i, l: Eq(total(n, lambda j: M[i, j] * M[l, j]), If(Eq(i, l), n, 0))),
    )


@define("Staircase($G)")
def is_staircase(G: Indexable) -> Formula:
    """Every row and every column is some −1s followed by +1s."""
    cuts = span(0, n)
    rows = forall(
        n, lambda i: exists(cuts, lambda t: forall(n, lambda j: Eq(G[i, j], If(j <= t, -1, 1))))
    )
    columns = forall(
        n, lambda j: exists(cuts, lambda t: forall(n, lambda i: Eq(G[i, j], If(i <= t, -1, 1))))
    )
    return And(rows, columns)


@define("Permutation($p)")
def is_permutation(p: Indexable) -> Formula:
    return And(
        forall(n, lambda i: within(1, p[i], n)),
        forall(n, n, lambda i, j: Implies(unequal(i, j), unequal(p[i], p[j]))),
    )


def reordered(A: Indexable, rho: Array, kappa: Array) -> Family:
    return family("$A′", lambda i, j: A[rho[i], kappa[j]], A=A)


@define("⟨$f, $g⟩")
def inner(f: Indexable, g: Indexable, rows: Value = n, columns: Value = n) -> Term:
    return total(rows, columns, lambda i, j: f[i, j] * g[i, j])
