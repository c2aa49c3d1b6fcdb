"""What the contracts have in common."""

import zlib
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar, cast

import numpy as np

from perceptron_proofs.properties.contracts.calling.calls import Call, Reply
from perceptron_proofs.properties.contracts.calling.targets import Target
from perceptron_proofs.properties.contracts.comparing import compare
from perceptron_proofs.properties.contracts.options import require_one_of
from perceptron_proofs.properties.contracts.outcomes import (
    Ending,
    Evidence,
    Refused,
    Stumbled,
    TooDear,
    Wrong,
)
from perceptron_proofs.properties.floats import FLOAT_TYPES

T = TypeVar("T")

SLOW_CALL = 1.0
"""Seconds. Sizes and batches that the user did not name stop growing at about this cost."""


@dataclass(frozen=True)
class Step:
    name: str
    """Parts joined by hyphens, the kind first, such as `values-n16-float32`."""
    run: Callable[[], object]
    size: int | None = None
    dtype: str | None = None
    """Given for a plain, valid input: what the target has answered if the step passes."""


class Contract:
    claim: ClassVar[str]
    """The id of the claim of `spec` that a wrong answer breaks."""
    default_sizes: ClassVar[tuple[int, ...]]
    max_size: ClassVar[int]
    trivial_sizes: ClassVar[tuple[int, ...]] = ()
    """At which code that does nothing is right, so that an answer shows nothing."""
    types: ClassVar[tuple[str, ...]] = tuple(FLOAT_TYPES)
    conventions: ClassVar[tuple[str, ...]] = ()

    def __init__(self, target: Target) -> None:
        self.target, self.options = target, target.options
        self.sizes = self.options.sizes or self.default_sizes
        defaults = ("float64",) if self.options.array == "list" else ("float64", "float32")
        self.dtypes = self.options.dtype or defaults
        self.patience = min(SLOW_CALL, self.options.timeout / 8)
        self._memory: dict[Hashable, Any] = {}
        if max(self.sizes) > self.max_size:
            raise ValueError(f"size {max(self.sizes)} is past the limit of {self.max_size}")
        for dtype in self.options.dtype:
            if not self.types:
                raise ValueError("this contract passes no arrays, so dtype does not apply")
            require_one_of("dtype", dtype, self.types)
        if foreign := self.options.pinned.keys() - set(self.conventions):
            raise ValueError(f"the option {min(foreign)} does not apply to this contract")

    def steps(self) -> Iterator[Step]:
        """Listing them calls nothing, and each can run alone, as pytest-xdist needs."""
        raise NotImplementedError

    def convention(self) -> Mapping[str, str]:
        """The option values that pin what the steps so far have found."""
        return {}

    def answer(self, call: Call) -> Reply:
        """The reply to a call with arrays, which no slip on their values may hide."""
        try:
            return self.target(call)
        except Stumbled as error:
            plain = {name: np.zeros(array.values.shape) for name, array in call.arrays.items()}
            for values in plain.values():
                values[..., 0] = 1
            self.target(call.with_values(**plain))
            message = f"it answers other values of this shape and type, but raised {error}"
            raise Wrong(message, [call]) from None

    def random(self, *purpose: object) -> np.random.Generator:
        """The same numbers for the same purpose, whatever ran before."""
        return np.random.default_rng([self.options.seed, zlib.crc32(repr(purpose).encode())])

    def once(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Remember a value, or the way in which computing it ended."""
        if key not in self._memory:
            try:
                self._memory[key] = compute()
            except Ending as ending:
                self._memory[key] = ending.with_traceback(None)
        if isinstance(self._memory[key], Ending):
            raise self._memory[key]
        return cast(T, self._memory[key])

    def recall(self, key: Hashable) -> Any:
        """What `once` has found so far, if anything."""
        return None if isinstance(self._memory.get(key), Ending) else self._memory.get(key)


def attempt(compute: Callable[[], T]) -> T | None:
    """For a side question. However it ends, the step that owns it will say so."""
    try:
        return compute()
    except Ending:
        return None


def unless_too_dear(compute: Callable[[], T]) -> T | None:
    """Like `attempt`, for a smaller size: if that was too dear, so is the caller's."""
    try:
        return compute()
    except TooDear:
        raise
    except Ending:
        return None


def each(items: Iterable[T], run: Callable[[T], object]) -> None:
    """Run them all: a refusal of one must not hide a wrong answer to the next."""
    refusals = []
    for item in items:
        try:
            run(item)
        except Refused as refusal:
            refusals.append(refusal)
    if refusals:
        raise refusals[0]


def require_result(call: Call, reply: Reply) -> Any:
    if reply.result is None:
        raise Wrong("it returned None", [call], Evidence("result is None", False, True))
    return reply.result


def require_unchanged(call: Call, reply: Reply, but: Collection[str] = ()) -> None:
    for name, after in reply.changed.items():
        if name not in but:
            before = call.arrays[name].values
            mismatch = compare(name, after, before)
            raise Wrong(f"it modified its input {name}", [call], mismatch)
