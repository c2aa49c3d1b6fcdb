"""Theorem 5: the halved bound for staircases, and the printed bound from it."""

from perceptron_proofs.spec.language import (
    NATURALS,
    And,
    Eq,
    Floor,
    Formula,
    Sqrt,
    Term,
    Value,
    absolute,
    between,
    define,
    exists,
    family,
    forall,
    named,
    row,
    total,
    unequal,
)
from perceptron_proofs.spec.proofs.engine import Fact, Proof, Reason, lemma, proves, taking
from perceptron_proofs.spec.proofs.library.inequalities import power_of_two_grows, round_down, times
from perceptron_proofs.spec.proofs.library.sums import (
    in_pairs,
    sum_of_ones,
    summed,
    telescope,
    termwise,
    triangle,
)
from perceptron_proofs.spec.proofs.shallow.border import (
    a,
    are_cuts,
    border,
    cuts_are_kept,
    during,
    even_cuts,
    even_cuts_are_cuts,
    for_perceptron,
    one_line_a_step,
    piece,
    piece_length,
    pieces,
    pieces_cover,
    s,
    tau,
)
from perceptron_proofs.spec.shallow import bounds as claims
from perceptron_proofs.spec.shallow.bounds import area, cut, m
from perceptron_proofs.spec.shallow.hadamard import block_sum, hadamard, size
from perceptron_proofs.spec.shallow.matrices import G, K, M, inner, n
from perceptron_proofs.spec.shallow.partition import level_bound
from perceptron_proofs.spec.shallow.perceptrons import A_l, A_r, B, N, network
from perceptron_proofs.spec.shallow.variation import theorem_2

setting = {**hadamard, **border}


def in_block(start: Value, end: Value, i: Term, j: Term) -> Term:
    return during(start, end, s)[i] * during(start, end, tau)[j] * M[i, j] * G[i, j]


@define("Q($start, $end)")
def Q(start: Value, end: Value) -> Term:
    """What the block that one piece of the border crosses contributes to ⟨M, G⟩."""
    return total(n, n, lambda i, j: in_block(start, end, i, j))


@define("crossed($pieces)")
def crossed(pieces: Value) -> Term:
    return total(pieces, lambda t: Q(cut(pieces, t - 1), cut(pieces, t)))


@lemma(absolute(crossed(pieces)) <= area(pieces), {**setting, "pieces": pieces >= 1})
def crossed_blocks_are_small(p: Proof) -> Reason:
    """The blocks that the border crosses contribute at most their area."""
    (signs, _), (*_, entries) = p.given["M is Hadamard"], p.given["border"]
    _, rising = p.use(even_cuts_are_cuts)
    with p.any(pieces, "t") as t:
        start, end = cut(pieces, t - 1), cut(pieces, t)
        rows, columns = during(start, end, s), during(start, end, tau)
        r, c, length = named("r", size(rows)), named("c", size(columns)), end - start
        above = forall(n, n, lambda i, j: in_block(start, end, i, j) <= rows[i] * columns[j])
        below = forall(n, n, lambda i, j: -in_block(start, end, i, j) <= rows[i] * columns[j])
        by_entries = p.step(
            "a block contributes at most its number of entries",
            absolute(Q(start, end)) <= r * c,
            termwise(p, "from above", above, signs, entries),
            termwise(p, "from below", below, signs, entries),
        )
        sides = p.step(
            "its sides add up to at most the piece's length",
            between(0, r + c, length),
            p.use(one_line_a_step, start=start, end=end),
            rising(t - 1, t),
            termwise(p, "sizes are not negative", forall(n, lambda i: rows[i] + columns[i] >= 0)),
        )
        square = p.step("a square has the most entries", r * c <= length**2 / 4, sides)
        rounded = p.use(round_down, k=r * c, x=length**2 / 4)
        block = p.step(
            "round down",
            absolute(Q(start, end)) <= Floor(length**2 / 4),
            by_entries,
            square,
            rounded,
        )
    return summed(p, block), p.use(
        triangle, n=pieces, f=lambda t: Q(cut(pieces, t - 1), cut(pieces, t))
    )


