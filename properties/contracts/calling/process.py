"""The parent's end of a child process: asking it, timing it out, and telling how it died."""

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
from contextlib import suppress
from typing import IO, Any


class Child:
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
        if code < 0 and (frames := [line for line in lines if line.startswith("  File ")]):
            return f"the process {how} at {frames[0].removeprefix('  File ')}"
        return f"the process {how}" + (f"; it printed {lines[-1][:200]!r}" if lines else "")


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
