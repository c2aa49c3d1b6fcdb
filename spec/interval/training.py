"""A run of the modified rule, and the constants that the paper attaches to it."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from perceptron_proofs.spec.exact.evaluation import evaluate_all, vector
from perceptron_proofs.spec.exact.instances import Instance
from perceptron_proofs.spec.interval.model import (
    E_u,
    E_v,
    J,
    Weights,
    X,
    beta,
    centre,
    data,
    n,
    radius,
    square_norm,
    w,
    weights,
    y_C,
    y_R,
)
from perceptron_proofs.spec.language import (
    NATURALS,
    And,
    Axis,
    Eq,
    Formula,
    Indexable,
    Term,
    Value,
    absolute,
    array,
    define,
    family,
    forall,
    maximum,
    named,
    real,
    row,
    view,
)
from perceptron_proofs.spec.language.nodes import Notation, Recurrence

eta = real("eta")
u, v = array("u", Axis.STEPS, n), array("v", Axis.STEPS, n)


@cache
def at(k: Value) -> Weights:
    """The weights after k steps."""
    u_k, v_k = (view("$a^{$k}", lambda i, a=a: a[k, i], a=a, k=k) for a in (u, v))
    return weights("w^{$k}", u_k, v_k, k=k)


@cache
def delta_u(k: Term) -> Indexable:
    return family("Δu^{$k}", lambda i: u[k + 1, i] - u[k, i], k=k)


@cache
def delta_v(k: Term) -> Indexable:
    return family("Δv^{$k}", lambda i: v[k + 1, i] - v[k, i], k=k)


def next_u(w: Weights, i: Value) -> Term:
    return w.u[i] - eta * E_u(w)[i]


def next_v(w: Weights, i: Value) -> Term:
    return w.v[i] - eta * E_v(w)[i]


descends = Recurrence(
    forall(
        NATURALS,
        n,
        lambda k, i: And(Eq(u[k + 1, i], next_u(at(k), i)), Eq(v[k + 1, i], next_v(at(k), i))),
    ),
    Notation("GradientDescent(w, η)", {}),
)

next_weights = (vector(n, lambda i: next_u(w, i)), vector(n, lambda i: next_v(w, i)))


def exact_run(instance: Instance, steps: int) -> dict[str, Any]:
    """The instance, with its starting vectors u and v replaced by the exact iterates."""
    iterates: list[Sequence[Any]] = [(instance["u"], instance["v"])]
    for _ in range(steps):
        last = dict(zip("uv", iterates[-1], strict=True))
        iterates.append(evaluate_all(next_weights, {**instance, **last}))
    return {**instance, "u": [u for u, _ in iterates], "v": [v for _, v in iterates]}


M0, B = real("M0"), real("B")


@define("A1($B)")
def stays_bounded(B: Term) -> Formula:
    """Assumption (A1), with B as the bound on the squared norms."""
    return forall(NATURALS, lambda k: square_norm(at(k).u) + square_norm(at(k).v) <= B)


@define("Bounds($M0, $w)")
def bounds(M0: Term, w: Weights) -> Formula:
    """M0 is at least every quantity that (39) lists, for these weights."""

    def of_sample(j: Term) -> Formula:
        outputs = (centre[j], radius[j], y_C(w, j), y_R(w, j))
        return And(square_norm(row(X, j)) <= M0**2, *(absolute(o) <= M0 for o in outputs))

    return And(forall(J, of_sample), square_norm(w.u) <= M0**2, square_norm(w.v) <= M0**2)


@cache
def bounds_every_step(M0: Term) -> Formula:
    return forall(NATURALS, lambda k: bounds(M0, at(k)))


M1 = named("M_1", beta * J / 2 * M0**2)
M2 = named("M_2", 2 * J * (1 - beta) * M0**2)
M3 = named("M_3", J * (1 - beta) * M0**4)
M4 = named("M_4", maximum(M2, M1 + M3))
M3_repaired = named("M′_3", 2 * J * (1 - beta) * M0**4)
M4_repaired = named("M′_4", maximum(M1, M2 + M3_repaired))
gamma = named("γ", eta - M4 * eta**2)
gamma_repaired = named("γ′", eta - M4_repaired * eta**2)


@define("rate($L)")
def rate(L: Term) -> Term:
    return eta * (1 - eta * L) * (1 - eta * L / 2)


run = {**data, "η > 0": eta > 0, "update rule": descends}
bounded_run = {**run, "M₀ bounds every step": bounds_every_step(M0)}
printed_run = {**bounded_run, "(49)": eta * M4 < 1}
