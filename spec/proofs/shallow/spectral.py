"""The spectral bound for m ≤ 64, from an exact rational factorisation of sign(q − p)."""

from collections.abc import Callable
from fractions import Fraction
from math import copysign, cos, pi, sin, sqrt, tan

from perceptron_proofs.spec.language import (
    INTEGERS,
    And,
    Axis,
    Eq,
    Family,
    Formula,
    If,
    Indexable,
    Not,
    Sort,
    Sqrt,
    Table,
    Term,
    Value,
    absolute,
    array,
    arrays,
    define,
    exists,
    family,
    forall,
    indicator,
    named,
    real,
    row,
    total,
    within,
)
from perceptron_proofs.spec.language.nodes import as_term
from perceptron_proofs.spec.proofs.engine import Fact, Proof, Reason, lemma, proves, taking
from perceptron_proofs.spec.proofs.library.counting import choose_each, count, no_exceptions
from perceptron_proofs.spec.proofs.library.inequalities import size_below_mean, times
from perceptron_proofs.spec.proofs.library.norms import sum_of_squares
from perceptron_proofs.spec.proofs.library.sums import (
    pick,
    rotate,
    some_term_positive,
    sum_of_ones,
    summed,
    swap,
    termwise,
    triangle,
)
from perceptron_proofs.spec.proofs.shallow.border import (
    a,
    are_times,
    cuts,
    even_cuts,
    even_cuts_are_cuts,
    for_perceptron,
    in_one_piece,
    piece,
    pieces,
    s,
    tau,
)
from perceptron_proofs.spec.proofs.shallow.bounds import (
    crossed,
    crossed_blocks_are_small,
    in_block,
    setting,
)
from perceptron_proofs.spec.proofs.shallow.hadamard import operator_norm, square_norm
from perceptron_proofs.spec.shallow.bounds import (
    CERTIFIED_UP_TO,
    area,
    certified_constant,
    m,
    spectral_certified,
)
from perceptron_proofs.spec.shallow.hadamard import block_sum, hadamard
from perceptron_proofs.spec.shallow.matrices import G, M, inner, n

U, V, D = array("U", m, n), array("V", m, n), array("D", n, n)
alpha, beta = real("alpha"), real("beta")


@lemma(
    absolute(inner(M, D)) <= (alpha + beta) / 2 * n * Sqrt(n),
    {
        **hadamard,
        "D = UᵀV": forall(n, n, lambda i, j: Eq(D[i, j], total(m, lambda t: U[t, i] * V[t, j]))),
        "U is small": forall(n, lambda i: total(m, lambda t: U[t, i] ** 2) <= alpha),
        "V is small": forall(n, lambda j: total(m, lambda t: V[t, j] ** 2) <= beta),
    },
)
def factored(p: Proof) -> Reason:
    """A matrix with small factors correlates little with a Hadamard matrix."""

    def term(t: Term, i: Term, j: Term) -> Term:
        return U[t, i] * V[t, j] * M[i, j]

    def rank_one(t: Term) -> Term:
        return block_sum(M, row(U, t), row(V, t))

    @p.show(
        "each row, by factors",
        forall(
            n,
            lambda i: Eq(
                total(n, lambda j: M[i, j] * D[i, j]), total(m, n, lambda t, j: term(t, i, j))
            ),
        ),
    )
    def rows(i: Term) -> Reason:
        entries = forall(n, lambda j: Eq(M[i, j] * D[i, j], total(m, lambda t: term(t, i, j))))
        return termwise(p, "each entry", entries, p.given["D = UᵀV"](i)), swap(
            p, n, m, lambda j, t: term(t, i, j)
        )

    by_factors = p.step(
        "⟨M, D⟩ is a sum of m terms of rank one",
        Eq(inner(M, D), total(m, rank_one)),
        summed(p, rows),
        swap(p, n, m, lambda i, t: total(n, lambda j: term(t, i, j))),
    )

    def norms(t: Term) -> Term:
        return square_norm(row(U, t)) + square_norm(row(V, t))

    each = termwise(
        p,
        "M has norm √n",
        forall(m, lambda t: absolute(rank_one(t)) <= Sqrt(n) * norms(t) / 2),
        lambda t: [
            p.use(operator_norm, R=row(U, t), C=row(V, t)),
            p.use(
                size_below_mean,
                x=rank_one(t),
                c=n,
                a=square_norm(row(U, t)),
                b=square_norm(row(V, t)),
            ),
            [p.use(sum_of_squares, n=n, f=row(W, t)) for W in (U, V)],
        ],
    )
    in_all = p.step(
        "add the norms column by column",
        total(m, norms) <= (alpha + beta) * n,
        (summed(p, p.given["U is small"]), summed(p, p.given["V is small"])),
        swap(p, n, m, lambda i, t: U[t, i] ** 2 + V[t, i] ** 2),
        times(p, p.use(sum_of_ones, n=n), alpha + beta),
    )
    return by_factors, each, p.use(triangle, n=m, f=rank_one), times(p, in_all, Sqrt(n))


