"""The truth of a formula without variables, by working it out in rational arithmetic."""

from functools import cache
from typing import Any

from gmpy2 import mpq

from perceptron_proofs.spec.checker.terms import RefusedError, Term, parts

_TEMPLATES = {
    "entry": "{}",
    "sum": "sum([{1} for {0} in range(1, {2} + 1)])",
    "if": "({1} if {0} else {2})",
    ">=0": "({} >= 0)",
    "=0": "({} == 0)",
    "not": "(not {})",
}
# A table is read once, so that it cannot have other entries in a later theorem.
_entries = cache(lambda table: {i: mpq(x) for i, x in table.entries.items()})


def is_true(formula: Term) -> bool:
    tables: dict[int, dict[tuple[int, ...], Any]] = {}

    def code(term: Term) -> str:
        if term.op == "+":
            terms = (f"({c!r}) * {code(monomial)}" for monomial, c in parts(term))
            return f"({' + '.join(terms) or 0})"
        args = [code(arg) for arg in term.args]
        match term.op:
            case "*":
                return " * ".join(args) or "1"
            case "and":
                return f"all([{', '.join(args)}])"
            case "bound":
                return f"i{term.data[0]}"
            case "table":
                tables[id(term.data)] = _entries(term.data)
                return f"tables[{id(term.data)}][{', '.join(args)},]"
            case op if op in _TEMPLATES:
                return _TEMPLATES[op].format(*args)
        raise RefusedError(f"cannot compute with {term.op}")

    try:
        return eval(code(formula), {"mpq": mpq, "tables": tables}) is True
    except KeyError as index:
        raise RefusedError(f"a table has no entry at {index}") from None
