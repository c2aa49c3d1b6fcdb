"""Variation: the least output weight with which signum perceptrons compute a function.

A lower bound on the variation is stated as a bound on the output weight of every network that
computes the function; an upper bound, as the existence of a network.
"""

from dataclasses import replace

from perceptron_proofs.spec.claim import Claim
from perceptron_proofs.spec.language import (
    NATURALS,
    And,
    Eq,
    Formula,
    Indexable,
    Term,
    absolute,
    array,
    arrays,
    define,
    exists,
    forall,
    integer,
    real,
    row,
    total,
    unequal,
)
from perceptron_proofs.spec.shallow.matrices import inner, n
from perceptron_proofs.spec.shallow.perceptrons import N, Network, d1, d2, heaviside, network, w

# Theorem 2 holds for any units on any finite domain, laid out here as a P × Q grid.
P, Q = integer("P"), integer("Q")
f, c, units = array("f", P, Q), array("c", P, Q), array("g", N, P, Q)
S = real("S")

combination = forall(P, Q, lambda i, j: Eq(f[i, j], total(N, lambda m: w[m] * units[m, i, j])))


def correlates_at_most(c: Indexable) -> Formula:
    return forall(N, lambda m: absolute(inner(c, row(units, m), P, Q)) <= S)


theorem_2_dual = Claim(
    id="shallow.theorem-2.dual",
    origin="new",
    place="Theorem 2, with any function c in place of f",
    meaning="A function c that correlates with f, but with no unit, shows that f needs large "
    "output weights.",
    hypotheses={"f combines the units": combination, "S bounds every unit": correlates_at_most(c)},
    conclusion=inner(c, f, P, Q) <= S * network.output_weight,
)

theorem_2 = Claim(
    id="shallow.theorem-2",
    origin="printed",
    place="Theorem 2, as used in (5)",
    meaning="The variation of f is at least ‖f‖² over its largest correlation with a unit.",
    hypotheses={
        "f is not zero": exists(P, Q, lambda i, j: unequal(f[i, j], 0)),
        "f combines the units": combination,
        "S bounds every unit": correlates_at_most(f),
    },
    conclusion=network.output_weight >= inner(f, f, P, Q) / S,
)


@define("variation($f) ≤ $bound")
def variation_at_most(f: Indexable, bound: Term) -> Formula:
    def suffices(other: Network) -> Formula:
        return And(other.computes(f), other.output_weight <= bound)

    return exists(
        NATURALS,
        lambda N_star: exists(
            arrays(N_star, d1),
            arrays(N_star, d2),
            arrays(N_star),
            arrays(N_star),
            lambda L_star, R_star, B_star, w_star: suffices(
                Network(N_star, L_star, R_star, B_star, w_star)
            ),
        ),
    )


h = array("f", n, n)
W = real("W")

network_size = Claim(
    id="shallow.network-size",
    origin="printed",
    place="Abstract: the number of units against the size of the output weights",
    meaning="The number of units times the largest output weight is at least the variation.",
    hypotheses={
        "size": N >= 0,
        "the network computes f": network.computes(h),
        "W bounds the output weights": forall(N, lambda m: absolute(w[m]) <= W),
    },
    conclusion=variation_at_most(h, N * W),
)

heaviside_units = Claim(
    id="shallow.heaviside",
    origin="printed",
    place="Abstract: signum or Heaviside units",
    meaning="Signum units never need more output weight than Heaviside units, so every lower "
    "bound carries over.",
    hypotheses={
        "size": N >= 0,
        "Heaviside units compute f": replace(network, activation=heaviside).computes(h),
    },
    conclusion=variation_at_most(h, network.output_weight),
)
