"""From nodes to pieces: the one place that knows what binds how tightly, and so needs brackets."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import sympy

from perceptron_proofs.spec.language import nodes as n
from perceptron_proofs.spec.language.binders import TRUE, limits
from perceptron_proofs.spec.language.pieces import (
    GAP,
    Binding,
    Cases,
    Fenced,
    Piece,
    Root,
    Row,
    Scope,
    Sigma,
    Stack,
    Sub,
    Sup,
    bracketed,
    joined,
    lowered,
    parse,
    raised,
)

GREEK = dict(
    zip(
        ["alpha", "beta", "gamma", "delta", "epsilon", "eta", "kappa", "rho", "sigma", "tau"],
        "αβγδεηκρστ",
        strict=True,
    )
)
RELATIONS = {n.Eq: "=", n.Le: "≤", n.Lt: "<", n.Ge: "≥", n.Gt: ">"}


def symbol(variable: n.Variable) -> str:
    """`beta` is β, `M0` is M_0 and `u_star` is u^*."""
    stem, digits, star = re.split(r"(\d*)(_star)?$", variable.name, maxsplit=1)[:3]
    return variable.symbol or GREEK.get(stem, stem) + (digits and f"_{digits}") + "^*" * bool(star)


@dataclass(frozen=True)
class Layout:
    stacked: bool = False
    """Whether fractions, roots and cases may take more than one line."""
    renamed: Mapping[n.Node, n.Node | int] = field(default_factory=dict)
    """What to write in place of some nodes."""

    def of(self, node: Any, at_least: Binding = Binding.QUANTIFIER) -> Piece:
        """A node or a family, in brackets if it binds less tightly than asked."""
        return bracketed(self._write(node), at_least)

    def scope(self, variable: n.Variable, guard: n.Formula) -> Piece:
        if isinstance(guard, n.Within | n.EntriesWithin):
            low, high = map(self._script, limits(guard))
            return Scope(self.of(variable), (low, high))
        return Scope(self.of(variable if guard == TRUE else guard))

    def _script(self, node: object) -> Piece:
        return replace(self, stacked=False).of(node)

    def _write(self, node: Any) -> Piece:
        match node:
            case str():
                return node
            case tuple():
                return joined(",", list(map(self._script, node)))
            case n.Node() if node in self.renamed:
                return self.of(self.renamed[node])
            case n.Variable():
                return self._template(symbol(node), {})
            case n.Array():
                return self.of(node.label)
            case n.Table():
                return node.name
            case n.Entry() | n.Holds() | n.Lookup():
                return self._entry(*node.args)
            case n.Notation():
                return self._template(node.template, node.fields)
            case n.NamedFormula() if " " in node.args[1].template:
                piece = self.of(node.args[1])
                is_relation = isinstance(piece, Row) and not isinstance(piece.parts[1], Fenced)
                return Row((piece,), Binding.RELATION) if is_relation else piece
            case n.Named():
                return self.of(node.args[1])
            case n.Term():
                return self._term(node)
            case n.Formula():
                return self._formula(node)
            case _ if hasattr(node, "notation"):
                return self.of(node.notation)
        number = n.as_node(node)
        if number < 0:
            return Row(("−", self.of(-number)), Binding.SUM)
        return str(number) if number.is_Integer else self._fraction(number.p, number.q)

    def _template(self, template: str, fields: Mapping[str, object]) -> Piece:
        return parse(template, lambda name, low: (self._script if low else self.of)(fields[name]))

    def _entry(self, base: Any, *indices: n.Term) -> Piece:
        piece = self.of(base)
        if isinstance(base, n.Array) and base.label.axes[0] is n.Axis.STEPS and len(indices) > 1:
            piece, indices = raised(piece, self.of(indices[:1])), indices[1:]
        return lowered(piece, self.of(indices))

    def _term(self, node: n.Term) -> Piece:
        match node, node.args:
            case n.Add(), (only,):
                return self.of(only)
            case n.Add(), (i, sympy.Integer() as shift) if isinstance(self.renamed.get(i), int):
                return self.of(self.renamed[i] + shift)
            case n.Add(), (first, *rest):
                signed = (piece for term in rest for piece in self._signed(term))
                return Row((self.of(first, Binding.SUM), *signed), Binding.SUM)
            case n.Mul(), (sympy.S.NegativeOne, *rest):
                return Row(("−", self._product(rest)), Binding.SUM)
            case n.Mul(), factors:
                return self._product(factors)
            case n.Pow(), (base, sympy.S.NegativeOne):
                return self._fraction(1, base)
            case n.Pow(), (base, exponent):
                return raised(self.of(base), self._script(exponent))
            case n.Sum(), (term, bounds):
                inner = self._binding(bounds[0], node)
                sign = Sigma(*map(inner._script, bounds))
                return Row((sign, inner.of(term, Binding.SIGMA)), Binding.SIGMA)
            case n.Floor(), (x,):
                return Fenced("⌊", self.of(x), "⌋")
            case n.Sqrt(), (x,) if self.stacked:
                return Root(self.of(x))
            case n.Sqrt(), (x,):
                return Row(("√", self.of(x, Binding.ATOM)), Binding.POWER)
            case n.CotPi(), (x,):
                return Row(("cot", Fenced("(", Row(("π", " ", self.of(x, Binding.SIGMA))), ")")))
        condition, then, otherwise = map(self.of, node.args)
        if self.stacked:
            return Cases(then, condition, otherwise)
        return Fenced("(", Row((then, " if ", condition, ", ", "else ", otherwise)), ")")

    def _signed(self, term: Any) -> tuple[str, Piece]:
        if isinstance(term, n.Mul) and term.args[0] == -1:
            return " − ", self._product(term.args[1:])
        if isinstance(term, sympy.Rational) and term < 0:
            return " − ", self.of(-term)
        return " + ", self.of(term, Binding.SIGMA)

    def _fraction(self, above: object, below: object) -> Piece:
        if self.stacked:
            return Stack(self.of(above), self.of(below))
        parts = self.of(above, Binding.PRODUCT), "/", self.of(below, Binding.POWER)
        return Row(parts, Binding.SIGMA)

    def _product(self, factors: Sequence[Any]) -> Piece:
        *first, last = factors
        for position, factor in enumerate(first[1:], 2):
            if _divides(factor):
                return self._product([n.Mul(*first[:position]), *first[position:], last])
        if not first:
            return self.of(last, Binding.SIGMA)
        if _divides(last):
            return self._fraction(n.Mul(*first) if first[1:] else first[0], last.args[0])
        # A sum that ends a product needs no brackets.
        holds = Binding.SIGMA if isinstance(last, n.Sum) else Binding.PRODUCT
        parts = [self.of(first[0], Binding.PRODUCT)]
        for factor in [*(self.of(x, Binding.PRODUCT) for x in first[1:]), self.of(last, holds)]:
            parts += " · " if _starts_with_digit(factor) else " ", factor
        return Row(tuple(parts), holds)

    def _formula(self, node: n.Formula) -> Piece:
        match node, node.args:
            case n.And() | n.Or(), ():
                return "true" if isinstance(node, n.And) else "false"
            case n.And() | n.Or(), parts:
                word = " and " if isinstance(node, n.And) else " or "
                return self._chain(word, parts, Binding.CONNECTIVE)
            case n.Not(), (body,):
                return Row(("not ", self.of(body, Binding.ATOM)), Binding.RELATION)
            case n.Implies(), parts:
                return self._chain(" ⇒ ", parts, Binding.IMPLICATION)
            case n.ForAll() | n.Exists(), _:
                return self._quantified(node)
        return self._chain(f" {RELATIONS[type(node)]} ", node.args, Binding.RELATION)

    def _chain(self, sign: str, parts: Iterable[object], holds: Binding) -> Piece:
        return joined(sign, [self.of(part, Binding(holds + 1)) for part in parts], holds)

    def _quantified(self, node: n.Formula) -> Piece:
        inner, prefix = self, list[Piece]()
        while isinstance(node, n.ForAll | n.Exists):
            sign = "∀" if isinstance(node, n.ForAll) else "∃"
            inner = inner._binding(node.args[0], node)
            variable, guard, node = node.args
            prefix.append(Row((sign, inner.scope(variable, guard))))
        return Row((joined(GAP, prefix), ": ", inner.of(node)), Binding.QUANTIFIER)

    def _binding(self, x: n.Variable, binder: n.Node) -> "Layout":
        """A bound variable gets primes until it hides no other variable of its name."""
        others = (self.renamed.get(y, y) for y in n.free_variables(binder))
        taken = {symbol(y) for y in others if isinstance(y, n.Variable)}
        name = symbol(x)
        while name in taken:
            name += "′"
        if name == symbol(x):
            return self
        return replace(self, renamed={**self.renamed, x: n.Variable(x.name, x.sort, x.axes, name)})


def _divides(factor: Any) -> bool:
    return isinstance(factor, n.Pow) and factor.args[1] == -1


def _starts_with_digit(piece: Piece) -> bool:
    """Such a factor needs a dot before it, or it would run into a number."""
    match piece:
        case Row((first, *_)) | Sub(first) | Sup(first) | Stack(first):
            return _starts_with_digit(first)
    return isinstance(piece, str) and piece.isdigit()
