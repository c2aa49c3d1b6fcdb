"""The classical results that proofs may cite without proving them."""

from perceptron_proofs.spec.claim import Statement
from perceptron_proofs.spec.interval.limits import (
    nearly_vanishes,
    some_weights,
    square_distance,
    vanishes,
)
from perceptron_proofs.spec.interval.model import E, sizes, square_gradient
from perceptron_proofs.spec.interval.training import B, at, stays_bounded
from perceptron_proofs.spec.language import (
    NATURALS,
    And,
    Eq,
    Implies,
    Sqrt,
    forall,
    real,
)

bolzano_weierstrass = Statement(
    id="bolzano-weierstrass",
    meaning="Bolzano–Weierstrass: a bounded sequence of vectors has a limit point.",
    hypotheses={"bounded": stays_bounded(B)},
    conclusion=some_weights(lambda w: nearly_vanishes(lambda k: square_distance(at(k), w))),
)

sigma = real("sigma")

lojasiewicz = Statement(
    id="lojasiewicz",
    meaning="Łojasiewicz's convergence theorem, in the form of Absil, Mahony and Andrews (2005), "
    "for the polynomial E: a bounded sequence that meets the strong descent conditions converges.",
    hypotheses={
        **sizes,
        "bounded": stays_bounded(B),
        "σ > 0": sigma > 0,
        "strong descent": forall(
            NATURALS,
            lambda k: And(
                E(at(k)) - E(at(k + 1))
                >= sigma * Sqrt(square_gradient(at(k)) * square_distance(at(k + 1), at(k))),
                Implies(Eq(E(at(k + 1)), E(at(k))), Eq(square_distance(at(k + 1), at(k)), 0)),
            ),
        ),
    },
    conclusion=some_weights(lambda w: vanishes(lambda k: square_distance(at(k), w))),
)

CLASSICAL = (bolzano_weierstrass, lojasiewicz)
