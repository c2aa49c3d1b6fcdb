"""Terms in normal form. Equal forms are the same object, so `is` compares them.

A number is a polynomial over atoms with rational coefficients. Sums are split by linearity and
always run from 1. A bound variable is named by its binder's height, so renaming changes nothing.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, reduce
from itertools import count
from operator import attrgetter
from typing import Any, NamedTuple, Self
from zlib import crc32

from gmpy2 import mpq

from perceptron_proofs.spec.language.nodes import Sort

INT, REAL, BOOL = Sort.INT, Sort.REAL, Sort.BOOL
VARIABLES, BINDERS = ("variable", "bound"), ("sum", "forall", "exists")


class RefusedError(Exception):
    """The checker does not accept a term or an inference."""


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise RefusedError(complaint)


class Sealed:
    __slots__ = ()

    def __new__(cls, *args: object, **kwargs: object) -> Self:
        raise RefusedError(f"only the checker makes a {cls.__name__}")


@dataclass(frozen=True, eq=False, slots=True, repr=False)
class Term(Sealed):
    op: str
    sort: Sort
    args: tuple["Term", ...]
    data: Any  # A polynomial's coefficients, a variable's (name, rank, identity), or a table.
    free: frozenset["Term"]
    height: int  # How deeply binders nest inside.
    order: tuple[int, int]  # By structure, then by age: the same from run to run but for ties.

    @property
    def closed(self) -> bool:
        return all(variable.op == "variable" for variable in self.free)


class Lambda(NamedTuple):
    """What replaces a variable: one parameter for each of its indices, none for a scalar."""

    parameters: tuple[Term, ...]
    body: Term


_AGE = count()
_ORDER = attrgetter("order")


@cache
def _make(op: str, sort: Sort, args: tuple[Term, ...], data: Any, /) -> Term:
    free: frozenset[Term] = frozenset()
    height, digest = 0, crc32((op + data[0] if op in VARIABLES else op).encode())
    for arg in args:
        free = arg.free if free <= arg.free else free if arg.free <= free else free | arg.free
        height, digest = max(height, arg.height), hash((digest, arg.order[0]))
    if op in BINDERS:
        free, height = free - {args[0]}, height + 1
    order = (hash((digest, data)) if op == "+" else digest, next(_AGE))
    Term.__init__(term := object.__new__(Term), op, sort, args, data, free, height, order)
    if op in VARIABLES:
        object.__setattr__(term, "free", frozenset([term]))
    return term


def variable(name: str, sort: Sort, rank: int = 0, identity: object = None) -> Term:
    """The variable with that identity; without one, a fresh variable."""
    require(type(sort) is Sort, "not a sort")
    return _make("variable", sort, (), (name, rank, object() if identity is None else identity))


def _polynomial(terms: Iterable[tuple[Term, Any]]) -> Term:
    """The sum of monomials times coefficients."""
    merged: dict[Term, Any] = {}
    for monomial, c in terms:
        merged[monomial] = merged[monomial] + c if monomial in merged else c
    monomials = tuple(sorted(filter(merged.get, merged), key=_ORDER))
    whole = all(m.sort is INT and merged[m].denominator == 1 for m in monomials)
    return _make("+", INT if whole else REAL, monomials, tuple(map(merged.get, monomials)))


@cache
def _monomial(*atoms: Term) -> Term:
    whole = all(atom.sort is INT for atom in atoms)
    return _make("*", INT if whole else REAL, tuple(sorted(atoms, key=_ORDER)), None)


@cache
def _product(*atoms: Term) -> Term:
    return _polynomial([(_monomial(*atoms), 1)])


def _atom(op: str, sort: Sort, args: tuple[Term, ...], data: Any = None) -> Term:
    atom = _make(op, sort, args, data)
    return atom if sort is BOOL else _product(atom)


def parts(number: Term) -> Iterable[tuple[Term, Any]]:
    require(number.op == "+", "not a number")
    return zip(number.args, number.data, strict=True)


def constant(value: Any) -> Term:
    number = mpq(value)  # Whole coefficients stay ints, which Python hashes faster.
    return _polynomial([(_monomial(), int(number) if number.denominator == 1 else number)])


def literal(number: Term) -> Any:
    """The value of a constant polynomial, else None."""
    return None if any(monomial.args for monomial, _ in parts(number)) else sum(number.data)


def add(*numbers: Term) -> Term:
    return _polynomial(part for number in numbers for part in parts(number))


@cache
def multiply(a: Term, b: Term) -> Term:
    return _polynomial(
        (_monomial(*m.args, *n.args), c * d) for m, c in parts(a) for n, d in parts(b)
    )


@cache
def subtract(a: Term, b: Term) -> Term:
    return _polynomial([*parts(a), *((monomial, -c) for monomial, c in parts(b))])


ZERO, ONE = constant(0), constant(1)


def _integers(*numbers: Term) -> tuple[Term, ...]:
    require(all(x.op == "+" and x.sort is INT for x in numbers), "an integer is needed")
    return numbers


def entry(of: Term, *indices: Term) -> Term:
    """The value of a variable: a scalar has no indices."""
    require(of.op == "variable" and of.data[1] == len(indices), "wrong number of indices")
    return _atom("entry", of.sort, (of, *_integers(*indices)))


def apply(op: str, *args: Term, data: Any = None) -> Term:
    """Every operation that is not a polynomial's, a variable's or a binder's."""
    kinds = "".join("n" if x.op == "+" else "f" if is_formula(x) else "?" for x in args)
    match op, kinds:
        case ("and" | "or", _) if set(kinds) <= {"f"}:
            return _atom(op, BOOL, args)
        case ("not", "f") | ("implies", "ff") | (">=0", "n"):
            return _atom(op, BOOL, args)
        case ("=0", "n" | "nn"):  # Held as both p and −p, so that a = b is b = a.
            return _atom(op, BOOL, tuple(sorted([args[0], subtract(ZERO, args[0])], key=_ORDER)))
        case ("if", "fnn"):
            return _atom(op, INT if args[1].sort is args[2].sort is INT else REAL, args)
        case ("inverse", "n") if literal(args[0]):
            return constant(1 / mpq(literal(args[0])))
        case ("inverse" | "sqrt" | "floor", "n"):
            return _atom(op, INT if op == "floor" else REAL, args)
        case ("power", "nn"):
            exponent = literal(*_integers(args[1]))
            if exponent is not None and exponent >= 0:
                return reduce(multiply, [args[0]] * int(exponent), ONE)
            return _atom(op, args[0].sort, args)
        case ("table", _):
            return _atom(op, REAL, _integers(*args), data)
    raise RefusedError(f"{op} cannot be applied to these arguments")


