"""Each rule gives what it should, and refuses when any one of its side conditions fails."""

import copy
import dataclasses
from fractions import Fraction
from types import SimpleNamespace

import pytest
from sympy import Tuple

from perceptron_proofs.spec.checker import rules
from perceptron_proofs.spec.checker import terms as t
from perceptron_proofs.spec.checker.solver import Theory, loaded
from perceptron_proofs.spec.checker.terms import RefusedError
from perceptron_proofs.spec.checker.translation import sentence, translate, variable
from perceptron_proofs.spec.claim import Statement
from perceptron_proofs.spec.exact.evaluation import evaluate
from perceptron_proofs.spec.language import (
    INTEGERS,
    REALS,
    And,
    CotPi,
    Eq,
    Floor,
    If,
    Implies,
    Not,
    Or,
    Sqrt,
    Table,
    exists,
    forall,
    integer,
    total,
)
from perceptron_proofs.spec.language.nodes import Add, Entry, Pow, Sum, as_node, as_term

from .random_terms import TABLES, VARIABLES, F, P, Terms, f, instance, m, n, replaced, x, y, z
from .semantics import as_lambda, meaning

A, B, C = x > 0, y > 0, n > 0
i = integer("i")


def assume(formula):
    return rules.assume(translate(formula))


def value(body, *parameters):
    return as_lambda(parameters, as_node(body))


def bound(op, v, formula):
    return t.quantify(op, variable(v), translate(formula))


def every(v, formula):
    return rules.assume(bound("forall", v, formula))


def some(v, formula):
    return rules.assume(bound("exists", v, formula))


def forged(formula):
    """It has the fields of a theorem, but no rule made it."""
    conclusion = formula if isinstance(formula, t.Term) else translate(formula)
    return SimpleNamespace(hypotheses=frozenset(), conclusion=conclusion, obligations=frozenset())


def statement(conclusion, *hypotheses):
    named = {str(k): hypothesis for k, hypothesis in enumerate(hypotheses)}
    return Statement(id="test", meaning="", hypotheses=named, conclusion=conclusion)


def reads(theorem, conclusion, *hypotheses):
    wanted = [h if isinstance(h, t.Term) else translate(h) for h in (conclusion, *hypotheses)]
    return theorem.conclusion is wanted[0] and theorem.hypotheses == set(wanted[1:])


def test_assuming_and_discharging():
    both = rules.decide(translate(And(A, B)), assume(A), assume(B))
    assert reads(assume(A), A, A)
    assert reads(both, And(A, B), A, B)
    assert reads(rules.discharge(translate(A), both), Implies(A, And(A, B)), B)
    assert reads(rules.discharge(translate(C), both), Implies(C, And(A, B)), A, B)
    assert reads(rules.modus_ponens(assume(Implies(A, B)), assume(A)), B, Implies(A, B), A)


def test_quantifier_rules_keep_every_hypothesis():
    general = rules.generalise(variable(x), assume(B))
    assert reads(general, bound("forall", x, B), B)
    assert reads(rules.specialise(general, value(1)), B, B)
    assert reads(
        rules.exhibit(bound("exists", x, A), value(y), assume(B)), bound("exists", x, A), B
    )
    existence, consequence = some(x, A), every(x, Implies(A, C))
    chosen = rules.choose(existence, consequence)
    assert reads(chosen, C, existence.conclusion, consequence.conclusion)


def test_several_values_go_to_the_variables_in_order():
    nested = rules.assume(t.quantify("forall", variable(x), bound("forall", y, x > 2 * y)))
    assert rules.specialise(nested, value(y), value(x)).conclusion is translate(y > 2 * x)
    rest = rules.specialise(nested, value(y))
    assert rules.specialise(rest, value(n)).conclusion is translate(y > 2 * n)


def test_deciding_keeps_every_hypothesis_and_every_question():
    first = rules.decide(translate(x > -1), assume(A))
    second = rules.decide(translate(x + y > -1), first, assume(B))
    assert reads(second, x + y > -1, A, B)
    assert len(first.obligations) == 1
    assert first.obligations < second.obligations
    assert all(str(loaded(text, Theory.LINEAR).check()) == "unsat" for text in second.obligations)
    assert rules.discharge(translate(A), second).obligations == second.obligations


def test_regrouping_needs_no_solver():
    regrouped = rules.decide(translate(And(C, And(A))), assume(And(A, And(B, C))), theories=[])
    assert reads(regrouped, And(C, And(A)), And(A, And(B, C)))
    assert not regrouped.obligations


