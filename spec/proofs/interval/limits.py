"""Lemma 1, (53), (54) and Theorem 1."""

from collections.abc import Callable

from perceptron_proofs.spec.classical import bolzano_weierstrass
from perceptron_proofs.spec.interval import limits as claims
from perceptron_proofs.spec.interval.descent import eq_50_rate, falls_by
from perceptron_proofs.spec.interval.limits import (
    a,
    b,
    frequently,
    gamma1,
    gamma2,
    is_limit_point,
    is_taken,
    nearly_vanishes,
    some_weights,
    square_distance,
    vanishes,
    w_star,
)
from perceptron_proofs.spec.interval.model import (
    E,
    E_r,
    E_u,
    E_v,
    J,
    Weights,
    X,
    beta,
    data,
    is_stationary,
    n,
    sizes,
    square_gradient,
    square_norm,
    weights,
    y_C,
    y_R,
)
from perceptron_proofs.spec.interval.safe_step import L
from perceptron_proofs.spec.interval.training import (
    M0,
    M4,
    B,
    at,
    delta_u,
    delta_v,
    eta,
    rate,
    stays_bounded,
    u,
    v,
)
from perceptron_proofs.spec.language import (
    INTEGERS,
    NATURALS,
    POSITIVE,
    REALS,
    And,
    Formula,
    Indexable,
    Not,
    Or,
    Term,
    absolute,
    between,
    exists,
    family,
    forall,
    view,
)
from perceptron_proofs.spec.language.nodes import as_term
from perceptron_proofs.spec.proofs.engine import Fact, Proof, Reason, lemma, proves, taking
from perceptron_proofs.spec.proofs.interval.estimates import step_lengths
from perceptron_proofs.spec.proofs.interval.model import error_is_nonnegative, norm_is_nonnegative
from perceptron_proofs.spec.proofs.interval.one_step import rate_is_positive, short
from perceptron_proofs.spec.proofs.library.continuity import (
    combination_follows,
    follows,
    product_follows,
    value_at_limit_point,
)
from perceptron_proofs.spec.proofs.library.counting import choose_each
from perceptron_proofs.spec.proofs.library.inequalities import square_of_sum
from perceptron_proofs.spec.proofs.library.norms import square_below_norm
from perceptron_proofs.spec.proofs.library.sequences import (
    archimedes,
    both_vanish,
    comes_down,
    comes_up,
    crossing,
    descents_vanish,
    one_limit_point,
    root_vanishes,
    squeeze,
    sum_vanishes,
)


@proves(claims.lemma_1)
def limit_points_fill_an_interval(p: Proof) -> Reason:
    lower, upper = p.given["lower limit"], p.given["upper limit"]
    with p.suppose(is_limit_point(b, a)) as approached:

        def not_beyond(name: str, limit: Fact, gap: Term) -> Fact:
            with p.suppose(gap > 0):
                N, inside = p.obtain("N", limit(gap / 2)[0])
                k, close = p.obtain("k", approached(gap / 2, N))
                return p.step(name, Or(), inside(k), close)

        inside = p.step(
            "a limit point lies between the limits",
            between(gamma1, a, gamma2),
            not_beyond("it cannot be below the lower", lower, gamma1 - a),
            not_beyond("or above the upper", upper, a - gamma2),
        )
    with p.suppose(between(gamma1, a, gamma2)):
        down = p.step(
            "the sequence keeps coming down to a",
            comes_down(b, a),
            lambda epsilon: lower(epsilon)[1],
        )
        up = p.step(
            "and up to it",
            comes_up(b, a),
            lambda epsilon: upper(epsilon)[1],
        )
        reached = p.step(
            "so a is a limit point", is_limit_point(b, a), p.use(crossing, down, up, a=a, b=b)
        )
    return inside, reached


gradient_vanishes = claims.eq_53.conclusion


@lemma(gradient_vanishes, {**data, **short, "descent": falls_by(rate(L))})
def descent_ends(p: Proof) -> Reason:
    """E cannot fall by a fixed amount for ever, so the gradient tends to 0."""
    signs = p.step(
        "‖∇E‖² and E are not negative",
        forall(NATURALS, lambda k: And(square_gradient(at(k)) >= 0, E(at(k)) >= 0)),
        lambda k: [
            [norm_is_nonnegative(p, slope(at(k))) for slope in (E_u, E_v)],
            p.use(error_is_nonnegative, u=at(k).u, v=at(k).v),
        ],
    )
    values = {"f": lambda k: square_gradient(at(k)), "D": lambda k: E(at(k)), "gamma": rate(L)}
    return p.use(descents_vanish, signs, **values), p.use(rate_is_positive)


@proves(claims.eq_53)
def vanishing_gradient(p: Proof) -> Reason:
    return p.use(descent_ends, p.use(eq_50_rate), L=M4)


def distance_bounds_coordinates(p: Proof, k: Term, w: Weights, i: Term) -> Reason:
    return [
        p.use(square_below_norm, n=n, s=i, f=lambda l, a=a, z=z: a[k, l] - z[l])
        for a, z in ((u, w.u), (v, w.v))
    ]