@lemma(
    absolute(
        total(pieces, lambda t: Q(a[2 * t - 2], a[2 * t]))
        - total(2 * pieces, lambda t: Q(a[t - 1], a[t]))
    )
    <= n * Sqrt(n),
    {**setting, "pieces": pieces >= 1, "cuts": are_cuts(a, 2 * pieces)},
)
def one_more_level(p: Proof) -> Reason:
    """Cutting every piece in two moves at most n√n from the Q blocks to the P blocks."""
    (*_, entries), (_, rising) = p.given["border"], p.given["cuts"]
    # The other half of the piece that t is a half of: 2, 1, 4, 3, …
    mate = family("mate", lambda t: 4 * Floor((t + 1) / 2) - 1 - t)
    mates = p.step(
        "the halves of a piece are mates",
        forall(pieces, lambda t: And(Eq(mate[2 * t - 1], 2 * t), Eq(mate[2 * t], 2 * t - 1))),
    )

    def P(t: Term, l: Term) -> Term:
        return block_sum(M, piece(a, t, s), piece(a, l, tau))

    def width(t: Term) -> Term:
        return size(piece(a, t, tau))

    with p.any(pieces, "t") as t:
        first, second = 2 * t - 1, 2 * t

        def four_blocks(i: Term, j: Term) -> Formula:
            crossed = in_block(a[first - 1], a[first], i, j) + in_block(a[first], a[second], i, j)
            plus = piece(a, first, s)[i] * piece(a, second, tau)[j]
            minus = piece(a, second, s)[i] * piece(a, first, tau)[j]
            return Eq(in_block(a[first - 1], a[second], i, j), crossed + (plus - minus) * M[i, j])

        split = termwise(
            p,
            "a Q block splits into two Q blocks and two constant P blocks",
            forall(n, n, four_blocks),
            (entries, rising(first - 1, first), rising(first, second)),
        )
        moved = Q(a[first - 1], a[second]) - Q(a[first - 1], a[first]) - Q(a[first], a[second])
        by_P_blocks = p.step(
            "so the P blocks hold what moves",
            absolute(moved) <= absolute(P(first, mate[first])) + absolute(P(second, mate[second])),
            split,
            mates(t),
        )
        exchanged = p.step(
            "mates exchange their columns",
            Eq(width(mate[first]) + width(mate[second]), width(first) + width(second)),
            mates(t),
        )
    widths = p.step(
        "the P blocks have n columns in all",
        Eq(total(2 * pieces, lambda t: width(mate[t])), n),
        summed(p, exchanged),
        [p.use(in_pairs, n=pieces, f=f) for f in (width, lambda t: width(mate[t]))],
        p.use(pieces_cover, pieces=2 * pieces, s=tau),
    )
    level = p.step(
        "the level bound",
        total(2 * pieces, lambda t: absolute(P(t, mate[t]))) <= n * Sqrt(n),
        p.use(
            level_bound,
            T=2 * pieces,
            R=lambda t, i: piece(a, t, s)[i],
            C=lambda t, j: piece(a, mate[t], tau)[j],
        ),
        p.use(pieces_cover, pieces=2 * pieces),
        widths,
    )

    def moves(t: Term) -> Term:
        return Q(a[2 * t - 2], a[2 * t]) - Q(a[2 * t - 2], a[2 * t - 1]) - Q(a[2 * t - 1], a[2 * t])

    return (
        (level, summed(p, by_P_blocks), p.use(triangle, n=pieces, f=moves)),
        p.use(in_pairs, n=pieces, f=lambda t: absolute(P(t, mate[t]))),
        p.use(in_pairs, n=pieces, f=lambda t: Q(a[t - 1], a[t])),
    )


