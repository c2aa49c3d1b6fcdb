"""The outputs enclose what they should, and the gradient is the derivative."""

from perceptron_proofs.spec.interval import model as claims
from perceptron_proofs.spec.interval.model import (
    E,
    J,
    X,
    beta,
    centre,
    data,
    in_intervals,
    j,
    n,
    radius,
    response,
    u,
    v,
    w,
    y,
    y_C,
    y_R,
    z,
)
from perceptron_proofs.spec.interval.model import p as du
from perceptron_proofs.spec.interval.model import q as dv
from perceptron_proofs.spec.language import Eq, If, Indexable, Term, absolute, family, forall
from perceptron_proofs.spec.proofs.engine import Fact, Proof, Reason, lemma, proves, taking
from perceptron_proofs.spec.proofs.library.inequalities import fraction_of, times
from perceptron_proofs.spec.proofs.library.norms import sum_of_squares
from perceptron_proofs.spec.proofs.library.sums import swap, termwise, triangle


@proves(claims.enclosure)
def enclosure(p: Proof) -> Reason:
    encloses = termwise(
        p,
        "each weight is within its radius",
        forall(n, lambda i: absolute(X[j, i] * (z[i] - u[i])) <= absolute(X[j, i]) * w.r[i]),
        p.given["z lies in the weight intervals"],
    )
    t, (fraction, reaches) = p.obtain(
        "t",
        p.use(fraction_of, a=y - y_C(w, j), b=y_R(w, j)),
        p.given["y lies in the output interval"],
    )
    best = family("z^*", lambda i: u[i] + t * If(X[j, i] >= 0, 1, -1) * w.r[i])
    inside = p.step("move each weight by t radii", in_intervals(best), fraction)
    moves = forall(n, lambda i: Eq(X[j, i] * (best[i] - u[i]), t * absolute(X[j, i]) * w.r[i]))
    reached = p.step(
        "that gives y", Eq(response(best), y), termwise(p, "the moves add up", moves), reaches
    )
    return (
        taking(best),
        encloses,
        p.use(triangle, n=n, f=lambda i: X[j, i] * (z[i] - u[i])),
        inside,
        reached,
    )


@proves(claims.gradient)
def gradient(p: Proof) -> Reason:
    def slope(j: Term, i: Term) -> Term:
        of_radius = (y_R(w, j) - radius[j]) * 2 * absolute(X[j, i]) * v[i] * dv[i]
        return beta * (y_C(w, j) - centre[j]) * X[j, i] * du[i] + (1 - beta) * of_radius

    return swap(p, J, n, slope)


@lemma(E(w) >= 0, data)
def error_is_nonnegative(p: Proof) -> Reason:
    """E is not negative."""
    return (
        times(p, p.use(sum_of_squares, n=J, f=lambda j: y_C(w, j) - centre[j]), beta),
        times(p, p.use(sum_of_squares, n=J, f=lambda j: y_R(w, j) - radius[j]), 1 - beta),
    )


@lemma(forall(J, lambda j: y_R(w, j) >= 0))
def output_radii_are_nonnegative(p: Proof) -> Reason:
    """No output has a negative radius."""
    return lambda j: termwise(p, "each term", forall(n, lambda i: absolute(X[j, i]) * w.r[i] >= 0))


def norm_is_nonnegative(p: Proof, z: Indexable) -> Fact:
    return p.use(sum_of_squares, n=n, f=z)
