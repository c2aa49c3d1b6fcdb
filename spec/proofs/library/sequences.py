"""Limits of real sequences, by ε and N."""

from collections.abc import Callable

from perceptron_proofs.spec.interval.limits import (
    eventually,
    frequently,
    is_limit_point,
    vanishes,
)
from perceptron_proofs.spec.language import (
    NATURALS,
    POSITIVE,
    REALS,
    And,
    Axis,
    Floor,
    Formula,
    Indexable,
    Not,
    Or,
    Sort,
    Sqrt,
    Term,
    absolute,
    array,
    at_least,
    exists,
    forall,
    integer,
    maximum,
    named,
    real,
    span,
    total,
)
from perceptron_proofs.spec.language.nodes import Holds
from perceptron_proofs.spec.proofs.engine import Fact, Proof, Reason, lemma, taking
from perceptron_proofs.spec.proofs.library.logic import some_or_none

P = array("P", Axis.STEPS, sort=Sort.BOOL)
f, g, b, D = (array(name, Axis.STEPS) for name in "fgbD")
F = array("F", Axis.STEPS, Axis.OPEN)
a, c, gamma, n = real("a"), real("c"), real("gamma"), integer("n")


@lemma(Or(eventually(lambda k: Holds(P, k)), frequently(lambda k: Not(Holds(P, k)))))
def eventually_or_not(p: Proof) -> Reason:
    """A property holds from some step on, or it fails again and again."""
    always_later = eventually(lambda k: Holds(P, k))
    with p.suppose(Not(always_later)) as never, p.any(NATURALS, "N") as N:
        with p.suppose(forall(at_least(N), lambda k: Not(Not(Holds(P, k))))) as from_N:
            settled = p.step("N would do", always_later, taking(N), from_N)
        return p.step(
            "so it fails after N",
            exists(at_least(N), lambda k: Not(Holds(P, k))),
            p.use(some_or_none, a=N, P=lambda k: Not(Holds(P, k))),
            settled,
            never,
        )


@lemma(exists(NATURALS, lambda m: m * c > a), {"positive": c > 0})
def archimedes(p: Proof) -> Reason:
    """Enough copies of a positive number exceed any other."""
    return taking(maximum(Floor(a / c) + 1, 0))


@lemma(
    vanishes(lambda k: f[k]),
    {
        "rate": gamma > 0,
        "signs": forall(NATURALS, lambda k: And(f[k] >= 0, D[k] >= 0)),
        "descent": forall(NATURALS, lambda k: D[k + 1] - D[k] <= -gamma * f[k]),
    },
)
def descents_vanish(p: Proof) -> Reason:
    """If a non-negative D falls by γ f_k at step k, then f tends to 0."""
    signs, descent = p.given["signs"], p.given["descent"]
    with p.any(NATURALS, "N") as N:

        @p.induction("D never rises", at_least(N), lambda k: D[k] <= D[N])
        def falling(k: Term, known: Fact) -> Reason:
            return known, descent(k), signs(k)

    def reasons(epsilon: Term) -> Reason:
        with p.suppose(frequently(lambda k: Not(f[k] < epsilon))) as often:

            def fallen(m: Term) -> Formula:
                return exists(NATURALS, lambda k: D[k] <= D[0] - m * gamma * epsilon)

            @p.induction("D falls by γε again and again", NATURALS, fallen, taking(0))
            def falls(m: Term, known: Fact) -> Reason:
                N, so_far = p.obtain("N", known)
                k, large = p.obtain("k", often(N))
                return taking(k + 1), so_far, large, falling(N, k), descent(k)

            m, enough = p.obtain("m", p.use(archimedes, a=D[0], c=gamma * epsilon))
            k, below = p.obtain("k", falls(m))
            absurd = p.step("which takes it below 0", Or(), enough, below, signs(k))
        return absurd, p.use(eventually_or_not, P=lambda k: f[k] < epsilon)

    return reasons


@lemma(
    vanishes(lambda k: f[k]),
    {
        "factor": c > 0,
        "smaller": forall(NATURALS, lambda k: f[k] <= c * g[k]),
        "g vanishes": vanishes(lambda k: g[k]),
    },
)
def squeeze(p: Proof) -> Reason:
    """What is at most a multiple of a vanishing sequence vanishes."""

    def reasons(epsilon: Term) -> Reason:
        N, small = p.obtain("N", p.given["g vanishes"](epsilon / c))
        return taking(N), small, p.given["smaller"]

    return reasons


@lemma(vanishes(lambda k: absolute(f[k])), {"squares vanish": vanishes(lambda k: f[k] ** 2)})
def root_vanishes(p: Proof) -> Reason:
    """A sequence vanishes if its square does."""

    def reasons(epsilon: Term) -> Reason:
        N, small = p.obtain("N", p.given["squares vanish"](epsilon**2))
        return taking(N), small

    return reasons


