"""Hadamard matrices: reordering, the norm bound behind Lindsay's lemma, Sylvester's doubling."""

from perceptron_proofs.spec.language import (
    And,
    Eq,
    Formula,
    If,
    Indexable,
    Term,
    array,
    define,
    family,
    forall,
    indicator,
    integer,
    named,
    plus_or_minus_one,
    row,
    span,
    total,
    within,
)
from perceptron_proofs.spec.proofs.engine import Fact, Proof, Reason, lemma, proves
from perceptron_proofs.spec.proofs.library.inequalities import (
    power_of_two_grows,
    sign_turns,
    size_below_root,
)
from perceptron_proofs.spec.proofs.library.norms import cauchy_schwarz
from perceptron_proofs.spec.proofs.library.permutations import reindex
from perceptron_proofs.spec.proofs.library.sums import pick, split_range, summed, swap, termwise
from perceptron_proofs.spec.shallow import hadamard as claims
from perceptron_proofs.spec.shallow.hadamard import C, R, S, block_sum, digits, hadamard, k, size
from perceptron_proofs.spec.shallow.matrices import G, M, is_hadamard, kappa, n, rho
from perceptron_proofs.spec.shallow.perceptrons import dot


@proves(claims.permutation)
def reordering(p: Proof) -> Reason:
    signs, orthogonal = p.given["M is Hadamard"]
    rows_in_range, rows_differ = p.given["ρ permutes the rows"]
    columns_in_range, _ = p.given["κ permutes the columns"]

    def row_product(i: Term) -> Term:
        return total(n, lambda j: M[i, j] * G[i, j])

    columns = termwise(
        p,
        "reorder the columns",
        forall(
            n,
            lambda i: Eq(
                total(n, lambda j: M[rho[i], kappa[j]] * G[rho[i], kappa[j]]), row_product(rho[i])
            ),
        ),
        lambda i: p.use(reindex, rho=kappa, f=lambda j: M[rho[i], j] * G[rho[i], j]),
    )
    still_signs = p.step(
        "the entries are still ±1",
        forall(n, n, lambda i, j: plus_or_minus_one(M[rho[i], kappa[j]])),
        lambda i, j: [signs(rho[i], kappa[j]), rows_in_range(i), columns_in_range(j)],
    )
    still_orthogonal = p.step(
        "the rows are still orthogonal",
        forall(
            n,
            n,
            lambda i, l: Eq(
                total(n, lambda j: M[rho[i], kappa[j]] * M[rho[l], kappa[j]]), If(Eq(i, l), n, 0)
            ),
        ),
        lambda i, l: [
            p.use(reindex, rho=kappa, f=lambda j: M[rho[i], j] * M[rho[l], j]),
            orthogonal(rho[i], rho[l]),
            (rows_in_range(i), rows_in_range(l), rows_differ(i, l)),
        ],
    )
    return columns, p.use(reindex, f=row_product), still_signs, still_orthogonal


def square_norm(z: Indexable) -> Term:
    return named("‖$z‖²", total(n, lambda i: z[i] ** 2), z=z)


@lemma(block_sum(M, R, C) ** 2 <= n * square_norm(R) * square_norm(C), hadamard)
def operator_norm(p: Proof) -> Reason:
    """A Hadamard matrix stretches every vector by √n, which bounds Rᵀ M C for any R and C."""
    _, orthogonal = p.given["M is Hadamard"]
    image = family("(RᵀM)", lambda j: total(n, lambda i: R[i] * M[i, j]))

    @p.show(
        "the rows are orthogonal",
        forall(n, lambda i: Eq(R[i] * total(n, lambda j: M[i, j] * image[j]), n * R[i] ** 2)),
    )
    def undone(i: Term) -> Reason:
        gram = forall(
            n,
            lambda l: Eq(
                R[l] * total(n, lambda j: M[i, j] * M[l, j]), n * indicator(Eq(l, i)) * R[l]
            ),
        )
        return (
            termwise(p, "row i against each row", gram, orthogonal(i)),
            swap(p, n, n, lambda j, l: M[i, j] * R[l] * M[l, j]),
            pick(p, n, i, R),
        )

    stretched = p.step(
        "M stretches R by √n",
        Eq(square_norm(image), n * square_norm(R)),
        summed(p, undone),
        swap(p, n, n, lambda i, j: R[i] * M[i, j] * image[j]),
    )
    by_columns = p.step(
        "sum by columns",
        Eq(block_sum(M, R, C), total(n, lambda j: image[j] * C[j])),
        swap(p, n, n, lambda i, j: R[i] * C[j] * M[i, j]),
    )
    return stretched, by_columns, p.use(cauchy_schwarz, n=n, f=image, g=C)


