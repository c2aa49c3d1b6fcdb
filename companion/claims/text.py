"""Statements, instances and comparisons as lines of text."""

import textwrap
from collections.abc import Iterable, Iterator
from typing import Any

from perceptron_proofs.properties.records import Comparison, Refutation
from perceptron_proofs.spec.claim import Erratum, Statement
from perceptron_proofs.spec.exact.instances import Instance
from perceptron_proofs.spec.language.nodes import Formula

WIDTH = 100
RECONSTRUCTED = (
    "The papers' main texts were not available, so their definitions are reconstructed from the "
    "proofs. An erratum is false under those definitions."
)


def paragraph(text: str, label: str = "", indent: int = 0) -> str:
    """Wrapped text, whose later lines start where the first does after its label."""
    first = " " * indent + label
    return textwrap.fill(
        text,
        WIDTH,
        initial_indent=first,
        subsequent_indent=" " * min(len(first), WIDTH // 3),
        break_long_words=False,
        break_on_hyphens=False,
    )


def labelled(rows: Iterable[tuple[str, object]], indent: int = 2) -> list[str]:
    table = list(rows)
    width = max((len(label) for label, _ in table), default=0) + 2
    return [paragraph(str(text), label.ljust(width), indent) for label, text in table]


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" + "s" * (number != 1)


def says_more(name: str, hypothesis: Formula) -> bool:
    """Whether a hypothesis's name is anything but its formula over again."""
    return name.replace(" ", "") != str(hypothesis).replace(" ", "")


def statement_rows(statement: Statement) -> Iterator[tuple[str, object]]:
    for position, (name, formula) in enumerate(statement.hypotheses.items()):
        tag = f"   [{name}]" if says_more(name, formula) else ""
        yield "and" if position else "If", f"{formula}{tag}"
    yield "then" if statement.hypotheses else "Always", statement.conclusion


def _value(value: Any) -> str:
    return f"[{','.join(map(_value, value))}]" if isinstance(value, list) else str(value)


def instance_text(instance: Instance) -> str:
    return ", ".join(f"{name}={_value(value)}" for name, value in instance.items())


def comparison_rows(comparison: Comparison, label: str) -> Iterator[tuple[str, object]]:
    place = ", ".join(f"{name} = {index}" for name, index in comparison.at.items())
    yield label, comparison.formula + (place and f", at {place}")
    if comparison.left is not None:
        yield "Sides", f"{comparison.left} against {comparison.right}"


def erratum_rows(erratum: Erratum, refutation: Refutation) -> Iterator[tuple[str, object]]:
    yield "Instance", instance_text(refutation.instance)
    if lemma := erratum.whole_run:
        yield "Run", f"{lemma.conclusion}, by {lemma.id}"
    yield from comparison_rows(refutation.comparison, "Breaks")
    yield "Repair", f"{erratum.repair.id}: {erratum.repair.meaning}"
    yield "Effect", erratum.effect
