"""The steps of `interval-predict`, `interval-error` and `interval-step`."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import product
from typing import ClassVar

import numpy as np

from perceptron_proofs.properties.contracts.calling.calls import Array, Call, Reply
from perceptron_proofs.properties.contracts.calling.reading import Numbers, numbers, several
from perceptron_proofs.properties.contracts.comparing import alike, compare, subscript
from perceptron_proofs.properties.contracts.contract import (
    Contract,
    Step,
    T,
    each,
    require_result,
    require_unchanged,
)
from perceptron_proofs.properties.contracts.interval import cases, draws
from perceptron_proofs.properties.contracts.outcomes import Evidence, Skipped, Wrong
from perceptron_proofs.properties.contracts.shrinking import Pass, cuts, hold, rounding, zeroing
from perceptron_proofs.properties.floats import FLOAT_TYPES
from perceptron_proofs.properties.interval.generators import Case
from perceptron_proofs.properties.interval.references import ERROR, PREDICT, STEP, Reference
from perceptron_proofs.properties.rounding import Expected


class Interval(Contract):
    reference: ClassVar[Reference]
    noun = "{}"
    writable: ClassVar[tuple[str, ...]] = ()
    default_sizes = (1, 2, 3, 8, 33, 64, 129, 257, 300)
    max_size = 20_000

    def steps(self) -> Iterator[Step]:
        for J, dtype in product(self.sizes, self.dtypes):
            yield Step(f"values-J{J}-{dtype}", partial(self._run, dtype, draws.values, J), J, dtype)
        kinds = {"edges": draws.edges, "scales": draws.scales}
        kinds |= {"beta": draws.betas} if "beta" in self.reference.parameters else {}
        for (name, source), dtype in product(kinds.items(), self.dtypes):
            yield Step(f"{name}-{dtype}", partial(self._run, dtype, source, self.sizes))

    def _run(
        self, dtype: str, source: Callable[[T, np.random.Generator], Iterator[draws.Draw]], size: T
    ) -> None:
        counted = []

        def run(draw: draws.Draw) -> None:
            for case in draw:
                with suppress(_TooLarge):
                    call = self._call(cases.rounded(case, FLOAT_TYPES[dtype]), dtype)
                    if hold(self._judge, call, self._passes()):
                        counted.append(True)
                        return

        each(source(size, self.random(source.__name__, size)), run)
        if not counted:
            raise Skipped(f"in {dtype}, rounding could explain even an output of zeros")

    def _call(self, case: Case, dtype: str) -> Call:
        values = zip(self.reference.parameters, self.reference.arguments(case), strict=True)
        arguments = {name: Array(x, dtype) if name in cases.ARRAYS else x for name, x in values}
        return Call(arguments, several if len(self.reference.outputs) > 1 else numbers)

    def _judge(self, call: Call) -> bool:
        """Whether the case could have exposed a fault."""
        case, kind = _case(call), FLOAT_TYPES[call.arrays["X"].dtype]
        core = cases.core(case)
        expected = self.reference.expect(core.case, kind)
        filled = cases.without_zeros(core.case).instance
        if not all(replace(part, instance=filled).fits for part in expected):
            raise _TooLarge("a partial result might not fit the type")
        reply = self.answer(call)
        for part, output in zip(expected, self._outputs(call, reply).items(), strict=True):
            if evidence := _mismatch(part, self.live(core), *output):
                claim = self.reference.claims[part.name].id
                raise Wrong(f"{self.noun.format(part.name)} is wrong", [call], evidence, claim)
        updated = [
            part.name
            for part in expected
            if part.name in self.writable
            and part.name in reply.changed
            and not _mismatch(part, self.live(core), part.name, reply.changed[part.name])
        ]
        require_unchanged(call, reply, but=updated)
        return any(part.informative for part in expected)

    def live(self, core: cases.Core) -> Numbers:
        """Which entries of an output belong to the core. The rest are exactly zero."""
        return np.array(True)

    def _outputs(self, call: Call, reply: Reply) -> dict[str, Numbers]:
        count = len(self.reference.outputs)
        if reply.result is None and self.writable:
            return {
                name: reply.changed.get(name, call.arrays[name].values) for name in self.writable
            }
        result = require_result(call, reply)
        if count == 1:
            return {"result": result}
        if len(result) != count:
            evidence = Evidence("len(result)", count, len(result))
            raise Wrong(f"it must return {' and '.join(self.reference.outputs)}", [call], evidence)
        return {f"result[{i}]": output for i, output in enumerate(result)}

    def _passes(self) -> list[Pass]:
        names = [name for name in cases.ARRAYS if name in self.reference.parameters]
        return [self._smaller, *map(zeroing, names), *map(rounding, names), _plain_rates]

    def _smaller(self, call: Call, _: Wrong) -> Iterator[Call]:
        case, everything = _case(call), np.s_[:]
        shapes = [(everything, columns) for columns in cuts(len(case.u))]
        shapes += [(rows, everything) for rows in cuts(len(case.X))]
        return (self._call(cases.part(case, *shape), call.arrays["X"].dtype) for shape in shapes)


class _TooLarge(Skipped):
    pass


def _case(call: Call) -> Case:
    """What a contract does not take is zero."""
    u, v, X, *targets = (array.values for array in call.arrays.values())
    centre, radius = targets or np.zeros((2, len(X)))
    beta, eta = (call.arguments.get(name, 0.0) for name in ("beta", "eta"))
    assert isinstance(beta, float)
    assert isinstance(eta, float)
    return Case(u, v, X, centre, radius, beta, eta)


def _plain_rates(call: Call, _: Wrong) -> Iterator[Call]:
    for name, plain in (("beta", 0.5), ("eta", 1.0)):
        if call.arguments.get(name, plain) != plain:
            yield replace(call, arguments={**call.arguments, name: plain})


def _mismatch(expected: Expected, live: Numbers, name: str, output: Numbers) -> Evidence | None:
    if not alike(output.shape, live.shape):
        return Evidence(f"np.shape({name})", live.shape, output.shape)
    places, entries = np.flatnonzero(live), output.ravel()
    if found := expected.mismatch(entries[places].reshape(expected.values.shape)):
        index = np.unravel_index(places[found.index or 0], output.shape)
        where = subscript(name, tuple(map(int, index)))
        return Evidence(where, float(found.expected), found.actual, float(found.allowed))
    return compare(name, output, np.where(live.ravel(), entries, 0))


class Predict(Interval):
    reference, noun = PREDICT, "the {} of an output"
    claim = PREDICT.claims["centre"].id

    def live(self, core: cases.Core) -> Numbers:
        return core.rows


class Error(Interval):
    reference = ERROR
    claim = ERROR.claims["E"].id


class Update(Interval):
    reference, noun, writable = STEP, "the next {}", ("u", "v")
    claim = STEP.claims["u"].id

    def live(self, core: cases.Core) -> Numbers:
        return core.columns
