"""The original rule raises E on two samples."""

from fractions import Fraction

from perceptron_proofs.spec.interval.model import E, E_r, E_u, J, beta, centre, n
from perceptron_proofs.spec.interval.original_rule import after, before, original_rule, r
from perceptron_proofs.spec.interval.training import eta
from perceptron_proofs.spec.language import And, Eq, Formula, Value, forall
from perceptron_proofs.spec.language.nodes import as_node
from perceptron_proofs.spec.proofs.engine import Proof, Reason, lemma, proves
from perceptron_proofs.spec.proofs.library.inequalities import (
    product_of_positives,
    square_nonnegative,
    times,
)
from perceptron_proofs.spec.proofs.library.logic import equals_for_equals

HALF = Fraction(1, 2)
_example = ("sizes", "inputs", "target radii", "centres")
on_the_line = And(
    Eq(E(before), (1 - beta) * (1 + 2 * r[2] + 10 * r[2] ** 2) / 4),
    And(Eq(E_u(before)[1], 0), Eq(E_u(before)[2], 0)),
    And(
        Eq(E_r(before)[1], (1 - beta) * 3 * r[2]),
        Eq(E_r(before)[2], (1 - beta) * (HALF + 5 * r[2])),
    ),
)


@lemma(
    on_the_line,
    {**{name: original_rule.hypotheses[name] for name in _example}, "first radius": Eq(r[1], HALF)},
)
def two_samples(p: Proof) -> Reason:
    """The error and its gradient on the two samples, when only the second radius varies."""

    def sized(samples: Value, weights: Value) -> Formula:
        formula: Formula = on_the_line.xreplace({J: as_node(samples), n: as_node(weights)})
        return formula

    centres = p.given["centres"](1), p.given["centres"](2)
    written_out = [p.step("write out the sums", part, centres) for part in sized(2, 2).args]
    return written_out, p.use(equals_for_equals, a=J, b=n, c=2, d=2, R=sized)


@proves(original_rule)
def reflected_radius(p: Proof) -> Reason:
    old, slope_u, slope_r = p.use(two_samples)
    second = p.given["radii"][1]
    still = p.step(
        "the centres stay at 0",
        forall(2, lambda i: And(Eq(after.u[i], 0), Eq(centre[i], 0))),
        [times(p, slope, eta) for slope in slope_u],
        p.given["centres"](1),
        p.given["centres"](2),
    )
    reflected = p.step(
        "the second radius is pushed below 0, and reflected",
        And(Eq(after.r[1], HALF), after.r[2] > 0),
        [times(p, slope, eta) for slope in slope_r],
        times(p, second, eta * (1 - beta)),
        p.use(product_of_positives, a=eta, b=1 - beta),
    )
    new, *_ = p.use(two_samples, still, u=after.u, r=after.r)
    return (
        (old, times(p, second, (1 - beta) * (2 + 10 * r[2])), new, reflected),
        p.use(product_of_positives, a=1 - beta, b=after.r[2]),
        times(p, p.use(square_nonnegative, a=after.r[2]), 1 - beta),
    )