def approaches(w: Weights) -> Formula:
    return nearly_vanishes(lambda k: square_distance(at(k), w))


@lemma(
    is_stationary(w_star),
    {**sizes, "the gradient vanishes": gradient_vanishes, "limit point": approaches(w_star)},
)
def gradient_is_continuous(p: Proof) -> Reason:
    """If the gradient tends to 0, it is 0 at every limit point."""
    d = family("d", lambda k: square_distance(at(k), w_star))

    def continuous(value: Callable[[Weights], Term]) -> Formula:
        return follows(lambda k: value(at(k)), value(w_star), d)

    def combined(
        size: Term, c: Callable[[Term], Term], term: Callable[..., Term], each: Fact
    ) -> Fact:
        values = {"F": lambda k, i: term(at(k), i), "z": lambda i: term(w_star, i)}
        return p.use(combination_follows, each, n=size, c=c, d=d, **values)

    def multiplied(f: Callable[[Weights], Term], g: Callable[[Weights], Term], *each: Fact) -> Fact:
        values = {"f": lambda k: f(at(k)), "g": lambda k: g(at(k)), "a": f(w_star), "b": g(w_star)}
        return p.use(product_follows, each, d=d, **values)

    with p.any(n, "i") as i:
        near = p.step(
            "the distance bounds each coordinate",
            forall(
                NATURALS,
                lambda k: (u[k, i] - w_star.u[i]) ** 2 + (v[k, i] - w_star.v[i]) ** 2 <= d[k],
            ),
            lambda k: distance_bounds_coordinates(p, k, w_star, i),
        )
        centres = p.step("centres are continuous", continuous(lambda w: w.u[i]), taking(1), near)
        roots = p.step("so is v", continuous(lambda w: w.v[i]), taking(1), near)
        squared = multiplied(lambda w: w.v[i], lambda w: w.v[i], roots)
        radii = p.step("and so the radii", continuous(lambda w: w.r[i]), squared)
    with p.any(J, "j") as j:
        linear = combined(n, lambda i: X[j, i], lambda w, i: w.u[i], centres)
        output_centres = p.step("the outputs' centres", continuous(lambda w: y_C(w, j)), linear)
        linear = combined(n, lambda i: absolute(X[j, i]), lambda w, i: w.r[i], radii)
        output_radii = p.step("the outputs' radii", continuous(lambda w: y_R(w, j)), linear)
    distances = p.step(
        "distances are not negative",
        forall(NATURALS, lambda k: d[k] >= 0),
        lambda k: distance_bounds_coordinates(p, k, w_star, as_term(1)),
    )

    def reasons(i: Term) -> Reason:
        def is_zero(name: str, slope: Callable[[Weights], Indexable], why: Fact) -> Fact:
            follows = p.step(f"{name} is continuous", continuous(lambda w: slope(w)[i]), why)
            small = p.step(
                f"‖∇E‖ bounds {name}",
                forall(NATURALS, lambda k: slope(at(k))[i] ** 2 <= square_gradient(at(k))),
                lambda k: [p.use(square_below_norm, n=n, s=i, f=f(at(k))) for f in (E_u, E_v)],
            )
            values = {"f": lambda k: slope(at(k))[i], "g": lambda k: square_gradient(at(k))}
            return p.use(
                value_at_limit_point, distances, follows, small, a=slope(w_star)[i], d=d, **values
            )

        of_centres = combined(J, lambda j: beta * X[j, i], y_C, output_centres)
        of_radii = combined(J, lambda j: 2 * (1 - beta) * absolute(X[j, i]), y_R, output_radii)
        of_v = multiplied(lambda w: w.v[i], lambda w: 2 * E_r(w)[i], roots(i), of_radii)
        return is_zero("E_u", E_u, of_centres), is_zero("E_v", E_v, of_v)

    return reasons


@proves(claims.eq_54)
def limit_points_are_stationary(p: Proof) -> Reason:
    return p.use(gradient_is_continuous, p.use(claims.eq_53))


def both_approach(w: Weights) -> Formula:
    def close(epsilon: Term, k: Term) -> Formula:
        return And(square_distance(at(k), w) < epsilon, (b[k] - a) ** 2 < epsilon)

    return forall(POSITIVE, lambda epsilon: frequently(lambda k: close(epsilon, k)))


