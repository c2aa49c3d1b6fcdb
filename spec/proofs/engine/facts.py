"""Facts: what a proof has established, in a form that is easy to take apart."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from perceptron_proofs.spec.checker import rules
from perceptron_proofs.spec.checker import terms as t
from perceptron_proofs.spec.checker.rules import Theorem
from perceptron_proofs.spec.checker.terms import Lambda, RefusedError, Term
from perceptron_proofs.spec.checker.translation import translate, variable
from perceptron_proofs.spec.language import nodes as n


def as_value(value: Any, rank: int) -> Lambda:
    """A number, a formula, an array, a family or a function of the indices, for the checker."""
    if isinstance(value, Lambda):
        return value
    if rank == 0:
        return Lambda((), value if isinstance(value, Term) else translate(n.as_node(value)))
    indices = tuple(n.Variable("i", n.Sort.INT) for _ in range(rank))
    entry = value[indices] if hasattr(value, "__getitem__") else value(*indices)
    return Lambda(tuple(map(variable, indices)), translate(n.as_node(entry)))


@dataclass(frozen=True)
class Fact:
    """A theorem, less the premises that taking it apart has left to be shown."""

    theorem: Theorem
    sources: tuple[str, ...] = ()
    """The names of the steps, hypotheses and lemmas that it comes from."""
    pending: tuple[Term, ...] = ()

    @property
    def formula(self) -> Term:
        return self.theorem.conclusion

    def now(self) -> "Fact":
        """The fact as it reads at this point of the proof."""
        return self

    def core(self) -> Term:
        """The formula behind its premises."""
        formula = self.now().formula
        while formula.op == "implies":
            formula = formula.args[1]
        return formula

    def peeled(self, until: Term | None = None) -> "Fact":
        fact = self.now()
        theorem, pending = fact.theorem, fact.pending
        while theorem.conclusion.op == "implies" and theorem.conclusion is not until:
            premise = theorem.conclusion.args[0]
            # A premise that the theorem already assumes is the proof's to discharge, not ours.
            pending += () if premise in theorem.hypotheses else (premise,)
            theorem = rules.modus_ponens(theorem, rules.assume(premise))
        return Fact(theorem, fact.sources, pending)

    def __call__(self, *values: Any) -> "Fact":
        """A universal fact at these values of its variables."""
        fact = self.now()
        for value in values:
            fact = fact.peeled()
            if fact.formula.op != "forall":
                raise RefusedError(f"{' and '.join(fact.sources)}: too many values")
            rank = fact.formula.args[0].data[1]
            fact = replace(fact, theorem=rules.specialise(fact.theorem, as_value(value, rank)))
        return fact

    def __iter__(self) -> Iterator["Fact"]:
        """The parts of a conjunction."""
        fact = self.peeled()
        if fact.formula.op != "and":
            raise RefusedError(f"{' and '.join(fact.sources)}: not a conjunction")
        for part in fact.formula.args:
            yield replace(fact, theorem=rules.decide(part, fact.theorem))

    def __getitem__(self, position: int) -> "Fact":
        return list(self)[position]


@dataclass(frozen=True)
class Witnesses:
    values: tuple[Any, ...]


def taking(*values: Any) -> Witnesses:
    """The witnesses for the ∃s of a goal, outermost first."""
    return Witnesses(values)


Reason: TypeAlias = Fact | Witnesses | Iterable["Reason"] | Callable[..., "Reason"] | None
"""A function takes the goal's leading ∀ variables, and gives the reasons for what is left."""


def flatten(reason: Reason) -> Iterator[Any]:
    if isinstance(reason, Iterable) and not isinstance(reason, Fact):
        for part in reason:
            yield from flatten(part)
    elif reason is not None:
        yield reason


def open_binder(quantified: Term) -> tuple[Term, Term]:
    """A fresh variable, and the body of a quantifier or a sum in terms of it."""
    bound, body = quantified.args[:2]
    x = t.variable("x", bound.sort, bound.data[1])
    return x, t.substitute(body, {bound: t.alias(x)})
