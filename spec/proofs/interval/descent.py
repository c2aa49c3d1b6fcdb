"""(48) to (52), and that the radii stay positive."""

from collections.abc import Callable

from perceptron_proofs.spec.interval import descent as claims
from perceptron_proofs.spec.interval import estimates
from perceptron_proofs.spec.interval.descent import falls_by, gradients_up_to, radii_stay_positive
from perceptron_proofs.spec.interval.model import (
    E,
    E_u,
    E_v,
    J,
    X,
    beta,
    n,
    radius,
    square_gradient,
    square_norm,
    y_R,
)
from perceptron_proofs.spec.interval.safe_step import L
from perceptron_proofs.spec.interval.training import (
    M0,
    M1,
    M2,
    M3,
    M4,
    M3_repaired,
    M4_repaired,
    at,
    delta_v,
    eta,
    gamma_repaired,
    printed_run,
    rate,
    run,
    v,
)
from perceptron_proofs.spec.language import (
    NATURALS,
    And,
    Implies,
    Indexable,
    Term,
    absolute,
    forall,
    span,
)
from perceptron_proofs.spec.language.notation import show
from perceptron_proofs.spec.proofs.engine import Fact, Proof, Reason, lemma, proves
from perceptron_proofs.spec.proofs.interval.estimates import (
    centres_curve_little,
    curvature_at_most,
    each_sample,
    inputs_are_bounded,
)
from perceptron_proofs.spec.proofs.interval.model import (
    error_is_nonnegative,
    norm_is_nonnegative,
)
from perceptron_proofs.spec.proofs.interval.one_step import (
    one_short_step,
    rate_is_positive,
    short,
    slopes_at_most,
)
from perceptron_proofs.spec.proofs.library.inequalities import divide, product_of_sizes, times
from perceptron_proofs.spec.proofs.library.sums import swap, telescope, termwise


@proves(claims.eq_48_expansion)
def expansion(p: Proof) -> Reason:
    def term(k: Term, j: Term, i: Term) -> Term:
        residual = y_R(at(k), j) - radius[j]
        return 2 * (1 - beta) * residual * v[k, i] * absolute(X[j, i]) * delta_v(k)[i]

    return lambda k: swap(p, J, n, lambda j, i: term(k, j, i))


@proves(claims.eq_48_repaired)
def five_terms(p: Proof) -> Reason:
    def reasons(k: Term) -> Reason:
        def at_most_M4(constant: Term, slope: Indexable) -> Fact:
            room = p.step(f"M₄ covers {constant}", (M4_repaired - constant) * eta**2 >= 0)
            return p.step(
                f"the terms in {show(slope)}",
                constant * eta**2 * square_norm(slope) <= M4_repaired * eta**2 * square_norm(slope),
                times(p, room, norm_is_nonnegative(p, slope)),
            )

        parts = (claims.eq_48_expansion, estimates.eq_37, estimates.eq_38)
        bounds = (estimates.eq_40, estimates.eq_41, estimates.eq_42_repaired)
        return (
            [p.use(claim)(k) for claim in (*parts, *bounds)],
            at_most_M4(M1, E_u(at(k))),
            at_most_M4(M2 + M3_repaired, E_v(at(k))),
        )

    return reasons


@proves(claims.eq_51_repaired)
def telescoping(p: Proof) -> Reason:
    falls = p.use(claims.eq_48_repaired)
    positive = p.step("γ is positive", gamma_repaired > 0, p.given["(49)"])

    def reasons(k: Term) -> Reason:
        each = forall(
            span(0, k), lambda t: gamma_repaired * square_gradient(at(t)) <= -claims.change(t)
        )
        return (
            positive,
            p.use(divide, a=gradients_up_to(k), b=E(at(0)), c=gamma_repaired),
            p.step(
                "add the steps",
                gamma_repaired * gradients_up_to(k) <= E(at(0)),
                termwise(p, "(48) at each step", each, falls),
                p.use(telescope, n=k + 1, f=lambda t: E(at(t))),
                p.use(error_is_nonnegative, u=at(k + 1).u, v=at(k + 1).v),
            ),
        )

    return reasons


@lemma(
    And(falls_by(rate(L)), radii_stay_positive),
    {
        **run,
        **short,
        "L bounds the centres": curvature_at_most(L),
        "L bounds the slopes": forall(NATURALS, lambda k: slopes_at_most(L, k)),
    },
)
def short_steps(p: Proof) -> Reason:
    """If L bounds the slopes at every step and ηL < 1, E falls and the radii stay positive."""
    with p.any(NATURALS, "k") as k:
        falls, _, keeps = p.use(one_short_step, p.given["L bounds the slopes"](k), k=k)
        each = p.step(
            "each step is short", claims.change(k) <= -rate(L) * square_gradient(at(k)), falls
        )
        kept = p.step(
            "and zeroes no radius",
            forall(n, lambda i: Implies(at(k).r[i] > 0, at(k + 1).r[i] > 0)),
            keeps,
        )
    with p.any(n, "i") as i:

        @p.induction(
            "so none ever does", NATURALS, lambda k: Implies(at(0).r[i] > 0, at(k).r[i] > 0)
        )
        def positive(k: Term, known: Fact) -> Reason:
            return known, kept(k, i)

    return each, p.step("radii are squares", radii_stay_positive, lambda k, i: positive(i, k))


@lemma(And(falls_by(rate(M4)), radii_stay_positive), printed_run)
def printed_steps_are_short(p: Proof) -> Reason:
    """The printed M₄ is at least M₁ and M₂, which is all that a short step needs."""
    _, inputs = p.use(inputs_are_bounded)
    covers = p.step(
        "M₄ covers M₁ and M₂", And(M1 <= M4, M2 <= M4), p.step("M₃ is not negative", M3 >= 0)
    )
    centres = p.step(
        "it bounds the centres",
        curvature_at_most(M4),
        lambda z: [p.use(centres_curve_little)(z), times(p, covers[0], norm_is_nonnegative(p, z))],
    )

    @p.show("and the slopes", forall(NATURALS, lambda k: slopes_at_most(M4, k)))
    def slopes(k: Term, i: Term) -> Reason:
        samples = p.given["M₀ bounds every step"](k)[0]

        def weighted(name: str, size: Callable[[Term], Term]) -> Reason:
            each = p.step(
                name,
                forall(J, lambda j: absolute(X[j, i]) * size(j) <= M0**2),
                lambda j: [
                    p.use(product_of_sizes, a=X[j, i], b=size(j), c=M0),
                    samples(j),
                    inputs(j, i),
                ],
            )
            return each_sample(p, each, M0**2, 1 - beta)

        return (
            covers,
            weighted("outputs", lambda j: y_R(at(k), j)),
            weighted("targets", lambda j: radius[j]),
        )

    return p.use(short_steps, centres, slopes, L=M4)


@proves(claims.eq_50_rate)
def slower_rate(p: Proof) -> Reason:
    return p.use(printed_steps_are_short)[0]


@proves(claims.eq_50)
def monotone(p: Proof) -> Reason:
    return lambda k: [
        (p.use(claims.eq_50_rate)(k), p.use(rate_is_positive, L=M4)),
        [times(p, norm_is_nonnegative(p, slope(at(k))), rate(M4)) for slope in (E_u, E_v)],
    ]


@proves(claims.positive_radii)
def positive_radii(p: Proof) -> Reason:
    return p.use(printed_steps_are_short)[1]
