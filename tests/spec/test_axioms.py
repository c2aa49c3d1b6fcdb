"""The axioms are true of the exact evaluator's numbers, and say what the manual says."""

from fractions import Fraction
from itertools import product

import pytest

from perceptron_proofs.spec.checker import rules
from perceptron_proofs.spec.checker import terms as t
from perceptron_proofs.spec.checker.axioms import AXIOMS
from perceptron_proofs.spec.checker.translation import sentence, translate
from perceptron_proofs.spec.exact.outcomes import check
from perceptron_proofs.spec.language import (
    INTEGERS,
    Axis,
    Eq,
    Implies,
    Sort,
    arrays,
    at_least,
    exists,
    forall,
    integer,
)

from .random_terms import F, f, instance, n
from .semantics import as_lambda

ABOUT_ALL_INTEGERS = ("induction", "choice")
NUMBERS = [Fraction(k, d) for k in range(-4, 5) for d in (1, 3)]


@pytest.mark.parametrize("name", [name for name, _ in AXIOMS if name not in ABOUT_ALL_INTEGERS])
def test_an_axiom_of_arithmetic_holds_and_covers_its_cases(name):
    axiom = dict(AXIOMS)[name]
    assert rules.axiom(name).conclusion is sentence(axiom)
    assert not rules.axiom(name).hypotheses
    covers = {
        "empty sum": lambda n, x: n <= 0,
        "one more term": lambda n, x: n >= 1,
        "zeroth power": lambda n, x: n == 0,
        "one more factor": lambda n, x: n >= 1,
        "inverse": lambda n, x: x != 0,
        "square root": lambda n, x: x >= 0,
        "floor": lambda n, x: True,
    }[name]
    for seed, (size, x) in enumerate(product(range(-2, 4), NUMBERS)):
        outcome = check(axiom, {"n": size, "x": x, "f": instance(seed)["f"]})
        assert (outcome.holds, outcome.violated) == (covers(size, x), False), (size, x)


def test_the_axioms_about_numbers_are_about_all_reals():
    sorts = {x.name: x.sort for _, axiom in AXIOMS for x in axiom.variables}
    assert [sorts[name] for name in "nxf"] == [Sort.INT, Sort.REAL, Sort.REAL]


def at(name, **values):
    ordered = (values[x.name] for x in dict(AXIOMS)[name].variables)
    return rules.specialise(rules.axiom(name), *ordered).conclusion


def test_induction_needs_the_start_and_every_single_step():
    i = integer("i")
    step = forall(at_least(n), lambda k: Implies(f[k] > 0, f[k + 1] > 0))
    wanted = Implies(f[n] > 0, Implies(step, forall(at_least(n), lambda k: f[k] > 0)))
    assert at("induction", P=as_lambda([i], f[i] > 0), n=t.Lambda((), translate(n))) is translate(
        wanted
    )


def test_choice_gives_one_function_of_the_first_argument():
    i, j = integer("i"), integer("j")
    each = forall(INTEGERS, lambda k: exists(INTEGERS, lambda m: Eq(F[k, m], 0)))
    functions = arrays(Axis.OPEN, sort=Sort.INT)
    one = exists(functions, lambda m: forall(INTEGERS, lambda k: Eq(F[k, m[k]], 0)))
    assert at("choice", R=as_lambda([i, j], Eq(F[i, j], 0))) is translate(Implies(each, one))