def test_quantifier_rules_on_random_formulas():
    for seed in range(60):
        terms, values = Terms(seed), instance(seed)
        formula = terms.formula(2)
        v = terms.pick(*[v for v in VARIABLES if variable(v) in translate(formula).free] or [x])
        new = terms.replacement(v)
        special = rules.specialise(every(v, formula), as_lambda(*new))
        assert meaning(special.conclusion, values) == evaluate(formula, replaced(values, {v: new}))
        existence = rules.exhibit(bound("exists", v, formula), as_lambda(*new), special)
        assert reads(existence, bound("exists", v, formula), bound("forall", v, formula))
        assert variable(v) not in existence.conclusion.free
        assert rules.choose(existence, every(v, Implies(formula, Or()))).conclusion is translate(
            Or()
        )
        again = rules.generalise(
            variable(v), rules.specialise(every(v, formula), t.alias(variable(v)))
        )
        assert again.conclusion is bound("forall", v, formula)


def test_computing_accepts_exactly_the_true_formulas():
    for seed in range(120):
        terms = Terms(seed, variables=False)
        formula, number = terms.formula(2), terms.number(3)
        true = formula if evaluate(formula, {}) else Not(formula)
        exact = Fraction(str(evaluate(number, {})))
        for truth, falsehood in (true, Not(true)), (Eq(number, exact), Eq(number, exact + 1)):
            assert reads(rules.compute(translate(truth)), truth)
            with pytest.raises(RefusedError):
                rules.compute(translate(falsehood))


def test_computing_is_exact_and_reads_tables_by_all_their_indices():
    table = Table("T", {(1, 2): Fraction(1, 10), (2, 1): Fraction(1, 10**30)})
    exact = And(Eq(3 * table[1, 2], Fraction(3, 10)), 1 + table[2, 1] > 1)
    assert reads(rules.compute(translate(exact)), exact)


def test_a_sentence_binds_its_variables_around_its_hypotheses_in_order():
    inner = bound("forall", y, Implies(A, Implies(B, x + y > 0)))
    assert sentence(statement(x + y > 0, A, B)) is t.quantify("forall", variable(x), inner)


def test_accepting_names_the_cited_results():
    first, second = statement(A), statement(B)
    assert rules.accept(rules.assume(sentence(first)), first, [second, first]) == [first]
    true = statement(as_term(1) > 0)
    assert rules.accept(rules.compute(sentence(true)), true, [first]) == []


def test_a_theorem_cannot_be_changed_or_copied():
    theorem = assume(A)
    with pytest.raises(dataclasses.FrozenInstanceError):
        theorem.hypotheses = frozenset()
    with pytest.raises(dataclasses.FrozenInstanceError):
        theorem.conclusion.op = "or"
    with pytest.raises(RefusedError):
        copy.copy(theorem)
    assert isinstance(theorem.hypotheses, frozenset)


def open_body():
    """A formula in which a bound variable is loose."""
    return bound("forall", n, C).args[1]


def open_number():
    return open_body().args[0].args[0]


def nested(outer, inner):
    return rules.assume(t.quantify(outer, variable(x), bound(inner, y, x > y)))


one = as_term(1)

