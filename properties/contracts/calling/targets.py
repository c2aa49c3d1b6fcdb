"""The two ways to reach a target: in this process, or in a child that may crash or hang."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from perceptron_proofs.properties.contracts.calling.calls import Call, Reply, execute
from perceptron_proofs.properties.contracts.calling.libraries import Function, load_library
from perceptron_proofs.properties.contracts.calling.process import Child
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
        self._child: Child | None = None

    def start(self) -> None:
        if self._child:
            return
        child = Child()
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
