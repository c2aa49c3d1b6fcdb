"""Named notation. A definition is always unfolded before it is evaluated or reasoned about."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, wraps
from itertools import pairwise
from typing import Any, ParamSpec, Protocol, TypeVar, cast

from perceptron_proofs.spec.language.nodes import (
    And,
    Eq,
    Formula,
    Ge,
    If,
    Le,
    NamedFormula,
    NamedTerm,
    Node,
    Not,
    Notation,
    Or,
    Term,
    Value,
    as_node,
    as_term,
)

P = ParamSpec("P")
N = TypeVar("N", bound=Node)


class Indexable(Protocol):
    """An array or a family."""

    def __getitem__(self, index: Any, /) -> Term: ...


def named(template: str, body: N, /, **fields: object) -> N:
    kind = NamedFormula if isinstance(body, Formula) else NamedTerm
    return cast(N, kind(body, Notation(template, fields)))


def define(template: str) -> Callable[[Callable[P, N]], Callable[P, N]]:
    """Write each result of a function as `template`, where `$name` is a positional argument."""

    def decorate(function: Callable[..., N]) -> Callable[P, N]:
        names = function.__code__.co_varnames

        @wraps(function)
        @cache
        def defined(*args: object) -> N:
            return named(template, function(*args), **dict(zip(names, args, strict=False)))

        return cast(Callable[P, N], defined)

    return decorate


@dataclass(frozen=True, eq=False)
class Family:
    """An array given by a formula for its entries, such as one row of a matrix."""

    notation: Notation
    entry: Callable[..., Value]

    def __getitem__(self, index: Value | tuple[Value, ...]) -> Term:
        indices = index if isinstance(index, tuple) else (index,)
        return as_term(self.entry(*indices))


def view(template: str, entry: Callable[..., Value], /, **fields: object) -> Family:
    """A family whose entries are written out in full."""
    return Family(Notation(template, fields), entry)


def family(template: str, entry: Callable[..., Value], /, **fields: object) -> Family:
    """A family whose entries are written as its name with subscripts."""

    @cache
    def subscripted(*indices: Value) -> Term:
        body = as_node(entry(*indices))
        return NamedTerm(body, Notation(template + "_{$indices}", {**fields, "indices": indices}))

    return view(template, subscripted, **fields)


def row(matrix: Indexable, i: Value) -> Family:
    return view("${matrix}_{$i}", lambda *rest: matrix[i, *rest], matrix=matrix, i=i)


@define("|$x|")
def absolute(x: Value) -> Term:
    return If(Ge(x, 0), x, -x)


@define("max($x, $y)")
def maximum(x: Value, y: Value) -> Term:
    return If(Ge(x, y), x, y)


@define("[$condition]")
def indicator(condition: Formula) -> Term:
    return If(condition, 1, 0)


@define("$x ≠ $y")
def unequal(x: Value, y: Value) -> Formula:
    return Not(Eq(x, y))


@define("$x = ±1")
def plus_or_minus_one(x: Value) -> Formula:
    return Or(Eq(x, 1), Eq(x, -1))


@define("$x ∈ {0, 1}")
def bit(x: Value) -> Formula:
    return Or(Eq(x, 0), Eq(x, 1))


@define("$left ⇔ $right")
def iff(left: Formula, right: Formula) -> Formula:
    return Or(And(left, right), And(Not(left), Not(right)))


@define("$low ≤ $x ≤ $high")
def between(low: Value, x: Value, high: Value) -> Formula:
    return And(*(Le(a, b) for a, b in pairwise((low, x, high))))