@lemma(
    some_weights(both_approach), {"bounded": stays_bounded(B), "limit point": is_limit_point(b, a)}
)
def along_a_subsequence(p: Proof) -> Reason:
    """Along the steps on which b approaches a, bounded weights have a limit point."""

    def serves(t: Term, k: Term) -> Formula:
        return And(k >= t, absolute(b[k] - a) < 1 / (t + 1))

    options = p.step(
        "ever closer, ever later",
        forall(NATURALS, lambda t: exists(INTEGERS, lambda k: serves(t, k))),
        lambda t: p.given["limit point"](1 / (t + 1), t),
    )
    m, chosen = choose_each(p, "m", NATURALS, serves, options)
    bounded = p.step(
        "the subsequence is bounded",
        forall(NATURALS, lambda t: square_norm(at(m[t]).u) + square_norm(at(m[t]).v) <= B),
        lambda t: [p.given["bounded"](m[t]), chosen(t)],
    )
    subsequence = {"u": lambda t, i: u[m[t], i], "v": lambda t, i: v[m[t], i]}
    *limit, approached = p.obtain(
        "u_star v_star", p.use(bolzano_weierstrass, bounded, **subsequence)
    )

    @p.show("its limit point will do", both_approach(weights("w^*", *limit)))
    def together(epsilon: Term, N: Term) -> Reason:
        N1, late = p.obtain("N1", p.use(archimedes, a=1, c=epsilon))
        t, close = p.obtain("t", approached(epsilon, N + N1))
        small = p.step("1/(t + 1) is small", (b[m[t]] - a) ** 2 < epsilon, late, chosen(t))
        return taking(m[t]), close, chosen(t), small

    return taking(*limit), together


@proves(claims.theorem_1)
def one_limit(p: Proof) -> Reason:
    bounded = p.step("(A1)", stays_bounded(2 * M0**2), p.given["M₀ bounds every step"])
    *limit, approached = p.obtain("u_star v_star", p.use(bolzano_weierstrass, bounded, B=2 * M0**2))
    w = weights("w^*", *limit)

    def stationary(w: Weights, approached: Fact) -> Fact:
        return p.use(claims.eq_54, approached, u_star=w.u, v_star=w.v)

    def converges(part: str, i: Term) -> Fact:
        """The argument is the same for a coordinate of u and a coordinate of v."""
        b = view("${part}_{$i}", lambda k: getattr(at(k), part)[i], part=part, i=i)
        c = getattr(w, part)[i]

        shorter = p.step(
            f"{part}_i moves by at most η‖∇E‖",
            forall(NATURALS, lambda k: (b[k + 1] - b[k]) ** 2 <= eta**2 * square_gradient(at(k))),
            lambda k: [
                p.use(step_lengths)(k),
                [p.use(square_below_norm, n=n, s=i, f=step(k)) for step in (delta_u, delta_v)],
            ],
        )
        values = {"f": lambda k: (b[k + 1] - b[k]) ** 2, "g": lambda k: square_gradient(at(k))}
        squares = p.use(squeeze, shorter, p.use(claims.eq_53), c=eta**2, **values)
        steps = p.use(root_vanishes, squares, f=lambda k: b[k + 1] - b[k])

        @p.show(f"{part}*_i is one of its limit points", is_limit_point(b, c))
        def is_approached(epsilon: Term, N: Term) -> Reason:
            k, close = p.obtain("k", approached(epsilon**2, N))
            coordinate = p.step(
                "the distance bounds it",
                (b[k] - c) ** 2 < epsilon**2,
                close,
                distance_bounds_coordinates(p, k, w, i),
            )
            return taking(k), coordinate

        with p.any(REALS, "a") as a, p.suppose(is_limit_point(b, a)) as passed:
            *other, together = p.obtain(
                "u1 v1", p.use(along_a_subsequence, bounded, passed, B=2 * M0**2, b=b, a=a)
            )
            w1 = weights("w_1", *other)
            gap = getattr(w1, part)[i] - a
            with p.suppose(gap**2 > 0) as apart:
                k, close = p.obtain("k", together(gap**2 / 4, 0), apart)
                absurd = p.step(
                    "a coordinate cannot be near two values",
                    Or(),
                    (close, distance_bounds_coordinates(p, k, w1, i)),
                    p.use(square_of_sum, a=b[k] - a, b=gap + a - b[k]),
                )
            is_limit = p.step("w₁ is a limit point", approaches(w1), together)
            taken = p.step(
                f"each limit point of {part}_i belongs to a stationary point",
                is_taken(part, i, a),
                (taking(*other), stationary(w1, is_limit), absurd),
            )

        @p.show(
            "so by (A3) they fill no interval",
            forall(
                REALS,
                POSITIVE,
                lambda x, delta: exists(
                    REALS, lambda a: And(absolute(a - x) < delta, Not(is_limit_point(b, a)))
                ),
            ),
        )
        def gaps(x: Term, delta: Term) -> Reason:
            a, missed = p.obtain("a", p.given["(A3)"](i)["uv".index(part)](x, delta))
            return taking(a), missed, taken(a)

        return p.use(one_limit_point, steps, is_approached, gaps, b=b, c=c)

    def of_u(k: Term, i: Term) -> Term:
        return (u[k, i] - w.u[i]) ** 2

    def of_v(k: Term, i: Term) -> Term:
        return (v[k, i] - w.v[i]) ** 2

    each = p.step(
        "every coordinate converges",
        forall(n, lambda i: vanishes(lambda k: of_u(k, i) + of_v(k, i))),
        lambda i: p.use(
            both_vanish,
            converges("u", i),
            converges("v", i),
            f=lambda k: of_u(k, i),
            g=lambda k: of_v(k, i),
        ),
    )
    in_norm = p.use(sum_vanishes, each, n=n, F=lambda k, i: of_u(k, i) + of_v(k, i))
    return taking(*limit), in_norm, stationary(w, approached)
