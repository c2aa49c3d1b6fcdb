"""The result of one check. The terminal, the JSON and pytest all show this one record."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from textwrap import indent
from typing import Any

from perceptron_proofs.properties.contracts.outcomes import Evidence, Outcome
from perceptron_proofs.properties.contracts.snippets import plain

FAILURES = ("wrong", "crashed", "timed-out")


@dataclass(frozen=True)
class Result:
    name: str
    outcome: Outcome
    message: str | None = None
    claim: str | None = None
    input: Mapping[str, Any] = field(default_factory=dict)
    evidence: Evidence | None = None
    reproduce: str | None = None

    @property
    def failed(self) -> bool:
        return self.outcome in FAILURES

    def as_json(self) -> dict[str, Any]:
        record = {f.name: value for f in fields(self) if (value := getattr(self, f.name))}
        if evidence := record.pop("evidence", None):
            for key in ("where", "expected", "actual", "allowed"):
                record[key] = plain(getattr(evidence, key))
        return record

    def __str__(self) -> str:
        rows = [("claim", self.claim)] if self.claim else []
        rows += [("input", f"{name} = {value}") for name, value in self.input.items()]
        if evidence := self.evidence:
            allowed = f"± {evidence.allowed:.3g}" if evidence.allowed else "exactly"
            rows.append(("expected", f"{evidence.where} = {evidence.expected} {allowed}"))
            rows.append(("actual", str(evidence.actual)))
        lines = [f"{self.name}: {self.outcome}: {self.message}"]
        lines += [f"  {label:9}{text}" for label, text in rows]
        if self.reproduce:
            lines += ["  to reproduce:", "", indent(self.reproduce, "    ")]
        return "\n".join(lines)
