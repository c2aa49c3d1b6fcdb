"""The two ways to reach a target: in this process, or in a child that may crash or hang."""

import math
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
import time
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import IO, Any

from perceptron_proofs.properties.contracts.calling.calls import Call, Reply, execute
from perceptron_proofs.properties.contracts.calling.libraries import Function, load_library
from perceptron_proofs.properties.contracts.options import Options
from perceptron_proofs.properties.contracts.outcomes import Crashed, Ending, TimedOut

IMPORT_SECONDS = 60


class Target:
    starts = 0
    """How often the target has been loaded. What it drew at random may differ each time."""

    def __init__(self, options: Options) -> None:
        self.options = options

    def __call__(self, call: Call) -> Reply:
        raise NotImplementedError

    def start(self) -> None:
        """Raise a ValueError if the target cannot be loaded."""

    def stop(self) -> None:
        """A later call starts it again."""

    def _timed_out(self, call: Call) -> TimedOut:
        return TimedOut(f"no answer within {self.options.timeout:g} s", [call])


class _Alarm(BaseException):
    """Not an Exception, so that neither the target nor we take it for a refusal."""


class InProcess(Target):
    def __init__(self, function: Function, options: Options) -> None:
        super().__init__(options)
        self._f = partial(function, **options.kwarg)
        self._library = load_library(options.array, options.dtype)

    def __call__(self, call: Call) -> Reply:
        try:
            with _alarm(self.options.timeout):
                return execute(self._f, self._library, call)
        except _Alarm:
            raise self._timed_out(call) from None
        except SystemExit as exit:
            raise Crashed(f"the target called sys.exit({exit.code!r})", [call]) from None


@contextmanager
def _alarm(seconds: float) -> Iterator[None]:
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return

    def ring(*_: object) -> None:
        raise _Alarm

    handler = signal.signal(signal.SIGALRM, ring)
    earlier = signal.setitimer(signal.ITIMER_REAL, seconds)  # pytest-timeout's, perhaps.
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)
        signal.setitimer(signal.ITIMER_REAL, *earlier)


class InChild(Target):
    def __init__(self, name: str, options: Options) -> None:
        super().__init__(options)
        self._name = name
        self._child: _Child | None = None

    def start(self) -> None:
        if self._child:
            return
        child = _Child()
        try:
            request = (self._name, self.options, sys.path)
            error = child.ask(request, IMPORT_SECONDS + self.options.timeout)
        except (TimeoutError, ChildProcessError) as failure:
            error = ValueError(f"cannot load {self._name}: {failure}")
        if error:
            child.stop()
            raise error
        self._child, self.starts = child, self.starts + 1

    def stop(self) -> None:
        if self._child:
            self._child.stop()
        self._child = None

    def __call__(self, call: Call) -> Reply:
        self.start()
        assert self._child
        try:
            reply: Reply | Ending = self._child.ask(call, self.options.timeout)
        except TimeoutError:
            self.stop()
            raise self._timed_out(call) from None
        except ChildProcessError as error:
            self.stop()
            raise Crashed(str(error), [call]) from None
        if isinstance(reply, Ending):
            reply.calls = (call,)
            raise reply
        return reply


class _Child:
    def __init__(self) -> None:
        self._printed = tempfile.TemporaryFile()  # noqa: SIM115 - it lives as long as the child
        # -B leaves no files behind; -P keeps the user's modules from shadowing those we import.
        self._process = subprocess.Popen(
            [sys.executable, "-B", "-P", "-m", f"{__package__}.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._printed,
            start_new_session=True,
        )
        if sys.platform == "linux":
            _widen(self._process)
        self._watchdog = _Watchdog(self._process)
        self.stop = weakref.finalize(self, _dispose, self._process, self._printed)

    def ask(self, message: object, seconds: float) -> Any:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests
        assert replies
        self._watchdog.deadline = time.monotonic() + seconds
        try:
            pickle.dump(message, requests, pickle.HIGHEST_PROTOCOL)
            requests.flush()
            return pickle.load(replies)
        except (EOFError, OSError, pickle.UnpicklingError):
            cause = self._cause_of_death()
            if self._watchdog.fired:
                raise TimeoutError(f"no answer within {seconds:g} s") from None
            raise ChildProcessError(cause) from None
        finally:
            self._watchdog.deadline = math.inf

    def _cause_of_death(self) -> str:
        code = self._process.wait()
        how = f"was killed ({signal.strsignal(-code)})" if code < 0 else f"exited with code {code}"
        self._printed.seek(max(0, self._printed.seek(0, os.SEEK_END) - 4096))
        lines = self._printed.read().decode(errors="replace").splitlines()
        # A signal's traceback has the innermost frame first; otherwise the last words matter.
        frames = [line for line in lines if line.startswith("  File ")] if code < 0 else []
        clue = frames[0] if frames else "".join(lines[-1:])
        return f"the process {how}" + (f"; it printed {clue.strip()[:200]!r}" if clue else "")


class _Watchdog(threading.Thread):
    """Kills the process at a deadline, which ends any read or write that waits for it."""

    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        super().__init__(daemon=True)
        self.process, self.deadline, self.fired = process, math.inf, False
        self.start()

    def run(self) -> None:
        while self.process.poll() is None and not self.fired:
            time.sleep(0.05)
            self.fired = time.monotonic() > self.deadline and self.process.poll() is None
        if self.process.returncode is None or self.deadline < math.inf:
            _kill(self.process)  # Also what a dead child has left holding the pipes.


def _widen(process: "subprocess.Popen[bytes]") -> None:
    """A batch crosses a wide pipe in fewer turns. Popen's own option fails if it is denied."""
    import fcntl

    for pipe in filter(None, (process.stdin, process.stdout)):
        with suppress(OSError):
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 2**20)


def _kill(process: "subprocess.Popen[bytes]") -> None:
    if sys.platform == "win32":
        process.kill()
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)


def _dispose(process: "subprocess.Popen[bytes]", printed: IO[bytes]) -> None:
    _kill(process)
    with suppress(OSError), printed, process:
        pass  # Leaving these closes the files and reaps the process.
