"""Holds a transform's outputs against the products with the matrix that was learnt."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from perceptron_proofs.properties.contracts.calling.calls import Array, Call, Reply
from perceptron_proofs.properties.contracts.calling.layouts import GUARD
from perceptron_proofs.properties.contracts.comparing import compare
from perceptron_proofs.properties.contracts.outcomes import Evidence, Skipped, Wrong
from perceptron_proofs.properties.contracts.shrinking import cuts, hold, rounding, zeroing
from perceptron_proofs.properties.contracts.transform.caller import first_column, output
from perceptron_proofs.properties.contracts.transform.observer import Observer, written_in_place
from perceptron_proofs.properties.floats import Floats

SPILLED = Evidence(
    "written_outside",
    False,
    True,
    setup=(
        f"changed = lambda a: int((np.array(a.tolist()) != {GUARD}).sum())",
        "written_outside = changed(base) > changed(x)",
    ),
)


class Products:
    """At one size and in one type."""

    def __init__(self, observer: Observer, n: int, dtype: str) -> None:
        self.observer, self.dtype, self.turned = observer, dtype, observer.turned
        self.matrix = observer.learnt(n, dtype)

    def hold(self, x: Floats, layout: str | None = None) -> Reply:
        passes = [self._failing_row, zeroing("x"), rounding("x"), self._fewer_rows]
        return hold(self._judge, self.observer.call(x, self.dtype, layout), passes)

    def hold_past_a_later_call(self) -> None:
        call = self.observer.call(first_column(self.matrix.n, self.dtype), self.dtype)
        self._judge(replace(call, later=Array(0 * call.arrays["x"].values, self.dtype)))

    def _judge(self, call: Call) -> Reply:
        matrix, argument = self.matrix, call.arrays["x"]
        x = self.turned(argument.values)
        expected, allowed = self.turned(matrix.times(x)), self.turned(matrix.allowed(x))
        if np.abs(expected).max() > float(matrix.kind.largest) / 2:
            raise Skipped("the answer does not fit the type")
        reply = self.observer.answer(call)
        if reply.spilled:
            raise Wrong("it wrote outside the view", [call], SPILLED)
        if evidence := compare(*output(call, reply), expected, allowed):
            raise Wrong(_diagnosis(call, evidence), [call], evidence)
        written_in_place(call, reply, expected, allowed)
        if "x" in reply.changed and matrix.in_place is False:
            evidence = compare("x", reply.changed["x"], argument.values)
            raise Wrong("it overwrote this input, but leaves others alone", [call], evidence)
        return reply

    def _failing_row(self, call: Call, wrong: Wrong) -> Iterator[Call]:
        x = self.turned(call.arrays["x"].values)
        if wrong.evidence and len(wrong.evidence.index) == 2 and x.any(axis=1).sum() > 1:
            row = wrong.evidence.index[self.observer.axis() == "first"]
            for kept in (np.eye(1, x.shape[1]), x[row]):
                alone = np.zeros_like(x)
                alone[row] = kept
                yield call.with_values(x=self.turned(alone))

    def _fewer_rows(self, call: Call, _: Wrong) -> Iterator[Call]:
        x = self.turned(call.arrays["x"].values)
        for rows in cuts(len(x)) if x.ndim > 1 else ():
            yield call.with_values(x=self.turned(x[rows]))


def _diagnosis(call: Call, evidence: Evidence) -> str:
    argument = call.arrays["x"]
    if not isinstance(evidence.actual, float):
        return "the output has the wrong shape"
    if call.later:
        return "the result is not right after a later call"
    if not np.isfinite(evidence.actual):
        return f"the output is {evidence.actual}, although the answer fits {argument.dtype}"
    if abs(evidence.actual - evidence.expected) < abs(evidence.expected) / 100:
        return f"the output is less precise than {argument.dtype} allows"
    if argument.layout:
        return "the output is wrong when the input is a view"
    if argument.values.ndim > 1:
        return "a row of a batch is not transformed as a vector is"
    return "the output does not match the matrix that it applies to other inputs"
