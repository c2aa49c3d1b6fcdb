"""The safe step: descent, bounded weights and convergence, from the data alone."""

from collections.abc import Callable

from perceptron_proofs.spec.classical import lojasiewicz
from perceptron_proofs.spec.interval import safe_step as claims
from perceptron_proofs.spec.interval.limits import square_distance
from perceptron_proofs.spec.interval.model import (
    E_R,
    E,
    E_r,
    E_u,
    E_v,
    J,
    X,
    beta,
    centre,
    n,
    radius,
    square_gradient,
    square_norm,
    weights,
    y_R,
)
from perceptron_proofs.spec.interval.safe_step import L, image, safe_run
from perceptron_proofs.spec.interval.training import at, delta_u, eta, stays_bounded, u, v
from perceptron_proofs.spec.language import (
    NATURALS,
    REALS,
    And,
    Eq,
    Family,
    Formula,
    If,
    Implies,
    Indexable,
    Sqrt,
    Term,
    Value,
    absolute,
    arrays,
    exists,
    family,
    forall,
    named,
    total,
    view,
)
from perceptron_proofs.spec.proofs.engine import Fact, Proof, Reason, lemma, proves, taking
from perceptron_proofs.spec.proofs.interval.descent import short_steps
from perceptron_proofs.spec.proofs.interval.estimates import step_lengths
from perceptron_proofs.spec.proofs.interval.limits import (
    approaches,
    descent_ends,
    gradient_is_continuous,
)
from perceptron_proofs.spec.proofs.interval.model import norm_is_nonnegative
from perceptron_proofs.spec.proofs.interval.one_step import (
    one_short_step,
    slopes_at_most,
)
from perceptron_proofs.spec.proofs.library.inequalities import (
    divide,
    strong_descent,
    times,
    weighted_root_bound,
)
from perceptron_proofs.spec.proofs.library.norms import cauchy_schwarz, projection, sum_of_squares
from perceptron_proofs.spec.proofs.library.sums import summed, swap, term_below_sum, termwise


@proves(claims.least_squares)
def gram_schmidt(p: Proof) -> Reason:
    def residual(m: Term, z: Indexable, o: Callable[[Term], Term]) -> Family:
        return view("X $z − o", lambda j: total(m, lambda l: X[j, l] * z[l]) - o(j), z=z)

    def against(e: Indexable, i: Term) -> Term:
        return total(J, lambda j: e[j] * X[j, i])

    def solvable(m: Term) -> Formula:
        def solves(z: Indexable, o: Indexable) -> Formula:
            return forall(m, lambda i: Eq(against(residual(m, z, lambda j: o[j]), i), 0))

        return forall(arrays(J), lambda o: exists(arrays(m), lambda z: solves(z, o)))

    @p.induction("column by column, for every target", NATURALS, solvable, taking(lambda i: 0))
    def solved(m: Term, known: Fact) -> Reason:
        def reasons(o: Indexable) -> Reason:
            y, for_target = p.obtain("y", known(o))
            z, for_column = p.obtain("z", known(lambda j: X[j, m + 1]))
            e, f = residual(m, y, lambda j: o[j]), residual(m, z, lambda j: X[j, m + 1])
            t, projects = p.obtain("t", p.use(projection, n=J, f=f, g=e))
            left = view("e − t f", lambda j: e[j] - t * f[j])
            old = p.step(
                "e − t f is orthogonal to the old columns",
                forall(m, lambda i: Eq(against(left, i), 0)),
                lambda i: [for_target(i), times(p, for_column(i), t)],
            )
            to_span = forall(m, lambda i: Eq(z[i] * against(left, i), 0))
            new = p.step(
                "and to f, so to the new column",
                Eq(against(left, m + 1), 0),
                termwise(p, "so to their span", to_span, lambda i: times(p, old(i), z[i])),
                (swap(p, m, J, lambda i, j: z[i] * left[j] * X[j, i]), projects),
            )
            better = family("z′", lambda i: If(i <= m, y[i] - t * z[i], t))
            with p.any(m + 1, "i") as i:
                with p.any(J, "j") as j:
                    kept = forall(m, lambda l: Eq(X[j, l] * better[l], X[j, l] * (y[l] - t * z[l])))
                    now = residual(m + 1, better, lambda j: o[j])
                    same = p.step(
                        "it is the new residual",
                        Eq(now[j], left[j]),
                        termwise(p, "the old weights", kept),
                    )
                    each = p.step(
                        "times column i",
                        Eq((now[j] - left[j]) * X[j, i], 0),
                        times(p, same, X[j, i]),
                    )
                normal = p.step(
                    "the normal equations", Eq(against(now, i), 0), summed(p, each), old(i), new
                )
            return taking(better), normal

        return reasons

    return solved(n, centre)