@define("sgn($t)")
def sgn(t: Term) -> Term:
    return If(t > 0, 1, If(t < 0, -1, 0))


@lemma(
    exists(
        arrays(n, sort=Sort.INT),
        lambda h: forall(
            n, lambda i: And(within(1, h[i], pieces), a[h[i] - 1] <= s[i], s[i] < a[h[i]])
        ),
    ),
    {**cuts, "times": are_times(s)},
)
def piece_numbers(p: Proof) -> Reason:
    """Each row, and each column, has the number of its piece."""

    def holds(i: Term, t: Term) -> Formula:
        return And(within(1, t, pieces), a[t - 1] <= s[i], s[i] < a[t])

    some = p.step(
        "some piece holds it",
        forall(n, lambda i: exists(INTEGERS, lambda t: holds(i, t))),
        lambda i: [
            p.use(in_one_piece)(i),
            p.use(some_term_positive, n=pieces, f=lambda t: piece(a, t, s)[i]),
        ],
    )
    h, numbers = choose_each(p, "h", n, holds, some)
    return taking(h), numbers


# The factors of sign(q − p) are shifts of two sequences φ and ψ that change sign every m terms.
phi, psi = array("phi", Axis.OPEN, symbol="φ"), array("psi", Axis.OPEN, symbol="ψ")
constant = real("constant", "C")
ERROR = Fraction(1, 10**10)
SCALE = Fraction(1, 10**4)
"""Splits the rounding error between two more factors, so that both are tiny."""


def miss(phi: Indexable, psi: Indexable, m: Term, p: Value, q: Value) -> Term:
    return sgn(as_term(q) - p) - total(m, lambda t: phi[t + p] * psi[t + q])


def turns(phi: Indexable, psi: Indexable, m: Term, t: Term) -> Formula:
    return And(Eq(phi[t + m], -phi[t]), Eq(psi[t + m], -psi[t]))


def is_close(phi: Indexable, psi: Indexable, m: Term, d: Term) -> Formula:
    return absolute(miss(phi, psi, m, 0, d - 1)) <= ERROR


def norm_bound(phi: Indexable, psi: Indexable, m: Term) -> Term:
    of_error = SCALE**2 + m * (ERROR / SCALE) ** 2
    return (total(m, lambda t: phi[t] ** 2 + psi[t] ** 2) + of_error) / 2


factors = {
    "pieces": m >= 1,
    "φ and ψ turn": forall(2 * m, lambda t: turns(phi, psi, m, t)),
    "the first row is close": forall(m, lambda d: is_close(phi, psi, m, d)),
}


@lemma(forall(m, m, lambda p, q: absolute(miss(phi, psi, m, p, q)) <= ERROR), factors)
def negacyclic(p: Proof) -> Reason:
    """Each row of sign(q − p), and of the factors' product, is a signed shift of the first."""
    turning = p.given["φ and ψ turn"]

    def reasons(r: Term, q: Term) -> Reason:
        d, flip = named("d", If(q >= r, q - r, q - r + m)), If(q >= r, 1, -1)
        wrapped = termwise(
            p,
            "wrap around",
            forall(m, lambda t: Eq(phi[t + r] * psi[t + q], flip * phi[t + r] * psi[t + r + d])),
            lambda t: turning(t + q),
        )
        periodic = p.step(
            "two turns cancel",
            forall(m, lambda t: Eq(phi[t + m] * psi[t + m + d], phi[t] * psi[t + d])),
            lambda t: [turning(t), turning(t + d)],
        )
        shifted = p.use(rotate, periodic, n=m, s=r, f=lambda t: phi[t] * psi[t + d])
        return wrapped, shifted, p.given["the first row is close"](d + 1)

    return reasons