REFUSALS = {
    "make a theorem by hand": lambda: rules.Theorem(frozenset(), translate(A), frozenset()),
    "assume a number": lambda: rules.assume(translate(x)),
    "assume a variable": lambda: rules.assume(variable(P.label)),
    "assume a loose bound variable": lambda: rules.assume(open_body()),
    "discharge a number": lambda: rules.discharge(translate(x), assume(A)),
    "discharge a loose bound variable": lambda: rules.discharge(open_body(), assume(A)),
    "discharge a forgery": lambda: rules.discharge(translate(A), forged(B)),
    "detach from a disjunction": lambda: rules.modus_ponens(assume(Or(A, B)), assume(A)),
    "detach with another premise": lambda: rules.modus_ponens(assume(Implies(A, B)), assume(C)),
    "affirm the consequent": lambda: rules.modus_ponens(assume(Implies(A, B)), assume(B)),
    "detach from a forgery": lambda: rules.modus_ponens(forged(Implies(A, B)), assume(A)),
    "detach with a forgery": lambda: rules.modus_ponens(assume(Implies(A, B)), forged(A)),
    "generalise an assumed variable": lambda: rules.generalise(variable(x), assume(A)),
    "generalise an assumed array": lambda: rules.generalise(variable(f.label), assume(f[1] > 0)),
    "generalise an assumed limit": lambda: rules.generalise(
        variable(n), assume(total(n, lambda i: f[i]) > 0)
    ),
    "generalise what one hypothesis of two mentions": lambda: rules.generalise(
        variable(x), rules.decide(translate(B), assume(A), assume(B))
    ),
    "generalise a number": lambda: rules.generalise(translate(x), assume(B)),
    "generalise a bound variable": lambda: rules.generalise(
        bound("forall", n, C).args[0], assume(B)
    ),
    "generalise a forgery": lambda: rules.generalise(variable(x), forged(A)),
    "specialise an ∃": lambda: rules.specialise(some(x, A), value(0)),
    "specialise an ∃ inside a ∀": lambda: rules.specialise(
        nested("forall", "exists"), value(0), value(0)
    ),
    "specialise with too many values": lambda: rules.specialise(every(x, A), value(0), value(0)),
    "specialise an integer to a real": lambda: rules.specialise(every(n, C), value(x)),
    "specialise an integer to a half": lambda: rules.specialise(every(n, C), value(m / 2)),
    "specialise an integer array to a real one": lambda: rules.specialise(
        every(z.label, z[1] > 0), value(f[i], i)
    ),
    "specialise a number to a formula": lambda: rules.specialise(every(x, B), value(C)),
    "specialise a number to a bare variable": lambda: rules.specialise(
        every(x, B), t.Lambda((), variable(y))
    ),
    "specialise a property to a number": lambda: rules.specialise(
        every(P.label, B), value(f[i], i)
    ),
    "specialise a scalar to an array": lambda: rules.specialise(every(x, B), value(f[i], i)),
    "specialise a matrix to a vector": lambda: rules.specialise(every(F.label, B), value(f[i], i)),
    "specialise with a real parameter": lambda: rules.specialise(every(f.label, B), value(y, y)),
    "specialise with an array parameter": lambda: rules.specialise(
        every(f.label, B), value(1, z.label)
    ),
    "specialise to a loose bound variable": lambda: rules.specialise(
        every(x, forall(n, lambda k: x > k)), t.Lambda((), open_number())
    ),
    "specialise a forgery": lambda: rules.specialise(forged(bound("forall", x, A)), value(0)),
    "exhibit a ∀": lambda: rules.exhibit(bound("forall", x, A), value(y), assume(B)),
    "exhibit another instance": lambda: rules.exhibit(bound("exists", x, A), value(1), assume(B)),
    "exhibit a half as an integer": lambda: rules.exhibit(
        bound("exists", n, Eq(2 * n, 1)), value(one / 2), assume(Eq(one, 1))
    ),
    "exhibit a forgery": lambda: rules.exhibit(bound("exists", x, A), value(y), forged(B)),
    "choose from a ∀": lambda: rules.choose(every(x, A), every(x, Implies(A, C))),
    "choose with an ∃": lambda: rules.choose(some(x, A), some(x, Implies(A, C))),
    "choose with a disjunction": lambda: rules.choose(some(x, A), every(x, Or(A, C))),
    "choose with another property": lambda: rules.choose(some(x, A), every(x, Implies(x > 1, C))),
    "choose and keep the witness": lambda: rules.choose(some(x, A), every(x, Implies(A, A))),
    "choose and keep an array": lambda: rules.choose(
        some(f.label, f[1] > 0), every(f.label, Implies(f[1] > 0, f[2] > 0))
    ),
    "choose a real for an integer": lambda: rules.choose(
        some(x, Eq(2 * x, 1)), every(n, Implies(Eq(2 * n, 1), Or()))
    ),
    "choose a variable that is already free": lambda: rules.choose(
        some(x, A), every(y, Implies(A, C))
    ),
    "choose from a forgery": lambda: rules.choose(
        forged(bound("exists", x, A)), every(x, Implies(A, C))
    ),
    "choose with a forgery": lambda: rules.choose(
        some(x, A), forged(bound("forall", x, Implies(A, C)))
    ),
    "decide from nothing": lambda: rules.decide(translate(A)),
    "decide from a disjunction": lambda: rules.decide(translate(A), assume(Or(A, B))),
    "decide from a denial": lambda: rules.decide(translate(A), assume(Not(A))),
    "decide from a denied conjunction": lambda: rules.decide(translate(A), assume(Not(And(A, B)))),
    "decide with a conjunct missing": lambda: rules.decide(translate(And(A, B)), assume(A)),
    "decide an empty disjunction": lambda: rules.decide(translate(Or()), assume(A)),
    "decide with no theory": lambda: rules.decide(translate(x > -1), assume(A), theories=[]),
    "decide a number": lambda: rules.decide(translate(x), assume(Or())),
    "decide by regrouping a forgery": lambda: rules.decide(translate(A), forged(A)),
    "decide by solving with a forgery": lambda: rules.decide(translate(x > -1), forged(A)),
    "compute a falsehood": lambda: rules.compute(translate(one < 1)),
    "compute with a variable": lambda: rules.compute(translate(Or(x >= 0, x < 0))),
    "compute with a variable in a branch not taken": lambda: rules.compute(
        translate(If(one > 0, 1, x) > 0)
    ),
    "compute a number": lambda: rules.compute(translate(one)),
    "compute a quantifier": lambda: rules.compute(translate(forall(INTEGERS, lambda k: k > 0))),
    "compute a denied quantifier": lambda: rules.compute(
        translate(Not(exists(REALS, lambda a: a > 0)))
    ),
    "compute a root": lambda: rules.compute(translate(Sqrt(2) ** 2 > 2)),
    "compute 1/0": lambda: rules.compute(translate(Eq(one / 0, 0))),
    "compute outside a table": lambda: rules.compute(translate(Eq(TABLES[0][99], 0))),
    "accept a forgery": lambda: rules.accept(forged(sentence(statement(A))), statement(A), []),
    "accept another statement": lambda: rules.accept(
        rules.compute(translate(one > 0)), statement(one < 0), []
    ),
    "accept an assumption": lambda: rules.accept(
        rules.assume(sentence(statement(A))), statement(A), [statement(C)]
    ),
    "accept one instance": lambda: rules.accept(assume(A), statement(A), [statement(A)]),
    "state a variable both free and bound": lambda: sentence(
        statement(Sum(f[n], Tuple(n, 1, 3)) > n)
    ),
    "index by a real": lambda: translate(f[x]),
    "index by a half": lambda: translate(F[n, n / 2]),
    "index by a formula": lambda: translate(f[A]),
    "index a matrix once": lambda: translate(Entry(F, n)),
    "index a table by a real": lambda: translate(TABLES[0][x]),
    "use an array as a number": lambda: translate(f.label + 1),
    "raise to a real power": lambda: translate(Pow(x, y)),
    "raise to the power of a half": lambda: translate(Pow(x, Fraction(1, 2))),
    "sum up to a real": lambda: translate(total(x, lambda k: f[k])),
    "sum from a real": lambda: translate(Sum(y, Tuple(i, x, x + 1))),
    "sum over a real": lambda: translate(Sum(y, Tuple(y, 1, n))),
    "sum over an array": lambda: translate(Sum(z[1], Tuple(z.label, 1, n))),
    "sum from the index itself": lambda: translate(Sum(f[i], Tuple(i, i, n))),
    "sum formulas": lambda: translate(total(n, lambda k: f[k] > 0)),
    "add formulas": lambda: translate(Add(A, B)),
    "join numbers by and": lambda: translate(And(A, x)),
    "join numbers by or": lambda: translate(Or(x)),
    "deny a number": lambda: translate(Not(x)),
    "deny two formulas": lambda: translate(Not(A, B)),
    "imply a number": lambda: translate(Implies(A, x)),
    "imply twice": lambda: translate(Implies(A, B, C)),
    "branch on a number": lambda: translate(If(x, 1, 0)),
    "round a formula": lambda: translate(Floor(A)),
    "translate a cotangent": lambda: translate(CotPi(x)),
    "apply an unknown operation": lambda: t.apply("exp", translate(x)),
    "apply to a bare variable": lambda: t.apply("not", variable(P.label)),
    "read an entry of a bound variable": lambda: t.entry(bound("forall", n, C).args[0]),
    "quantify a number": lambda: t.quantify("forall", variable(x), translate(x)),
    "quantify by another operation": lambda: t.quantify("sum", variable(n), translate(C)),
    "take an instance of a conjunction": lambda: t.instance(translate(And(A, B)), value(C)),
}


@pytest.mark.parametrize("attempt", REFUSALS.values(), ids=REFUSALS)
def test_the_checker_refuses_to(attempt):
    with pytest.raises(RefusedError):
        attempt()


def test_only_the_listed_axioms_exist():
    with pytest.raises((KeyError, RefusedError)):
        rules.axiom("anything")
