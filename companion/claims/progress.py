"""A progress bar, on a terminal only, for work that goes on to fork."""

from collections.abc import Iterable
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")


def with_progress(items: Iterable[T], total: int, unit: str) -> Iterable[T]:
    tqdm.monitor_interval = 0  # Its thread would be running when the workers are forked.
    return tqdm(items, total=total, unit=unit, leave=False, disable=None)
