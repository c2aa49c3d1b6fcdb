"""Lemmas 2 and 3, and the changes in the outputs."""

from perceptron_proofs.spec.interval import estimates as claims
from perceptron_proofs.spec.interval.estimates import radius_shift, square_shift
from perceptron_proofs.spec.interval.model import (
    E_r,
    E_u,
    E_v,
    J,
    X,
    beta,
    centre,
    n,
    radius,
    square_norm,
    y_C,
    y_R,
)
from perceptron_proofs.spec.interval.safe_step import image
from perceptron_proofs.spec.interval.training import (
    M0,
    M1,
    M2,
    B,
    M3_repaired,
    at,
    bounded_run,
    bounds,
    delta_u,
    delta_v,
    eta,
    run,
    u,
    v,
)
from perceptron_proofs.spec.language import (
    NATURALS,
    And,
    Eq,
    Formula,
    Indexable,
    Term,
    Value,
    absolute,
    arrays,
    between,
    family,
    forall,
    row,
    total,
)
from perceptron_proofs.spec.proofs.engine import Fact, Proof, Reason, lemma, proves, taking
from perceptron_proofs.spec.proofs.interval.model import (
    norm_is_nonnegative,
    output_radii_are_nonnegative,
)
from perceptron_proofs.spec.proofs.library.inequalities import (
    contraction,
    product_of_bounds,
    size_from_square,
    square_nonnegative,
    times,
)
from perceptron_proofs.spec.proofs.library.norms import cauchy_schwarz, entries_below_norm
from perceptron_proofs.spec.proofs.library.sums import (
    finitely_many_are_bounded,
    sum_of_ones,
    summed,
    swap,
    termwise,
)


@proves(claims.eq_37)
def first_order_centres(p: Proof) -> Reason:
    def reasons(k: Term) -> Reason:
        slope, step = E_u(at(k)), delta_u(k)
        return swap(
            p, J, n, lambda j, i: beta * (y_C(at(k), j) - centre[j]) * X[j, i] * step[i]
        ), termwise(
            p,
            "Δu = −η E_u",
            forall(n, lambda i: Eq(slope[i] * step[i], -eta * slope[i] ** 2)),
            lambda i: times(p, p.given["update rule"](k, i)[0], slope[i]),
        )

    return reasons


@proves(claims.eq_38)
def first_order_radii(p: Proof) -> Reason:
    return lambda k: termwise(
        p,
        "Δv = −η E_v",
        forall(n, lambda i: Eq(E_v(at(k))[i] * delta_v(k)[i], -eta * E_v(at(k))[i] ** 2)),
        lambda i: times(p, p.given["update rule"](k, i)[1], E_v(at(k))[i]),
    )


@lemma(
    forall(
        NATURALS,
        lambda k: And(
            Eq(square_norm(delta_u(k)), eta**2 * square_norm(E_u(at(k)))),
            Eq(square_norm(delta_v(k)), eta**2 * square_norm(E_v(at(k)))),
        ),
    ),
    run,
)
def step_lengths(p: Proof) -> Reason:
    """A step is η times as long as the gradient."""

    def squared(k: Term, part: int, step: Indexable, slope: Indexable) -> Fact:
        return termwise(
            p,
            f"square the rule for {'uv'[part]}",
            forall(n, lambda i: Eq(step[i] ** 2, eta**2 * slope[i] ** 2)),
            lambda i: times(p, p.given["update rule"](k, i)[part], step[i] - eta * slope[i]),
        )

    return lambda k: [squared(k, 0, delta_u(k), E_u(at(k))), squared(k, 1, delta_v(k), E_v(at(k)))]


