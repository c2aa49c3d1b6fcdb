"""The report of `check`, for a terminal."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import get_args

from perceptron_proofs.properties.contracts.outcomes import Outcome
from perceptron_proofs.properties.contracts.results import Result
from perceptron_proofs.properties.contracts.runner import kind

MOST_NAMED = 6
MOST_REASONS = 6


def counts(results: Sequence[Result]) -> dict[str, int]:
    found = Counter(result.outcome for result in results)
    return {outcome: found[outcome] for outcome in get_args(Outcome)}


def pins(convention: Mapping[str, str]) -> str:
    return " ".join(f"--{name.replace('_', '-')} {value}" for name, value in convention.items())


def report(results: Sequence[Result], shown: Sequence[Result], found: Mapping[str, str]) -> str:
    """`shown` are the failures to give in full."""
    kinds: dict[str, list[Result]] = defaultdict(list)
    for result in results:
        kinds[kind(result.name)].append(result)
    table = "\n".join(f"  {name:12}{_tally(group)}" for name, group in kinds.items())
    others = [result.name for result in results if result.failed and result not in shown]
    verdict = "FAILED" if any(result.failed for result in results) else "PASSED"
    paragraphs = [
        table,
        "\n".join(_reasons(results)),
        *map(str, shown),
        f"Also failed: {_names(others)}" if others else "",
        f"Conventions found, as the options that pin them:\n  {pins(found)}" if found else "",
        f"{verdict}: {_tally(results)}",
    ]
    return "\n\n".join(filter(None, paragraphs))


def _tally(results: Sequence[Result]) -> str:
    return ", ".join(f"{count} {outcome}" for outcome, count in counts(results).items() if count)


def _names(names: Sequence[str], most: int = MOST_NAMED) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if names[most:] else "")


def _reasons(results: Sequence[Result]) -> Iterator[str]:
    """Why checks did not run. Reasons that differ only in their numbers are one reason."""
    for outcome in ("refused", "skipped", "waived"):
        groups: dict[str, list[Result]] = defaultdict(list)
        for result in results:
            if result.outcome == outcome:
                groups[re.sub(r"\d+", "", str(result.message))].append(result)
        most = len(groups) if outcome == "waived" else MOST_REASONS
        for group in list(groups.values())[:most]:
            yield f"{outcome}: {_names([result.name for result in group], 2)}: {group[0].message}"
        if len(groups) > most:
            yield f"{outcome}: for {len(groups) - most} more reasons, which --json lists"
