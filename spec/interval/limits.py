"""Lemma 1, (53), (54) and Theorem 1: where the weights go in the end."""

from collections.abc import Callable

from perceptron_proofs.spec.claim import Claim, Statement
from perceptron_proofs.spec.interval.model import (
    E,
    Weights,
    is_stationary,
    n,
    square_gradient,
    weights,
)
from perceptron_proofs.spec.interval.training import (
    M4,
    at,
    eta,
    printed_run,
    rate,
)
from perceptron_proofs.spec.language import (
    NATURALS,
    POSITIVE,
    REALS,
    And,
    Axis,
    Eq,
    Formula,
    Indexable,
    Not,
    Term,
    absolute,
    array,
    arrays,
    at_least,
    between,
    define,
    exists,
    forall,
    iff,
    integer,
    named,
    real,
    span,
    total,
)


def eventually(holds: Callable[[Term], Formula]) -> Formula:
    return exists(NATURALS, lambda N: forall(at_least(N), lambda k: holds(k)))


def frequently(holds: Callable[[Term], Formula]) -> Formula:
    return forall(NATURALS, lambda N: exists(at_least(N), lambda k: holds(k)))


def vanishes(size: Callable[[Term], Term]) -> Formula:
    """A sequence of non-negative sizes tends to 0."""
    return forall(POSITIVE, lambda epsilon: eventually(lambda k: size(k) < epsilon))


def nearly_vanishes(size: Callable[[Term], Term]) -> Formula:
    """Some subsequence of non-negative sizes tends to 0."""
    return forall(POSITIVE, lambda epsilon: frequently(lambda k: size(k) < epsilon))


b = array("b", Axis.STEPS)
a, B, gamma1, gamma2 = real("a"), real("B"), real("gamma1"), real("gamma2")


@define("LimitPoint($b, $a)")
def is_limit_point(b: Indexable, a: Term) -> Formula:
    return nearly_vanishes(lambda k: absolute(b[k] - a))


@define("liminf $b = $gamma")
def is_liminf(b: Indexable, gamma: Term) -> Formula:
    return forall(
        POSITIVE,
        lambda epsilon: And(
            eventually(lambda k: b[k] > gamma - epsilon),
            frequently(lambda k: b[k] < gamma + epsilon),
        ),
    )


@define("limsup $b = $gamma")
def is_limsup(b: Indexable, gamma: Term) -> Formula:
    return forall(
        POSITIVE,
        lambda epsilon: And(
            eventually(lambda k: b[k] < gamma + epsilon),
            frequently(lambda k: b[k] > gamma - epsilon),
        ),
    )


p, q, delta = integer("p"), integer("q"), real("delta")

no_gaps = Statement(
    id="interval.lemma-1.no-gaps",
    meaning="A sequence that rises past a value in steps of at most δ comes within δ of it.",
    hypotheses={
        "order": between(0, p, q),
        "δ ≥ 0": delta >= 0,
        "short steps": forall(span(p, q - 1), lambda k: absolute(b[k + 1] - b[k]) <= delta),
        "a is passed": between(b[p], a, b[q]),
    },
    conclusion=exists(span(p, q), lambda k: absolute(b[k] - a) <= delta),
)

lemma_1 = Claim(
    id="interval.lemma-1",
    origin="printed",
    place="Lemma 1, (36)",
    meaning="The limit points of a bounded sequence whose steps vanish fill the interval from its "
    "lower to its upper limit.",
    hypotheses={
        "bounded": forall(NATURALS, lambda k: absolute(b[k]) <= B),
        "the steps vanish": vanishes(lambda k: absolute(b[k + 1] - b[k])),
        "lower limit": is_liminf(b, gamma1),
        "upper limit": is_limsup(b, gamma2),
    },
    conclusion=iff(is_limit_point(b, a), between(gamma1, a, gamma2)),
    consequence=no_gaps,
)

eq_53 = Claim(
    id="interval.eq-53",
    origin="printed",
    place="Theorem 1: the limit (53)",
    meaning="Under the printed step condition, the gradient tends to 0.",
    hypotheses=printed_run,
    conclusion=vanishes(lambda k: square_gradient(at(k))),
    consequence=Statement(
        id="interval.eq-53.small-gradient",
        meaning="Among the first k + 1 steps, one has ‖∇E‖² at most a constant over k + 1.",
        hypotheses=printed_run,
        conclusion=forall(
            NATURALS,
            lambda k: exists(
                span(0, k), lambda t: (k + 1) * rate(M4) * square_gradient(at(t)) <= E(at(0))
            ),
        ),
    ),
)


@define("‖$w − $other‖²")
def square_distance(w: Weights, other: Weights) -> Term:
    return total(n, lambda i: (w.u[i] - other.u[i]) ** 2 + (w.v[i] - other.v[i]) ** 2)


w_star = weights("w^*", array("u_star", n), array("v_star", n))

eq_54 = Claim(
    id="interval.eq-54",
    origin="printed",
    place="Theorem 1: the limit points, (54)",
    meaning="Every limit point of the weights is a stationary point of E.",
    hypotheses={
        **printed_run,
        "w* is a limit point": nearly_vanishes(lambda k: square_distance(at(k), w_star)),
    },
    conclusion=is_stationary(w_star),
    consequence=Statement(
        id="interval.eq-54.rest-points",
        meaning="The weights stay put exactly where they are stationary.",
        hypotheses=printed_run,
        conclusion=forall(
            NATURALS, lambda k: iff(Eq(square_distance(at(k + 1), at(k)), 0), is_stationary(at(k)))
        ),
    ),
)


def some_weights(holds: Callable[[Weights], Formula]) -> Formula:
    return exists(
        arrays(n), arrays(n), lambda u_star, v_star: holds(weights("w^*", u_star, v_star))
    )


@define("Taken($part, $i, $a)")
def is_taken(part: str, i: Term, a: Term) -> Formula:
    """Some stationary point has the value a at coordinate i of its part u or v."""
    return some_weights(lambda w: And(is_stationary(w), Eq(getattr(w, part)[i], a)))


def has_no_interior(part: str, i: Term) -> Formula:
    return forall(
        REALS,
        POSITIVE,
        lambda c, delta: exists(
            REALS, lambda a: And(absolute(a - c) < delta, Not(is_taken(part, i, a)))
        ),
    )


A3 = named("A3", forall(n, lambda i: And(has_no_interior("u", i), has_no_interior("v", i))))

converges_to_stationary = some_weights(
    lambda w: And(vanishes(lambda k: square_distance(at(k), w)), is_stationary(w))
)


def short_path(L: Term) -> Formula:
    def squared_steps(k: Term) -> Term:
        return total(span(0, k), lambda t: square_distance(at(t + 1), at(t)))

    return forall(NATURALS, lambda k: rate(L) * squared_steps(k) <= eta**2 * E(at(0)))


theorem_1 = Claim(
    id="interval.theorem-1",
    origin="printed",
    place="Theorem 1, (34)",
    meaning="If the weights stay bounded, (A3) holds and the step obeys (49), the weights converge "
    "to one stationary point.",
    hypotheses={**printed_run, "(A3)": A3},
    conclusion=converges_to_stationary,
    consequence=Statement(
        id="interval.theorem-1.steps-vanish",
        meaning="The squared lengths of the steps have a bounded sum.",
        hypotheses=printed_run,
        conclusion=short_path(M4),
    ),
)