def is_formula(term: Term) -> bool:
    return term.sort is BOOL and term.op not in VARIABLES


def _close(x: Term, body: Term) -> tuple[Term, Term]:
    """The bound variable that stands for x, and the body in terms of it."""
    require(x.op == "variable", "only a variable can be bound")
    require(body.closed, "a loose bound variable would be captured")
    bound = _make("bound", x.sort, (), (str(body.height), x.data[1], None))
    return bound, _rename(body, x, bound) if x in body.free else body


@cache
def _rename(term: Term, x: Term, bound: Term) -> Term:
    args = [_rename(arg, x, bound) if x in arg.free else arg for arg in term.args]
    if term.op == "+":
        return _polynomial(zip(args, term.data, strict=True))
    args = sorted(args, key=_ORDER) if term.op in ("*", "=0") else args
    return bound if term is x else _make(term.op, term.sort, tuple(args), term.data)


def quantify(op: str, x: Term, body: Term) -> Term:
    require(op in ("forall", "exists") and is_formula(body), "not a quantified formula")
    return _atom(op, BOOL, _close(x, body))


@cache
def total(i: Term, body: Term, size: Term) -> Term:
    """Σ_{i=1..size} body: one atom for each monomial, without the factors that are free of i."""
    require(i.sort is INT and i.data[1] == 0, "a sum runs over an integer")
    require(size.closed, "a loose bound variable would be captured")
    terms = []
    for monomial, coefficient in parts(body):
        inside = _product(*(x for x in monomial.args if i in x.free))
        atom = _make("sum", inside.sort, (*_close(i, inside), *_integers(size)), None)
        terms.append((_monomial(atom, *(x for x in monomial.args if i not in x.free)), coefficient))
    return _polynomial(terms)


@cache
def alias(x: Term) -> Lambda:
    """The variable x, as a replacement for another."""
    indices = tuple(variable("i", INT) for _ in range(x.data[1]))
    return Lambda(indices, entry(x, *map(entry, indices)))


def substitute(term: Term, values: Mapping[Term, Lambda]) -> Term:
    """Replace variables all at once, and normalise."""
    require(term.op not in VARIABLES, "a variable stands in a term only as an entry")
    return _substitute(term, frozenset([item for item in values.items() if item[0] in term.free]))


@cache
def _substitute(term: Term, relevant: frozenset[tuple[Term, Lambda]]) -> Term:
    values = dict(relevant)
    if not values:  # An atom or a monomial comes back as a polynomial, as if it had changed.
        whole = term.op == "+" or term.sort is BOOL
        return term if whole else _product(*term.args) if term.op == "*" else _product(term)
    if term.op in BINDERS:
        bound, body, *size = term.args
        # Open it with a variable that occurs in neither the term nor the replacements.
        taken = term.free.union(*(value.body.free for value in values.values()))
        spares = (variable("x", bound.sort, bound.data[1], number) for number in count())
        x = next(spare for spare in spares if spare not in taken)
        body = substitute(body, {**values, bound: alias(x)})
        return total(x, body, substitute(size[0], values)) if size else quantify(term.op, x, body)
    args = [substitute(arg, values) for arg in term.args if arg.op not in VARIABLES]
    match term.op:
        case "+":
            scaled = zip(args, term.data, strict=True)
            return _polynomial([(m, c * d) for number, c in scaled for m, d in parts(number)])
        case "*":
            return reduce(multiply, args)
        case "entry" if term.args[0] in values:
            parameters, body = values[term.args[0]]
            return substitute(
                body, {p: Lambda((), i) for p, i in zip(parameters, args, strict=True)}
            )
        case "entry":
            return entry(term.args[0], *args)
    return apply(term.op, *args, data=term.data)


def instance(quantified: Term, *values: Lambda) -> Term:
    """The body of nested quantifiers of one kind, at these values of their variables."""
    require(quantified.op in ("forall", "exists"), "not a quantified formula")
    body, replaced = quantified, {}
    for parameters, value in values:
        require(body.op == quantified.op, "too many values")
        x, body = body.args
        fits = (
            is_formula(value) if x.sort is BOOL else value.op == "+" and value.sort in (INT, x.sort)
        )
        require(fits and value.closed and len(parameters) == x.data[1], "a value of the wrong kind")
        _integers(*map(entry, parameters))
        replaced[x] = Lambda(parameters, value)
    return substitute(body, replaced)
