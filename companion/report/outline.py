"""A proof as a reader follows it: numbered steps within their scopes, and linked reasons."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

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


class Opening(NamedTuple):
    """One scope, or several that choose their variables for the same reasons."""

    scopes: list[Scope]
    sources: list[Reason]


@dataclass(frozen=True)
class Block:
    """Scopes that open and close together."""

    openings: list[Opening]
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
                blocks[scope] = Block([Opening([scope], _resolved(scope.sources, known))])
                block.items.append(blocks[scope])
            block = blocks[scope]
        block.items.append(Line(number, step, _resolved(step.reasons, known)))
        known[step.name] = Earlier(f"step {number}", f"step-{number}", step.name)
    return list(map(_merged, root.items))


def _resolved(names: Sequence[str], known: Mapping[str, Reason]) -> list[Reason]:
    return [known.get(name, name) for name in dict.fromkeys(names)]


def _merged(item: Line | Block) -> Line | Block:
    match item:
        case Block([*earlier, last], [Block([following], items)]):
            alike = last.sources and last.sources == following.sources
            joint = Opening(last.scopes + following.scopes, last.sources)
            return _merged(Block(earlier + ([joint] if alike else [last, following]), items))
        case Block(openings, items):
            return Block(openings, list(map(_merged, items)))
    return item