@proves(claims.eq_39)
def one_bound_for_all(p: Proof) -> Reason:
    def sizes(j: Term) -> Term:
        return square_norm(row(X, j)) + absolute(centre[j]) + absolute(radius[j]) + absolute(B)

    D, (_, covers) = p.obtain("D", p.use(finitely_many_are_bounded, n=J, f=sizes))
    grows = p.step("powers of D ≥ 1 grow", And(D <= D**2, D**2 <= D**4))

    with p.any(NATURALS, "k") as k:
        w = at(k)
        weights = p.step(
            "D bounds the weights",
            And(between(0, square_norm(w.u), D), between(0, square_norm(w.v), D)),
            (p.given["(A1)"](k), covers(1)),
            [norm_is_nonnegative(p, z) for z in (w.u, w.v, row(X, 1))],
        )
        samples, *_ = bounds(D**2, w).args[0].args

        @p.show("D² bounds the samples and the outputs", samples)
        def outputs(j: Term) -> Reason:
            x = row(X, j)
            inputs = p.step(
                "D bounds the inputs",
                between(0, square_norm(x), D),
                covers(j),
                norm_is_nonnegative(p, x),
            )
            centres = p.step(
                "the centre, by Cauchy–Schwarz",
                absolute(y_C(w, j)) <= D,
                p.use(cauchy_schwarz, n=n, f=x, g=w.u),
                p.use(product_of_bounds, a=square_norm(x), b=D, c=square_norm(w.u), x=D),
                (p.use(size_from_square, a=y_C(w, j), b=D), inputs, weights),
            )
            entries = p.use(entries_below_norm, n=n, f=x, b=D)
            terms = forall(n, lambda i: absolute(x[i]) * w.r[i] <= D * w.r[i])
            radii = p.step(
                "the radius, term by term",
                between(0, y_R(w, j), D**2),
                termwise(p, "D bounds each input", terms, entries, inputs, grows),
                times(p, weights[1][1], D),
                p.use(output_radii_are_nonnegative, v=w.v)(j),
            )
            return inputs, centres, radii, covers(j), grows

        every = p.step("D² will do", bounds(D**2, w), outputs, weights, grows)
    return taking(D**2), every


@lemma(And(M0 >= 0, forall(J, n, lambda j, i: absolute(X[j, i]) <= M0)), bounded_run)
def inputs_are_bounded(p: Proof) -> Reason:
    """M₀ is not negative, and bounds every single input."""
    samples = p.given["M₀ bounds every step"](0)[0]
    return samples(1), p.step(
        "an entry is at most the norm",
        forall(J, n, lambda j, i: absolute(X[j, i]) <= M0),
        lambda j: [p.use(entries_below_norm, n=n, f=row(X, j), b=M0), samples(j)],
    )


def curvature_at_most(L: Term) -> Formula:
    return forall(
        arrays(n), lambda z: beta * total(J, lambda j: image(z, j) ** 2) <= 2 * L * square_norm(z)
    )


def each_sample(p: Proof, each: Fact, bound: Term, factor: Term) -> Reason:
    """Add a bound that all J samples share, and multiply by a non-negative factor."""
    return times(p, summed(p, each), factor), times(p, p.use(sum_of_ones, n=J), bound * factor)


@lemma(curvature_at_most(M1), bounded_run)
def centres_curve_little(p: Proof) -> Reason:
    """M₁ bounds the curvature of the centres' error in every direction."""
    samples = p.given["M₀ bounds every step"](0)[0]

    def reasons(z: Indexable) -> Reason:
        bound = M0**2 * square_norm(z)
        each = p.step(
            "Cauchy–Schwarz",
            forall(J, lambda j: image(z, j) ** 2 <= bound),
            lambda j: [
                p.use(cauchy_schwarz, n=n, f=row(X, j), g=z),
                times(p, samples(j)[0], norm_is_nonnegative(p, z)),
            ],
        )
        return each_sample(p, each, bound, beta)

    return reasons


@proves(claims.eq_40)
def second_order_centres(p: Proof) -> Reason:
    return lambda k: [
        p.use(centres_curve_little)(delta_u(k)),
        times(p, p.use(step_lengths)(k)[0], M1),
    ]


@proves(claims.eq_41)
def from_squaring(p: Proof) -> Reason:
    _, inputs = p.use(inputs_are_bounded)

    def reasons(k: Term) -> Reason:
        step, samples = delta_v(k), p.given["M₀ bounds every step"](k)[0]
        bound = 2 * M0**2 * square_norm(step)
        with p.any(J, "j") as j:
            terms = forall(n, lambda i: step[i] ** 2 * absolute(X[j, i]) <= step[i] ** 2 * M0)
            signs = forall(n, lambda i: step[i] ** 2 * absolute(X[j, i]) >= 0)
            residual = p.step("the residual", y_R(at(k), j) - radius[j] <= 2 * M0, samples(j))
            each = p.step(
                "each sample",
                (y_R(at(k), j) - radius[j]) * square_shift(k, j) <= bound,
                times(p, residual, termwise(p, "its factor is not negative", signs)),
                times(p, termwise(p, "and is at most M₀‖Δv‖²", terms, inputs(j)), M0),
                samples(j),
            )
        lengths = times(p, p.use(step_lengths)(k)[1], M2)
        return each_sample(p, each, bound, 1 - beta), lengths

    return reasons


