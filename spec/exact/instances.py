"""Instances: exact values for a statement's variables, by name."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, TypeAlias

from gmpy2 import mpq, mpz

from perceptron_proofs.spec.language.nodes import Axis, Sort, Variable

Instance: TypeAlias = Mapping[str, Any]
"""Scalars are int, Fraction, mpq or text such as "1/2". Arrays are nested sequences of these,
integer numpy arrays, or functions of the indices."""

_MPQ = type(mpq())
_RATIONALS = (int, Fraction, str, _MPQ, type(mpz()))


class BeyondPrefixError(LookupError):
    """A sequence was read past the terms that the instance gives."""


class Prefix(dict[int, Any]):
    """The first terms of an infinite sequence."""

    def __missing__(self, k: int) -> Any:
        raise BeyondPrefixError(k) if k >= 0 else KeyError(k)


class Computed(dict[int, Any]):
    """An array whose entries come from a function of all its indices."""

    def __init__(self, entry: Callable[..., Any], rank: int, start: tuple[int, ...] = ()) -> None:
        self.entry, self.rank, self.start = entry, rank, start

    def __missing__(self, i: int) -> Any:
        index = (*self.start, i)
        whole = len(index) == self.rank
        self[i] = self.entry(*index) if whole else Computed(self.entry, self.rank, index)
        return self[i]


def load(variable: Variable, value: Any) -> Any:
    """Arrays become nested dictionaries, in which an index out of range cannot wrap around."""
    if callable(value):
        return Computed(lambda *index: _scalar(variable, value(*index)), len(variable.axes))
    return _load(variable, value.tolist() if hasattr(value, "tolist") else value, 0)


def _load(variable: Variable, value: Any, depth: int) -> Any:
    if depth == len(variable.axes):
        return _scalar(variable, value)
    if isinstance(value, str) or not hasattr(value, "__len__"):
        raise ValueError(f"{variable.name} needs {len(variable.axes)} axes, but has {depth}")
    items = value.tolist() if hasattr(value, "tolist") else value
    ready = {int, _MPQ} if variable.sort is Sort.REAL else {int}
    if depth + 1 < len(variable.axes) or not set(map(type, items)) <= ready:
        items = [_load(variable, item, depth + 1) for item in items]
    axis = variable.axes[depth]
    kind = Prefix if axis is Axis.STEPS else dict
    return kind(enumerate(items, 0 if isinstance(axis, Axis) else 1))


def _scalar(variable: Variable, value: Any) -> Any:
    if variable.sort is Sort.BOOL:
        return bool(value)
    value = value.item() if hasattr(value, "item") else value
    if not isinstance(value, _RATIONALS):
        raise ValueError(f"{variable.name} holds {value!r}, which is not an exact rational")
    number = mpq(value)
    if number.denominator == 1:
        return int(number)
    if variable.sort is Sort.INT:
        raise ValueError(f"{variable.name} holds {value}, which is not an integer")
    return number


def require_shape(variable: Variable, value: Any, scalars: Mapping[Variable, Any]) -> None:
    """Refuse an array that is not of its declared size: part of it would go unchecked."""
    level = [] if isinstance(value, Computed) else [value]
    for depth, axis in enumerate(variable.axes):
        if depth:
            level = [item for part in level for item in part.values()]
        if isinstance(axis, Variable) and axis in scalars:
            for part in level:
                if len(part) != max(scalars[axis], 0):
                    raise ValueError(
                        f"{variable.name} has an axis of length {len(part)} "
                        f"where {axis.name} = {scalars[axis]}"
                    )
