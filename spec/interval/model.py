"""The interval perceptron: its outputs, its error E and the gradient of E."""

from dataclasses import dataclass
from functools import cache

from perceptron_proofs.spec.claim import Claim
from perceptron_proofs.spec.language import (
    And,
    Eq,
    Formula,
    Indexable,
    Term,
    Value,
    absolute,
    array,
    arrays,
    between,
    define,
    exists,
    family,
    forall,
    integer,
    real,
    total,
    view,
    within,
)
from perceptron_proofs.spec.language.nodes import Notation

J, n = integer("J"), integer("n")
X = array("X", J, n)
centre, radius = array("centre", J, symbol="o^C"), array("radius", J, symbol="o^R")
beta = real("beta")

sizes = {"sizes": And(J >= 1, n >= 1)}
data = {
    **sizes,
    "0 ≤ β ≤ 1": between(0, beta, 1),
    "target radii": forall(J, lambda j: radius[j] >= 0),
}


@dataclass(frozen=True, eq=False)
class Intervals:
    """Weight i is the interval with centre u_i and radius r_i."""

    notation: Notation
    u: Indexable
    r: Indexable


@dataclass(frozen=True, eq=False)
class Weights(Intervals):
    """The paper's w = (u, v), in which the radii are r_i = v_i²."""

    v: Indexable


def weights(template: str, u: Indexable, v: Indexable, **fields: object) -> Weights:
    return Weights(Notation(template, fields), u, view("$v²", lambda i: v[i] ** 2, v=v), v)


@define("‖$z‖²")
def square_norm(z: Indexable) -> Term:
    return total(n, lambda i: z[i] ** 2)


@define("y^C_{$j}($w)")
def y_C(w: Intervals, j: Value) -> Term:
    return total(n, lambda i: X[j, i] * w.u[i])


@define("y^R_{$j}($w)")
def y_R(w: Intervals, j: Value) -> Term:
    return total(n, lambda i: absolute(X[j, i]) * w.r[i])


@define("E^C($w)")
def E_C(w: Intervals) -> Term:
    return beta / 2 * total(J, lambda j: (y_C(w, j) - centre[j]) ** 2)


@define("E^R($w)")
def E_R(w: Intervals) -> Term:
    return (1 - beta) / 2 * total(J, lambda j: (y_R(w, j) - radius[j]) ** 2)


@define("E($w)")
def E(w: Intervals) -> Term:
    return E_C(w) + E_R(w)


@cache
def E_u(w: Intervals) -> Indexable:
    def entry(i: Term) -> Term:
        return beta * total(J, lambda j: (y_C(w, j) - centre[j]) * X[j, i])

    return family("E_u($w)", entry, w=w)


@cache
def E_r(w: Intervals) -> Indexable:
    def entry(i: Term) -> Term:
        return (1 - beta) * total(J, lambda j: (y_R(w, j) - radius[j]) * absolute(X[j, i]))

    return family("E_r($w)", entry, w=w)


@cache
def E_v(w: Weights) -> Indexable:
    return family("E_v($w)", lambda i: 2 * w.v[i] * E_r(w)[i], w=w)


@define("‖∇E($w)‖²")
def square_gradient(w: Weights) -> Term:
    return square_norm(E_u(w)) + square_norm(E_v(w))


@define("Stationary($w)")
def is_stationary(w: Weights) -> Formula:
    return forall(n, lambda i: And(Eq(E_u(w)[i], 0), Eq(E_v(w)[i], 0)))


u, v = array("u", n), array("v", n)
w = weights("w", u, v)

j, y, z = integer("j"), real("y"), array("z", n)


@define("$z ∈ w")
def in_intervals(z: Indexable) -> Formula:
    return forall(n, lambda i: absolute(z[i] - w.u[i]) <= w.r[i])


def response(z: Indexable) -> Term:
    return total(n, lambda i: X[j, i] * z[i])


enclosure = Claim(
    id="interval.enclosure",
    origin="new",
    place="The outputs (22) and (23)",
    meaning="The output interval is exactly the range of z·x as z runs over the weight intervals.",
    hypotheses={
        "sample": within(1, j, J),
        "z lies in the weight intervals": in_intervals(z),
        "y lies in the output interval": absolute(y - y_C(w, j)) <= y_R(w, j),
    },
    conclusion=And(
        absolute(response(z) - y_C(w, j)) <= y_R(w, j),
        exists(arrays(n), lambda z_star: And(in_intervals(z_star), Eq(response(z_star), y))),
    ),
)

t, p, q = real("t"), array("p", n), array("q", n)
moved = weights(
    "w + t(p, q)",
    view("u + t p", lambda i: u[i] + t * p[i]),
    view("v + t q", lambda i: v[i] + t * q[i]),
)


@define("R(t)")
def remainder() -> Term:
    """A polynomial in t, and so bounded near t = 0."""

    def of_sample(j: Term) -> Term:
        shift = total(n, lambda i: X[j, i] * p[i])
        linear = total(n, lambda i: 2 * absolute(X[j, i]) * v[i] * q[i])
        square = total(n, lambda i: absolute(X[j, i]) * q[i] ** 2)
        of_radius = (y_R(w, j) - radius[j]) * square + (linear + t * square) ** 2 / 2
        return beta / 2 * shift**2 + (1 - beta) * of_radius

    return total(J, of_sample)


gradient = Claim(
    id="interval.gradient",
    origin="printed",
    place="(24) and (25), as used in Lemma 2",
    meaning="(E_u, E_v) is the derivative of E: along any line, E differs from its tangent by t² "
    "times a polynomial.",
    hypotheses=sizes,
    conclusion=Eq(
        E(moved),
        E(w) + t * total(n, lambda i: E_u(w)[i] * p[i] + E_v(w)[i] * q[i]) + t**2 * remainder(),
    ),
)
