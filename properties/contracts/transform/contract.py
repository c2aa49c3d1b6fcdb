"""The steps of the `transform` contract."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice, product

import numpy as np

from perceptron_proofs.properties.contracts.calling.calls import Array, Call, Reply
from perceptron_proofs.properties.contracts.calling.libraries import LIBRARIES
from perceptron_proofs.properties.contracts.comparing import alike, compare, subscript
from perceptron_proofs.properties.contracts.contract import Step, attempt, each
from perceptron_proofs.properties.contracts.outcomes import (
    Ending,
    Evidence,
    Fault,
    Refused,
    Skipped,
    Wrong,
)
from perceptron_proofs.properties.contracts.shrinking import cuts, hold, rounding, zeroing
from perceptron_proofs.properties.contracts.transform.caller import MOST_ENTRIES, output
from perceptron_proofs.properties.contracts.transform.conventions import CONVENTIONS
from perceptron_proofs.properties.contracts.transform.inputs import Inputs
from perceptron_proofs.properties.contracts.transform.matrix import Matrix
from perceptron_proofs.properties.contracts.transform.observer import Observer, written_in_place
from perceptron_proofs.properties.floats import Floats

LADDER = (3, 33, 256, 1025, 8193)
"""Rows of a batch. Most are one past a round number, where a blocked loop leaves a remainder."""
TALL_SIZES = (12, 16, 64, 256, 4096)
"""The default sizes at which batches climb the whole ladder."""


class Transform(Observer):
    claim = "shallow.sylvester"
    default_sizes = tuple(sorted((*(2**k for k in range(17)), 12, 20, 28, 40)))
    max_size = 2**22
    trivial_sizes = (1,)
    conventions = (*CONVENTIONS, "axis")

    def steps(self) -> Iterator[Step]:
        settings = list(product(self.sizes, self.dtypes))
        library = LIBRARIES[self.options.array]
        for n, dtype in settings:
            yield Step(f"matrix-n{n}-{dtype}", partial(self.matrix, n, dtype), n, dtype)
        for name in CONVENTIONS:
            yield Step(name.replace("_", "-"), partial(self._consistent, name))
        for n, dtype in settings:
            yield Step(f"values-n{n}-{dtype}", partial(self._values, n, dtype), n, dtype)
        for n, dtype in settings:
            for rows in self._ladder(n):
                yield Step(f"batch-n{n}-{dtype}-rows{rows}", partial(self._batch, n, dtype, rows))
        for (n, dtype), layout in product(settings, library.layouts):
            yield Step(f"view-n{n}-{dtype}-{layout}", partial(self._view, n, dtype, layout))
        for n, dtype in settings if library.gradient_source else ():
            yield Step(f"gradient-n{n}-{dtype}", partial(self._gradient, n, dtype))

    def convention(self) -> Mapping[str, str]:
        keys = product(["matrix"], self.sizes, self.dtypes)
        matrices = [matrix for key in keys if (matrix := self.recall(key))]
        found = {name: convention.choose(matrices) for name, convention in CONVENTIONS.items()}
        found["axis"] = self.options.pinned.get("axis") or self.recall("axis")
        return {name: value for name, value in found.items() if value}

    def _consistent(self, name: str) -> None:
        settings = product(self.sizes, self.dtypes)
        matrices = [m for s in settings if (m := attempt(partial(self.matrix, *s)))]
        if not matrices:
            raise Skipped("no matrix was learnt")
        convention, pinned = CONVENTIONS[name], self.options.pinned.get(name)
        wanted = pinned or convention.choose(matrices)
        for matrix in matrices:
            if wanted and wanted not in (found := convention.values(matrix)):
                x, evidence = convention.witness(matrix, wanted)
                here = min(found - {"any"}, default="something else")
                source = "was asked for" if pinned else "holds at other sizes or in other types"
                message = (
                    f"{convention.noun}: {here} at size {matrix.n} in {matrix.kind.name}, "
                    f"but {wanted} {source}"
                )
                raise Wrong(message, [self.call(x, matrix.kind.name)], evidence)

    def _learnt(self, n: int, dtype: str) -> Matrix:
        try:
            self.matrix(n, dtype)
        except Ending as ending:
            raise Skipped(f"its matrix check ended as {ending.outcome}") from None
        return self.current_matrix(n, dtype)

    def _values(self, n: int, dtype: str) -> None:
        matrix = self._learnt(n, dtype)
        vectors = Inputs(matrix, self.random("values", n)).vectors()
        count = max(3 if self.options.dtype else 1, self.calls_allowed(n, dtype))
        each(islice(vectors, count), lambda x: self._hold(matrix, x))

    def _view(self, n: int, dtype: str, layout: str) -> None:
        matrix = self._learnt(n, dtype)
        if self.calls_allowed(n, dtype) < 8:
            raise Skipped("calls at this size are slow")
        x = Inputs(matrix, self.random("view", n)).batch(3)
        if layout != "transposed":
            self._hold(matrix, x[0], layout)
        # A batch that is wrong or refused in any layout is the business of its own check.
        if attempt(partial(self._batch, n, dtype, LADDER[0])) is not None:
            self._hold(self._learnt(n, dtype), x, layout)
        elif layout == "transposed":
            raise Skipped("it needs a batch")

    def _ladder(self, n: int) -> list[int]:
        if n not in TALL_SIZES and not self.options.sizes:
            return [LADDER[0]]
        most = MOST_ENTRIES // n
        return sorted({min(rows, most) for rows in LADDER} | {LADDER[-1]})

    def _batch(self, n: int, dtype: str, rows: int) -> float:
        """The seconds that a row took."""
        return self.once(("batch", n, dtype, rows), partial(self._climb, n, dtype, rows))

    def _climb(self, n: int, dtype: str, rows: int) -> float:
        matrix, lower = self._learnt(n, dtype), [r for r in self._ladder(n) if r < rows]
        if rows * n > MOST_ENTRIES:
            raise Skipped("it would have more than 2^22 entries")
        if self.axis() == "none":
            pinned = "axis" in self.options.pinned
            raise Skipped("the axis is none") if pinned else Refused("it takes only vectors")
        if rows * self._row_seconds(n, dtype, lower) > self._batch_seconds(n):
            raise Skipped("smaller batches were slow")
        inputs = Inputs(matrix, self.random("batch", n, rows))
        if not lower:
            # A square batch hides a wrong axis from every test of shapes.
            counts = [1, 2, n] if 3 < n <= 64 else [1, 2] if n <= 4096 else [1]
            for count in counts:
                with suppress(Refused):  # The step's outcome is that of its own number of rows.
                    self._hold(matrix, inputs.batch(count))
        x = inputs.batch(rows)
        reply = self._hold(matrix, x)
        if rows < min(256, self._ladder(n)[-1]):
            reply = self.timed(self.call(x, dtype), reply, expected=0)
        return reply.seconds / rows

    def _batch_seconds(self, n: int) -> float:
        """Most patience goes to the sizes at which the tallest and the largest batch are tried."""
        return self.patience * (2 if self.options.sizes or n in (16, 4096) else 1 / 2)

    def _row_seconds(self, n: int, dtype: str, lower: list[int]) -> float:
        for rung in reversed(lower):
            try:
                return self._batch(n, dtype, rung)
            except Refused:
                continue  # Some kernels take only round numbers of rows.
            except Fault:
                raise Skipped("a smaller batch failed") from None
        return self.opening(n, dtype)[1].seconds * (1 if lower else 3)

    def _hold(self, matrix: Matrix, x: Floats, layout: str | None = None) -> Reply:
        passes = [self._failing_row, zeroing("x"), rounding("x"), self._fewer_rows]
        return hold(partial(self._judge, matrix), self.call(x, matrix.kind.name, layout), passes)

    def _judge(self, matrix: Matrix, call: Call) -> Reply:
        argument = call.arrays["x"]
        x = self.turned(argument.values)
        expected, allowed = self.turned(matrix.times(x)), self.turned(matrix.allowed(x))
        if np.abs(expected).max() > float(matrix.kind.largest) / 2:
            raise Skipped("the answer does not fit the type")
        reply = self.target(call)
        name, y = output(call, reply)
        if reply.spilled:
            around = "np.array(base.tolist())"
            where = f"int(({around} != 7).sum() - (np.array(x.tolist()) != 7).sum())"
            raise Wrong("it wrote outside the view", [call], Evidence(f"{where} > 0", False, True))
        if evidence := compare(name, y, expected, allowed):
            raise Wrong(_diagnosis(argument, evidence), [call], evidence)
        written_in_place(call, reply, expected, allowed)
        if "x" in reply.changed and matrix.in_place is False:
            evidence = compare("x", reply.changed["x"], argument.values)
            raise Wrong("it overwrote this input, but leaves others alone", [call], evidence)
        return reply

    def _failing_row(self, call: Call, wrong: Wrong) -> Iterator[Call]:
        x = self.turned(call.arrays["x"].values)
        if wrong.evidence and len(wrong.evidence.index) == 2 and x.any(axis=1).sum() > 1:
            row = wrong.evidence.index[self.axis() == "first"]
            for kept in (np.eye(1, x.shape[1]), x[row]):
                alone = np.zeros_like(x)
                alone[row] = kept
                yield call.with_values(x=self.turned(alone))

    def _fewer_rows(self, call: Call, _: Wrong) -> Iterator[Call]:
        x = self.turned(call.arrays["x"].values)
        for rows in cuts(len(x)) if x.ndim > 1 else ():
            yield call.with_values(x=self.turned(x[rows]))

    def _gradient(self, n: int, dtype: str) -> None:
        """Row i of the matrix, at the columns that are known, is the gradient of output i."""
        matrix, random = self._learnt(n, dtype), self.random("gradient", n)
        inputs, singles = Inputs(matrix, random), matrix.probes.singles
        x = Array(self.turned(self.shaped(inputs.batch(1)[0])), dtype)
        for terms in (1, 1, 2, 3, 3)[: max(2, self.calls_allowed(n, dtype))]:
            g = np.zeros(matrix.order)
            g[random.integers(matrix.order, size=terms)] = inputs.ordinary(terms)
            call = Call({"x": x}, cotangent=Array(self.turned(self.shaped(g)), dtype))
            gradient = self.target(call).result
            if gradient is None or not alike(gradient.shape, (n,)):
                raise Wrong("the gradient does not have the shape of x", [call])
            columns, support = matrix.probes.leaders[singles], np.flatnonzero(g)
            expected = matrix.scale * (matrix.images[np.ix_(singles, support)] @ g[support])
            allowed = 2 * matrix.allowed(g)  # Once for the target, and once for this product.
            if evidence := compare("result", gradient.ravel()[columns], expected, allowed):
                index = np.unravel_index(columns[evidence.index[0]], gradient.shape)
                evidence = replace(evidence, where=subscript("result", tuple(map(int, index))))
                raise Wrong("the gradient is not the transpose of the transform", [call], evidence)


def _diagnosis(argument: Array, evidence: Evidence) -> str:
    if not isinstance(evidence.actual, float):
        return "the output has the wrong shape"
    if not np.isfinite(evidence.actual):
        return f"the output is {evidence.actual}, although the answer fits {argument.dtype}"
    if argument.layout:
        return "the output is wrong when the input is a view"
    if abs(evidence.actual - evidence.expected) < abs(evidence.expected) / 100:
        return f"the output is less precise than {argument.dtype} allows"
    if argument.values.ndim > 1:
        return "a row of a batch is not transformed as a vector is"
    return "the output is not the product with the matrix that it applies to other inputs"