@lemma(
    absolute(inner(M, G)) <= constant * n * Sqrt(n) + area(m),
    {**setting, **factors, "the factors are small": norm_bound(phi, psi, m) <= constant},
)
def spectral_for_staircases(p: Proof) -> Reason:
    """The spectral bound for a staircase, with any factors of sign(q − p)."""
    *_, entries = p.given["border"]
    a, are_cuts = even_cuts(m), p.use(even_cuts_are_cuts, pieces=m)
    _, rising = are_cuts
    h, of_row = p.obtain("h", p.use(piece_numbers, are_cuts, a=a, pieces=m))
    l, of_column = p.obtain("l", p.use(piece_numbers, are_cuts, a=a, pieces=m, s=tau))
    product = family("D", lambda i, j: total(m, lambda t: phi[t + h[i]] * psi[t + l[j]]))
    error = family("Z", lambda i, j: miss(phi, psi, m, h[i], l[j]))

    def crossing(i: Term, j: Term) -> Term:
        return total(m, lambda t: in_block(a[t - 1], a[t], i, j))

    @p.show(
        "away from the crossed blocks, G is sign(q − p) of the pieces' numbers",
        forall(
            n, n, lambda i, j: Eq(M[i, j] * G[i, j], M[i, j] * sgn(l[j] - h[i]) + crossing(i, j))
        ),
    )
    def by_pieces(i: Term, j: Term) -> Reason:
        def in_both(t: Term) -> Term:
            return indicator(Eq(t, l[j])) * M[i, j] * G[i, j]

        one_block = termwise(
            p,
            "an entry is in at most one crossed block",
            forall(
                m, lambda t: Eq(in_block(a[t - 1], a[t], i, j), indicator(Eq(t, h[i])) * in_both(t))
            ),
            lambda t: [[rising(t, x - 1), rising(x, t - 1)] for x in (h[i], l[j])],
            (of_row(i), of_column(j)),
        )
        order = rising(h[i], l[j] - 1), rising(l[j], h[i] - 1), of_row(i), of_column(j)
        return one_block, pick(p, m, h[i], in_both), order, entries(i, j)

    inward = termwise(
        p,
        "take the pieces outside the columns",
        forall(
            n,
            lambda i: Eq(
                total(n, lambda j: crossing(i, j)),
                total(m, n, lambda t, j: in_block(a[t - 1], a[t], i, j)),
            ),
        ),
        lambda i: swap(p, n, m, lambda j, t: in_block(a[t - 1], a[t], i, j)),
    )
    three_parts = p.step(
        "⟨M, G⟩ has three parts",
        Eq(inner(M, G), inner(M, product) + inner(M, error) + crossed(m)),
        summed(p, by_pieces),
        inward,
        swap(p, n, m, lambda i, t: total(n, lambda j: in_block(a[t - 1], a[t], i, j))),
    )

    def norm(z: Indexable, shift: Value = 0) -> Term:
        return total(m, lambda t: z[t + shift] ** 2)

    def shifts_keep_norm(z: Indexable, number: Indexable, in_range: Fact) -> Fact:
        periodic = forall(m, lambda t: Eq(z[t + m] ** 2, z[t] ** 2))
        squares = p.step(f"{z}² is periodic", periodic, p.given["φ and ψ turn"])
        return p.step(
            f"shifts of {z} have one norm",
            forall(n, lambda i: norm(z, number[i]) <= norm(z)),
            lambda i: [
                p.use(rotate, squares, n=m, s=number[i], f=lambda t: z[t] ** 2),
                in_range(i),
            ],
        )

    main = p.use(
        factored,
        shifts_keep_norm(phi, h, of_row),
        shifts_keep_norm(psi, l, of_column),
        D=product,
        U=lambda t, i: phi[t + h[i]],
        V=lambda t, j: psi[t + l[j]],
        alpha=norm(phi),
        beta=norm(psi),
    )

    U = family("U", lambda t, i: SCALE * indicator(Eq(t, h[i])))
    V = family("V", lambda t, j: miss(phi, psi, m, t, l[j]) / SCALE)
    error_factors = p.step(
        "the rounding error factors too",
        forall(n, n, lambda i, j: Eq(error[i, j], total(m, lambda t: U[t, i] * V[t, j]))),
        lambda i, j: [pick(p, m, h[i], lambda t: miss(phi, psi, m, t, l[j])), of_row(i)],
    )
    U_tiny = p.step(
        "its first factor is tiny",
        forall(n, lambda i: total(m, lambda t: U[t, i] ** 2) <= SCALE**2),
        lambda i: [pick(p, m, h[i], lambda t: indicator(Eq(t, h[i]))), of_row(i)],
    )

    @p.show(
        "and so is its second",
        forall(n, lambda j: total(m, lambda t: V[t, j] ** 2) <= m * (ERROR / SCALE) ** 2),
    )
    def V_tiny(j: Term) -> Reason:
        small = forall(m, lambda t: V[t, j] ** 2 <= (ERROR / SCALE) ** 2)
        each = termwise(
            p, "entry by entry", small, lambda t: [p.use(negacyclic)(t, l[j]), of_column(j)[0]]
        )
        return each, p.use(sum_of_ones, n=m)

    tiny = {"alpha": SCALE**2, "beta": m * (ERROR / SCALE) ** 2}
    rest = p.use(factored, error_factors, U_tiny, V_tiny, D=error, U=U, V=V, **tiny)
    return (
        (three_parts, main, rest, p.use(crossed_blocks_are_small, pieces=m)),
        times(p, p.given["the factors are small"], n * Sqrt(n)),
        p.step("n√n is not negative", n * Sqrt(n) >= 0),
    )


