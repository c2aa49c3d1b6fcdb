"""Formulas as plain text."""

import re
from collections.abc import Iterable
from enum import IntEnum
from string import Template
from typing import Any

import sympy

from perceptron_proofs.spec.language import nodes as n
from perceptron_proofs.spec.language.binders import TRUE, limits

GREEK = dict(
    zip(
        ["alpha", "beta", "gamma", "delta", "epsilon", "eta", "kappa", "rho", "sigma", "tau"],
        "αβγδεηκρστ",
        strict=True,
    )
)
RELATIONS = {n.Eq: "=", n.Le: "≤", n.Lt: "<", n.Ge: "≥", n.Gt: ">"}
# Notation that needs no explaining, such as |x|, x ≠ y or x ∈ {0, 1}.
STANDARD = re.compile(r"(max\(.*\)|\$\w+|[|≠≤⇔∈=±{}01, ])+")


class Binding(IntEnum):
    """How tightly a piece of text holds together."""

    QUANTIFIER = 0
    IMPLICATION = 1
    CONNECTIVE = 2
    RELATION = 3
    SUM = 4
    SIGMA = 5
    PRODUCT = 6
    POWER = 7
    ATOM = 8


def show(value: object, at_least: Binding = Binding.QUANTIFIER) -> str:
    """The text of a node or a family, in brackets if it binds less tightly than asked."""
    text, binding = _write(value)
    return text if binding >= at_least else f"({text})"


def symbol(variable: n.Variable) -> str:
    """`beta` is β, `M0` is M_0 and `u_star` is u^*."""
    stem, digits, star = re.split(r"(\d*)(_star)?$", variable.name, maxsplit=1)[:3]
    return variable.symbol or GREEK.get(stem, stem) + (digits and f"_{digits}") + "^*" * bool(star)


def glossary(*roots: n.Node) -> list[n.Named]:
    """For each definition that the roots rely on, its use with the shortest text."""
    uses: dict[str, list[n.Named]] = {}
    for node in n.walk(*roots):
        if isinstance(node, n.Named) and not STANDARD.fullmatch(node.args[1].template):
            uses.setdefault(node.args[1].template, []).append(node)
    return [min(found, key=lambda use: len(show(use))) for found in uses.values()]


def _tidy(text: str) -> str:
    text = re.sub(r"[_^]\{[^{}]*\}", lambda script: script[0].replace(" ", ""), text)
    return re.sub(r"([_^])\{(\w)\}", r"\1\2", text)


def _subscript(indices: Iterable[object]) -> str:
    return ",".join(show(index).replace(" ", "") for index in indices)


def _write(node: Any) -> tuple[str, Binding]:
    match node:
        case str():
            return node, Binding.ATOM
        case tuple():
            return _subscript(node), Binding.ATOM
        case n.Variable():
            return symbol(node), Binding.ATOM
        case n.Array():
            return symbol(node.label), Binding.ATOM
        case n.Table():
            return node.name, Binding.ATOM
        case n.Entry() | n.Holds() | n.Lookup():
            return _entry(*node.args)
        case n.Notation():
            fields = {name: show(value) for name, value in node.fields.items()}
            return _tidy(Template(node.template).substitute(fields)), Binding.ATOM
        case n.Named():
            text = show(node.args[1])
            spaced = isinstance(node, n.Formula) and " " in node.args[1].template
            raised = re.search(r"\^(\{\$\w+\}|\w)(_\{\$\w+\})?$|²$", node.args[1].template)
            return text, Binding.RELATION if spaced else Binding.POWER if raised else Binding.ATOM
        case n.Term():
            return _term(node)
        case n.Formula():
            return _formula(node)
        case _ if hasattr(node, "notation"):
            return _write(node.notation)
    number = n.as_node(node)
    binding = Binding.SUM if number < 0 else Binding.ATOM if number.is_Integer else Binding.SIGMA
    return str(number).replace("-", "−"), binding


def _entry(base: Any, *indices: n.Term) -> tuple[str, Binding]:
    text, binding = show(base), Binding.ATOM
    if isinstance(base, n.Array) and base.label.axes[0] is n.Axis.STEPS and len(indices) > 1:
        text, indices = f"{text}^{{{_subscript(indices[:1])}}}", indices[1:]
    if "^" in text:
        binding = Binding.POWER
    if numbered := re.fullmatch(r"(\w)_(\d+)", text):  # Entry i of u_1 is u_{1,i}.
        return f"{numbered[1]}_{{{numbered[2]},{_subscript(indices)}}}", binding
    return _tidy(f"{text}_{{{_subscript(indices)}}}"), binding


