"""Theorems, and the only rules that make one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, final

from perceptron_proofs.spec.checker import arithmetic
from perceptron_proofs.spec.checker import terms as t
from perceptron_proofs.spec.checker.axioms import AXIOMS
from perceptron_proofs.spec.checker.solver import Encoding, Theory, loaded
from perceptron_proofs.spec.checker.terms import Lambda, RefusedError, Term, require
from perceptron_proofs.spec.checker.translation import sentence
from perceptron_proofs.spec.claim import Statement


@final
@dataclass(frozen=True, eq=False, slots=True, init=False)
class Theorem(t.Sealed):
    """Whatever values of the variables make the hypotheses true make the conclusion true."""

    hypotheses: frozenset[Term]
    conclusion: Term
    obligations: frozenset[str]  # The SMT-LIB problems that z3 found unsatisfiable on the way.


def _derive(conclusion: Term, *premises: Theorem, **changes: Any) -> Theorem:
    require(all(type(premise) is Theorem for premise in premises), "a premise is not a theorem")
    require(t.is_formula(conclusion) and conclusion.closed, "not a formula")
    hypotheses = frozenset(changes.get("assuming", [])).union(*(p.hypotheses for p in premises))
    obligations = frozenset(changes.get("asked", [])).union(*(p.obligations for p in premises))
    theorem = object.__new__(Theorem)
    object.__setattr__(theorem, "hypotheses", hypotheses.difference(changes.get("discharging", [])))
    object.__setattr__(theorem, "conclusion", conclusion)
    object.__setattr__(theorem, "obligations", obligations)
    return theorem


@cache
def axiom(name: str) -> Theorem:
    return _derive(sentence(dict(AXIOMS)[name]))


def assume(formula: Term) -> Theorem:
    """A ⊢ A."""
    return _derive(formula, assuming=[formula])


def discharge(formula: Term, theorem: Theorem) -> Theorem:
    """From Γ, A ⊢ B to Γ ⊢ A ⇒ B."""
    return _derive(t.apply("implies", formula, theorem.conclusion), theorem, discharging=[formula])


def modus_ponens(implication: Theorem, premise: Theorem) -> Theorem:
    """From A ⇒ B and A to B."""
    formula = implication.conclusion
    require(formula.op == "implies" and formula.args[0] is premise.conclusion, "another premise")
    return _derive(formula.args[1], implication, premise)


def generalise(x: Term, theorem: Theorem) -> Theorem:
    """From Γ ⊢ A to Γ ⊢ ∀x A, where Γ says nothing of x."""
    constrained = any(x in hypothesis.free for hypothesis in theorem.hypotheses)
    require(not constrained, "a hypothesis constrains the variable")
    return _derive(t.quantify("forall", x, theorem.conclusion), theorem)


def specialise(theorem: Theorem, *values: Lambda) -> Theorem:
    """From ∀x A to A at a value of x, for one or more variables."""
    require(theorem.conclusion.op == "forall", "not a universal statement")
    return _derive(t.instance(theorem.conclusion, *values), theorem)


def exhibit(existence: Term, value: Lambda, theorem: Theorem) -> Theorem:
    """From A at a value of x to ∃x A."""
    require(existence.op == "exists", "not an existential statement")
    require(t.instance(existence, value) is theorem.conclusion, "not that instance")
    return _derive(existence, theorem)


def choose(existence: Theorem, consequence: Theorem) -> Theorem:
    """From ∃x A and ∀x (A ⇒ B) to B, where B says nothing of x."""
    some, every = existence.conclusion, consequence.conclusion
    require(some.op == "exists" and every.op == "forall", "not ∃ and ∀")
    x = t.alias(t.variable("x", some.args[0].sort, some.args[0].data[1]))
    implication = t.instance(every, x)
    require(implication.op == "implies", "not an implication")
    require(implication.args[0] is t.instance(some, x), "another property")
    require(implication.args[1].free <= every.free, "the conclusion mentions the witness")
    return _derive(implication.args[1], existence, consequence)


def conjuncts(formula: Term) -> Iterator[Term]:
    yield formula
    for part in formula.args if formula.op == "and" else ():
        yield from conjuncts(part)


def decide(goal: Term, *premises: Theorem, theories: Iterable[Theory] = Theory) -> Theorem:
    """The goal, if it only regroups the premises' conjuncts, or z3 finds no way for it to fail."""
    known = [premise.conclusion for premise in premises]
    stated = {part for formula in known for part in conjuncts(formula)}
    if all(part in stated for part in conjuncts(goal) if part.op != "and"):
        return _derive(goal, *premises)
    for theory in map(Theory, theories):
        text = Encoding([*known, t.apply("not", goal)], theory).text
        if str(loaded(text, theory).check()) == "unsat":
            return _derive(goal, *premises, asked=[text])
    raise RefusedError("the solver did not confirm it")


def compute(formula: Term) -> Theorem:
    """A formula without variables that works out true."""
    require(not formula.free and arithmetic.is_true(formula), "it does not work out true")
    return _derive(formula)


def accept(theorem: Theorem, statement: Statement, citable: Iterable[Statement]) -> list[Statement]:
    """Refuse unless the theorem is this very statement. Give the cited results that it rests on."""
    require(type(theorem) is Theorem, "not a theorem")
    require(theorem.conclusion is sentence(statement), "the theorem is another statement")
    cited = {sentence(result): result for result in citable} if theorem.hypotheses else {}
    require(theorem.hypotheses <= cited.keys(), "the theorem rests on an unproved assumption")
    return [result for formula, result in cited.items() if formula in theorem.hypotheses]
