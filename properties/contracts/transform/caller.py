"""How a transform wants to be called, and how much calling it can bear."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from perceptron_proofs.properties.contracts.calling.calls import Array, Call, Reply
from perceptron_proofs.properties.contracts.calling.reading import Numbers
from perceptron_proofs.properties.contracts.calling.targets import Target
from perceptron_proofs.properties.contracts.contract import Contract, unless_too_dear
from perceptron_proofs.properties.contracts.outcomes import (
    Crashed,
    Refused,
    Skipped,
    TooDear,
    Wrong,
)
from perceptron_proofs.properties.contracts.sylvester import is_power_of_two
from perceptron_proofs.properties.floats import FLOAT_TYPES, Floats

MOST_ENTRIES = 2**22
"""Of a batch."""
DENSE_BYTES = 2**26
"""A call that takes this much memory, and a byte for each entry of the matrix, is building it."""


def output(call: Call, reply: Reply) -> tuple[str, Numbers]:
    """Where the answer is, by name and by value."""
    if reply.result is None:
        return "x", reply.changed.get("x", call.arrays["x"].values)
    return "result", reply.result


def first_column(n: int, dtype: str) -> Floats:
    """Large enough to stay a normal number when it is divided by n."""
    x = np.zeros(n)
    x[0] = max(1.0, 2 ** (n - 1).bit_length() * 4 * float(FLOAT_TYPES[dtype].smallest_normal))
    return x


class Caller(Contract):
    def __init__(self, target: Target) -> None:
        super().__init__(target)
        self._first_seconds: dict[tuple[int, str], float] = {}
        """With any building of tables, which later calls are spared."""

    def call(self, x: Floats, dtype: str, layout: str | None = None) -> Call:
        return Call({"x": self.argument(x, dtype, layout)})

    def argument(self, x: Floats, dtype: str, layout: str | None = None) -> Array:
        """For an x whose last axis is to be transformed."""
        shaped = np.atleast_2d(x) if self.recall("vectors") is False else x
        return Array(self.turned(shaped), dtype, layout)

    def turned(self, x: Floats) -> Floats:
        """Between the last axis and the target's, in either direction."""
        return x.T if x.ndim > 1 and self.axis() == "first" else x

    def opening(self, n: int, dtype: str) -> tuple[Call, Reply]:
        """The first call at a size. Its cost decides how many follow."""
        return self.once(("opening", n, dtype), partial(self._open, n, dtype))

    def _open(self, n: int, dtype: str) -> tuple[Call, Reply]:
        self._require_affordable(n)
        call = self.call(first_column(n, dtype), dtype)
        try:
            reply = self.target(call)
        except Refused:
            if call.arrays["x"].values.ndim > 1 or self._takes_vectors():
                raise
            return self._open(n, dtype)
        self._first_seconds[n, dtype] = reply.seconds
        half = self.recall(("opening", n // 2, dtype))
        return call, self.timed(call, reply, expected=3 * half[1].seconds if half else 0)

    def timed(self, call: Call, reply: Reply, expected: float) -> Reply:
        """A call that is slower than expected is repeated: it was compiling, or interrupted."""
        if reply.seconds < max(expected, self.patience / 1000):
            return reply
        return replace(reply, seconds=min(reply.seconds, self.target(call).seconds))

    def _calls_wanted(self, n: int) -> int:
        """What the user names gets more: half precision needs narrower probes."""
        if self.options.sizes:
            return min(256, 2**24 // n)
        if self.options.dtype:
            return min(128, 2**21 // n)
        return min(64 if n <= 64 else 24, 2**19 // n)

    def calls_allowed(self, n: int, dtype: str) -> int:
        """How many one step may make. It falls in leaps, so that timings seldom change a run."""
        wanted = self._calls_wanted(n)
        seconds = self.patience * (4 if self.options.sizes else 1 / 8)
        while wanted * self.opening(n, dtype)[1].seconds > seconds:
            wanted //= 4
        return wanted

    def _require_affordable(self, n: int) -> None:
        if self.options.sizes or n < 32 or not is_power_of_two(n):
            return
        for dtype in self.dtypes:
            if opened := unless_too_dear(partial(self.opening, n // 2, dtype)):
                reply, advice = opened[1], "name larger sizes to check them"
                if reply.seconds > self.patience:
                    raise TooDear(f"one vector of size {n // 2} was slow; {advice}")
                if n <= 1024:
                    continue  # The first call may have been loading a library or a compiler.
                if reply.grown > max(DENSE_BYTES, n * n // 4):
                    raise TooDear(f"size {n // 2} took the memory of a whole matrix; {advice}")
                if self._first_seconds[n // 2, dtype] > self.patience:
                    raise TooDear(f"the first call of size {n // 2} was slow; {advice}")

    def _settings(self) -> Iterator[tuple[int, str]]:
        """For finding out how to call it: cheap sizes, and first those that tell the axes apart."""
        sizes = [n for n in self.sizes if n > 1 and (n <= 1024 or self.options.sizes)] or [1]
        for n in sorted(sizes, key=lambda n: (n < 8, not is_power_of_two(n), abs(n - 16))):
            yield from ((n, dtype) for dtype in self.dtypes)

    def _answers_vector(self, n: int, dtype: str) -> bool:
        with suppress(Crashed, Wrong):
            try:
                self.target(Call({"x": Array(first_column(n, dtype), dtype)}))
            except (Refused, Skipped):
                return False
        return True

    def _takes_vectors(self) -> bool:
        """If not, a vector goes as a batch of one."""

        def takes_vectors() -> bool:
            answers = any(self._answers_vector(*setting) for setting in self._settings())
            return answers or self.axis() == "none"

        return self.once("vectors", takes_vectors)

    def axis(self) -> str:
        return self.options.pinned.get("axis") or self.once("axis", self._find_axis)

    def _find_axis(self) -> str:
        """A 1 in the corner of a batch spreads along the axis that is transformed."""
        for n, dtype in self._settings():
            unexplained = False
            for rows in (rows for rows in (4, 32, 1) if rows == 1 or rows * n <= MOST_ENTRIES):
                x = np.zeros((rows, n))
                x[0] = first_column(n, dtype)
                for values in (x, x.T):
                    call = Call({"x": Array(values, dtype)})
                    try:
                        spread = output(call, self.target(call))[1] != 0
                    except (Refused, Skipped, Wrong):
                        continue
                    if spread.ndim == 2 and spread.sum() > 1:
                        if spread[0].all() and not spread[1:].any():
                            return "last"
                        if spread[:, 0].all() and not spread[:, 1:].any():
                            return "first"
                    # Code for vectors may take a lone row for one entry, and hand it back.
                    unexplained |= rows > 1
            if unexplained:
                return "last"  # The checks of batches will show what is wrong.
            if self._answers_vector(n, dtype):
                break
        return "none"
