"""The P/Q partition of a staircase into constant blocks, level by level."""

from perceptron_proofs.spec.claim import Claim, Erratum
from perceptron_proofs.spec.language import (
    And,
    Eq,
    Formula,
    Indexable,
    Or,
    Sqrt,
    Term,
    absolute,
    array,
    between,
    bit,
    define,
    exists,
    forall,
    integer,
    integer_matrices,
    real,
    row,
    span,
    total,
)
from perceptron_proofs.spec.shallow.hadamard import block_sum, hadamard, size
from perceptron_proofs.spec.shallow.matrices import G, K, K_is_log, M, is_staircase, n

T = integer("T")
r, c, common = array("r", T), array("c", T), real("n")

cauchy_schwarz = Claim(
    id="shallow.cauchy-schwarz",
    origin="printed",
    place="Proof of Theorem 5: Cauchy–Schwarz",
    meaning="If the heights and the widths of some blocks each add up to n, their geometric means "
    "add up to at most n.",
    hypotheses={
        "sizes": forall(T, lambda t: And(r[t] >= 0, c[t] >= 0)),
        "heights": Eq(total(T, lambda t: r[t]), common),
        "widths": Eq(total(T, lambda t: c[t]), common),
    },
    conclusion=total(T, lambda t: Sqrt(r[t] * c[t])) <= common,
    tight={"T": 2, "n": 3, "r": [1, 2], "c": [1, 2]},
)

R, C = array("R", T, n), array("C", T, n)

level_bound = Claim(
    id="shallow.level-bound",
    origin="printed",
    place="Proof of Theorem 5: one level",
    meaning="The blocks of one level of the partition contribute at most n√n together.",
    hypotheses={
        **hadamard,
        "R picks rows": forall(T, n, lambda t, i: bit(R[t, i])),
        "C picks columns": forall(T, n, lambda t, j: bit(C[t, j])),
        "heights": Eq(total(T, lambda t: size(row(R, t))), n),
        "widths": Eq(total(T, lambda t: size(row(C, t))), n),
    },
    conclusion=total(T, lambda t: absolute(block_sum(M, row(R, t), row(C, t)))) <= n * Sqrt(n),
)


@define("G = $value on ($top, $bottom] × ($left, $right]")
def constant(value: int, top: Term, bottom: Term, left: Term, right: Term) -> Formula:
    return forall(span(top + 1, bottom), span(left + 1, right), lambda i, j: Eq(G[i, j], value))


@define("Splits($l, $t)")
def splits(l: Term, t: Term, r: Indexable, c: Indexable) -> Formula:
    """Level l cuts the t-th Q block of the level before into two P blocks and two Q blocks.

    Q block t of level l has the rows (r[l, t], r[l, t − 1]] and the columns (c[l, t − 1], c[l, t]].
    """
    first, cut, last = 2 * t - 2, 2 * t - 1, 2 * t
    return And(
        *(Eq(a[l, first], a[l - 1, t - 1]) for a in (r, c)),
        *(Eq(a[l, last], a[l - 1, t]) for a in (r, c)),
        between(r[l, last], r[l, cut], r[l, first]),
        between(c[l, first], c[l, cut], c[l, last]),
        constant(-1, r[l, last], r[l, cut], c[l, first], c[l, cut]),
        constant(1, r[l, cut], r[l, first], c[l, cut], c[l, last]),
    )


def covering(m: Term, r: Indexable, c: Indexable) -> Formula:
    return And(
        And(Eq(r[0, 0], n), Eq(c[0, 0], 0), Eq(r[0, 1], 0), Eq(c[0, 1], n)),
        forall(m, lambda l: forall(2 ** (l - 1), lambda t: splits(l, t, r, c))),
        forall(2**m, lambda t: Or(Eq(r[m, t - 1], r[m, t]), Eq(c[m, t - 1], c[m, t]))),
    )


@define("Covered(G, $m)")
def covered(m: Term) -> Formula:
    """Some choice of cuts leaves every Q block empty after m levels."""
    cuts = integer_matrices(0, n)
    return exists(cuts, cuts, lambda r, c: covering(m, r, c))


staircase = {"order": n >= 1, "K = ⌈log₂ n⌉": K_is_log, "G is a staircase": is_staircase(G)}

partition_repaired = Claim(
    id="shallow.partition.repaired",
    origin="repaired",
    place="Proof of Theorem 5: the partition",
    meaning="⌈log₂ n⌉ + 1 levels of the P/Q construction cover every staircase.",
    hypotheses=staircase,
    conclusion=covered(K + 1),
)

partition = Claim(
    id="shallow.partition",
    origin="printed",
    place="Proof of Theorem 5: the partition",
    meaning="⌈log₂ n⌉ levels of the P/Q construction cover every staircase.",
    hypotheses=staircase,
    conclusion=covered(K),
    erratum=Erratum(
        counterexample={
            "n": 4,
            "K": 2,
            "G": [[-1, -1, -1, 1], [-1, -1, 1, 1], [-1, 1, 1, 1], [1, 1, 1, 1]],
        },
        repair=partition_repaired,
        effect="No choice of cuts covers this staircase, so the printed proof of Theorem 5 has a "
        "gap. One more level always suffices, and another argument keeps the printed bound for "
        "n ≥ 4.",
    ),
)
