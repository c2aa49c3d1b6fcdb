"""A step size that is known before training, whereas (49) depends on the run itself."""

from perceptron_proofs.spec.claim import Claim, Statement
from perceptron_proofs.spec.interval.descent import falls_by, radii_stay_positive
from perceptron_proofs.spec.interval.limits import converges_to_stationary, short_path
from perceptron_proofs.spec.interval.model import (
    J,
    X,
    beta,
    centre,
    n,
    radius,
    sizes,
    square_norm,
    y_R,
)
from perceptron_proofs.spec.interval.training import at, eta, rate, run, stays_bounded
from perceptron_proofs.spec.language import (
    REALS,
    And,
    Eq,
    Indexable,
    Sqrt,
    Term,
    absolute,
    arrays,
    define,
    exists,
    forall,
    named,
    real,
    total,
)

L = real("L")

square_residual = total(J, lambda j: (y_R(at(0), j) - radius[j]) ** 2)
rho = named("ρ", Sqrt(square_residual))


@define("(X $z)_{$j}")
def image(z: Indexable, j: Term) -> Term:
    return total(n, lambda i: X[j, i] * z[i])


@define("L^R_{$i}")
def radius_bound(i: Term) -> Term:
    """2(1 − β)(a_i·o^R + ρ‖a_i‖), for the column a_i of |X|."""
    overlap = total(J, lambda j: absolute(X[j, i]) * radius[j])
    return 2 * (1 - beta) * (overlap + rho * Sqrt(total(J, lambda j: X[j, i] ** 2)))


least_squares = Claim(
    id="interval.least-squares",
    origin="new",
    place="For the safe step",
    meaning="The normal equations of the centres have a solution, whatever the rank of X.",
    hypotheses=sizes,
    conclusion=exists(
        arrays(n),
        lambda u_star: forall(
            n, lambda i: Eq(total(J, lambda j: (image(u_star, j) - centre[j]) * X[j, i]), 0)
        ),
    ),
)

safe_run = {
    **run,
    "L bounds the centres": forall(
        arrays(n), lambda z: beta * total(J, lambda j: image(z, j) ** 2) <= 2 * L * square_norm(z)
    ),
    "L bounds the radii": forall(n, lambda i: radius_bound(i) <= L),
    "ηL < 1": eta * L < 1,
}

safe_step = Claim(
    id="interval.safe-step",
    origin="new",
    place="A safe step, in place of (49)",
    meaning="A step below 1/L, for an L read off the data and the starting weights, lowers E by "
    "a fixed multiple of ‖∇E‖², keeps positive radii positive, and keeps the weights bounded.",
    hypotheses=safe_run,
    conclusion=And(
        falls_by(rate(L)), radii_stay_positive, exists(REALS, lambda B: stays_bounded(B))
    ),
)

convergence = Claim(
    id="interval.convergence",
    origin="new",
    place="Convergence, in place of Theorem 1",
    meaning="With the safe step the weights converge to a stationary point, and neither (A1) nor "
    "(A3) is assumed.",
    hypotheses=safe_run,
    conclusion=converges_to_stationary,
    consequence=Statement(
        id="interval.convergence.steps-vanish",
        meaning="The squared lengths of the steps have a bounded sum.",
        hypotheses=safe_run,
        conclusion=short_path(L),
    ),
)