@lemma(
    vanishes(lambda k: f[k] + g[k]),
    {"f vanishes": vanishes(lambda k: f[k]), "g vanishes": vanishes(lambda k: g[k])},
)
def both_vanish(p: Proof) -> Reason:
    """The sum of two vanishing sequences vanishes."""

    def reasons(epsilon: Term) -> Reason:
        N1, first = p.obtain("N1", p.given["f vanishes"](epsilon / 2))
        N2, second = p.obtain("N2", p.given["g vanishes"](epsilon / 2))
        return taking(N1 + N2), first, second

    return reasons


@lemma(
    vanishes(lambda k: total(n, lambda i: F[k, i])),
    {"size": n >= 0, "each vanishes": forall(n, lambda i: vanishes(lambda k: F[k, i]))},
)
def sum_vanishes(p: Proof) -> Reason:
    """A sum of finitely many vanishing sequences vanishes."""

    def head(m: Term) -> Callable[[Term], Term]:
        return lambda k: total(m, lambda i: F[k, i])

    @p.induction("term by term", span(0, n), lambda m: vanishes(head(m)), taking(0))
    def partial(m: Term, known: Fact) -> Reason:
        last = p.given["each vanishes"](m + 1)
        return p.use(both_vanish, known, last, f=head(m), g=lambda k: F[k, m + 1])

    return partial(n)


def comes_down(b: Indexable, a: Term) -> Formula:
    return forall(POSITIVE, lambda epsilon: frequently(lambda k: b[k] < a + epsilon))


def comes_up(b: Indexable, a: Term) -> Formula:
    return forall(POSITIVE, lambda epsilon: frequently(lambda k: b[k] > a - epsilon))


steps_vanish = {"the steps vanish": vanishes(lambda k: absolute(b[k + 1] - b[k]))}


@lemma(
    is_limit_point(b, a),
    {
        **steps_vanish,
        "comes down to a": comes_down(b, a),
        "comes up to a": comes_up(b, a),
    },
)
def crossing(p: Proof) -> Reason:
    """A sequence with vanishing steps cannot keep passing a value without approaching it."""

    def reasons(epsilon: Term, N: Term) -> Reason:
        def close(k: Term) -> Formula:
            return absolute(b[k] - a) < epsilon

        with p.suppose(forall(at_least(N), lambda k: Not(close(k)))) as apart:
            N1, short = p.obtain("N1", p.given["the steps vanish"](epsilon))
            first, low = p.obtain("p", p.given["comes down to a"](epsilon, N + N1))

            @p.induction(
                "once below a, it cannot jump the gap",
                at_least(first),
                lambda k: b[k] <= a - epsilon,
                (low, apart(first)),
            )
            def below(k: Term, known: Fact) -> Reason:
                return known, short(k), apart(k + 1)

            later, high = p.obtain("q", p.given["comes up to a"](epsilon, first))
            absurd = p.step("yet it comes up again", Or(), below(later), high)
        return absurd, p.use(some_or_none, a=N, P=close)

    return reasons


@lemma(
    vanishes(lambda k: (b[k] - c) ** 2),
    {
        **steps_vanish,
        "c is a limit point": is_limit_point(b, c),
        "no interval of them": forall(
            REALS,
            POSITIVE,
            lambda x, delta: exists(
                REALS, lambda a: And(absolute(a - x) < delta, Not(is_limit_point(b, a)))
            ),
        ),
    },
)
def one_limit_point(p: Proof) -> Reason:
    """A sequence with vanishing steps converges, unless its limit points fill an interval."""

    def stays_within(delta: Term, side: int) -> Fact:
        def inside(k: Term) -> Formula:
            return side * (b[k] - c) < delta

        with p.suppose(frequently(lambda k: Not(inside(k)))) as leaves:
            between = p.given["no interval of them"](c + side * delta / 2, delta / 2)
            a, (near, missed) = p.obtain("a", between)
            returns = p.given["c is a limit point"](side * (a - c))
            down, up = (returns, leaves)[::side]
            passes = (
                p.step("it keeps coming down to a", comes_down(b, a), down, near),
                p.step("and up to it", comes_up(b, a), up, near),
            )
            absurd = p.step("so a is a limit point", Or(), p.use(crossing, passes, a=a), missed)
        return p.step(
            f"in the end it stays {'below c + δ' if side > 0 else 'above c − δ'}",
            eventually(inside),
            absurd,
            p.use(eventually_or_not, P=inside),
        )

    def reasons(epsilon: Term) -> Reason:
        delta = named("δ", Sqrt(epsilon))
        N1, below = p.obtain("N1", stays_within(delta, 1))
        N2, above = p.obtain("N2", stays_within(delta, -1))
        return taking(N1 + N2), below, above

    return reasons
