"""Formulas as MathML.

Browsers do not break lines inside <math>, so a long formula is written as several, in nested
boxes that wrap. It then breaks at its loosest signs first, at whatever width the page has.
"""

import re
from collections.abc import Iterator, Sequence
from html import escape
from itertools import pairwise

from markupsafe import Markup

from perceptron_proofs.spec.language import pieces as p
from perceptron_proofs.spec.language.pieces import Piece

UNBROKEN = 20
"""The width, in characters, of what fits on a phone even when it is indented."""
_SPACES = {" ": "0.17em", p.GAP: "0.6em"}
_WORD = re.compile(r" ?[a-z]{2,} ")
_SPELLING = {"*": "∗", "ᵀ": "T"}


def typeset(piece: Piece) -> Markup:
    return Markup(f'<span class="formula">{_breakable(piece, (), ())}</span>')


def inline(piece: Piece) -> Markup:
    """A short formula within a sentence."""
    return Markup(f"<math>{element(piece)}</math>")


def matrix(rows: Sequence[Sequence[Piece]]) -> str:
    return f"<mrow><mo>[</mo>{_table('matrix', rows)}<mo>]</mo></mrow>"


def element(piece: Piece) -> str:
    """Exactly one MathML element."""
    match piece:
        case str():
            return _token(piece)
        case p.Row(parts):
            return f"<mrow>{''.join(map(element, parts))}</mrow>"
        case p.Fenced(left, inside, right):
            rigid = "" if _is_tall(inside) else ' stretchy="false"'
            opening = f'<mo form="prefix" lspace="0" rspace="0"{rigid}>{left}</mo>'
            closing = f'<mo form="postfix" lspace="0" rspace="0"{rigid}>{right}</mo>'
            return f"<mrow>{opening}{element(inside)}{closing}</mrow>"
        case p.Sub(p.Sup(base, above), below) | p.Sup(p.Sub(base, below), above):
            return _tag("msubsup", base, below, above)
        case p.Sub(base, script):
            return _tag("msub", base, script)
        case p.Sup(base, script):
            return _tag("msup", base, script)
        case p.Sigma(index, low, high):
            return _tag("munderover", "∑", p.Row((index, "=", low)), high)
        case p.Scope():
            return element(_spelt_out(piece))
        case p.Stack(above, below):
            return _tag("mfrac", above, below)
        case p.Root(inside):
            return _tag("msqrt", inside)
    return f"<mrow><mo>{{</mo>{_table('cases', list(_cases(piece)))}</mrow>"


def _tag(name: str, *children: Piece) -> str:
    return f"<{name}>{''.join(map(element, children))}</{name}>"


def _table(kind: str, rows: Sequence[Sequence[Piece]]) -> str:
    lines = ("".join(_tag("mtd", cell) for cell in row) for row in rows)
    return f'<mtable class="{kind}">{"".join(f"<mtr>{line}</mtr>" for line in lines)}</mtable>'


def _cases(piece: Piece) -> Iterator[tuple[Piece, Piece]]:
    while isinstance(piece, p.Cases):
        yield piece.then, p.Row(("if ", piece.condition))
        piece = piece.otherwise
    yield piece, "otherwise "


def _spelt_out(scope: p.Scope) -> Piece:
    if scope.limits is None:
        return scope.subject
    low, high = scope.limits
    return p.Row((scope.subject, " ∈ ", p.Fenced("{", p.Row((low, ",", "…", ",", high)), "}")))


def _token(token: str) -> str:
    sign = escape(_SPELLING.get(token, token.strip()))
    if token in _SPACES:
        return f'<mspace width="{_SPACES[token]}"></mspace>'
    if _WORD.fullmatch(token):
        return f"<mtext>{token.replace(' ', '&ensp;')}</mtext>"
    if token.isdigit():
        return f"<mn>{token}</mn>"
    if token in "Δᵀ∇#…":
        return f'<mi mathvariant="normal">{sign}</mi>'
    if token.isalnum():
        return f"<mi>{token}</mi>"
    if token == "′":
        return '<mo class="prime">′</mo>'
    if token == ": ":
        return '<mo lspace="0.1em" rspace="0.6em">:</mo>'
    if token.startswith(" "):
        return f'<mo form="infix">{sign}</mo>'
    if token in "∑, ":
        return f"<mo>{sign}</mo>"
    return f'<mo lspace="0" rspace="0" stretchy="false">{sign}</mo>'


def _children(piece: Piece) -> Sequence[Piece]:
    match piece:
        case p.Row(parts):
            return parts
        case p.Fenced(_, inside) | p.Sub(inside) | p.Sup(inside) | p.Root(inside):
            return (inside,)
    return ()


def _is_tall(piece: Piece) -> bool:
    return isinstance(piece, p.Sigma | p.Stack | p.Cases) or any(map(_is_tall, _children(piece)))


def _width(piece: Piece) -> float:
    match piece:
        case str():
            return len(piece)
        case p.Sub(base, script) | p.Sup(base, script):
            return _width(base) + 0.6 * _width(script)
        case p.Sigma(index, low):
            return max(3, 0.6 * (_width(index) + 1 + _width(low)))
        case p.Scope():
            return _width(_spelt_out(piece))
        case p.Stack(above, below):
            return max(_width(above), _width(below))
        case p.Cases():
            return 3 + max(_width(value) + _width(when) for value, when in _cases(piece))
    return sum(map(_width, _children(piece))) + 2 * (not isinstance(piece, p.Row))


def _breakable(piece: Piece, before: tuple[Piece, ...], after: tuple[Piece, ...]) -> str:
    """`before` stays with the start of the piece, and `after` with its end."""
    whole = p.Row((*before, piece, *after))
    if _width(whole) > UNBROKEN:
        match piece:
            case p.Row(parts) if len(lines := _segments(parts)) > 1:
                blocks = (
                    _breakable(line, before * (i == 0), after * (i == len(lines) - 1))
                    for i, line in enumerate(lines)
                )
                return f'<span class="breakable">{"".join(blocks)}</span>'
            case p.Row(parts):
                i = max(range(len(parts)), key=lambda i: _width(parts[i]))
                return _breakable(parts[i], (*before, *parts[:i]), (*parts[i + 1 :], *after))
            case p.Fenced(left, inside, right) if _is_long_row(inside):
                return _breakable(inside, (*before, left), (right, *after))
            case p.Sup(p.Fenced(left, inside, right), power) if _is_long_row(inside):
                return _breakable(inside, (*before, left), (p.Sup(right, power), *after))
    return f'<math displaystyle="true">{element(whole)}</math>'


def _is_long_row(piece: Piece) -> bool:
    """Brackets stretch only within one <math>, so what they hold is split less readily."""
    return isinstance(piece, p.Row) and _width(piece) > 1.2 * UNBROKEN


def _segments(parts: Sequence[Piece]) -> list[Piece]:
    """A line breaks before a sign with a space on both sides, and after punctuation."""
    starts = [
        i + (part in (": ", ", ") or part in _SPACES)
        for i, part in enumerate(parts)
        if isinstance(part, str) and (part.startswith(" ") or part in (": ", ", "))
    ]
    return [p.Row(tuple(parts[a:b])) for a, b in pairwise([0, *starts, len(parts)]) if a < b]
