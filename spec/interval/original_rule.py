"""The rule that the paper replaces: descend on the radius itself, then take its size."""

from fractions import Fraction

from perceptron_proofs.spec.claim import Claim
from perceptron_proofs.spec.interval.model import (
    E,
    E_r,
    E_u,
    Intervals,
    J,
    X,
    beta,
    centre,
    n,
    radius,
    u,
)
from perceptron_proofs.spec.interval.training import eta
from perceptron_proofs.spec.language import And, Eq, absolute, array, family, forall
from perceptron_proofs.spec.language.nodes import Notation

r = array("r", n)
before = Intervals(Notation("u, r", {}), u, r)
after = Intervals(
    Notation("u′, r′", {}),
    family("u′", lambda i: u[i] - eta * E_u(before)[i]),
    family("r′", lambda i: absolute(r[i] - eta * E_r(before)[i])),
)

original_rule = Claim(
    id="interval.original-rule",
    origin="printed",
    place="Abstract: the oscillation of the original rule",
    meaning="On these two samples, a step of the original rule raises E however small η is.",
    hypotheses={
        "sizes": And(Eq(J, 2), Eq(n, 2)),
        "inputs": And(Eq(X[1, 1], 1), Eq(X[1, 2], 1), Eq(X[2, 1], 1), Eq(X[2, 2], 2)),
        "target radii": And(Eq(radius[1], 1), Eq(radius[2], 0)),
        "centres": forall(2, lambda i: And(Eq(u[i], 0), Eq(centre[i], 0))),
        "radii": And(Eq(r[1], Fraction(1, 2)), Eq(r[2], 0)),
        "0 ≤ β < 1": And(beta >= 0, beta < 1),
        "η > 0": eta > 0,
    },
    conclusion=E(after) > E(before),
)
