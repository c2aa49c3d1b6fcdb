"""The options of `check` and `checks`, validated at once."""

import operator
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from perceptron_proofs.properties.contracts.calling.libraries import LIBRARIES
from perceptron_proofs.properties.contracts.calling.reading import type_name

CONVENTIONS = {
    "scale": ("none", "sqrt", "n"),
    "ordering": ("natural", "sequency", "dyadic", "any"),
    "axis": ("last", "first", "none"),
    "in_place": ("yes", "no"),
    "padding": ("yes", "no", "any"),
}


@dataclass(frozen=True)
class Options:
    sizes: tuple[int, ...] = ()
    dtype: tuple[str, ...] = ()
    array: str = "numpy"
    kwarg: Mapping[str, Any] = field(default_factory=dict)
    waive: Mapping[str, str] = field(default_factory=dict)
    timeout: float = 20.0
    seed: int = 0
    pinned: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        require_one_of("array", self.array, LIBRARIES)
        for name, value in self.pinned.items():
            require_one_of(name, value, CONVENTIONS[name])
        if not 0 < self.timeout < 1e6:
            raise ValueError(f"timeout must be between 0 and a million seconds, not {self.timeout}")
        if operator.index(self.seed) < 0:
            raise ValueError(f"seed must not be negative, but is {self.seed}")
        for name, reason in self.waive.items():
            if not isinstance(reason, str) or not reason.strip():
                raise ValueError(f"the waiver of {name} needs a reason")
        if self.array == "list" and {"float32", "float16", "bfloat16"} & set(self.dtype):
            raise ValueError("a list holds Python floats, which are float64")


def require_one_of(name: str, value: object, choices: Collection[str]) -> None:
    if value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(choices)}, not {value!r}")


def as_sizes(sizes: Any) -> tuple[int, ...]:
    try:
        found = {int(s) if isinstance(s, str) else operator.index(s) for s in _listed(sizes)}
    except (TypeError, ValueError):
        found = {0}
    if sizes is not None and min(found, default=0) < 1:
        raise ValueError(f"sizes must be positive whole numbers such as 12,5120, not {sizes!r}")
    return tuple(sorted(found))


def as_types(dtype: Any) -> tuple[str, ...]:
    return tuple(dict.fromkeys(type_name(item).strip() for item in _listed(dtype)))


def as_pins(**conventions: str | bool | None) -> dict[str, str]:
    words: dict[str | bool, str] = {True: "yes", False: "no"}
    return {name: words.get(pin, str(pin)) for name, pin in conventions.items() if pin is not None}


def _listed(value: Any) -> Iterable[Any]:
    if isinstance(value, str):
        return value.split(",")
    return () if value is None else value if isinstance(value, Iterable) else [value]
