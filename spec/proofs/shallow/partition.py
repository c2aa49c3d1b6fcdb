"""The level bound, and the partition that halves the border at each level."""

from perceptron_proofs.spec.language import (
    INTEGERS,
    And,
    Axis,
    Eq,
    Formula,
    Implies,
    Indexable,
    Sort,
    Sqrt,
    Term,
    Value,
    absolute,
    arrays,
    define,
    exists,
    family,
    forall,
    indicator,
    row,
    total,
    within,
)
from perceptron_proofs.spec.proofs.engine import Fact, Proof, Reason, lemma, proves, taking
from perceptron_proofs.spec.proofs.library.counting import count, count_in_range, initial_segment
from perceptron_proofs.spec.proofs.library.inequalities import (
    geometric_mean,
    power_of_two_grows,
    root_of_product,
    times,
)
from perceptron_proofs.spec.proofs.library.sums import summing_inequalities, termwise
from perceptron_proofs.spec.proofs.shallow.border import (
    border_exists,
    cuts_are_kept,
    during,
    even_cuts_are_cuts,
    one_line_a_step,
    piece_length,
)
from perceptron_proofs.spec.shallow import partition as claims
from perceptron_proofs.spec.shallow.bounds import cut
from perceptron_proofs.spec.shallow.hadamard import block_sum, lindsay, size
from perceptron_proofs.spec.shallow.matrices import G, K, M, is_staircase, n
from perceptron_proofs.spec.shallow.partition import C, R, T, c, r


@proves(claims.cauchy_schwarz)
def geometric_means(p: Proof) -> Reason:
    means = termwise(
        p,
        "each geometric mean is at most the arithmetic mean",
        forall(T, lambda t: Sqrt(r[t] * c[t]) <= (r[t] + c[t]) / 2),
        lambda t: [p.use(geometric_mean, a=r[t], b=c[t]), p.given["sizes"](t)],
    )
    return means, p.given["heights"], p.given["widths"]


@proves(claims.level_bound)
def one_level(p: Proof) -> Reason:
    rows, columns = p.given["R picks rows"], p.given["C picks columns"]
    r, c = family("r", lambda t: size(row(R, t))), family("c", lambda t: size(row(C, t)))
    sizes = p.step(
        "sizes are not negative",
        forall(T, lambda t: And(r[t] >= 0, c[t] >= 0)),
        lambda t: [
            p.use(summing_inequalities, rows(t), low=1, high=n, f=row(R, t)),
            p.use(summing_inequalities, columns(t), low=1, high=n, f=row(C, t)),
        ],
    )
    blocks = termwise(
        p,
        "Lindsay's lemma for each block",
        forall(
            T, lambda t: absolute(block_sum(M, row(R, t), row(C, t))) <= Sqrt(n) * Sqrt(r[t] * c[t])
        ),
        lambda t: [
            p.use(lindsay, rows(t), columns(t), R=row(R, t), C=row(C, t)),
            p.use(root_of_product, a=n, b=r[t] * c[t]),
            times(p, sizes(t)[0], sizes(t)[1]),
        ],
    )
    means = p.step(
        "Cauchy–Schwarz",
        total(T, lambda t: Sqrt(r[t] * c[t])) <= n,
        p.use(claims.cauchy_schwarz, sizes, r=r, c=c, n=n),
        p.given["heights"],
        p.given["widths"],
    )
    return blocks, times(p, means, Sqrt(n))


@define("Path($r, $c)")
def is_path(r: Indexable, c: Indexable) -> Formula:
    """At time x the border is at the corner below row r_x and to the right of column c_x."""

    def advances(x: Term, y: Term) -> Formula:
        return And(r[y] <= r[x], c[x] <= c[y], r[x] - r[y] + c[y] - c[x] <= y - x)

    def separates(x: Term, i: Term, j: Term) -> Formula:
        return And(
            Implies(And(i <= r[x], j <= c[x]), Eq(G[i, j], -1)),
            Implies(And(i > r[x], j > c[x]), Eq(G[i, j], 1)),
        )

    return And(
        forall(INTEGERS, lambda x: And(within(0, r[x], n), within(0, c[x], n))),
        And(Eq(r[0], n), Eq(c[0], 0), Eq(r[2 * n], 0), Eq(c[2 * n], n)),
        forall(INTEGERS, INTEGERS, lambda x, y: Implies(x <= y, advances(x, y))),
        forall(INTEGERS, n, n, separates),
    )


_corners = arrays(Axis.OPEN, sort=Sort.INT)


