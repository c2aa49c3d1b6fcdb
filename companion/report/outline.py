"""A proof as a reader follows it: numbered steps within their scopes, and linked reasons."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from perceptron_proofs.spec.claim import Statement
from perceptron_proofs.spec.proofs import Proved, Step
from perceptron_proofs.spec.proofs.engine.scopes import Scope


@dataclass(frozen=True)
class Earlier:
    """A step or a hypothesis on the same page."""

    label: str
    anchor: str
    name: str


Reason: TypeAlias = Earlier | Statement | str


@dataclass(frozen=True)
class Line:
    number: int
    step: Step
    reasons: list[Reason]


@dataclass(frozen=True)
class Block:
    """Scopes that open and close together, each with the reasons for a choice that it makes."""

    openings: list[tuple[Scope, list[Reason]]]
    items: list["Line | Block"] = field(default_factory=list)


def outline(proof: Proved, premises: Sequence[Statement]) -> list[Line | Block]:
    known: dict[str, Reason] = {used.id: used for used in premises}
    for number, name in enumerate(proof.statement.hypotheses, 1):
        known[name] = Earlier(f"H{number}", f"h{number}", name)
    root = Block([])
    blocks: dict[Scope, Block] = {}
    for number, step in enumerate(proof.steps, 1):
        block = root
        for scope in step.scopes:
            if scope not in blocks:
                blocks[scope] = Block([(scope, _resolved(scope.sources, known))])
                block.items.append(blocks[scope])
            block = blocks[scope]
        block.items.append(Line(number, step, _resolved(step.reasons, known)))
        known[step.name] = Earlier(f"step {number}", f"step-{number}", step.name)
    return list(map(_merged, root.items))


def _resolved(names: Sequence[str], known: Mapping[str, Reason]) -> list[Reason]:
    return [known.get(name, name) for name in dict.fromkeys(names)]


def _merged(item: Line | Block) -> Line | Block:
    match item:
        case Block(openings, [Block() as only]):
            return _merged(Block(openings + only.openings, only.items))
        case Block(openings, items):
            return Block(openings, list(map(_merged, items)))
    return item
