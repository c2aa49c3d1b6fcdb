"""Quantifier-free questions for z3. Every encoding only forgets facts, so `unsat` carries over."""

from collections.abc import Sequence
from enum import Enum
from functools import cache
from typing import Any

import z3

from perceptron_proofs.spec.checker import terms as t
from perceptron_proofs.spec.checker.terms import INT, REAL, Term
from perceptron_proofs.spec.language.nodes import Sort

RESOURCE_LIMIT, MILLISECONDS = 400_000, 10_000
"""z3's own count of its work, which no load changes; and a stop for work that it fails to count."""


class Theory(Enum):
    """What the solver is told, in the order of trying; each value is z3's tactics for it."""

    LINEAR = "skip smt"  # Products are unknown functions.
    REAL_ALGEBRA = "skip qfnra-nlsat"  # Products are products; each atom is just some real.
    NONLINEAR = "simplify smt"  # Products, integers and functions together.


@cache
def _shape(term: Term, inside: bool = True) -> tuple[Term, tuple[Term, ...]]:
    """A term with holes for the parts that mention none of its bound variables, and those parts."""
    if term.op in t.VARIABLES:
        return term, ()
    if inside and term.closed:
        return t._make("hole", term.sort, (), None), (term,)
    if term.op == "+":
        rest = t._polynomial(part for part in t.parts(term) if part[0].closed)
        pieces = [(*_shape(m), c) for m, c in t.parts(term) if not m.closed]
        pieces += [] if rest is t.ZERO else [(*_shape(rest), 1)]
    else:
        pieces = [(*_shape(arg), 1) for arg in term.args]
    if term.op in ("+", "*", "=0"):
        pieces.sort(key=lambda piece: (piece[0].order, piece[2]))
    label = tuple(c for _, _, c in pieces) if term.op == "+" else term.data
    shape = t._make(term.op, term.sort, tuple(shape for shape, _, _ in pieces), label)
    return shape, tuple(hole for _, holes, _ in pieces for hole in holes)


class Encoding:
    """`text` is SMT-LIB that asserts some formulas."""

    def __init__(self, formulas: Sequence[Term], theory: Theory) -> None:
        self.theory = theory
        self.names: dict[Term, str] = {}
        self._functions: dict[tuple[Any, ...], str] = {}
        self._lines: list[str] = []
        assertions = [f"(assert {self._write(formula)})" for formula in formulas]
        self.text = "\n".join(self._lines + assertions)

    def _sort(self, term: Term) -> Sort:
        return REAL if term.sort is INT and self.theory is Theory.REAL_ALGEBRA else term.sort

    def _as(self, sort: Sort, term: Term) -> str:
        text = self._write(term)
        return text if self._sort(term) is sort else f"(to_real {text})"

    def _write(self, term: Term) -> str:
        if term not in self.names:
            text = self._spell(term)
            if len(text) > 40:  # Naming it keeps the text as small as the term.
                name = f"t{len(self._lines)}"
                self._lines.append(f"(define-fun {name} () {self._sort(term)} {text})")
                text = name
            self.names[term] = text
        return self.names[term]

    def _spell(self, term: Term) -> str:
        sort, args = self._sort(term), term.args
        match term.op:
            case "and" | "or" | "not" | "implies":
                empty = "true" if term.op == "and" else "false"
                return _chain(term.op, [self._write(x) for x in args], empty)
            case ">=0" | "=0":
                return f"({term.op[:-1]} {self._write(args[0])} {_number(0, self._sort(args[0]))})"
            case "if":
                branches = " ".join(self._as(sort, x) for x in args[1:])
                return f"(ite {self._write(args[0])} {branches})"
            case "+":
                terms = [
                    f"(* {_number(c, sort)} {self._as(sort, m)})" if m.args else _number(c, sort)
                    for m, c in t.parts(term)
                ]
                return _chain("+", terms, _number(0, sort))
            case "*" if len(args) < 2 or self.theory is not Theory.LINEAR:
                return _chain("*", [self._as(sort, x) for x in args], _number(1, sort))
            case _ if self.theory is Theory.REAL_ALGEBRA:
                return self._unknown(term, sort, ())
            case "entry":
                return self._unknown(args[0], sort, args[1:])
            case "sum" | "forall" | "exists":
                shape, holes = _shape(term, False)
                return self._unknown(shape, sort, holes)
        return self._unknown((term.op, term.data), sort, args)

    def _unknown(self, meaning: object, sort: Sort, args: Sequence[Term]) -> str:
        """An uninterpreted function: the same one wherever the meaning and the sorts agree."""
        signature = f"({' '.join(x.sort for x in args)}) {sort}"
        if (name := self._functions.get((meaning, signature))) is None:
            name = self._functions[meaning, signature] = f"f{len(self._functions)}"
            self._lines.append(f"(declare-fun {name} {signature})")
        return f"({name} {' '.join(map(self._write, args))})" if args else name


def _chain(op: str, texts: list[str], empty: str) -> str:
    if len(texts) < 2 and op != "not":
        return texts[0] if texts else empty
    return f"({op.replace('implies', '=>')} {' '.join(texts)})"


def _number(value: Any, sort: Sort) -> str:
    size = abs(value)
    text = f"{size}" if sort is INT else f"{size.numerator}.0"
    text = text if size.denominator == 1 else f"(/ {text} {size.denominator}.0)"
    return f"(- {text})" if value < 0 else text


context = cache(z3.Context)
"""Cleared before each proof, so that z3's search never depends on which proofs came before."""


def loaded(text: str, theory: Theory) -> Any:
    """A new solver that has read the text."""
    solver = z3.Then(*theory.value.split(), ctx=context()).solver()
    solver.set(rlimit=RESOURCE_LIMIT, timeout=MILLISECONDS)
    solver.from_string(text)
    return solver