@proves(claims.eq_42_repaired)
def second_order_radii(p: Proof) -> Reason:
    _, inputs = p.use(inputs_are_bounded)
    bounded = p.given["M₀ bounds every step"]

    def reasons(k: Term) -> Reason:
        bound = 4 * M0**4 * square_norm(delta_v(k))
        with p.any(J, "j") as j:
            z = family("z", lambda i: (v[k + 1, i] + v[k, i]) * absolute(X[j, i]))
            terms = forall(n, lambda i: z[i] ** 2 <= 2 * M0**2 * (v[k + 1, i] ** 2 + v[k, i] ** 2))
            square = p.use(square_nonnegative, a=M0)
            norm = p.step(
                "‖v^{k+1} + v^k‖² can reach 4M₀²",
                square_norm(z) <= 4 * M0**4,
                termwise(p, "the square of a sum", terms, inputs(j)),
                [times(p, bounded(step)[2], square) for step in (k, k + 1)],
            )
            each = p.step(
                "Cauchy–Schwarz",
                radius_shift(k, j) ** 2 <= bound,
                p.use(cauchy_schwarz, n=n, f=delta_v(k), g=z),
                times(p, norm, norm_is_nonnegative(p, delta_v(k))),
            )
        lengths = times(p, p.use(step_lengths)(k)[1], M3_repaired)
        return each_sample(p, each, bound, 1 - beta), lengths

    return reasons


@proves(claims.eq_46)
def centres_are_linear(p: Proof) -> Reason:
    return None


@proves(claims.eq_47)
def radii_are_quadratic(p: Proof) -> Reason:
    return None


@proves(claims.shrinking_run)
def shrinking(p: Proof) -> Reason:
    rule, no_targets = p.given["update rule"], p.given["the target radii are 0"]
    start = at(0)

    def has_shrunk(k: Term) -> Formula:
        return forall(n, lambda i: And(Eq(u[k, i], u[0, i]), at(k).r[i] <= start.r[i]))

    def outputs(k: Term, shrunk: Fact) -> Fact:
        def reasons(j: Term) -> Reason:
            centres = forall(n, lambda i: Eq(X[j, i] * u[k, i], X[j, i] * u[0, i]))
            radii = forall(n, lambda i: absolute(X[j, i]) * (at(k).r[i] - start.r[i]) <= 0)
            return (
                termwise(p, "the centres", centres, shrunk),
                termwise(p, "the radii", radii, shrunk),
                p.use(output_radii_are_nonnegative, v=at(k).v)(j),
            )

        def no_larger(j: Term) -> Formula:
            return And(Eq(y_C(at(k), j), y_C(start, j)), between(0, y_R(at(k), j), y_R(start, j)))

        return p.step("the outputs have not grown", forall(J, no_larger), reasons)

    @p.induction("the centres rest and the radii shrink", NATURALS, has_shrunk)
    def shrunk(k: Term, known: Fact) -> Reason:
        smaller = outputs(k, known)

        def reasons(i: Term) -> Reason:
            def pull(k: Value, j: Term) -> Term:
                return (1 - beta) * (y_R(at(k), j) - radius[j]) * absolute(X[j, i])

            same = forall(J, lambda j: Eq(beta * (y_C(at(k), j) - y_C(start, j)) * X[j, i], 0))
            at_rest = p.step(
                "E_u stays 0",
                Eq(E_u(at(k))[i], 0),
                termwise(p, "sample by sample", same, smaller),
                p.given["the centres are at rest"](i),
            )
            signs, sizes = (
                forall(J, lambda j: pull(k, j) >= 0),
                forall(J, lambda j: pull(k, j) <= pull(0, j)),
            )
            short = p.step(
                "the step stays short",
                between(0, eta * E_r(at(k))[i], 1),
                times(p, termwise(p, "each sample pulls inward", signs, smaller, no_targets), eta),
                times(p, termwise(p, "no more than at first", sizes, smaller), eta),
                p.given["the first step is short"](i),
            )
            factor = p.use(contraction, x=v[k, i], a=v[k + 1, i], c=eta * E_r(at(k))[i])
            return known(i), rule(k, i), times(p, at_rest, eta), short, factor

        return reasons

    def reasons(k: Term) -> Reason:
        norms = (
            termwise(p, "‖u‖", forall(n, lambda i: Eq(u[k, i] ** 2, u[0, i] ** 2)), shrunk(k)),
            termwise(p, "‖v‖", forall(n, lambda i: at(k).r[i] <= start.r[i]), shrunk(k)),
        )
        return p.given["M₀ bounds the start"], outputs(k, shrunk(k)), norms

    return reasons