def column_norm(i: Term) -> Term:
    return total(J, lambda j: X[j, i] ** 2)


def residual_norm(k: Value) -> Term:
    return total(J, lambda j: (y_R(at(k), j) - radius[j]) ** 2)


def column_against_residual(p: Proof, k: Term, i: Term) -> Fact:
    """(a_i · (y^R − o^R))² ≤ ‖a_i‖² ‖y^R − o^R‖²."""
    column = view("a_{$i}", lambda j: absolute(X[j, i]), i=i)
    residual = view("y^R − o^R", lambda j: y_R(at(k), j) - radius[j])
    sizes = termwise(p, "|x|² = x²", forall(J, lambda j: Eq(column[j] ** 2, X[j, i] ** 2)))
    return p.step(
        "Cauchy–Schwarz",
        total(J, lambda j: column[j] * residual[j]) ** 2 <= column_norm(i) * residual_norm(k),
        p.use(cauchy_schwarz, n=J, f=column, g=residual),
        times(p, sizes, residual_norm(k)),
    )


@lemma(forall(NATURALS, lambda k: slopes_at_most(L, k)), safe_run)
def slopes_stay_small(p: Proof) -> Reason:
    """The residual of the radii never exceeds ρ, so the L of the first step serves for all."""
    with p.any(NATURALS, "k") as k, p.suppose(E_R(at(k)) <= E_R(at(0))) as no_worse:

        @p.show("a residual within ρ gives small slopes", slopes_at_most(L, k))
        def small(i: Term) -> Reason:
            overlap = total(J, lambda j: absolute(X[j, i]) * (y_R(at(k), j) - radius[j]))
            values = {
                "x": overlap,
                "a": column_norm(i),
                "b": residual_norm(k),
                "c": residual_norm(0),
            }
            return (
                p.use(weighted_root_bound, s=1 - beta, **values),
                (column_against_residual(p, k, i), no_worse, p.given["L bounds the radii"](i)),
                p.use(sum_of_squares, n=J, f=lambda j: X[j, i]),
                p.use(sum_of_squares, n=J, f=lambda j: y_R(at(0), j) - radius[j]),
            )

    @p.induction("the error of the radii never rises", NATURALS, lambda k: E_R(at(k)) <= E_R(at(0)))
    def falling(k: Term, known: Fact) -> Reason:
        return known, p.use(one_short_step, small(k), known, k=k)[1]

    return lambda k: [small(k), falling(k)]


@lemma(exists(REALS, lambda B: forall(NATURALS, lambda k: square_norm(at(k).u) <= B)), safe_run)
def centres_stay_bounded(p: Proof) -> Reason:
    """The centres never move away from a least-squares solution."""
    best, normal = p.obtain("u_star", p.use(claims.least_squares))

    def offset(k: Value) -> Family:
        return view("u^{$k} − u^*", lambda i: u[k, i] - best[i], k=k)

    @p.induction(
        "‖u − u*‖ never grows", NATURALS, lambda k: square_norm(offset(k)) <= square_norm(offset(0))
    )
    def no_farther(k: Term, known: Fact) -> Reason:
        z, step = offset(k), delta_u(k)
        with p.any(arrays(n), "d") as direction:
            d: Indexable = direction

            def term(i: Term, j: Term) -> Term:
                return -eta * beta * image(z, j) * X[j, i] * d[i]

            along = p.step(
                "the step, along any direction d",
                Eq(
                    total(n, lambda i: d[i] * step[i]),
                    -eta * beta * total(J, lambda j: image(z, j) * image(d, j)),
                ),
                termwise(
                    p,
                    "Δu = −ηβ XᵀX (u − u*)",
                    forall(n, lambda i: Eq(d[i] * step[i], total(J, lambda j: term(i, j)))),
                    lambda i: [
                        times(p, p.given["update rule"](k, i)[0], d[i]),
                        times(p, normal(i), eta * beta * d[i]),
                    ],
                ),
                swap(p, n, J, term),
            )
        square = p.use(sum_of_squares, n=J, f=lambda j: 2 * image(z, j) + image(step, j))
        return (
            (known, along(z), along(step), times(p, square, p.step("ηβ ≥ 0", eta * beta >= 0))),
            times(p, p.given["L bounds the centres"](step), eta),
            (times(p, norm_is_nonnegative(p, step), 1 - eta * L), p.given["ηL < 1"]),
        )

    bound = 2 * square_norm(offset(0)) + 2 * square_norm(best)
    return taking(bound), p.step(
        "so ‖u‖ is bounded",
        forall(NATURALS, lambda k: square_norm(at(k).u) <= bound),
        lambda k: [no_farther(k), p.use(sum_of_squares, n=n, f=lambda i: u[k, i] - 2 * best[i])],
    )