@lemma(
    exists(_corners, _corners, lambda r, c: is_path(r, c)),
    {"order": n >= 1, "staircase": is_staircase(G)},
)
def path_exists(p: Proof) -> Reason:
    """The corners of a staircase's border separate its −1s from its +1s."""
    s, tau, bordered = p.obtain("s tau", p.use(border_exists))
    row_times, column_times, s_falls, tau_rises, entries = bordered
    r = family("r", lambda x: count(n, lambda i: s[i] >= x))
    c = family("c", lambda x: count(n, lambda j: tau[j] < x))
    in_range, ends, advances, separates = is_path(r, c).args[0].args

    def first_rows(x: Value) -> Fact:
        return p.use(initial_segment, s_falls, n=n, P=lambda i: s[i] >= x)

    def first_columns(x: Value) -> Fact:
        return p.use(initial_segment, tau_rises, n=n, P=lambda j: tau[j] < x)

    @p.show("count the rows ahead and the columns behind", in_range)
    def counts(x: Term) -> Reason:
        return [
            p.use(count_in_range, n=n, P=P) for P in (lambda i: s[i] >= x, lambda j: tau[j] < x)
        ]

    corners = p.step(
        "the path joins two corners",
        ends,
        (first_rows(0)(n), first_rows(2 * n)(1), row_times(1), row_times(n)),
        (first_columns(0)(1), first_columns(2 * n)(n), column_times(1), column_times(n)),
        (counts(0), counts(2 * n)),
    )

    @p.show("it goes up and right, a line at a time", advances)
    def onward(x: Term, y: Term) -> Reason:
        rows, columns = during(x, y, s), during(x, y, tau)
        up = forall(n, lambda i: Eq(indicator(s[i] >= x) - indicator(s[i] >= y), rows[i]))
        right = forall(n, lambda j: Eq(indicator(tau[j] < y) - indicator(tau[j] < x), columns[j]))
        return (
            termwise(p, "the rows passed", up),
            termwise(p, "the columns passed", right),
            termwise(p, "are at least none", forall(n, lambda i: rows[i] >= 0)),
            termwise(p, "likewise", forall(n, lambda j: columns[j] >= 0)),
            p.use(one_line_a_step, bordered, s=s, tau=tau, start=x, end=y),
        )

    signs = p.step(
        "each corner separates the signs",
        separates,
        lambda x, i, j: [first_rows(x)(i), first_columns(x)(j), entries(i, j)],
    )
    return taking(r, c), counts, corners, onward, signs


@proves(claims.partition_repaired)
def halve_the_border(p: Proof) -> Reason:
    up, right, (in_range, ends, advances, separates) = p.obtain("R C", p.use(path_exists))
    r = family("r", lambda l, t: up[cut(2**l, t)])
    c = family("c", lambda l, t: right[cut(2**l, t)])
    start, levels, nothing_left = claims.covering(K + 1, r, c).args

    def follows(l: Term, t: Term) -> Reason:
        """Cut t of level l comes after cut t − 1."""
        _, rising = p.use(even_cuts_are_cuts, pieces=2**l)
        return (
            rising(t - 1, t),
            advances(cut(2**l, t - 1), cut(2**l, t)),
            p.use(power_of_two_grows, k=l),
        )

    @p.show("level l cuts the border into 2^l even pieces", levels)
    def split(l: Term, t: Term) -> Reason:
        middle = cut(2**l, 2 * t - 1)
        kept = [p.use(cuts_are_kept, pieces=2 ** (l - 1), twice=2**l, t=x) for x in (t - 1, t)]
        *cuts, minus, plus = claims.splits(l, t, r, c).args[0].args
        nested = p.step(
            "the cuts are nested",
            And(*cuts),
            kept,
            p.use(power_of_two_grows, k=l - 1),
            follows(l, 2 * t - 1),
            follows(l, 2 * t),
        )
        corners = [in_range(cut(2**l, x)) for x in (2 * t - 2, 2 * t - 1, 2 * t)]
        return nested, p.step(
            "the P blocks are constant", And(minus, plus), separates(middle), corners
        )

    @p.show("pieces of one step leave no Q block", nothing_left)
    def empty(t: Term) -> Reason:
        short = p.use(piece_length, pieces=2 ** (K + 1), t=t, longest=1)
        return short, follows(K + 1, t)

    bounded = p.step(
        "the cuts lie in 0, …, n",
        forall(INTEGERS, INTEGERS, lambda l, t: And(within(0, r[l, t], n), within(0, c[l, t], n))),
        lambda l, t: in_range(cut(2**l, t)),
    )
    return taking(r, c), bounded, p.step("level 0 is the whole matrix", start, ends), split, empty