def _proposed_factors() -> tuple[Table, Table]:
    """Square roots of sign(q − p) by its eigenvalues ±i·cot, rounded. The proof checks them."""
    phi: dict[tuple[int, ...], Fraction] = {}
    psi: dict[tuple[int, ...], Fraction] = {}
    for size in range(1, CERTIFIED_UP_TO + 1):
        angles = [(2 * j - 1) * pi / size for j in range(1, size + 1)]
        roots = [(x, copysign(sqrt(abs(1 / tan(x / 2))), pi - x)) for x in angles]
        for t in range(1, size + 1):
            even = sum(abs(root) * cos(x * t) for x, root in roots) / size
            odd = sum(root * sin(x * t) for x, root in roots) / size
            for table, value in ((phi, even), (psi, odd)):
                exact = Fraction(round(value * 2**44), 2**44)
                table[size, t], table[size, t + size], table[size, t + 2 * size] = (
                    exact,
                    -exact,
                    exact,
                )
    return Table("φ", phi), Table("ψ", psi)


@proves(spectral_certified)
def certified(p: Proof) -> Reason:
    tables = _proposed_factors()

    def of(m: Term) -> tuple[Family, Family, Term]:
        return row(tables[0], m), row(tables[1], m), m

    def by_arithmetic(
        name: str, length: Callable[[Term], Value], holds: Callable[[Term, Term], Formula]
    ) -> Fact:
        failures = total(CERTIFIED_UP_TO, lambda m: count(length(m), lambda t: Not(holds(m, t))))
        counted = p.compute(f"{name}: count the failures", failures <= 0)
        everywhere = p.use(no_exceptions, n=CERTIFIED_UP_TO, length=length, R=holds)
        return p.step(name, forall(length(m), lambda t: holds(m, t)), everywhere(m), counted)

    turning = by_arithmetic("φ and ψ turn", lambda m: 2 * m, lambda m, t: turns(*of(m), t))
    close = by_arithmetic("the first row is close", lambda m: m, lambda m, d: is_close(*of(m), d))
    small = by_arithmetic(
        "the factors are small",
        lambda m: 1,
        lambda m, _: norm_bound(*of(m)) <= certified_constant[m],
    )
    phi, psi, _ = of(m)
    values = {"phi": phi, "psi": psi, "constant": certified_constant[m]}
    return for_perceptron(p, spectral_for_staircases, turning, close, **values), small(1)
