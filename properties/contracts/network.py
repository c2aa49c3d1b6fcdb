"""f(u, v) gives (−1)^(u·v) for 0/1 arrays of shape (batch, k)."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import numpy as np

from perceptron_proofs.properties.contracts.bits import EXHAUSTIVE, inputs, target
from perceptron_proofs.properties.contracts.calling.calls import Array, Call
from perceptron_proofs.properties.contracts.comparing import compare
from perceptron_proofs.properties.contracts.contract import (
    Contract,
    Step,
    require_result,
    require_unchanged,
)
from perceptron_proofs.properties.contracts.outcomes import Refused, Skipped, Wrong
from perceptron_proofs.properties.contracts.shrinking import cuts, hold, zeroing


class Network(Contract):
    claim = "shallow.theorem-6.repaired"
    default_sizes = tuple(range(1, 129))
    max_size = 2048
    types = (*Contract.types, "int64", "int32", "int16", "int8", "uint8", "bool")

    def steps(self) -> Iterator[Step]:
        for k in self.sizes:
            name = f"{'exhaustive' if k <= EXHAUSTIVE else 'sampled'}-k{k}"
            for dtype in self.options.dtype:
                yield Step(f"{name}-{dtype}", partial(self._in_type, k, dtype), k, dtype)
            if not self.options.dtype:
                yield Step(name, partial(self._in_default_types, k), k)

    def _in_default_types(self, k: int) -> None:
        """Code that works on bits refuses floats, and then gets integers."""
        answered = False
        for dtype in self.dtypes:
            with suppress(Refused, Skipped):
                self._in_type(k, dtype)
                answered = True
        if not answered:
            self._in_type(k, "int64")

    def _in_type(self, k: int, dtype: str) -> None:
        passes = [_failing_row, _fewer_rows, zeroing("u"), zeroing("v")]
        for u, v in inputs(k, self.random(k)):
            hold(self._judge, Call({"u": Array(u, dtype), "v": Array(v, dtype)}), passes)

    def _judge(self, call: Call) -> None:
        """Every sum is of small whole numbers, so no type excuses any error."""
        reply = self.answer(call)
        expected = target(call.arrays["u"].values, call.arrays["v"].values)
        if evidence := compare("result", require_result(call, reply), expected):
            raise Wrong("the output is not (−1)^(u·v)", [call], evidence)
        require_unchanged(call, reply)


def _rows(call: Call, rows: slice) -> Call:
    return call.with_values(**{name: array.values[rows] for name, array in call.arrays.items()})


def _failing_row(call: Call, wrong: Wrong) -> Iterator[Call]:
    if wrong.evidence and wrong.evidence.index and len(call.arrays["u"].values) > 1:
        row = wrong.evidence.index[0]
        yield _rows(call, np.s_[row : row + 1])


def _fewer_rows(call: Call, _: Wrong) -> Iterator[Call]:
    return (_rows(call, rows) for rows in cuts(len(call.arrays["u"].values)))
