"""What the numeric functions of an interval perceptron must return, in the terms of `spec`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from perceptron_proofs.properties.floats import FLOAT64, FloatType
from perceptron_proofs.properties.interval.generators import Case
from perceptron_proofs.properties.rounding import Expected, Mismatch, expect, first_mismatch
from perceptron_proofs.spec.claim import Claim
from perceptron_proofs.spec.exact.evaluation import vector
from perceptron_proofs.spec.interval import model
from perceptron_proofs.spec.interval.estimates import eq_37, eq_38
from perceptron_proofs.spec.interval.model import E, J, w, y_C, y_R
from perceptron_proofs.spec.interval.training import next_weights
from perceptron_proofs.spec.language.nodes import Node


@dataclass(frozen=True, eq=False)
class Reference:
    """A function of some fields of a `Case`. It returns a tuple, or its one output bare."""

    parameters: tuple[str, ...]
    outputs: Mapping[str, Node]
    claims: Mapping[str, Claim]
    """For each output, the claim that no longer applies to code that gets it wrong."""

    def arguments(self, case: Case) -> list[Any]:
        return [getattr(case, name) for name in self.parameters]

    def expect(self, case: Case, kind: FloatType = FLOAT64) -> list[Expected]:
        """Use a case only if every output `fits`, and count it only if one is `informative`."""
        return expect(self.outputs, case.instance, kind)

    def mismatch(self, expected: list[Expected], result: Any) -> Mismatch | None:
        outputs = [result] if len(expected) == 1 else list(result)
        if len(outputs) != len(expected):
            return Mismatch("the number of outputs", (), len(expected), len(outputs))
        return first_mismatch(expected, outputs)


PREDICT = Reference(
    ("u", "v", "X"),
    {"centre": vector(J, lambda j: y_C(w, j)), "radius": vector(J, lambda j: y_R(w, j))},
    {"centre": model.enclosure, "radius": model.enclosure},
)
ERROR = Reference(
    (*PREDICT.parameters, "centre", "radius", "beta"), {"E": E(w)}, {"E": model.gradient}
)
STEP = Reference(
    (*ERROR.parameters, "eta"), dict(zip("uv", next_weights, strict=True)), {"u": eq_37, "v": eq_38}
)