@lemma(absolute(inner(M, G)) <= m * n * Sqrt(n) + area(2**m), {**setting, "levels": m >= 0})
def halved_for_staircases(p: Proof) -> Reason:
    """The halved bound, for a staircase in place of a perceptron."""
    row_times, column_times, *_ = p.given["border"]
    whole = termwise(
        p,
        "one piece crosses the whole matrix",
        forall(n, n, lambda i, j: Eq(in_block(cut(1, 0), cut(1, 1), i, j), M[i, j] * G[i, j])),
        lambda i, j: [row_times(i), column_times(j)],
    )

    @p.induction(
        "each level takes at most n√n out of the crossed blocks",
        NATURALS,
        lambda l: absolute(inner(M, G) - crossed(2**l)) <= l * n * Sqrt(n),
        whole,
    )
    def levels(l: Term, known: Fact) -> Reason:
        old, new, positive = 2**l, 2 ** (l + 1), p.use(power_of_two_grows, k=l)
        kept = termwise(
            p,
            "the old cuts are every other new one",
            forall(
                old,
                lambda t: Eq(
                    Q(cut(new, 2 * t - 2), cut(new, 2 * t)), Q(cut(old, t - 1), cut(old, t))
                ),
            ),
            lambda t: [p.use(cuts_are_kept, pieces=old, twice=new, t=x) for x in (t - 1, t)],
        )
        cuts = p.step(
            "the new cuts",
            are_cuts(even_cuts(new), 2 * old),
            p.use(even_cuts_are_cuts, pieces=new),
            p.use(cuts_are_kept, pieces=old, twice=new, t=old),
            p.use(even_cuts_are_cuts, pieces=old)[0],
            positive,
        )
        return known, kept, positive, p.use(one_more_level, cuts, a=even_cuts(new), pieces=old)

    return levels(m), p.use(crossed_blocks_are_small, pieces=2**m), p.use(power_of_two_grows, k=m)


@proves(claims.halved)
def halved(p: Proof) -> Reason:
    return for_perceptron(p, halved_for_staircases)


@proves(claims.theorem_5_repaired)
def one_level_short(p: Proof) -> Reason:
    signs, orthogonal = p.given["M is Hadamard"]
    pieces = 2 ** (K - 1)
    enough = p.step(
        "stop one level early",
        And(K >= 1, pieces >= 1, 2 * n <= 4 * pieces),
        p.use(power_of_two_grows, k=K - 1),
    )
    ends, rising = p.use(even_cuts_are_cuts, pieces=pieces)
    with p.any(pieces, "t") as t:
        length = cut(pieces, t) - cut(pieces, t - 1)
        short = p.step(
            "no piece is longer than 4",
            between(0, length, 4),
            p.use(piece_length, pieces=pieces, t=t, longest=4),
            rising(t - 1, t),
            enough,
        )
        small = p.step(
            "so its block is no larger than it", Floor(length**2 / 4) <= length, times(p, *short)
        )
    leftover = p.step(
        "what is left counts as one more level",
        area(pieces) <= n * Sqrt(n),
        p.step("2n ≤ n√n, as n ≥ 4", 2 * n <= n * Sqrt(n)),
        (summed(p, small), p.use(telescope, n=pieces, f=even_cuts(pieces)), ends, enough),
    )
    S = K * n * Sqrt(n)
    units = p.step(
        "no unit correlates more than the paper says",
        forall(N, lambda m: absolute(inner(M, network.unit(m))) <= S),
        lambda m: p.use(claims.halved, m=K - 1, a_l=row(A_l, m), a_r=row(A_r, m), b=B[m]),
        leftover,
        enough,
    )
    norm = p.step(
        "‖f_M‖² = n²",
        Eq(inner(M, M), n**2),
        termwise(
            p,
            "each row has norm n",
            forall(n, lambda i: Eq(total(n, lambda j: M[i, j] ** 2), n)),
            lambda i: orthogonal(i, i),
        ),
        p.use(sum_of_ones, n=n),
    )
    nonzero = p.step(
        "f_M is not zero", exists(n, n, lambda i, j: unequal(M[i, j], 0)), taking(1, 1), signs(1, 1)
    )
    each_unit = {"g": lambda m, i, j: network.unit(m)[i, j]}
    bound = p.use(theorem_2, nonzero, units, f=M, P=n, Q=n, S=S, **each_unit)
    return bound, p.step("(5)", Eq(inner(M, M) / S, Sqrt(n) / K), norm, enough[0])
