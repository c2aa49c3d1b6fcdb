"""Runs a job in a forked process, so that a mutant can neither harm nor outlast the run."""

import os
import pickle
import resource
import signal
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

MEMORY = 4 << 30


class Death(NamedTuple):
    cause: Literal["failed", "crashed", "timed out"]
    killer: Any = None


def allow(seconds: float) -> None:
    """From now on, this process has so much CPU time left."""
    signal.setitimer(signal.ITIMER_PROF, seconds)


def in_child(job: Callable[..., Any], *arguments: Any) -> Any:
    """What the job returns, or a `Death` if it does not."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
            for stream in (1, 2):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
            with open(writing, "wb") as pipe:
                pickle.dump(job(*arguments), pipe)
            os._exit(0)
        finally:
            os._exit(1)
    os.close(writing)
    with open(reading, "rb") as pipe:
        answer = pipe.read()
    if status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]):
        return Death("timed out" if status == -signal.SIGPROF else "crashed")
    return pickle.loads(answer)
