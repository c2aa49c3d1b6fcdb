"""One call of a target, and everything that can be seen of it from outside."""

import sys
import time
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from perceptron_proofs.properties.contracts.calling.layouts import GUARD, LAYOUTS
from perceptron_proofs.properties.contracts.calling.libraries import Function, Library
from perceptron_proofs.properties.contracts.calling.reading import Numbers, numbers
from perceptron_proofs.properties.contracts.outcomes import Crashed, Refused, Stumbled, Wrong


@dataclass(frozen=True, eq=False)
class Array:
    """An argument, before it is built in the target's library. Its type holds its values."""

    values: Numbers
    dtype: str
    layout: str | None = None


@dataclass(frozen=True, eq=False)
class Call:
    arguments: Mapping[str, Array | int | float]
    read: Callable[[Any], Any] = numbers
    """Runs where the target runs, on any result but None."""
    cotangent: Array | None = None
    """If given, the result is the gradient of ⟨f(x), cotangent⟩."""
    later: Array | None = None
    """If given, the result is read only after f has been called on this too."""

    @cached_property
    def arrays(self) -> dict[str, Array]:
        named = {**self.arguments, "cotangent": self.cotangent, "later": self.later}
        return {name: value for name, value in named.items() if isinstance(value, Array)}

    def with_values(self, **values: Numbers) -> "Call":
        changed = {name: replace(self.arrays[name], values=new) for name, new in values.items()}
        return replace(self, arguments={**self.arguments, **changed})


@dataclass(frozen=True)
class Reply:
    result: Any
    seconds: float
    grown: int
    """Bytes by which the call raised the process's peak memory."""
    changed: dict[str, Numbers] = field(default_factory=dict)
    """The new values of the arguments that the call wrote to."""
    spilled: bool = False
    """Whether it wrote outside a view."""


def execute(f: Function, library: Library, call: Call) -> Reply:
    dtypes = {array.dtype for array in call.arrays.values()}
    with library.supporting(dtypes), warnings.catch_warnings(), np.errstate(all="ignore"):
        warnings.simplefilter("ignore")
        bases = {name: library.array(_base(a), a.dtype) for name, a in call.arrays.items()}
        built = {
            name: LAYOUTS[array.layout].view(bases[name]) if array.layout else bases[name]
            for name, array in call.arrays.items()
        }
        peak, wall, cpu = _peak_memory(), time.perf_counter(), time.thread_time()
        try:
            if call.cotangent:
                result = library.gradient(f, built["x"], built["cotangent"])
            else:
                result = f(*(built.get(name, value) for name, value in call.arguments.items()))
            library.finish(result)
            if call.later:
                library.finish(f(built["later"]))
        except SystemExit as exit:
            raise Crashed(f"it called sys.exit({exit.code!r})", [call]) from None
        except Exception as error:
            reason = f"{type(error).__name__}: {error}".splitlines()[0][:200]
            ending = Stumbled if isinstance(error, ArithmeticError | LookupError) else Refused
            raise ending(reason, [call]) from None
        # CPU time does not depend on the machine's load; wall time covers sleep and threads.
        seconds = max(time.thread_time() - cpu, (time.perf_counter() - wall) / 4)
        grown = _peak_memory() - peak
        try:
            result = None if result is None else call.read(result)
            after = {name: numbers(value) for name, value in built.items() if _alive(value)}
        except Exception as error:
            raise Wrong(f"the result cannot be read: {error}", [call]) from None
        changed = {n: new for n, new in after.items() if not _equal(new, call.arrays[n].values)}
        spilled = any(_spilled(a, bases[name]) for name, a in call.arrays.items() if a.layout)
        return Reply(result, seconds, grown, changed, spilled)


def _base(array: Array) -> Numbers:
    if array.layout is None:
        return array.values
    layout = LAYOUTS[array.layout]
    base = np.full(layout.base_shape(array.values.shape), GUARD)
    layout.view(base)[...] = array.values
    return base


def _spilled(array: Array, base: Any) -> bool:
    touched = numbers(base) != GUARD
    LAYOUTS[str(array.layout)].view(touched)[...] = False
    return bool(touched.any())


def _alive(value: Any) -> bool:
    """JAX deletes an argument that was donated to a compiled function."""
    return not (hasattr(value, "is_deleted") and value.is_deleted())


def _equal(a: Numbers, b: Numbers) -> bool:
    return a.shape == b.shape and bool((a == b).all())


def _peak_memory() -> int:
    if sys.platform == "win32":
        return 0
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else peak * 1024