@proves(claims.lindsay)
def lindsay(p: Proof) -> Reason:
    rows = forall(n, lambda i: Eq(R[i] ** 2, R[i]))
    columns = forall(n, lambda j: Eq(C[j] ** 2, C[j]))
    squared = p.step(
        "the norm bound, for indicators",
        block_sum(M, R, C) ** 2 <= n * size(R) * size(C),
        p.use(operator_norm),
        termwise(p, "‖R‖² counts the rows", rows, p.given["R picks rows"]),
        termwise(p, "‖C‖² counts the columns", columns, p.given["C picks columns"]),
    )
    return squared, p.use(size_below_root, a=block_sum(M, R, C), b=n * size(R) * size(C))


H, m = array("H", 2 * n, 2 * n), integer("m")


@lemma(
    is_hadamard(H, m),
    {
        **hadamard,
        "twice the order": Eq(m, 2 * n),
        "blocks": forall(
            n,
            n,
            lambda i, j: And(
                *(Eq(x, M[i, j]) for x in (H[i, j], H[i, j + n], H[i + n, j], -H[i + n, j + n]))
            ),
        ),
    },
)
def doubling(p: Proof) -> Reason:
    """If M is Hadamard, so is the block matrix [[M, M], [M, −M]]."""
    signs, orthogonal = p.given["M is Hadamard"]
    fold = family("fold", lambda i: If(i <= n, i, i - n))
    flip = family("flip", lambda i: If(i <= n, 1, -1))

    halves = p.step(
        "each row is a row of M, then the same up to sign",
        forall(
            m,
            n,
            lambda i, j: And(Eq(H[i, j], M[fold[i], j]), Eq(H[i, n + j], flip[i] * M[fold[i], j])),
        ),
        lambda i, j: p.given["blocks"](fold[i], j),
    )
    still_signs = p.step(
        "the entries are ±1",
        forall(m, m, lambda i, j: plus_or_minus_one(H[i, j])),
        lambda i, j: [p.given["blocks"](fold[i], fold[j]), signs(fold[i], fold[j])],
    )

    @p.show(
        "the rows are orthogonal",
        forall(m, m, lambda i, l: Eq(total(m, lambda j: H[i, j] * H[l, j]), If(Eq(i, l), m, 0))),
    )
    def still_orthogonal(i: Term, l: Term) -> Reason:
        factor = If(Eq(flip[i], flip[l]), 2, 0)
        both_halves = forall(
            n,
            lambda j: Eq(
                H[i, j] * H[l, j] + H[i, n + j] * H[l, n + j],
                factor * M[fold[i], j] * M[fold[l], j],
            ),
        )
        return (
            termwise(p, "the halves add or cancel", both_halves, halves(i), halves(l)),
            p.use(split_range, n=n, m=n, f=lambda j: H[i, j] * H[l, j]),
            orthogonal(fold[i], fold[l]),
        )

    return still_signs, still_orthogonal


@proves(claims.sylvester)
def sylvester(p: Proof) -> Reason:
    doubles, (bits, value) = p.given["doubling"], p.given["digits"]

    @p.induction("each doubling is Hadamard", span(0, k), lambda l: is_hadamard(row(S, l), 2**l))
    def is_always_hadamard(l: Term, known: Fact) -> Reason:
        sizes = {"n": 2**l, "m": 2 ** (l + 1)}
        doubled = p.use(doubling, known, doubles(l), M=row(S, l), H=row(S, l + 1), **sizes)
        return doubled, p.use(power_of_two_grows, k=l)

    with p.any(2**k, "i") as i, p.any(2**k, "j") as j:

        @define("low($i, $l)")
        def low(i: Term, l: Term) -> Term:
            return 1 + total(l, lambda p: digits[i, p] * 2 ** (p - 1))

        def shared(l: Term) -> Term:
            return dot(row(digits, i), row(digits, j), l)

        def entry(l: Term) -> Formula:
            in_range = within(1, low(i, l), 2**l), within(1, low(j, l), 2**l), shared(l) >= 0
            return And(*in_range, Eq(S[l, low(i, l), low(j, l)], (-1) ** shared(l)))

        @p.induction("digit by digit, the sign turns where both have a 1", span(0, k), entry)
        def by_digits(l: Term, known: Fact) -> Reason:
            return (
                (known, bits(i, l + 1), bits(j, l + 1)),
                doubles(l, low(i, l), low(j, l)),
                p.use(sign_turns, k=shared(l)),
            )

        entries = p.step(
            "all k digits", Eq(S[k, i, j], (-1) ** shared(k)), by_digits(k), value(i), value(j)
        )
    return is_always_hadamard(k), entries