def _term(node: n.Term) -> tuple[str, Binding]:
    match node, node.args:
        case n.Add(), (first, *rest):
            return show(first, Binding.SUM) + "".join(map(_signed, rest)), Binding.SUM
        case n.Mul(), (sympy.S.NegativeOne, *rest):
            return "−" + _product(rest)[0], Binding.SUM
        case n.Mul(), factors:
            return _product(factors)
        case n.Pow(), (base, sympy.S.NegativeOne):
            return f"1/{show(base, Binding.POWER)}", Binding.SIGMA
        case n.Pow(), (base, exponent):
            power = "²" if exponent == 2 else _tidy(f"^{{{_subscript([exponent])}}}")
            return show(base, Binding.ATOM) + power, Binding.POWER
        case n.Sum(), (term, bounds):
            i, low, high = bounds
            scope = f"{show(i)}={_subscript([low])}..{_subscript([high])}"
            return f"Σ_{{{scope}}} {show(term, Binding.SIGMA)}", Binding.SIGMA
        case n.Floor(), (x,):
            return f"⌊{show(x)}⌋", Binding.ATOM
        case n.Sqrt(), (x,):
            return f"√{show(x, Binding.ATOM)}", Binding.POWER
        case n.CotPi(), (x,):
            return f"cot(π {show(x, Binding.SIGMA)})", Binding.ATOM
    condition, then, otherwise = map(show, node.args)
    return f"({then} if {condition}, else {otherwise})", Binding.ATOM


def _signed(term: Any) -> str:
    if isinstance(term, n.Mul) and term.args[0] == -1:
        return " − " + _product(term.args[1:])[0]
    if isinstance(term, sympy.Rational) and term < 0:
        return f" − {-term}"
    return " + " + show(term, Binding.SIGMA)


def _divides(factor: Any) -> bool:
    return isinstance(factor, n.Pow) and factor.args[1] == -1


def _product(factors: Iterable[Any]) -> tuple[str, Binding]:
    *first, last = factors
    for position, factor in enumerate(first[1:], 2):
        if _divides(factor):
            return _product([n.Mul(*first[:position]), *first[position:], last])
    if first and _divides(last):
        above = show(n.Mul(*first) if first[1:] else first[0], Binding.PRODUCT)
        return f"{above}/{show(last.args[0], Binding.POWER)}", Binding.SIGMA
    # A sum that ends a product needs no brackets.
    ends_in_sum = isinstance(last, n.Sum)
    texts = [show(factor, Binding.PRODUCT) for factor in first]
    texts.append(show(last, Binding.SIGMA if ends_in_sum or not first else Binding.PRODUCT))
    return " ".join(texts), Binding.SIGMA if ends_in_sum else Binding.PRODUCT


def _formula(node: n.Formula) -> tuple[str, Binding]:
    match node, node.args:
        case n.And() | n.Or(), ():
            return "true" if isinstance(node, n.And) else "false", Binding.ATOM
        case n.And() | n.Or(), parts:
            word = " and " if isinstance(node, n.And) else " or "
            return word.join(show(part, Binding.RELATION) for part in parts), Binding.CONNECTIVE
        case n.Not(), (body,):
            return f"not {show(body, Binding.ATOM)}", Binding.RELATION
        case n.Implies(), parts:
            return " ⇒ ".join(show(p, Binding.CONNECTIVE) for p in parts), Binding.IMPLICATION
        case n.ForAll() | n.Exists(), (variable, guard, body):
            sign = "∀" if isinstance(node, n.ForAll) else "∃"
            joint = " " if isinstance(body, n.ForAll | n.Exists) else ": "
            return sign + scope(variable, guard) + joint + show(body), Binding.QUANTIFIER
    left, right = map(show, node.args)
    return f"{left} {RELATIONS[type(node)]} {right}", Binding.RELATION


def scope(variable: n.Variable, guard: n.Formula) -> str:
    """A bound variable with its range."""
    if isinstance(guard, n.Within | n.EntriesWithin):
        low, high = limits(guard)
        return f"{show(variable)}∈{_subscript([low])}..{_subscript([high])}"
    return show(variable) if guard == TRUE else _subscript([guard])
