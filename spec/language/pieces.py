"""The parts that a written formula is made of, whether it ends up as text or as MathML.

A string is one name, number, word or sign, with the spaces that it has in text. A line may break
wherever there is a space.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import TypeAlias

GAP = "  "
"""Between two quantifiers: one space in text, but wider than that between factors when typeset."""


class Binding(IntEnum):
    """How tightly a piece holds together."""

    QUANTIFIER = 0
    IMPLICATION = 1
    CONNECTIVE = 2
    RELATION = 3
    SUM = 4
    SIGMA = 5
    PRODUCT = 6
    POWER = 7
    ATOM = 8


@dataclass(frozen=True)
class Row:
    parts: tuple["Piece", ...]
    binding: Binding = Binding.ATOM


@dataclass(frozen=True)
class Fenced:
    left: str
    inside: "Piece"
    right: str


@dataclass(frozen=True)
class Sub:
    base: "Piece"
    script: "Piece"


@dataclass(frozen=True)
class Sup:
    base: "Piece"
    script: "Piece"


@dataclass(frozen=True)
class Sigma:
    """The sign of a sum, with its limits."""

    index: "Piece"
    low: "Piece"
    high: "Piece"


@dataclass(frozen=True)
class Scope:
    """A bound variable: its range of integers, or else the condition that introduces it."""

    subject: "Piece"
    limits: tuple["Piece", "Piece"] | None = None


# The next three take more than one line, so only a stacked layout has them.


@dataclass(frozen=True)
class Stack:
    above: "Piece"
    below: "Piece"


@dataclass(frozen=True)
class Root:
    inside: "Piece"


@dataclass(frozen=True)
class Cases:
    then: "Piece"
    condition: "Piece"
    otherwise: "Piece"


Piece: TypeAlias = str | Row | Fenced | Sub | Sup | Sigma | Scope | Stack | Root | Cases


def binding(piece: Piece) -> Binding:
    match piece:
        case Row():
            return piece.binding
        case Sub():
            return binding(piece.base)
        case Sup() | Stack() | Root():
            return Binding.POWER
        case Cases():
            return Binding.SUM
    return Binding.ATOM


def bracketed(piece: Piece, at_least: Binding) -> Piece:
    """The piece, in brackets if it binds less tightly than asked."""
    return piece if binding(piece) >= at_least else Fenced("(", piece, ")")


def joined(sign: str, parts: list[Piece], holds: Binding = Binding.ATOM) -> Piece:
    signed = [piece for part in parts for piece in (sign, part)]
    return Row(tuple(signed[1:]), holds) if parts[1:] else parts[0]


def lowered(base: Piece, script: Piece) -> Piece:
    """Entry i of u_1 is u_{1,i}."""
    if isinstance(base, Sub):
        return Sub(base.base, Row((base.script, ",", script)))
    return Sub(bracketed(base, Binding.POWER), script)


def raised(base: Piece, script: Piece) -> Piece:
    return Sup(bracketed(base, Binding.ATOM), script)


_TOKEN = re.compile(
    r"\$\{\w+\}|\$[A-Za-z0-9]+|(?<=[_^])[^{]|[A-Za-z][A-Za-z0-9]+|\d+|, | [^\s$]{1,2} |."
)
_CLOSING = {"(": ")]", "[": ")]", "{": "}", "⟨": "⟩", "|": "|", "‖": "‖"}
RAISED = {"²": "2", "′": "′", "ᵀ": "ᵀ"}


def parse(template: str, field: Callable[[str, bool], Piece]) -> Piece:
    """Read notation such as `y^C_{$j}($w)`. `field` is told whether it stands in a script."""
    tokens = _TOKEN.findall(template)[::-1]

    def item(token: str, in_script: bool) -> Piece:
        if token.startswith("$"):
            return field(token.strip("${}"), in_script)
        if token in _CLOSING:
            return Fenced(token, row(_CLOSING[token], in_script), tokens.pop())
        return token

    def script() -> Piece:
        piece = item(tokens.pop(), True)
        return piece.inside if isinstance(piece, Fenced) and piece.left == "{" else piece

    def row(closing: str, in_script: bool) -> Piece:
        parts: list[Piece] = []
        while tokens and tokens[-1] not in closing:
            token = tokens.pop()
            if token == "_":
                parts.append(lowered(parts.pop(), script()))
            elif token == "^" or token in RAISED:
                parts.append(raised(parts.pop(), RAISED.get(token) or script()))
            else:
                parts.append(item(token, in_script))
        is_power = binding(parts[-1]) == Binding.POWER
        return Row(tuple(parts), Binding(Binding.ATOM - is_power)) if parts[1:] else parts[0]

    return row("", False)
