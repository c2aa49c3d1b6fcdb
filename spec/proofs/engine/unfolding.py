"""The instances of the defining axioms that a goal is likely to need."""

from collections.abc import Iterable, Iterator
from functools import cache

from perceptron_proofs.spec.checker import rules
from perceptron_proofs.spec.checker import terms as t
from perceptron_proofs.spec.checker.axioms import AXIOMS
from perceptron_proofs.spec.checker.rules import Theorem
from perceptron_proofs.spec.checker.terms import Lambda, Term
from perceptron_proofs.spec.proofs.engine.facts import open_binder

_DEFINED = {"inverse": "inverse", "sqrt": "square root", "floor": "floor"}
_LONGEST_UNROLLED_SUM = 2


@cache
def surface(term: Term) -> dict[Term, None]:
    """The subterms that the solver sees, in a fixed order: none is inside a binder."""
    found = {term: None}
    for arg in term.args[2:] if term.op in t.BINDERS else term.args:
        found |= surface(arg)
    return found


def axiom(name: str, **values: Lambda) -> Theorem:
    ordered = (values[x.name] for x in dict(AXIOMS)[name].variables)
    return rules.specialise(rules.axiom(name), *ordered)


def definitions(formulas: Iterable[Term]) -> list[Theorem]:
    """Roots, inverses and floors always unfold; a sum or a power, when its neighbour is present."""
    present: dict[Term, None] = {}
    found: dict[tuple[str, Term], Theorem] = {}
    while formulas:
        for formula in formulas:
            present |= surface(formula)
        new = {
            (name, atom): _instance(name, atom)
            for name, atom in _wanted(present)
            if (name, atom) not in found
        }
        found |= new
        formulas = [theorem.conclusion for theorem in new.values()]
    return list(found.values())


def _wanted(present: dict[Term, None]) -> Iterator[tuple[str, Term]]:
    counted = {atom.args for atom in present if atom.op in ("sum", "power")}
    for atom in present:
        if atom.op in _DEFINED:
            yield _DEFINED[atom.op], atom
        elif atom.op in ("sum", "power"):
            *what, size = atom.args
            known = t.literal(size)
            if atom.op == "power":
                yield "zeroth power", atom
            if known is not None and known <= 0:
                if atom.op == "sum":
                    yield "empty sum", atom
            elif (*what, t.subtract(size, t.ONE)) in counted or (
                known is not None and known <= _LONGEST_UNROLLED_SUM
            ):
                yield "one more term" if atom.op == "sum" else "one more factor", atom


@cache
def _instance(name: str, atom: Term) -> Theorem:
    if atom.op != "sum":
        return axiom(name, x=Lambda((), atom.args[0]), n=Lambda((), atom.args[-1]))
    i, body = open_binder(atom)
    return axiom(name, f=Lambda((i,), body), n=Lambda((), atom.args[2]))
