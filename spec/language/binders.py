"""Variables, and the sums and quantifiers that bind them.

A binder takes its domains, then a function of as many variables:
`total(n, lambda i: x[i])` is Σ_{i=1..n} x_i. Each call makes fresh variables, named after the
function's parameters, so no substitution can capture one.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import sympy

from perceptron_proofs.spec.language.nodes import (
    And,
    Array,
    Axis,
    EntriesWithin,
    Exists,
    ForAll,
    Formula,
    Le,
    Notation,
    Sort,
    Sum,
    Term,
    Value,
    Variable,
    Within,
    walk,
)

TRUE = And()


def integer(name: str, symbol: str = "") -> Term:
    return Variable(name, Sort.INT, (), symbol)


def real(name: str, symbol: str = "") -> Term:
    return Variable(name, Sort.REAL, (), symbol)


def array(name: str, *axes: Value | Axis, sort: Sort = Sort.REAL, symbol: str = "") -> Array:
    """The axes say how an instance lays out its entries. They are not hypotheses."""
    return Array(Variable(name, sort, axes, symbol))


def within(low: Value, i: Value, high: Value) -> Formula:
    fields = {"low": low, "i": i, "high": high}
    return Within(And(Le(low, i), Le(i, high)), Notation("$low ≤ $i ≤ $high", fields))


@dataclass(frozen=True)
class Domain:
    """The values that a bound variable ranges over."""

    sort: Sort
    guard: Callable[[Any], Formula] = lambda _: TRUE
    axes: tuple[Value | Axis, ...] = ()

    def fresh(self, name: str) -> tuple[Variable, Any, Formula]:
        """A new variable, the scalar or array that it labels, and its guard."""
        variable = Variable(name, self.sort, self.axes)
        value = Array(variable) if self.axes else variable
        return variable, value, self.guard(value)


Range: TypeAlias = Domain | Value
"""A domain, or a size n that stands for 1, …, n."""

INTEGERS = Domain(Sort.INT)
REALS = Domain(Sort.REAL)
POSITIVE = Domain(Sort.REAL, lambda x: x > 0)


def span(low: Value, high: Value) -> Domain:
    return Domain(Sort.INT, lambda i: within(low, i, high))


def at_least(low: Value) -> Domain:
    return Domain(Sort.INT, lambda i: i >= low)


NATURALS = at_least(0)


def arrays(*axes: Value | Axis, sort: Sort = Sort.REAL) -> Domain:
    return Domain(sort, axes=axes)


def integer_matrices(low: Value, high: Value) -> Domain:
    """Matrices with entries in low, …, high: few enough for the evaluator to try them all."""

    def guard(a: Array) -> Formula:
        body = forall(INTEGERS, INTEGERS, lambda l, t: within(low, a[l, t], high))
        fields = {"low": low, "a": a, "high": high}
        return EntriesWithin(body, Notation("$low ≤ $a ≤ $high", fields))

    return Domain(Sort.INT, guard, (Axis.OPEN, Axis.OPEN))


def as_domain(domain: Range) -> Domain:
    return domain if isinstance(domain, Domain) else span(1, domain)


def _bind(binder: Callable[[Variable, Formula, Any], Any], arguments: tuple[Any, ...]) -> Any:
    *domains, function = arguments
    names = function.__code__.co_varnames[: function.__code__.co_argcount]
    bound = [as_domain(d).fresh(name) for d, name in zip(domains, names, strict=True)]
    body = function(*(value for _, value, _ in bound))
    for variable, _, guard in reversed(bound):
        body = binder(variable, guard, body)
    return body


def sum_over(i: Variable, guard: Formula, term: Value) -> Term:
    if not isinstance(guard, Within):
        raise TypeError("a sum needs a finite range")
    low, high = limits(guard)
    return Sum(term, sympy.Tuple(i, low, high))


def limits(guard: Within | EntriesWithin) -> tuple[Term, Term]:
    above, below = next(node for node in walk(guard) if isinstance(node, Within)).args[0].args
    return above.args[0], below.args[1]


def total(*arguments: Range | Callable[..., Value]) -> Term:
    term: Term = _bind(sum_over, arguments)
    return term


def forall(*arguments: Range | Callable[..., Formula]) -> Formula:
    formula: Formula = _bind(ForAll, arguments)
    return formula


def exists(*arguments: Range | Callable[..., Formula]) -> Formula:
    formula: Formula = _bind(Exists, arguments)
    return formula
