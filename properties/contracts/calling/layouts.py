"""Where an argument lies in memory: alone, or as a view into a larger array."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Shape = tuple[int, ...]

GUARD = 7.0
"""Fills the rest of the larger array. Reading it spoils the answer, and writing it shows."""


@dataclass(frozen=True)
class Layout:
    base_shape: Callable[[Shape], Shape]
    index: tuple[Any, ...]
    transposed: bool = False

    def view(self, base: Any) -> Any:
        return base[self.index].T if self.transposed else base[self.index]

    def source(self, base: str) -> str:
        return f"{base}[{', '.join(map(_source, self.index))}]{'.T' * self.transposed}"


def _source(index: Any) -> str:
    if not isinstance(index, slice):
        return "..." if index is Ellipsis else str(index)
    parts = (index.start, index.stop, index.step)
    return ":".join("" if part is None else str(part) for part in parts).removesuffix(":")


# Each view lies in the middle third of its base, so that code which ignores the strides, or runs
# over an end, damages only memory that we watch.
LAYOUTS = {
    "stepped": Layout(lambda s: (3, *s[:-1], 2 * s[-1]), (1, ..., slice(None, None, 2))),
    "reversed": Layout(lambda s: (3, *s), (1, ..., slice(None, None, -1))),
    "transposed": Layout(lambda s: (3, *s[::-1]), (1,), transposed=True),
    "inset": Layout(lambda s: (3, *s[:-1], s[-1] + 32), (1, ..., slice(16, -16))),
}
