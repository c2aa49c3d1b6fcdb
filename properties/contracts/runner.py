"""Runs a contract's steps, and applies the rules that hold for every contract."""

import os
from dataclasses import dataclass
from difflib import get_close_matches
from unittest import SkipTest

from perceptron_proofs.properties.contracts.calling.libraries import Function
from perceptron_proofs.properties.contracts.contract import Contract, Step
from perceptron_proofs.properties.contracts.outcomes import (
    Crashed,
    Ending,
    Fault,
    Refused,
    Skipped,
    TimedOut,
    Waived,
    Wrong,
)
from perceptron_proofs.properties.contracts.results import Result
from perceptron_proofs.properties.contracts.snippets import describe, snippet

MOST_CRASHES = 10
"""Then the run ends, because each costs a new process."""


class Run:
    def __init__(self, contract: Contract, target: str | Function) -> None:
        self.contract, self.target, self.options = contract, target, contract.options
        steps = [*contract.steps(), Step("answered", self._require_an_answer)]
        self.steps = {step.name: step for step in steps}
        self._endings: dict[str, Ending | None] = {}
        self._timed_out, self._crashes = False, 0
        self._waived = {waiver: self._covered_by(waiver) for waiver in self.options.waive}

    def checks(self) -> "list[Check]":
        return [Check(name, self) for name in self.steps]

    def result(self, name: str, *, shrink: bool = True) -> Result:
        ending = self._after_waivers(self.steps[name])
        if ending is None:
            return Result(name, "passed")
        if not isinstance(ending, Fault):
            return Result(name, ending.outcome, str(ending))
        if ending.shrink and shrink:
            ending = ending.shrink()
        return Result(
            name,
            ending.outcome,
            str(ending),
            ending.claim or self.contract.claim,
            describe(ending.calls[-1]) if ending.calls else {},
            ending.evidence,
            snippet(ending, self.target, self.options) if shrink else None,
        )

    def _ending(self, step: Step) -> Ending | None:
        if step.name not in self._endings:
            ending: Ending | None = None
            try:
                if self._timed_out:
                    raise Skipped("an earlier call timed out")
                if self._crashes >= MOST_CRASHES:
                    raise Skipped(f"{MOST_CRASHES} earlier checks crashed")
                step.run()
            except Ending as raised:
                ending = raised.with_traceback(None)
            self._endings[step.name] = ending
            if not self._waivers(step):
                self._timed_out |= isinstance(ending, TimedOut)
                self._crashes += isinstance(ending, Crashed)
        return self._endings[step.name]

    def _after_naming(self, step: Step) -> Ending | None:
        """What the user named must be answered, if not here then by a step of the same kind."""
        ending = self._ending(step)
        if not isinstance(ending, Refused) or step.size is None:
            return ending
        sizes, dtypes = self.options.sizes, self.options.dtype
        if not sizes and not dtypes:
            return ending
        alternatives = (
            other
            for other in self.steps.values()
            if other.size is not None
            and kind(other.name) == kind(step.name)
            and (not sizes or other.size == step.size)
            and (not dtypes or other.dtype == step.dtype)
        )
        if any(not isinstance(self._ending(other), Refused | Skipped) for other in alternatives):
            return ending
        named = [f"size {step.size}"] * bool(sizes) + [str(step.dtype)] * bool(dtypes)
        return Wrong(f"{' in '.join(named)} was asked for, but refused ({ending})", ending.calls)

    def _after_waivers(self, step: Step) -> Ending | None:
        ending, waivers = self._after_naming(step), self._waivers(step)
        if waivers and isinstance(ending, Fault):
            return Waived(self.options.waive[waivers[0]])
        for waiver in waivers if not isinstance(ending, Skipped) else ():
            if not any(isinstance(self._after_naming(s), Fault) for s in self._waived[waiver]):
                return Wrong(f"the waiver of {waiver} is stale: nothing that it covers fails")
        return ending

    def _waivers(self, step: Step) -> list[str]:
        return [waiver for waiver, covered in self._waived.items() if step in covered]

    def _covered_by(self, waiver: str) -> list[Step]:
        if waiver == "answered":
            raise ValueError("answered cannot be waived: such a run would check nothing")
        parts = set(waiver.split("-"))
        covered = [step for name, step in self.steps.items() if parts <= set(name.split("-"))]
        if not covered:
            nearest = ", ".join(get_close_matches(waiver, self.steps, cutoff=0))
            raise ValueError(f"no check is named {waiver}; the nearest are {nearest}")
        return covered

    def _require_an_answer(self) -> None:
        plain = [step for step in self.steps.values() if step.size is not None]
        telling = [step for step in plain if step.size not in self.contract.trivial_sizes] or plain
        if any(self._ending(step) is None for step in telling):
            return
        if any(isinstance(self._after_waivers(step), Fault) for step in plain):
            raise Skipped("the run fails already")
        endings = map(self._ending, telling)
        refusal = next((ending for ending in endings if isinstance(ending, Refused)), None)
        cause = f"; the first refusal was {refusal}" if refusal else ""
        raise Wrong(f"no valid input was answered{cause}", refusal.calls if refusal else ())


def kind(name: str) -> str:
    return name if name == "in-place" else name.partition("-")[0]


@dataclass(frozen=True, repr=False)
class Check:
    """One check of one target. Calling it raises an AssertionError if it fails."""

    name: str
    run: Run

    def __call__(self) -> Result:
        __tracebackhide__ = True
        result = self.run.result(self.name)
        if result.failed:
            raise AssertionError(str(result))
        # Only a test of this one check may be skipped: in a loop, that would hide the rest.
        case = os.environ.get("PYTEST_CURRENT_TEST", "").partition("[")[2]
        if result.outcome != "passed" and self.name in case:
            raise SkipTest(f"{result.outcome}: {result.message}")
        return result

    def __repr__(self) -> str:
        return self.name
