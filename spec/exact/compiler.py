"""Compiles terms and formulas to Python over gmpy2, computing each repeated sum once."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from operator import mul
from typing import Any

import sympy
from gmpy2 import mpq

from perceptron_proofs.spec.exact import surds
from perceptron_proofs.spec.exact.quadratic import degree, nowhere_negative
from perceptron_proofs.spec.language import nodes as n
from perceptron_proofs.spec.language.binders import limits

OPERATORS = {n.Eq: "==", n.Le: "<=", n.Lt: "<", n.Ge: ">=", n.Gt: ">"}
FUNCTIONS = {n.Floor: surds.floor, n.Sqrt: surds.sqrt, n.CotPi: surds.cot_pi}


class NotFiniteError(ValueError):
    """No finite computation decides the formula."""


class Vector(n.Sum):
    """The terms of a sum as a list. It is a way to ask for values, not part of any statement."""


def finite_range(variable: n.Variable, guard: n.Formula) -> tuple[n.Term, n.Term] | None:
    if variable.sort is not n.Sort.INT or not isinstance(guard, n.Within):
        return None
    return limits(guard) if guard.args[0].args[0].args[1] == variable else None


def first_step(variable: n.Variable, guard: n.Formula) -> Any:
    """The first k of a quantifier over all integers k ≥ first, else None."""
    steps = variable.sort is n.Sort.INT and isinstance(guard, n.Ge) and guard.args[0] == variable
    return guard.args[1] if steps else None


class Program:
    """`build(run, *values)` gives one function for each root, all sharing their sums.

    An ∃ with no finite range is met by a witness, so its variable is one more input.
    """

    def __init__(self, roots: Sequence[n.Node]) -> None:
        self.witnesses = [
            node.args[0]
            for node in n.walk(*roots)
            if isinstance(node, n.Exists) and not finite_range(*node.args[:2])
        ]
        self.inputs = [*n.free_variables(*roots), *self.witnesses]
        self._names = {variable: f"x{i}" for i, variable in enumerate(self.inputs)}
        self._constants: dict[Any, str] = {}
        self._shared: dict[tuple[str, ...], str] = {}
        results = "".join(f"lambda: {self._code(root, {}, True)}, " for root in roots)
        lines = [f"def build(run, {', '.join(self._names.values())}):"]
        for (body, *parameters), name in self._shared.items():
            lines.append(f"    {name} = cache(lambda {', '.join(parameters)}: {body})")
        lines.append(f"    return [{results}]")
        namespace = {name: value for value, name in self._constants.items()}
        namespace["cache"] = cache
        exec("\n".join(lines), namespace)  # The source holds only names made here, and integers.
        self.build: Callable[..., list[Callable[[], Any]]] = namespace["build"]

    def _constant(self, value: Any) -> str:
        return self._constants.setdefault(value, f"c{len(self._constants)}")

    def _code(self, node: Any, scope: dict[n.Variable, str], positive: bool = False) -> str:
        """`positive` says that the root can only gain from this node being true."""

        def code(child: Any, positive: bool = False) -> str:
            return self._code(child, scope, positive)

        match node, node.args:
            case sympy.Integer(), _:
                return f"({node.p})"
            case sympy.Rational(), _:
                return self._constant(mpq(node.p, node.q))
            case n.Variable(), _:
                return self._names.get(node) or scope.setdefault(node, f"i{len(scope)}")
            case n.Entry() | n.Holds(), (base, *indices):
                return code(base.label) + "".join(f"[{code(index)}]" for index in indices)
            case n.Lookup(), (table, *indices):
                index = "".join(f"{code(index)}, " for index in indices)
                return f"{self._constant(_lookup)}({self._constant(table)}, ({index}))"
            case n.Recurrence(), (body, _):
                return f"run.defining(lambda: {code(body, positive)})"
            case n.Named(), (body, _):
                return code(body, positive)
            case n.Add(), (first, *rest):
                signed = (
                    f" - {code(term.args[1])}"
                    if isinstance(term, n.Mul) and term.args[:-1] == (-1,)
                    else f" + {code(term)}"
                    for term in rest
                )
                return f"({code(first)}{''.join(signed)})"
            case n.Mul(), factors:
                return f"({' * '.join(map(code, factors))})"
            case n.Pow(), (base, -1):
                return f"{self._constant(surds.inverse)}({code(base)})"
            case n.Pow(), (base, sympy.Integer() as exponent) if exponent >= 0:
                return f"({code(base)} ** {exponent})"
            case n.Pow(), (base, exponent):
                return f"{self._constant(surds.power)}({code(base)}, {code(exponent)})"
            case n.Floor() | n.Sqrt() | n.CotPi(), (x,):
                return f"{self._constant(FUNCTIONS[type(node)])}({code(x)})"
            case n.If(), (condition, x, negated) if condition == n.Ge(x, 0) and negated == -x:
                return f"abs({code(x)})"
            case n.If(), (condition, then, otherwise):
                return f"({code(then)} if {code(condition)} else {code(otherwise)})"
            case n.Sum(), _:
                return self._sum(node, scope)
            case n.Eq() | n.Le() | n.Lt() | n.Ge() | n.Gt(), (left, right):
                return f"({code(left)} {OPERATORS[type(node)]} {code(right)})"
            case n.And(), parts:
                return f"({' and '.join(code(part, positive) for part in parts) or 'True'})"
            case n.Or(), parts:
                return f"({' or '.join(code(part, positive) for part in parts) or 'False'})"
            case n.Not(), (body,):
                return f"(not {code(body)})"
            case n.Implies(), (premise, body):
                return f"(not {code(premise)} or {code(body, positive)})"
            case n.ForAll() | n.Exists(), _:
                return self._quantifier(node, scope, positive)
        raise TypeError(f"{type(node).__name__} is not part of the statement language")

    def _sum(self, node: n.Sum, scope: dict[n.Variable, str]) -> str:
        term, (i, low, high) = node.args
        # Naming variables by first use gives equal text to sums that are equal up to renaming.
        inner = {i: "i0"}
        if self._is_dot_product(node):
            left, right = (self._sum(Vector(factor, node.args[1]), inner) for factor in term.args)
            body = f"sum(map({self._constant(mul)}, {left}, {right}))"
        else:
            terms = f"[{self._code(term, inner)} for i0 in {self._range(low, high, inner)}]"
            body = terms if isinstance(node, Vector) else f"sum({terms})"
        inner = {x: name for x, name in inner.items() if x != i and not name.startswith("q")}
        if any(variable.axes for variable in inner):  # An array cannot be a cache key.
            name = f"(lambda {', '.join(inner.values())}: {body})"
        else:
            name = self._shared.setdefault((body, *inner.values()), f"s{len(self._shared)}")
        return f"{name}({', '.join(self._code(variable, scope) for variable in inner)})"

    def _is_dot_product(self, node: n.Sum) -> bool:
        """Of two vectors that are worth keeping: each is at most one line of a matrix."""
        term, bounds = node.args
        if isinstance(node, Vector) or not isinstance(term, n.Mul) or len(term.args) != 2:
            return False
        vectors = (Vector(factor, bounds) for factor in term.args)
        return all(len({*n.free_variables(x)} - self._names.keys()) <= 1 for x in vectors)

    def _range(self, low: Any, high: Any, scope: dict[n.Variable, str]) -> str:
        def whole(limit: Any) -> str:
            code = self._code(limit, scope)
            plain = limit.is_Integer or getattr(limit, "sort", None) is n.Sort.INT
            return code if plain else f"{self._constant(surds.whole)}({code})"

        return f"range({whole(low)}, {whole(high)} + 1)"

    def _quantifier(self, node: Any, scope: dict[n.Variable, str], positive: bool) -> str:
        variable, guard, body = node.args
        # A name in q is bound here, so a sum around it does not take it as a parameter.
        name = self._names.get(variable) or scope.setdefault(variable, f"q{len(scope)}")
        if bounds := finite_range(variable, guard):
            indices = self._range(*bounds, scope)
            cases = f"{self._code(body, scope, positive)} for {name} in {indices}"
            return f"{'all' if isinstance(node, n.ForAll) else 'any'}({cases})"
        if isinstance(node, n.Exists) and positive:
            if isinstance(guard, n.EntriesWithin):
                # The body goes first: of a function, only the entries that it reads are known.
                low, high = (self._code(bound, scope) for bound in limits(guard))
                fits = f"run.entries_within({name}, {low}, {high})"
                return f"({self._code(body, scope, True)} and {fits})"
            return f"({self._code(guard, scope)} and {self._code(body, scope, True)})"
        if positive and (first := first_step(variable, guard)) is not None:
            each = f"lambda {name}: {self._code(body, scope, True)}"
            return f"run.every_step({self._code(first, scope)}, {each})"
        if _is_quadratic_inequality(node):
            left, right = (self._code(side, scope) for side in body.args)
            size = self._code(n.as_node(variable.axes[0]), scope)
            return f"{self._constant(nowhere_negative)}(lambda {name}: {right} - {left}, {size})"
        raise NotFiniteError(f"no finite computation decides {node}")


def _is_quadratic_inequality(node: Any) -> bool:
    z, guard, body = node.args
    over_vectors = z.sort is n.Sort.REAL and len(z.axes) == 1 and not isinstance(z.axes[0], n.Axis)
    unguarded = isinstance(node, n.ForAll) and guard == n.And()
    return over_vectors and unguarded and isinstance(body, n.Le) and degree(body, z) == 2


def _lookup(table: n.Table, index: tuple[int, ...]) -> Any:
    return mpq(table.entries[index])


@lru_cache(maxsize=1024)
def compiled(*roots: n.Node) -> Program:
    return Program(roots)
