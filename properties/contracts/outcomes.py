"""How a check can end. Each ending other than a pass is an exception that the runner records."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Literal

if TYPE_CHECKING:
    from perceptron_proofs.properties.contracts.calling.calls import Call

Outcome = Literal["passed", "wrong", "refused", "crashed", "timed-out", "skipped", "waived"]


@dataclass(frozen=True)
class Evidence:
    """One value that is not as it should be."""

    where: str
    """A Python expression for it, in the names of the arguments and of `result`."""
    expected: Any
    actual: Any
    allowed: float = 0.0
    index: tuple[int, ...] = ()
    setup: tuple[str, ...] = ()
    """Lines that the expression needs."""


class Ending(Exception):
    outcome: ClassVar[Outcome]

    def __init__(
        self,
        message: str,
        calls: "Sequence[Call]" = (),
        evidence: Evidence | None = None,
        claim: str | None = None,
    ) -> None:
        super().__init__(message)
        self.calls, self.evidence, self.claim = tuple(calls), evidence, claim
        self.shrink: Callable[[], Ending] | None = None


class Refused(Ending):
    outcome = "refused"


class Stumbled(Refused):
    """An arithmetic or lookup error. It refuses a size, shape or type only if any values get it."""


class Skipped(Ending):
    outcome = "skipped"


class TooDear(Skipped):
    """A default size at which the target would take too much time or memory."""


class Waived(Ending):
    outcome = "waived"


class Fault(Ending):
    """An ending that fails the run."""


class Wrong(Fault):
    outcome = "wrong"


class Crashed(Fault):
    outcome = "crashed"


class TimedOut(Fault):
    outcome = "timed-out"


class Undecided(Fault):
    """Our own search ran out of its budget. Unlike a hang, this does not end the run."""

    outcome = "timed-out"
