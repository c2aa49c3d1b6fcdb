"""From the statement language to terms. A node that is not listed here is refused."""

from functools import reduce
from typing import Any

import sympy
from gmpy2 import mpq

from perceptron_proofs.spec.checker import terms as t
from perceptron_proofs.spec.claim import Statement
from perceptron_proofs.spec.language import nodes as n

_SAME_NAME = (n.And, n.Or, n.Not, n.Implies, n.If, n.Floor, n.Sqrt)
_TRANSLATED: dict[int, tuple[Any, t.Term]] = {}


def variable(x: n.Variable) -> t.Term:
    return t.variable(x.name, x.sort, len(x.axes), x)


def translate(node: Any) -> t.Term:
    if id(node) not in _TRANSLATED:
        _TRANSLATED[id(node)] = node, _translate(node)  # Keeping the node keeps its id unique.
    return _TRANSLATED[id(node)][1]


def _translate(node: Any) -> t.Term:
    match node, node.args:
        case sympy.Rational(), _:
            return t.constant(mpq(node.p, node.q))
        case n.Variable(), _:
            return t.entry(variable(node))
        case n.Entry() | n.Holds(), (array, *indices):
            return t.entry(variable(array.label), *map(translate, indices))
        case n.Lookup(), (table, *indices):
            return t.apply("table", *map(translate, indices), data=table)
        case n.Named(), (body, _):
            return translate(body)
        case n.Add(), terms:
            return t.add(*map(translate, terms))
        case n.Mul(), factors:
            return reduce(t.multiply, map(translate, factors), t.ONE)
        case n.Pow(), (base, -1):
            return t.apply("inverse", translate(base))
        case n.Pow(), (base, exponent):
            t.require((t.literal(translate(exponent)) or 0) >= 0, "a negative exponent")
            return t.apply("power", translate(base), translate(exponent))
        case _, (term, bounds) if type(node) is n.Sum:
            i, low, high = variable(bounds[0]), translate(bounds[1]), translate(bounds[2])
            shift, body = t.subtract(low, t.ONE), translate(term)
            t.require(shift.sort is t.INT and i not in shift.free, "a sum starts at an integer")
            if shift is not t.ZERO:
                body = t.substitute(body, {i: t.Lambda((), t.add(t.entry(i), shift))})
            return t.total(i, body, t.subtract(high, shift))
        case n.Eq(), (a, b):
            return t.apply("=0", t.subtract(translate(a), translate(b)))
        case (n.Ge(), (a, b)) | (n.Le(), (b, a)):
            return t.apply(">=0", t.subtract(translate(a), translate(b)))
        case (n.Lt(), (a, b)) | (n.Gt(), (b, a)):
            return t.apply("not", t.apply(">=0", t.subtract(translate(a), translate(b))))
        case n.ForAll(), (x, *parts):
            return t.quantify("forall", variable(x), t.apply("implies", *map(translate, parts)))
        case n.Exists(), (x, *parts):
            return t.quantify("exists", variable(x), t.apply("and", *map(translate, parts)))
        case _, args if type(node) in _SAME_NAME:
            return t.apply(type(node).__name__.lower(), *map(translate, args))
    raise t.RefusedError(f"the checker knows nothing of {type(node).__name__}")


def sentence(statement: Statement) -> t.Term:
    """For all values of its variables, the hypotheses in turn imply the conclusion."""
    formula = translate(statement.conclusion)
    for hypothesis in reversed(list(statement.hypotheses.values())):
        formula = t.apply("implies", translate(hypothesis), formula)
    for x in reversed(statement.variables):
        formula = t.quantify("forall", variable(x), formula)
    t.require(not formula.free, "a statement binds all its variables")
    return formula
