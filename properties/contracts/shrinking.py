"""Greedy shrinking of a failing call. It is put off until someone wants to see the failure."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TypeVar

import numpy as np

from perceptron_proofs.properties.contracts.calling.calls import Call
from perceptron_proofs.properties.contracts.calling.reading import Numbers
from perceptron_proofs.properties.contracts.outcomes import Fault, Refused, Skipped, Wrong
from perceptron_proofs.properties.floats import FLOAT_TYPES

T = TypeVar("T")
Judge = Callable[[Call], object]
Pass = Callable[[Call, Wrong], Iterable[Call]]
"""Proposes calls that are strictly simpler than the one that failed."""

MOST_ENTRIES = 2**25
CALL_OVERHEAD = 2**16
"""A call costs this many entries more than it has, which also limits the number of calls."""
MOST_SECONDS = 20


def hold(judge: Callable[[Call], T], call: Call, passes: Sequence[Pass]) -> T:
    try:
        return judge(call)
    except Wrong as wrong:
        wrong.shrink = partial(_shrink, judge, call, wrong, passes)
        raise


def _shrink(judge: Judge, call: Call, wrong: Wrong, passes: Sequence[Pass]) -> Wrong:
    budget, deadline = MOST_ENTRIES, time.monotonic() + MOST_SECONDS
    for simpler in (*passes, *passes):
        candidates = iter(simpler(call, wrong))
        while candidate := next(candidates, None):
            budget -= CALL_OVERHEAD + sum(a.values.size for a in candidate.arrays.values())
            if budget < 0 or time.monotonic() > deadline:
                return wrong
            try:
                judge(candidate)
            except Wrong as smaller:
                call, wrong = candidate, smaller
                candidates = iter(simpler(call, wrong))
            except (Refused, Skipped):
                continue
            except Fault:  # A crash or a hang is too dear to search past.
                return wrong
    return wrong


def cuts(length: int) -> Iterator[slice]:
    """Shorter ranges: both halves, then less and less taken from either end."""
    cut = length // 2
    while cut:
        yield from (slice(cut, None), slice(length - cut))
        cut //= 2


def more_zeros(values: Numbers) -> Iterator[Numbers]:
    support = np.flatnonzero(values)
    for parts in (2, 4, 8, 16):
        if parts < 2 * len(support):
            for dropped in np.array_split(support, min(parts, len(support)))[::-1]:
                fewer = values.copy()
                fewer.flat[dropped] = 0
                yield fewer


def zeroing(name: str) -> Pass:
    def simpler(call: Call, _: Wrong) -> Iterator[Call]:
        return (call.with_values(**{name: x}) for x in more_zeros(call.arrays[name].values))

    return simpler


def plainer(values: Numbers, dtype: str) -> Iterator[Numbers]:
    """Signs alone, or else fewer bits. Equal sizes stay equal."""
    fractions, exponents = np.frexp(values)
    if np.array_equal(values, np.sign(values)):
        return
    yield np.sign(values)
    for bits in (1, 4):
        shorter = np.ldexp(np.trunc(fractions * 2**bits), exponents - bits)
        if np.array_equal(shorter, values):
            return
        yield FLOAT_TYPES[dtype].round(shorter)


def rounding(name: str) -> Pass:
    def simpler(call: Call, _: Wrong) -> Iterator[Call]:
        array = call.arrays[name]
        return (call.with_values(**{name: x}) for x in plainer(array.values, array.dtype))

    return simpler
