"""What the templates call to show formulas, exact values and sentences."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from markupsafe import Markup, escape

from perceptron_proofs.report import mathml
from perceptron_proofs.spec.language import nodes as n
from perceptron_proofs.spec.language import pieces as p
from perceptron_proofs.spec.language.layout import GREEK, Layout, symbol

STACKED = Layout(stacked=True)

_SCRIPT = re.compile(r"([_^])(?:\{(.*?)\}|\((.*?)\)|([^\W_]|\*))")


def formula(node: object) -> Markup:
    return mathml.typeset(STACKED.of(node))


def short(node: object) -> Markup:
    return mathml.inline(Layout().of(node))


def scope(variable: n.Variable, guard: n.Formula) -> Markup:
    return mathml.inline(Layout().scope(variable, guard))


def definition(use: n.Named) -> Markup:
    """`use := its body`, with long arguments replaced by the names of their parameters."""
    body, notation = use.args
    layout = Layout(True, _parameters(body, notation.fields, notation.template))
    return mathml.typeset(p.Row((layout.of(use), " ≔ ", layout.of(body))))


def _parameters(body: Any, fields: Mapping[str, object], template: str) -> dict[n.Node, n.Node]:
    found: dict[n.Node, n.Node] = {}
    shown = {symbol(x) for x in n.walk(body) if isinstance(x, n.Variable)}
    for name, value in fields.items():
        if isinstance(value, n.Term) and value.args and re.search(rf"\$\{{?{name}\b", template):
            parameter = n.Variable(name, n.Sort.REAL)
            # An argument that has merged into a longer sum or product cannot be taken out again.
            left = n.free_variables(body.xreplace({value: parameter}))
            is_whole = parameter in left and not {*left} & {*n.free_variables(value)}
            if is_whole and GREEK.get(name, name) not in shown:
                found[value] = parameter
    return found


def number(value: object) -> p.Piece:
    """A rational is stacked; any other exact value keeps its own text, such as √2."""
    text = str(value)
    if re.fullmatch(r"-?\d+(/\d+)?", text):
        return STACKED.of(Fraction(text))
    if re.fullmatch(r"√\d+", text):
        return p.Root(text[1:])
    return p.parse(text.replace("-", "−"), lambda name, _: name)


def equation(*pieces: p.Piece) -> Markup:
    return mathml.typeset(p.Row(pieces))


def assignment(name: p.Piece, value: Any) -> Markup:
    """A number, a vector or a matrix of an instance."""
    if not isinstance(value, list):
        return equation(name, " = ", number(value))
    rows = value if value and isinstance(value[0], list) else [value]
    if len(rows) == len(rows[0]) == 1:  # A lone entry reads better without brackets.
        return assignment(p.lowered(name, p.joined(",", ["1"] * (1 + (rows is value)))), rows[0][0])
    entries = mathml.matrix([list(map(number, row)) for row in rows])
    return Markup(f"<math>{mathml.element(name)}<mo>=</mo>{entries}</math>")


def prose(text: str) -> Markup:
    """A sentence from spec, in which `code`, x_i and 2^(k/2) are set as such."""

    def script(found: re.Match[str]) -> str:
        tag = "sub" if found[1] == "_" else "sup"
        return f"<{tag}>{found[found.lastindex or 0]}</{tag}>"

    parts = str(escape(text)).split("`")
    marked = (f"<code>{x}</code>" if i % 2 else _SCRIPT.sub(script, x) for i, x in enumerate(parts))
    return Markup("".join(marked))
