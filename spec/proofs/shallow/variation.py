"""Theorem 2, and the two upper bounds on the variation."""

from dataclasses import replace

from perceptron_proofs.spec.language import (
    Eq,
    If,
    Term,
    absolute,
    family,
    forall,
    indicator,
    row,
    total,
    view,
)
from perceptron_proofs.spec.proofs.engine import Proof, Reason, proves, taking
from perceptron_proofs.spec.proofs.library.norms import sum_of_squares
from perceptron_proofs.spec.proofs.library.sums import (
    sum_of_ones,
    summed,
    swap,
    term_below_sum,
    termwise,
    triangle,
)
from perceptron_proofs.spec.shallow import variation as claims
from perceptron_proofs.spec.shallow.matrices import inner
from perceptron_proofs.spec.shallow.perceptrons import (
    A_l,
    A_r,
    B,
    N,
    Network,
    heaviside,
    network,
    w,
)
from perceptron_proofs.spec.shallow.variation import P, Q, S, W, c, f, units


@proves(claims.theorem_2_dual)
def dual_bound(p: Proof) -> Reason:
    def correlation(m: Term) -> Term:
        return inner(c, row(units, m), P, Q)

    def term(m: Term, i: Term, j: Term) -> Term:
        return w[m] * c[i, j] * units[m, i, j]

    expanded = termwise(
        p,
        "write f by its units",
        forall(P, Q, lambda i, j: Eq(c[i, j] * f[i, j], total(N, lambda m: term(m, i, j)))),
        p.given["f combines the units"],
    )
    inward = termwise(
        p,
        "take the units outside the columns",
        forall(
            P,
            lambda i: Eq(
                total(Q, N, lambda j, m: term(m, i, j)), total(N, Q, lambda m, j: term(m, i, j))
            ),
        ),
        lambda i: swap(p, Q, N, lambda j, m: term(m, i, j)),
    )
    linear = p.step(
        "⟨c, f⟩ is linear in the units",
        Eq(inner(c, f, P, Q), total(N, lambda m: w[m] * correlation(m))),
        expanded,
        inward,
        swap(p, P, N, lambda i, m: total(Q, lambda j: term(m, i, j))),
    )
    return linear, termwise(
        p,
        "bound each unit",
        forall(N, lambda m: w[m] * correlation(m) <= S * absolute(w[m])),
        p.given["S bounds every unit"],
    )


@proves(claims.theorem_2)
def norm_bound(p: Proof) -> Reason:
    i0, j0, nonzero = p.obtain("i0 j0", p.given["f is not zero"])
    rows = p.step(
        "rows have non-negative norms",
        forall(P, lambda i: total(Q, lambda j: f[i, j] ** 2) >= 0),
        lambda i: p.use(sum_of_squares, n=Q, f=row(f, i)),
    )
    positive = p.step(
        "‖f‖² is positive",
        inner(f, f, P, Q) > 0,
        p.use(term_below_sum, rows, n=P, s=i0, f=lambda i: total(Q, lambda j: f[i, j] ** 2)),
        p.use(term_below_sum, n=Q, s=j0, f=lambda j: f[i0, j] ** 2),
        nonzero,
    )
    weight = termwise(p, "output weights have sizes", forall(N, lambda m: absolute(w[m]) >= 0))
    return p.use(claims.theorem_2_dual, c=f), positive, weight


@proves(claims.network_size)
def units_times_weight(p: Proof) -> Reason:
    at_most = p.step(
        "N weights of size at most W",
        network.output_weight <= N * W,
        summed(p, p.given["W bounds the output weights"]),
        p.use(sum_of_ones, n=N),
    )
    return taking(N, A_l, A_r, B, w), p.given["the network computes f"], at_most


@proves(claims.heaviside_units)
def heaviside_to_signum(p: Proof) -> Reason:
    # ϑ = (sign + 1)/2. Unit N + 1 has no weights, so it is the constant sign(0) = 1.
    def old(m: Term) -> Term:
        return indicator(m <= N)

    signum = Network(
        N + 1,
        view("A^l", lambda m, p: old(m) * A_l[m, p]),
        view("A^r", lambda m, p: old(m) * A_r[m, p]),
        view("B", lambda m: old(m) * B[m]),
        family("w′", lambda m: If(m <= N, w[m], total(N, lambda l: w[l])) / 2),
    )
    step = replace(network, activation=heaviside)

    @p.show("the signum network computes f", signum.computes(claims.h))
    def computes(i: Term, j: Term) -> Reason:
        same = forall(
            N,
            lambda m: Eq(signum.w[m] * signum.unit(m)[i, j] + w[m] / 2, w[m] * step.unit(m)[i, j]),
        )
        return termwise(p, "unit by unit", same), p.given["Heaviside units compute f"](i, j)

    halves = forall(N, lambda m: Eq(absolute(signum.w[m]), absolute(w[m]) / 2))
    no_heavier = p.step(
        "its output weight is no larger",
        signum.output_weight <= network.output_weight,
        termwise(p, "the old weights are halved", halves),
        p.use(triangle, n=N, f=w),
    )
    return taking(N + 1, signum.A_l, signum.A_r, signum.B, signum.w), computes, no_heavier
