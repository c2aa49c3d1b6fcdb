"""A failure as a few lines of Python that need only the target and its array library."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from perceptron_proofs.properties.contracts.calling.calls import Array, Call
from perceptron_proofs.properties.contracts.calling.layouts import GUARD, LAYOUTS
from perceptron_proofs.properties.contracts.calling.libraries import LIBRARIES, Function
from perceptron_proofs.properties.contracts.calling.locating import import_source
from perceptron_proofs.properties.contracts.calling.reading import Numbers
from perceptron_proofs.properties.contracts.options import Options
from perceptron_proofs.properties.contracts.outcomes import Ending, Evidence

MOST_WRITTEN = 20_000
"""Entries of one array. A wrong value that needs more is repeated by its seed alone."""


def snippet(ending: Ending, target: str | Function, options: Options) -> str | None:
    arrays = [array for call in ending.calls for array in call.arrays.values()]
    if not ending.calls or (ending.evidence and any(_too_long(a.values) for a in arrays)):
        return None
    lines = ["import numpy as np"]
    lines += LIBRARIES[options.array].setup_source(arrays[0].dtype) if arrays else []
    lines += import_source(target)
    if options.kwarg:
        lines.append(f"import functools; f = functools.partial(f, **{dict(options.kwarg)!r})")
    for call in ending.calls:
        lines += _call(call, options.array)
    lines += _assertion(ending.evidence) if ending.evidence else ["print(result)"]
    return "\n".join(lines)


def _call(call: Call, library: str) -> Iterator[str]:
    for name, value in {**call.arguments, **call.arrays}.items():
        yield from (
            _array(name, value, library) if isinstance(value, Array) else [f"{name} = {value}"]
        )
    if call.cotangent:
        yield from LIBRARIES[library].gradient_source
    else:
        yield f"result = f({', '.join(call.arguments)})"
    if call.later:
        yield "f(later)"


def _array(name: str, array: Array, library: str) -> Iterator[str]:
    def built(values: str) -> str:
        return LIBRARIES[library].array_source.format(values=values, dtype=array.dtype)

    *lines, values = _values(name, array.values)
    if array.layout:
        layout = LAYOUTS[array.layout]
        yield from lines
        yield f"base = np.full({layout.base_shape(array.values.shape)}, {GUARD})"
        yield f"{layout.source('base')}[...] = {values}"
        yield f"base = {built('base')}"
        yield f"{name} = {layout.source('base')}"
    else:
        yield from (*lines, f"{name} = {built(values)}")


def _values(name: str, values: Numbers) -> list[str]:
    """Lines to run, and then an expression."""
    support = np.flatnonzero(values)
    if values.size > 16 and _constant(values):
        return [f"np.full({values.shape}, {values.flat[0]})"]
    if _too_long(values):
        return [f"{name} = np.ones({values.shape})  # in place of values too many to write", name]
    if values.size <= max(16, 2 * len(support)):
        return [f"np.array({values.tolist()})"]
    index = ", ".join(str(axis.tolist()) for axis in np.unravel_index(support, values.shape))
    fill = [f"{name}[{index}] = {values.flat[support].tolist()}"] if len(support) else []
    return [f"{name} = np.zeros({values.shape})", *fill, name]


def _constant(values: Numbers) -> bool:
    return bool(values.min() == values.max())


def _too_long(values: Numbers) -> bool:
    return int(np.count_nonzero(values)) > MOST_WRITTEN and not _constant(values)


def _assertion(evidence: Evidence) -> list[str]:
    if isinstance(evidence.expected, float):
        actual = f"float({evidence.where})"
        sign = "+" if evidence.expected < 0 else "-"
        near = f"abs(actual {sign} {abs(evidence.expected)!r}) <= {float(evidence.allowed)!r}"
        test = near if evidence.allowed else f"actual == {evidence.expected!r}"
    else:
        actual, test = evidence.where, f"actual == {evidence.expected!r}"
    return [*evidence.setup, f"actual = {actual}", f"assert {test}, actual"]


def describe(call: Call) -> dict[str, Any]:
    """The arguments, briefly, as JSON values."""
    arguments = {**call.arguments, **call.arrays}
    return {name: _brief(a) if isinstance(a, Array) else a for name, a in arguments.items()}


def _brief(array: Array) -> str:
    values, support = array.values, np.argwhere(array.values)
    kind = f"{array.dtype}, {array.layout} view" if array.layout else array.dtype
    if values.size <= 16:
        return f"{values.tolist()} ({kind})"
    if 2 * len(support) > values.size:
        return f"shape {values.shape}, starting {values.flat[:4].tolist()} ({kind})"
    shown = [f"{index.tolist()} = {values[*index].item()}" for index in support[:4]]
    rest = [f"{len(support) - 4} more"] if len(support) > 4 else []
    entries = f"zeros but for {', '.join(shown + rest)}" if shown else "zeros"
    return f"shape {values.shape}, {entries} ({kind})"


def plain(value: Any) -> Any:
    """JSON has no NaN and no infinity."""
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value
