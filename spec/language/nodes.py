"""The sympy nodes that statements are made of. No other node has a meaning here.

Sympy's own constructors simplify (`x/x` becomes 1) and reorder. These subclasses keep a formula
exactly as it was written, so the reader sees what is evaluated and proved.
"""

from collections.abc import Iterator, Mapping
from enum import Enum, StrEnum
from fractions import Fraction
from types import MappingProxyType
from typing import Any, Self, TypeAlias

import sympy
from sympy.logic.boolalg import Boolean


class Sort(StrEnum):
    INT = "Int"
    REAL = "Real"
    BOOL = "Bool"


class Axis(Enum):
    """An array axis that starts at 0. Any other axis is given by its size and starts at 1."""

    STEPS = "an infinite sequence, of which an instance gives the first terms"
    OPEN = "as long as the statement needs"


class Node:
    args: tuple[Any, ...]
    is_commutative = True

    def __new__(cls, *args: object) -> Self:
        node: Self = sympy.Basic.__new__(cls, *map(as_node, args))
        return node

    def __init__(self, *args: object) -> None: ...

    def __repr__(self) -> str:
        from perceptron_proofs.spec.language.notation import show

        return show(self)

    __str__ = __repr__


def as_node(value: object) -> Any:
    if isinstance(value, int | Fraction) and not isinstance(value, bool):
        return sympy.Rational(value.numerator, value.denominator)
    if isinstance(value, Node | sympy.Rational | sympy.Tuple):
        return value
    raise TypeError(f"{value!r} cannot stand in a statement; numbers are int or Fraction")


class Term(Node):
    """A number."""

    _op_priority = 100.0  # Sympy's literals then leave arithmetic with a term to the term.

    def __add__(self, other: "Value") -> "Term":
        return Add(*(self.args if isinstance(self, Add) else [self]), other)

    def __mul__(self, other: "Value") -> "Term":
        return Mul(*(self.args if isinstance(self, Mul) else [self]), other)

    def __sub__(self, other: "Value") -> "Term":
        return self + -other

    def __truediv__(self, other: "Value") -> "Term":
        return Mul(self, Pow(other, -1))

    def __pow__(self, other: "Value") -> "Term":
        return Pow(self, other)

    def __neg__(self) -> "Term":
        return Mul(-1, self)

    def __radd__(self, other: "Value") -> "Term":
        return Add(other, self)

    def __rmul__(self, other: "Value") -> "Term":
        return Mul(other, self)

    def __rsub__(self, other: "Value") -> "Term":
        return Add(other, -self)

    def __rtruediv__(self, other: "Value") -> "Term":
        return Mul(other, Pow(self, -1))

    def __rpow__(self, other: "Value") -> "Term":
        return Pow(other, self)

    def __le__(self, other: "Value") -> "Formula":
        return Le(self, other)

    def __lt__(self, other: "Value") -> "Formula":
        return Lt(self, other)

    def __ge__(self, other: "Value") -> "Formula":
        return Ge(self, other)

    def __gt__(self, other: "Value") -> "Formula":
        return Gt(self, other)


Value: TypeAlias = Term | int | Fraction


def as_term(value: Value) -> Term:
    """A literal becomes a sum of one term, so that sympy does not evaluate what is made of it."""
    return value if isinstance(value, Term) else Add(value)


class Formula(Node):
    """A truth value."""

    def __bool__(self) -> bool:
        raise TypeError("a formula has no truth value in Python; use And, Or, Not or chain")


class Variable(Term, sympy.Dummy):
    """A variable, distinct from every other of the same name. With axes, it labels an array."""

    name: str
    sort: Sort
    axes: tuple[Value | Axis, ...]
    symbol: str

    def __new__(
        cls, name: str, sort: Sort, axes: tuple[Value | Axis, ...] = (), symbol: str = ""
    ) -> Self:
        variable: Self = sympy.Dummy.__new__(cls, name)
        variable.sort, variable.axes, variable.symbol = sort, axes, symbol
        return variable


class Array(Node, sympy.IndexedBase):
    """`Array(variable)`: a total function from integer indices to the variable's sort."""

    def __getitem__(self, index: Value | tuple[Value, ...]) -> Term:
        indices = index if isinstance(index, tuple) else (index,)
        if len(indices) != len(self.label.axes):
            raise TypeError(f"{self.label.name} takes {len(self.label.axes)} indices")
        return Entry(self, *indices)


