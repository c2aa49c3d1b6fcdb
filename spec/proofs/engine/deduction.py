"""Deriving one goal from some facts: quantifiers by the checker's rules, the rest by its solver."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from perceptron_proofs.spec.checker import rules
from perceptron_proofs.spec.checker import terms as t
from perceptron_proofs.spec.checker.rules import Theorem
from perceptron_proofs.spec.checker.solver import Theory
from perceptron_proofs.spec.checker.terms import RefusedError, Term
from perceptron_proofs.spec.proofs.engine.diagnosis import diagnose
from perceptron_proofs.spec.proofs.engine.facts import Fact, as_value, open_binder
from perceptron_proofs.spec.proofs.engine.unfolding import definitions, surface

Context = tuple[Term, ...]
"""What is assumed at some point of a proof."""


@cache
def quantified(formula: Term) -> bool:
    connective = formula.op in ("and", "or", "not", "implies")
    return formula.op in ("forall", "exists") or (connective and any(map(quantified, formula.args)))


@cache
def _has_product(formula: Term) -> bool:
    return any(term.op == "*" and len(term.args) > 1 for term in surface(formula))


@cache
def _plain_parts(assumption: Term) -> tuple[Theorem, ...]:
    """Its linear conjuncts, such as ranges and signs. These go without saying in every step."""
    return tuple(
        rules.decide(part, rules.assume(assumption))
        for part in rules.conjuncts(assumption)
        if part.op != "and" and part.height == 0 and not _has_product(part)
    )


def assumed(formula: Term, context: Context) -> Theorem | None:
    """The formula, if it is one of the assumptions or regroups their conjuncts."""
    parts = {part: whole for whole in context for part in rules.conjuncts(whole)}
    needed = [part for part in rules.conjuncts(formula) if part.op != "and"]
    if not all(part in parts for part in needed):
        return None
    return rules.decide(formula, *(rules.assume(parts[part]) for part in needed))


def settle(fact: Fact, context: Context, known: Sequence[Theorem] = ()) -> Theorem:
    """The fact as a theorem: an implication from those premises that are not at hand."""
    fact = fact.peeled()
    theorem = fact.theorem
    for premise in reversed(dict.fromkeys(fact.pending)):
        theorem = rules.discharge(premise, theorem)
        proofs = (other for other in known if other.conclusion is premise)
        if proof := assumed(premise, context) or next(proofs, None):
            theorem = rules.modus_ponens(theorem, proof)
    return theorem


def deduce(
    goal: Term, facts: Sequence[Fact], context: Context, witnesses: Sequence[Any] = ()
) -> Theorem:
    """Each ∀ of the goal gets a fresh variable, at which every universal fact is also taken.

    An ∃ takes the next witness given, or else the witness of the last existential fact.
    """
    if proof := assumed(goal, context):
        return proof
    if not quantified(goal):
        return solve(goal, facts, context)
    facts = [part for fact in facts for part in _split(fact, goal)]
    if any(_concludes(fact, goal) for fact in facts):
        return solve(goal, facts, context)
    match goal.op:
        case "forall":
            x, body = open_binder(goal)
            instances = [fact(t.alias(x)) for fact in facts if _ranges_like(fact.core(), goal)]
            return rules.generalise(x, deduce(body, [*facts, *instances], context, witnesses))
        case "implies":
            premise, rest = goal.args
            facts = [*facts, Fact(rules.assume(premise))]
            return rules.discharge(premise, deduce(rest, facts, (*context, premise), witnesses))
        case "and":
            return rules.decide(goal, *(deduce(x, facts, context, witnesses) for x in goal.args))
        case "exists" if witnesses:
            value = as_value(witnesses[0], goal.args[0].data[1])
            proof = deduce(t.instance(goal, value), facts, context, witnesses[1:])
            return rules.exhibit(goal, value, proof)
        case "exists" if not any(goal in surface(fact.now().formula) for fact in facts):
            for fact in reversed(facts):
                if _ranges_like(fact.core(), goal):
                    return _with_same_witness(
                        goal, solve(fact.core(), facts, context), facts, context
                    )
    return solve(goal, facts, context)


def _with_same_witness(
    goal: Term, existence: Theorem, facts: Sequence[Fact], context: Context
) -> Theorem:
    x, body = open_binder(existence.conclusion)
    proof = deduce(goal, [*facts, Fact(rules.assume(body))], (*context, body), [t.alias(x)])
    return rules.choose(existence, rules.generalise(x, rules.discharge(body, proof)))


def _concludes(fact: Fact, goal: Term) -> bool:
    formula = fact.now().formula
    while formula is not goal and formula.op == "implies":
        formula = formula.args[1]
    return formula is goal


def _split(fact: Fact, goal: Term) -> list[Fact]:
    core = fact.core()
    if core.op == "and" and quantified(core) and not _concludes(fact, goal):
        return [piece for part in fact for piece in _split(part, goal)]
    return [fact]


def _ranges_like(formula: Term, goal: Term) -> bool:
    if formula.op != goal.op:
        return False
    x, y = formula.args[0], goal.args[0]
    return x.sort is y.sort and x.data[1] == y.data[1]


def solve(goal: Term, facts: Sequence[Fact], context: Context) -> Theorem:
    """One call of the solver, in which quantified formulas are unknown truth values."""
    whole = [now.theorem for fact in facts if not (now := fact.now()).pending]
    premises = [settle(fact, context, whole) for fact in facts]
    for premise in [*whole, *premises]:
        if goal in rules.conjuncts(premise.conclusion):
            return rules.decide(goal, premise)
    premises += [part for assumption in context for part in _plain_parts(assumption)]
    premises = _relevant(goal, list({x.conclusion: x for x in premises}.values()))
    premises += definitions([goal, *(premise.conclusion for premise in premises)])
    formulas = [*(premise.conclusion for premise in premises), t.apply("not", goal)]
    theories = list(Theory) if any(map(_has_product, formulas)) else [Theory.LINEAR]
    try:
        return rules.decide(goal, *premises, theories=theories)
    except RefusedError:
        raise RefusedError(diagnose(formulas)) from None


def _relevant(goal: Term, premises: list[Theorem]) -> list[Theorem]:
    """Drop the premises that are one quantifier, if nothing can link them to the goal."""
    bare = [x for x in premises if x.conclusion.op in ("forall", "exists")]
    rest = [x for x in premises if x not in bare]
    linked = quantified(goal) or any(quantified(x.conclusion) for x in rest)
    return premises if linked else rest