@lemma(exists(REALS, lambda B: forall(NATURALS, lambda k: square_norm(at(k).v) <= B)), safe_run)
def radii_stay_bounded(p: Proof) -> Reason:
    """A radius that reaches any output is bounded through it, and any other never moves."""
    reach = family("c", lambda i: (1 - beta) * column_norm(i))
    bound = family("B", lambda i: If(reach[i] > 0, L / (2 * reach[i]), at(0).r[i]))
    with p.any(n, "i") as i:
        with p.suppose(reach[i] > 0) as reaches, p.any(NATURALS, "k") as k:
            terms = p.step(
                "terms of an output's radius",
                forall(J, n, lambda j, l: absolute(X[j, l]) * at(k).r[l] >= 0),
            )

            @p.show(
                "radius i is part of each output's",
                forall(J, lambda j: X[j, i] ** 2 * at(k).r[i] <= absolute(X[j, i]) * y_R(at(k), j)),
            )
            def part(j: Term) -> Reason:
                return p.use(
                    term_below_sum, terms(j), n=n, s=i, f=lambda l: absolute(X[j, l]) * at(k).r[l]
                )

            held = p.step(
                "so the slope h holds it",
                at(k).r[i] <= bound[i],
                (times(p, summed(p, part), 1 - beta), p.use(slopes_stay_small)(k, i), reaches),
                p.use(divide, a=at(k).r[i], b=L, c=2 * reach[i]),
            )
        with p.suppose(reach[i] <= 0) as idle:

            @p.induction("an idle radius stays put", NATURALS, lambda k: Eq(v[k, i], v[0, i]))
            def put(k: Term, known: Fact) -> Reason:
                flat = p.step(
                    "its slope is 0",
                    Eq(E_r(at(k))[i], 0),
                    (
                        column_against_residual(p, k, i),
                        idle,
                        p.use(sum_of_squares, n=J, f=lambda j: X[j, i]),
                    ),
                )
                return known, p.given["update rule"](k, i)[1], times(p, flat, eta * v[k, i])

        each = p.step(
            "each radius is bounded",
            forall(NATURALS, lambda k: at(k).r[i] <= bound[i]),
            lambda k: [held(k), times(p, put(k), v[k, i] + v[0, i])],
        )
    whole = total(n, lambda i: bound[i])
    return taking(whole), p.step(
        "so ‖v‖ is bounded",
        forall(NATURALS, lambda k: square_norm(at(k).v) <= whole),
        lambda k: termwise(
            p, "add them", forall(n, lambda i: at(k).r[i] <= bound[i]), lambda i: each(i, k)
        ),
    )


@proves(claims.safe_step)
def safe_step(p: Proof) -> Reason:
    B1, centres = p.obtain("B1", p.use(centres_stay_bounded))
    B2, radii = p.obtain("B2", p.use(radii_stay_bounded))
    bounded = p.step("(A1)", stays_bounded(B1 + B2), centres, radii)
    return taking(B1 + B2), p.use(short_steps, p.use(slopes_stay_small)), bounded


@proves(claims.convergence)
def convergence(p: Proof) -> Reason:
    falls, _, is_bounded = p.use(claims.safe_step)
    B, bounded = p.obtain("B", is_bounded)
    sigma = named("σ", (1 - eta * L) * (1 - eta * L / 2))
    positive = p.step("σ is positive", sigma > 0, p.given["ηL < 1"])
    with p.any(NATURALS, "k") as k:
        drop, slope, length = (
            E(at(k)) - E(at(k + 1)),
            square_gradient(at(k)),
            square_distance(at(k + 1), at(k)),
        )
        strong = p.step(
            "the strong descent conditions",
            And(drop >= sigma * Sqrt(slope * length), Implies(Eq(drop, 0), Eq(length, 0))),
            p.use(strong_descent, a=slope, b=length, c=eta, s=sigma, x=drop),
            (falls(k), p.use(step_lengths)(k), positive),
            [norm_is_nonnegative(p, part(at(k))) for part in (E_u, E_v)],
        )
    *limit, converges = p.obtain(
        "u_star v_star", p.use(lojasiewicz, bounded, strong, B=B, sigma=sigma), positive
    )
    w = weights("w^*", *limit)

    @p.show("the limit is a limit point", approaches(w))
    def approached(epsilon: Term, N: Term) -> Reason:
        N1, close = p.obtain("N1", converges(epsilon))
        return taking(N + N1), close(N + N1)

    vanishing = p.use(descent_ends, falls)
    stationary = p.use(gradient_is_continuous, vanishing, approached, u_star=w.u, v_star=w.v)
    return taking(*limit), converges, stationary
