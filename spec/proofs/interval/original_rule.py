"""The original rule raises E on two samples."""

from fractions import Fraction
from typing import Any

from perceptron_proofs.spec.interval.model import E, J, beta, n
from perceptron_proofs.spec.interval.original_rule import after, before, original_rule
from perceptron_proofs.spec.interval.training import eta
from perceptron_proofs.spec.language import And, Eq, Value
from perceptron_proofs.spec.language.nodes import as_node
from perceptron_proofs.spec.proofs.engine import Proof, Reason, proves
from perceptron_proofs.spec.proofs.library.logic import equals_for_equals


@proves(original_rule)
def reflected_radius(p: Proof) -> Reason:
    def sized(formula: Any, samples: Value = 2, weights: Value = 2) -> Any:
        return formula.xreplace({J: as_node(samples), n: as_node(weights)})

    centres = p.given["centres"](1), p.given["centres"](2)
    reflected = eta * (1 - beta) / 2
    moved = p.step(
        "the second radius is pushed below 0, and reflected",
        sized(
            And(
                Eq(after.u[1], 0),
                Eq(after.u[2], 0),
                Eq(after.r[1], Fraction(1, 2)),
                Eq(after.r[2], reflected),
            )
        ),
        centres,
    )
    old = p.step("the error before", sized(Eq(E(before), (1 - beta) / 4)), centres)
    new = p.step(
        "the error after",
        sized(Eq(E(after), (1 - beta) * (1 + 2 * reflected + 10 * reflected**2) / 4)),
        centres,
        moved,
    )
    rises = p.step("so it rises", sized(original_rule.conclusion), old, new)
    return rises, p.use(
        equals_for_equals, a=J, b=n, c=2, d=2, R=lambda J, n: sized(original_rule.conclusion, J, n)
    )
