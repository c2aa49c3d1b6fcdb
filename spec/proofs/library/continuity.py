"""Continuity of polynomials along a sequence, where d_k is its squared distance from a point."""

from collections.abc import Callable

from perceptron_proofs.spec.interval.limits import nearly_vanishes, vanishes
from perceptron_proofs.spec.language import (
    NATURALS,
    POSITIVE,
    And,
    Axis,
    Eq,
    Formula,
    Implies,
    Indexable,
    Or,
    Term,
    Value,
    array,
    between,
    exists,
    forall,
    integer,
    named,
    real,
    span,
    total,
)
from perceptron_proofs.spec.proofs.engine import Fact, Proof, Reason, lemma, taking
from perceptron_proofs.spec.proofs.library.inequalities import (
    product_of_bounds,
    square_nonnegative,
    square_of_sum,
    times,
)

d, f, g = (array(name, Axis.STEPS) for name in "dfg")
F, weight, limit = array("F", Axis.STEPS, Axis.OPEN), array("c", Axis.OPEN), array("z", Axis.OPEN)
a, b, n = real("a"), real("b"), integer("n")


def follows(f: Callable[[Term], Term], a: Term, d: Indexable = d) -> Formula:
    """f_k − a is at most a multiple of the distance, once that is small."""

    def within_multiple(C: Term, k: Term) -> Formula:
        return Implies(between(0, d[k], 1), (f(k) - a) ** 2 <= C * d[k])

    return exists(POSITIVE, lambda C: forall(NATURALS, lambda k: within_multiple(C, k)))


def head(m: Value, term: Callable[[Term], Term]) -> Term:
    return total(m, lambda i: weight[i] * term(i))


@lemma(
    follows(lambda k: head(n, lambda i: F[k, i]), head(n, lambda i: limit[i])),
    {"size": n >= 0, "each": forall(n, lambda i: follows(lambda k: F[k, i], limit[i]))},
)
def combination_follows(p: Proof) -> Reason:
    """A linear combination is continuous."""

    def so_far(m: Term) -> Formula:
        return follows(lambda k: head(m, lambda i: F[k, i]), head(m, lambda i: limit[i]))

    @p.induction("term by term", span(0, n), so_far, taking(1))
    def partial(m: Term, known: Fact) -> Reason:
        C, old = p.obtain("C", known)
        D, new = p.obtain("D", p.given["each"](m + 1))
        bound = 2 * C + 2 * weight[m + 1] ** 2 * D

        def gap(k: Term, m: Term) -> Term:
            return head(m, lambda i: F[k, i] - limit[i])

        with p.any(NATURALS, "k") as k, p.suppose(between(0, d[k], 1)):
            last = weight[m + 1] * (F[k, m + 1] - limit[m + 1])
            split = p.step("one more term", Eq(gap(k, m + 1), gap(k, m) + last))
            close = p.step(
                "the square of a sum",
                gap(k, m + 1) ** 2 <= bound * d[k],
                times(p, split, gap(k, m + 1) + gap(k, m) + last),
                p.use(square_of_sum, a=gap(k, m), b=last),
                (old(k), times(p, new(k), p.use(square_nonnegative, a=weight[m + 1]))),
            )
        return taking(bound), close

    return partial(n)


@lemma(
    follows(lambda k: f[k] * g[k], a * b),
    {"f": follows(lambda k: f[k], a), "g": follows(lambda k: g[k], b)},
)
def product_follows(p: Proof) -> Reason:
    """A product is continuous."""
    C, first = p.obtain("C", p.given["f"])
    D, second = p.obtain("D", p.given["g"])
    largest = 2 * D + 2 * b**2
    bound = 2 * C * largest + 2 * a**2 * D
    with p.any(NATURALS, "k") as k, p.suppose(between(0, d[k], 1)):
        x, y = f[k] - a, g[k] - b
        bounded = p.step(
            "g is bounded", g[k] ** 2 <= largest, second(k), p.use(square_of_sum, a=y, b=b)
        )
        close = p.step(
            "f g − a b = (f − a) g + a (g − b)",
            (f[k] * g[k] - a * b) ** 2 <= bound * d[k],
            p.use(square_of_sum, a=x * g[k], b=a * y),
            p.use(product_of_bounds, a=x**2, b=C * d[k], c=g[k] ** 2, x=largest),
            [p.use(square_nonnegative, a=z) for z in (x, g[k])],
            (first(k), bounded, times(p, second(k), p.use(square_nonnegative, a=a))),
        )
    return taking(bound), close


@lemma(
    Eq(a, 0),
    {
        "distances": forall(NATURALS, lambda k: d[k] >= 0),
        "the point is approached": nearly_vanishes(lambda k: d[k]),
        "f is continuous": follows(lambda k: f[k], a),
        "g bounds f²": forall(NATURALS, lambda k: f[k] ** 2 <= g[k]),
        "g vanishes": vanishes(lambda k: g[k]),
    },
)
def value_at_limit_point(p: Proof) -> Reason:
    """A continuous function that tends to 0 along a sequence is 0 at its limit points."""
    C, close = p.obtain("C", p.given["f is continuous"])
    with p.suppose(a**2 > 0) as nonzero:
        N, small = p.obtain("N", p.given["g vanishes"](a**2 / 4), nonzero)
        radius = named("δ", a**2 / (4 * C + a**2))
        tiny = p.step(
            "a small radius", And(radius > 0, radius <= 1, C * radius <= a**2 / 4), nonzero
        )
        k, near = p.obtain("k", p.given["the point is approached"](radius, N), tiny)
        followed = p.step("f_k is near a", C * d[k] <= C * radius, near)
        return p.step(
            "but it is near 0",
            Or(),
            (close(k), small(k), near, tiny, followed, p.given["g bounds f²"](k)),
            (p.given["distances"](k), p.use(square_of_sum, a=f[k], b=a - f[k])),
        )
