"""How a property is declared, and how it is run for one claim."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from inspect import getdoc
from typing import Any, NoReturn
from warnings import catch_warnings
from zlib import crc32

from hypothesis import strategies as st

from perceptron_proofs.properties.records import Failure, written
from perceptron_proofs.properties.search import search
from perceptron_proofs.properties.trial import FailedError, Trial
from perceptron_proofs.spec.claim import Claim

SHRINKS = 300


def seed_of(claim: Claim, seed: int, shard: int) -> int:
    """Each search has its own, so a claim's result does not depend on what else is run."""
    return crc32(f"{claim.id} {seed} {shard}".encode())


@dataclass
class Tally:
    """Instances are kept as digests, so that one that is drawn twice counts once."""

    instances: set[bytes] = field(default_factory=set)
    cases: set[bytes] = field(default_factory=set)
    refuting: set[bytes] = field(default_factory=set)
    comparisons: int = 0
    exhausted: str | None = None
    failure: Failure | None = None

    def add(self, other: "Tally") -> None:
        self.instances |= other.instances
        self.cases |= other.cases
        self.refuting |= other.refuting
        self.comparisons += other.comparisons
        self.exhausted = self.exhausted or other.exhausted
        self.failure = self.failure or other.failure


@dataclass(frozen=True, eq=False)
class Property:
    claims: tuple[Claim, ...]
    body: Callable[..., None]
    through_impl: bool

    @property
    def summary(self) -> str:
        return " ".join((getdoc(self.body) or "").split("\n\n")[0].split())

    def run(self, claim: Claim, seed: int, effort: int) -> Tally:
        raise NotImplementedError

    def _attempt(self, claim: Claim, *arguments: Any, draw: Any) -> Trial:
        trial = Trial(claim, draw)
        try:
            with catch_warnings(action="error", category=RuntimeWarning):
                self.body(trial, *arguments)
        except FailedError as error:
            trial.failure = error.failure
        except Exception as error:  # Valid input must not make impl raise or warn.
            reason = f"{type(error).__name__} in {self.body.__name__}: {error}"
            trial.failure = Failure("impl", reason, written(trial.instance))
        return trial

    def _count(self, tally: Tally, trial: Trial) -> Failure | None:
        if not tally.failure:  # What is tried while shrinking is no evidence.
            cases = trial.evaluated if self.through_impl else set()
            tally.add(Tally(trial.evaluated, cases, trial.refuting, trial.comparisons))
        tally.failure = trial.failure or tally.failure
        return trial.failure


@dataclass(frozen=True, eq=False)
class Sampled(Property):
    examples: int

    def run(self, claim: Claim, seed: int, effort: int) -> Tally:
        tally, trials = Tally(), st.composite(lambda draw: self._attempt(claim, draw=draw))()
        wanted = self.examples * effort

        def count(trial: Trial) -> Failure | None:
            nonlocal wanted
            wanted -= not (trial.evaluated and trial.evaluated <= tally.instances)
            return self._count(tally, trial)

        # An instance that is drawn again is made up for, unless there are few to draw.
        search(
            trials,
            count,
            examples=2 * wanted,
            seed=seed,
            shrinks=SHRINKS,
            enough=lambda: wanted <= 0,
        )
        return tally


@dataclass(frozen=True, eq=False)
class Enumerated(Property):
    usual: Sequence[Any]
    deep: Sequence[Any]
    exhausts: str | None

    def run(self, claim: Claim, seed: int, effort: int) -> Tally:
        tally = Tally()
        for value in (*self.usual, *(self.deep if effort > 1 else ())):
            if self._count(tally, self._attempt(claim, value, draw=_no_draws)):
                return tally
        tally.exhausted = self.exhausts and self.exhausts.format(value)
        return tally


def _no_draws(*_: Any, **__: Any) -> NoReturn:
    raise TypeError("an enumerated property draws nothing")


def sampled(
    *claims: Claim, examples: int, through_impl: bool = True
) -> Callable[[Callable[[Trial], None]], Property]:
    """Run the body on so many distinct examples for each claim. `explain` shows its docstring."""
    return lambda body: Sampled(claims, body, through_impl, examples)


def enumerated(
    *claims: Claim, over: Sequence[Any], deep: Sequence[Any] = (), exhausts: str | None = None
) -> Callable[[Callable[[Trial, Any], None]], Property]:
    """Run the body on each value, smallest first, and under `--deep` on some more.

    `exhausts`, such as "n ≤ {}", says that this covers every instance up to the last value.
    """
    return lambda body: Enumerated(claims, body, True, over, deep, exhausts)
