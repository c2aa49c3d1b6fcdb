"""The constructions, the test for being Hadamard, and Lindsay's lemma."""

from functools import cache
from math import isqrt

import numpy as np
from hypothesis import strategies as st
from sympy import divisors, factorint

from perceptron_proofs import impl
from perceptron_proofs.impl.shallow.bounds import lindsay_bound
from perceptron_proofs.impl.shallow.hadamard import kronecker
from perceptron_proofs.impl.shallow.perceptrons import inner_product, submatrix_sum
from perceptron_proofs.properties.arrays import naturals
from perceptron_proofs.properties.declaring import enumerated, sampled
from perceptron_proofs.properties.shallow import generators
from perceptron_proofs.properties.shallow.generators import Whole, any_hadamard, digits, signs
from perceptron_proofs.properties.trial import Trial
from perceptron_proofs.spec.shallow import hadamard as spec
from perceptron_proofs.spec.shallow.matrices import G, M, inner, is_hadamard, n

LINDSAY = {"lindsay_bound": spec.lindsay.conclusion.args[1]}
LARGEST_EVALUATED = 52


@sampled(spec.permutation, examples=20)
def reordering(trial: Trial) -> None:
    """`inner_product` of reordered matrices, and `kronecker` of Hadamard ones."""
    A, B = any_hadamard(trial, (1, 2)), any_hadamard(trial, (1, 2, 4))
    matrix = kronecker(A, B)
    trial.signs("kronecker", matrix, np.block([[a * B for a in row] for row in A]))
    size = len(matrix)
    other = signs(trial, size, size)
    rho, kappa = generators.permutation(trial, size), generators.permutation(trial, size)
    trial.let(n=size, M=matrix, G=other, rho=rho + 1, kappa=kappa + 1)
    order = np.ix_(rho, kappa)
    trial.equal("inner_product", inner_product(matrix[order], other[order]), inner(M, G))
    trial.holds()


def _damaged(matrix: Whole, damage: str, i: int, j: int) -> Whole:
    matrix = matrix.copy()
    match damage:
        case "negate an entry":
            matrix[i, j] *= -1
        case "swap two entries":  # The row may stay orthogonal to many others.
            matrix[i, [0, j]] = matrix[i, [j, 0]]
        case "repeat a row":
            matrix[i] = -matrix[j]
        case "zero an entry":
            matrix[i, j] = 0
        case "zero the first row":
            matrix[0] = 0
        case "use a scaled identity":
            matrix = np.diag([isqrt(len(matrix))] * len(matrix))
    return matrix


DAMAGES = (
    *("none", "negate an entry", "swap two entries", "repeat a row"),
    *("zero an entry", "zero the first row", "use a scaled identity"),
)


@sampled(spec.permutation, examples=15)
def damage_is_noticed(trial: Trial) -> None:
    """`is_hadamard` decides damaged matrices as the definition does."""
    matrix = any_hadamard(trial)
    i, j = naturals(trial.draw, len(matrix), 2)
    for damage in DAMAGES:
        damaged = _damaged(matrix, damage, i, j)
        trial.let(M=damaged)
        trial.equal("is_hadamard", impl.is_hadamard(damaged), is_hadamard(M, n))
    trial.equal("is_hadamard without the last row", impl.is_hadamard(matrix[:-1]), False)
    trial.equal("is_hadamard without any entry", impl.is_hadamard(matrix[:0, :0]), False)


@cache
def _is_covered(order: int) -> bool:
    """Whether it is a product of orders of Sylvester's and Paley's matrices."""
    if order % 4:
        return order <= 2
    fields = [order - 1, *([order // 2 - 1] if order % 8 == 4 else [])]
    return any(len(factorint(q)) == 1 for q in fields) or any(
        _is_covered(d) and _is_covered(order // d) for d in divisors(order)[1:-1]
    )


@enumerated(
    spec.permutation,
    over=(*range(1, 13), *range(16, 129, 4), 244, 344, 1200),
    deep=range(132, 1001, 4),
)
def constructions(trial: Trial, order: int) -> None:
    """`hadamard` gives a Hadamard matrix whenever Sylvester's, Paley's and their products do, and
    otherwise tells impossible orders from uncovered ones."""
    trial.let(n=order)
    try:
        matrix = impl.hadamard(order)
    except ValueError as error:
        trial.equal("whether the order is covered", False, _is_covered(order))
        trial.equal("whether it is called impossible", "impossible" in str(error), order % 4 > 0)
        return
    trial.equal("is_hadamard", impl.is_hadamard(matrix), True)
    trial.signs("|hadamard(n)|", np.abs(matrix), np.ones((order, order)))
    if order <= LARGEST_EVALUATED:
        trial.let(M=matrix)
        trial.equal("whether hadamard(n) is Hadamard", True, is_hadamard(M, n))
    else:  # Too slow for the evaluator. These sums of ±1 are exact in float32.
        rows = matrix.astype(np.float32)
        trial.equal("the Gram matrix", rows @ rows.T, order * np.eye(order))
        repeated = _damaged(matrix, "repeat a row", order - 1, order - 2)
        trial.equal("is_hadamard with a repeated row", impl.is_hadamard(repeated), False)


@sampled(spec.lindsay, examples=200)
def submatrices(trial: Trial) -> None:
    """`submatrix_sum` and `lindsay_bound`, on any rows and columns of permuted and negated
    Hadamard matrices. Half of the time the columns are those that make the sum largest."""
    matrix = any_hadamard(trial, (*generators.ORDERS, 20))
    size = len(matrix)
    R, C = naturals(trial.draw, 2, 2, size) == 0
    if trial.draw(st.booleans()):
        C = matrix[R].sum(axis=0) > 0
    trial.let(R=R, C=C)
    found = [submatrix_sum(matrix, R, C), submatrix_sum(matrix, *map(np.flatnonzero, (R, C)))]
    exact_sum = trial.value(spec.block_sum(M, spec.R, spec.C))
    trial.equal("submatrix_sum by masks and by indices", found, [exact_sum] * 2)
    trial.close(LINDSAY, lindsay_bound(size, R.sum(), C.sum()))
    trial.holds()


def let_S_be_sylvester(trial: Trial, k: int) -> None:
    """Every stage of the recursion comes from impl, padded to one size."""
    trial.let(
        k=k, S=np.array([np.pad(impl.sylvester(2**l), (0, 2**k - 2**l)) for l in range(k + 1)])
    )


@enumerated(spec.sylvester, over=range(6), deep=(6, 7), exhausts="k ≤ {}")
def recursion(trial: Trial, k: int) -> None:
    """`sylvester` obeys the recursion."""
    let_S_be_sylvester(trial, k)
    trial.let(z=digits(k))
    trial.holds()


@enumerated(spec.sylvester, over=range(11), deep=(11, 12))
def entries(trial: Trial, k: int) -> None:
    """`sylvester` and `hadamard` have the entries (−1)^(u·v) at larger orders too."""
    trial.let(k=k)
    u = np.arange(2**k, dtype=np.uint16)
    for build in impl.sylvester, impl.hadamard:
        trial.signs(build.__name__, build(2**k), generators.characters(u[:, None], u))
