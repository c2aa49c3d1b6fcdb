"""A hypothesis search that repeats exactly, prints nothing and writes no file."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity
from hypothesis.errors import Flaky
from hypothesis.internal.conjecture import providers
from hypothesis.internal.constants_ast import Constants
from hypothesis.strategies import SearchStrategy

Example = TypeVar("Example")
Fault = TypeVar("Fault")


class _FoundError(Exception): ...


class _Enough(BaseException): ...


@contextmanager
def _without_local_constants() -> Iterator[None]:
    """Hypothesis mixes in literals from whichever source files are loaded, and caches them in the
    working folder. Its draws would then depend on how we were installed. No setting stops it."""
    original = providers._get_local_constants
    providers._get_local_constants = Constants
    providers.CONSTANTS_CACHE.cache.clear()
    try:
        yield
    finally:
        providers._get_local_constants = original
        providers.CONSTANTS_CACHE.cache.clear()


def search(
    strategy: SearchStrategy[Example],
    fault_in: Callable[[Example], Fault | None],
    *,
    examples: int,
    seed: int,
    shrinks: int = 1000,
    enough: Callable[[], bool] = lambda: False,
) -> tuple[Example, Fault] | None:
    """The smallest example found with a fault, after at most `shrinks` attempts at a smaller one.

    `fault_in` returns None for a good example. Whatever it raises ends the search at once.
    The search also ends, before `examples`, once `enough` says so.
    """
    found: list[tuple[Example, Fault]] = []
    raised: list[Exception] = []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=examples,
        database=None,
        deadline=None,
        derandomize=False,
        phases=(Phase.generate, Phase.shrink),
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    @hypothesis.given(strategy)
    def attempt(example: Example) -> None:
        nonlocal shrinks
        shrinks -= bool(found)
        if shrinks < 0 or (not found and enough()):
            raise _Enough
        try:
            fault = fault_in(example)
        except Exception as error:
            raised.append(error)
            raise _Enough from None
        if fault is not None:
            found.append((example, fault))
            raise _FoundError

    with _without_local_constants(), suppress(_FoundError, _Enough, Flaky):
        attempt()
    if raised:
        raise raised[0]
    return found[-1] if found else None
