"""What a term of the checker means, written out plainly so that tests can hold it to that."""

from math import floor, prod

from gmpy2 import isqrt, mpq

from perceptron_proofs.spec.checker import terms as t
from perceptron_proofs.spec.checker.translation import translate, variable
from perceptron_proofs.spec.language import Sort


def as_lambda(parameters, body):
    return t.Lambda(tuple(map(variable, parameters)), translate(body))


def meaning(term, values):
    """`values` has free variables by name, and bound ones by themselves."""
    value = _meaning(term, values)
    assert isinstance(value, bool) == (term.sort is Sort.BOOL), "the sort is wrong"
    assert term.sort is not Sort.INT or value == int(value), "an integer term is a fraction"
    return int(value) if term.sort is Sort.INT else value


def _meaning(term, values):
    if term.op == "entry":
        of, *indices = term.args
        value = values[of.data[0] if of.op == "variable" else of]
        value = value(*(meaning(i, values) for i in indices)) if indices else value
        return value if isinstance(value, bool) else mpq(value)
    if term.op == "sum":
        i, body, size = term.args
        return sum(meaning(body, values | {i: k + 1}) for k in range(meaning(size, values)))
    if term.op in ("forall", "exists"):
        i, body = term.args
        # The guard is i − low ≥ 0 and high − i ≥ 0. Going past both ends tests it too.
        minus_low, high = (meaning(side.args[0], values | {i: 0}) for side in body.args[0].args)
        cases = (meaning(body, values | {i: k}) for k in range(-minus_low - 1, high + 2))
        return all(cases) if term.op == "forall" else any(cases)
    if term.op == "implies":
        return not meaning(term.args[0], values) or meaning(term.args[1], values)
    args = [meaning(arg, values) for arg in term.args]
    return _OPERATIONS[term.op](term.data, *args)


def _root(square):
    return mpq(isqrt(mpq(square).numerator), isqrt(mpq(square).denominator))


_OPERATIONS = {
    "+": lambda coefficients, *xs: sum(c * x for c, x in zip(coefficients, xs, strict=True)),
    "*": lambda _, *factors: prod(factors),
    "and": lambda _, *parts: all(parts),
    "or": lambda _, *parts: any(parts),
    "not": lambda _, part: not part,
    ">=0": lambda _, x: x >= 0,
    "=0": lambda _, x, minus_x: x == minus_x == 0,
    "if": lambda _, condition, then, otherwise: then if condition else otherwise,
    "inverse": lambda _, x: 1 / mpq(x),
    "sqrt": lambda _, x: _root(x),
    "floor": lambda _, x: floor(x),
    "power": lambda _, x, exponent: x**exponent,
    "table": lambda table, *index: mpq(table.entries[index]),
}
