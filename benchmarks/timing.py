"""What every benchmark shares: best-of timing, peak memory and a row beside a peer."""

import math
import time
import tracemalloc
from collections.abc import Callable

Work = Callable[[], object]

TURN = 0.2
COLUMNS = "{:<44} {:<26} {:>10} {:>10} {:>8} {:>10} {:>9} {:>9}"


def best_times(*works: Work, seconds: float = 1.0, rounds: int = 3) -> list[float]:
    """The least wall time of each work. They take turns, so that a busy spell hits all alike.

    A turn is several calls, since the first ones meet the other's caches and spinning threads.
    """
    best = [math.inf] * len(works)
    deadline = time.perf_counter() + seconds
    while rounds > 0 or time.perf_counter() < deadline:
        rounds -= 1
        for index, work in enumerate(works):
            turn_ends = time.perf_counter() + TURN
            while (start := time.perf_counter()) < turn_ends:
                work()
                best[index] = min(best[index], time.perf_counter() - start)
    return best


def peak_memory(work: Work) -> int:
    """The most bytes that Python and numpy hold for the work; other allocators are not seen."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def duration(seconds: float) -> str:
    if seconds < 1e-3:
        return f"{seconds * 1e6:.1f} µs"
    return f"{seconds * 1e3:.2f} ms" if seconds < 1 else f"{seconds:.2f} s"


def heading(title: str) -> None:
    print(f"\n{title}")
    print(COLUMNS.format("work", "peer", "ours", "peer", "ratio", "target", "our MB", "peer MB"))


def compare(
    label: str,
    ours: Work,
    peer_name: str,
    peer: Work,
    *,
    target: float | None = None,
    seconds: float = 1.0,
    rounds: int = 3,
) -> float:
    """Print one row, and return how many times faster than the peer we are."""
    our_time, peer_time = best_times(ours, peer, seconds=seconds, rounds=rounds)
    ratio = peer_time / our_time
    verdict = "" if target is None else f"{target:g}x {'met' if ratio >= target else 'MISS'}"
    times = duration(our_time), duration(peer_time)
    memory = (f"{peak_memory(work) / 1e6:.1f}" for work in (ours, peer))
    print(COLUMNS.format(label, peer_name, *times, f"{ratio:.2f}x", verdict, *memory), flush=True)
    return ratio