class Entry(Term, sympy.Indexed):
    """`Entry(array, *indices)`."""


class Holds(Formula, Boolean):
    """`Holds(array, *indices)`: an entry of an array of truth values."""


class Table(Node, sympy.Atom):
    """Literal rationals by integer indices. Other indices have no particular value."""

    name: str
    entries: Mapping[tuple[int, ...], Fraction]

    def __new__(cls, name: str, entries: Mapping[tuple[int, ...], Fraction]) -> Self:
        table: Self = sympy.Basic.__new__(cls)
        table.name, table.entries = name, MappingProxyType(dict(entries))
        return table

    def _hashable_content(self) -> tuple[int]:
        return (id(self),)

    def __getitem__(self, index: Value | tuple[Value, ...]) -> Term:
        return Lookup(self, *(index if isinstance(index, tuple) else (index,)))


class Lookup(Term, sympy.Expr):
    """`Lookup(table, *indices)`."""


class Add(Term, sympy.Add): ...


class Mul(Term, sympy.Mul): ...


class Pow(Term, sympy.Pow):
    """An integer power. The only negative exponent is the literal −1, and 0^0 = 1."""


class Sum(Term, sympy.Sum):
    """`Sum(term, (i, low, high))`, which is 0 when high < low."""


class Floor(Term, sympy.Expr): ...


class Sqrt(Term, sympy.Expr): ...


class CotPi(Term, sympy.Expr):
    """cot(πx), for 0 < x < 1. It can be evaluated, but the checker knows nothing of it."""


class If(Term, sympy.Expr):
    """`If(condition, then, otherwise)`."""


class Eq(Formula, sympy.Equality): ...


class Le(Formula, sympy.LessThan): ...


class Lt(Formula, sympy.StrictLessThan): ...


class Ge(Formula, sympy.GreaterThan): ...


class Gt(Formula, sympy.StrictGreaterThan): ...


class And(Formula, Boolean): ...


class Or(Formula, Boolean): ...


class Not(Formula, Boolean): ...


class Implies(Formula, Boolean): ...


class ForAll(Formula, Boolean):
    """`ForAll(variable, guard, body)`: every value that meets the guard meets the body."""


class Exists(Formula, Boolean):
    """`Exists(variable, guard, body)`: some value meets the guard and the body."""


class Notation(Node, sympy.Atom):
    """How to write something: a template such as `y^C_{$j}`, and what fills it."""

    template: str
    fields: Mapping[str, object]

    def __new__(cls, template: str, fields: Mapping[str, object]) -> Self:
        notation: Self = sympy.Basic.__new__(cls)
        notation.template, notation.fields = template, fields
        return notation

    def _hashable_content(self) -> tuple[str]:
        return (self.template,)


class Named(Node):
    """`Named(body, notation)` means its body, and is written in its notation."""


class NamedTerm(Named, Term, sympy.Expr): ...


class NamedFormula(Named, Formula, Boolean): ...


class Within(NamedFormula):
    """The guard low ≤ i ≤ high of a finite range."""


class EntriesWithin(NamedFormula):
    """The guard of an array whose entries all lie in a finite range."""


class Recurrence(NamedFormula):
    """A rule that gives each term of a sequence from the last, so every start of a run goes on."""


Comparison = Eq | Le | Lt | Ge | Gt


def walk(*roots: Node) -> Iterator[Any]:
    """Every node of the roots once, parents first and from left to right."""
    seen: set[int] = set()
    pending = list(reversed(roots))
    while pending:
        node = pending.pop()
        if id(node) not in seen:
            seen.add(id(node))
            yield node
            pending.extend(reversed(node.args))


def free_variables(*roots: Node) -> tuple[Variable, ...]:
    """In order of appearance. Binders make fresh variables, so none is both free and bound."""
    nodes = list(walk(*roots))
    bound = {node.args[0] for node in nodes if isinstance(node, ForAll | Exists)}
    bound |= {node.args[1][0] for node in nodes if isinstance(node, Sum)}
    return tuple(node for node in nodes if isinstance(node, Variable) and node not in bound)
