"""Formulas as plain text, and the definitions that a reader of them needs."""

import re

from perceptron_proofs.spec.language import nodes as n
from perceptron_proofs.spec.language import pieces as p
from perceptron_proofs.spec.language.layout import Layout

_STANDARD = re.compile(r"(max\(.*\)|\$\w+|[|≠≤⇔∈=±{}01, ])+")
_SUPERSCRIPTS = {script: sign for sign, script in p.RAISED.items()}


def show(value: object) -> str:
    """The text of a node or a family."""
    return _text(Layout().of(value))


def scope(variable: n.Variable, guard: n.Formula) -> str:
    """A bound variable with its range."""
    return _text(Layout().scope(variable, guard))


def is_standard(use: n.Named) -> bool:
    """Whether its notation needs no explaining, such as |x|, x ≠ y or x ∈ {0, 1}."""
    return bool(_STANDARD.fullmatch(use.args[1].template))


def glossary(*roots: n.Node) -> list[n.Named]:
    """For each definition that the roots rely on, its use with the shortest text."""
    uses: dict[str, list[n.Named]] = {}
    for node in n.walk(*roots):
        if isinstance(node, n.Named) and not is_standard(node):
            uses.setdefault(node.args[1].template, []).append(node)
    return [min(found, key=lambda use: len(show(use))) for found in uses.values()]


def _text(piece: p.Piece) -> str:
    match piece:
        case p.Row(parts):
            return "".join(map(_text, parts))
        case p.Fenced(left, inside, right):
            return left + _text(inside) + right
        case p.Sub(base, script):
            return f"{_text(base)}_{_script(script)}"
        case p.Sup(base, script):
            return _text(base) + _SUPERSCRIPTS.get(_text(script), f"^{_script(script)}")
        case p.Sigma(index, low, high):
            return f"Σ_{{{_text(index)}={_tight(low)}..{_tight(high)}}} "
        case p.Scope(subject, (low, high)):
            return f"{_text(subject)}∈{_tight(low)}..{_tight(high)}"
        case p.Scope(subject):
            return _tight(subject)
    assert isinstance(piece, str), "only a stacked layout has the other pieces"
    return " " if piece == p.GAP else piece


def _tight(piece: p.Piece) -> str:
    return _text(piece).replace(" ", "")


def _script(piece: p.Piece) -> str:
    text = _tight(piece)
    return text if len(text) == 1 else f"{{{text}}}"
