"""Turns seconds into rounds of work, so that a run repeats exactly unless time runs short."""

from collections.abc import Callable, Iterator
from time import monotonic

_MARGIN = 0.6  # The share of its time that the planned work takes on an idle core.
FEWEST_ROUNDS = 24  # With fewer the bounds are of no use.


class Pace:
    def __init__(
        self,
        seconds: float,
        progress: Callable[[float], object] | None = None,
        clock: Callable[[], float] = monotonic,
    ) -> None:
        self.seconds = seconds
        self.hurried = False
        self._deadline = clock() + seconds
        self._clock = clock
        self._progress = progress or (lambda _: None)

    def affords(self, cost: float) -> bool:
        """Whether there is time left for work that cannot be cut short."""
        enough = self._clock() + cost <= self._deadline
        self.hurried |= not enough
        return enough

    def rounds(self, start: float, stop: float, cost: float) -> Iterator[float]:
        """How far each round is through a stage, up to 1; it skips ahead if the clock demands.

        The stage has the time from share `start` to `stop`, and a round should `cost` seconds.
        """
        allowed = (stop - start) * self.seconds
        end = self._deadline - (1 - stop) * self.seconds
        planned, done = max(FEWEST_ROUNDS, int(_MARGIN * allowed / cost)), 0.0
        for round in range(1, planned + 1):
            left = end - self._clock()
            forced = min(1 - left / (_MARGIN * allowed), done + 1 / FEWEST_ROUNDS)
            self.hurried |= planned > FEWEST_ROUNDS and forced > round / planned
            done = min(1, max(round / planned, forced))
            yield done
            self._progress(start + done * (stop - start))
            if done == 1:
                return
