"""The wall time and peak memory of a whole process, its children included."""

import subprocess
import sys
import time
from contextlib import suppress
from typing import NamedTuple

import psutil

SAMPLE_SECONDS = 0.1


class Measured(NamedTuple):
    output: bytes
    seconds: float
    megabytes: float


def python(*words: object) -> Measured:
    start, peak = time.perf_counter(), 0
    with psutil.Popen([sys.executable, *map(str, words)], stdout=subprocess.PIPE) as process:
        while process.returncode is None:
            try:
                output, _ = process.communicate(timeout=SAMPLE_SECONDS)
            except subprocess.TimeoutExpired:
                peak = max(peak, _memory(process))
    if process.returncode:
        sys.exit(f"{words} exited with {process.returncode}")
    return Measured(output, time.perf_counter() - start, peak / 1e6)


def command(*words: object) -> Measured:
    return python("-m", "perceptron_proofs", *words)


def _memory(process: psutil.Process) -> int:
    """Linux counts a page that forked workers share once; elsewhere each is charged for it."""
    with suppress(psutil.Error):
        usages = [x.memory_full_info() for x in (process, *process.children(recursive=True))]
        return sum(getattr(usage, "pss", usage.rss) for usage in usages)
    return 0
