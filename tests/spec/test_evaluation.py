"""The compiled evaluator against a plain walk over Fractions, and what it refuses."""

import operator
from fractions import Fraction
from itertools import combinations, product
from math import floor, isqrt, prod
from random import Random

import numpy as np
import pytest
import sympy

from perceptron_proofs.spec.exact.compiler import NotFiniteError
from perceptron_proofs.spec.exact.evaluation import evaluate, evaluate_all, vector
from perceptron_proofs.spec.exact.surds import UndefinedError
from perceptron_proofs.spec.language import (
    INTEGERS,
    NATURALS,
    REALS,
    Axis,
    Eq,
    Floor,
    If,
    Implies,
    Not,
    Sort,
    Sqrt,
    array,
    arrays,
    exists,
    forall,
    indicator,
    integer,
    real,
    total,
)
from perceptron_proofs.spec.language import nodes as kinds
from perceptron_proofs.spec.language.binders import limits

from .random_terms import TABLES, Terms, instance

n, m, x = integer("n"), integer("m"), real("x")
f, A, b = array("f", n), array("A", n, n), array("b", Axis.STEPS)

PLAIN = {
    kinds.Add: lambda *terms: sum(terms),
    kinds.Mul: lambda *factors: prod(factors),
    kinds.Pow: lambda base, exponent: Fraction(base) ** int(exponent),
    kinds.Floor: floor,
    kinds.Sqrt: lambda square: Fraction(isqrt(square.numerator), isqrt(square.denominator)),
    kinds.If: lambda condition, then, otherwise: then if condition else otherwise,
    kinds.Eq: operator.eq,
    kinds.Le: operator.le,
    kinds.Lt: operator.lt,
    kinds.Ge: operator.ge,
    kinds.Gt: operator.gt,
    kinds.And: lambda *parts: all(parts),
    kinds.Or: lambda *parts: any(parts),
    kinds.Not: operator.not_,
    kinds.Implies: lambda premise, conclusion: conclusion or not premise,
}


def walked(node, values):
    def over(i, low, high, body):
        span = range(int(walked(low, values)), int(walked(high, values)) + 1)
        return [walked(body, values | {i: k}) for k in span]

    match node, node.args:
        case sympy.Rational(), _:
            return Fraction(node.p, node.q)
        case kinds.Variable(), _:
            return values[node] if node in values else values[node.name]
        case kinds.Entry() | kinds.Holds(), (base, *index):
            return values[base.label.name](*(int(walked(i, values)) for i in index))
        case kinds.Lookup(), (table, *index):
            return table.entries[tuple(walked(i, values) for i in index)]
        case kinds.Sum(), (term, bounds):
            return sum(over(*bounds, term))
        case kinds.ForAll() | kinds.Exists(), (i, guard, body):
            return (all if isinstance(node, kinds.ForAll) else any)(over(i, *limits(guard), body))
    return PLAIN[type(node)](*(walked(arg, values) for arg in node.args))


def test_random_terms_have_the_value_of_a_plain_walk():
    for seed in range(400):
        nodes = [Terms(seed, twist=twist).either(2 + seed % 3) for twist in (None, 3 + seed % 9)]
        values = instance(seed)
        assert evaluate_all(nodes, values) == [walked(node, values) for node in nodes], seed


def test_a_sum_may_hold_a_quantifier():
    records = total(n, lambda i: indicator(forall(i, lambda j: f[j] <= f[i])))
    assert evaluate(records, {"n": 4, "f": [1, 3, 2, 5]}) == 3


def test_sums_that_differ_only_in_their_variables_are_not_confused():
    def row(i, j):
        return total(n, lambda k: A[i, k] * A[k, j])

    entries = [[1, 2], [3, 5]]
    difference = vector(n, lambda i: vector(n, lambda j: row(i, j) - 2 * row(j, i) + row(i, i)))
    square = np.array(entries) @ entries
    expected = square - 2 * square.T + np.diag(square)[:, None]
    assert evaluate(difference, {"n": 2, "A": entries}) == expected.tolist()


def test_nothing_is_remembered_from_one_instance_to_the_next():
    whole = total(n, lambda i: f[i])
    assert [evaluate(whole, {"n": 1, "f": [k]}) for k in (1, 2)] == [1, 2]


def test_a_limit_or_an_index_may_be_whole_by_way_of_fractions():
    assert evaluate(total(2 * n / 2, lambda i: f[i / 2 * 2]), {"n": 2, "f": [3, 4]}) == 7


@pytest.mark.parametrize(
    "entries",
    [[1, -2], (Fraction(2, 2), "-4/2"), np.array([1, -2], np.int8), lambda i: 4 - 3 * i],
    ids=["list", "text", "int8", "function"],
)
def test_every_exact_form_of_an_array_gives_the_same(entries):
    assert evaluate(total(n, lambda i: (100 * f[i]) ** 9), {"n": 2, "f": entries}) == -511 * 10**18


@pytest.mark.parametrize(
    "values",
    [
        {"x": 0.5},
        {"x": 1.0},
        {"x": np.float32(1)},
        {"x": sympy.Float(1)},
        {"x": 1j},
        {"f": [1, 2.0]},
        {"f": np.array([1.0, 2.0])},
        {"f": lambda i: 1.0},
        {"n": 2.0},
    ],
)
def test_no_float_is_accepted(values):
    with pytest.raises(ValueError, match="not an exact rational"):
        evaluate(x * total(n, lambda i: f[i]), {"n": 2, "x": 1, "f": [1, 2]} | values)


@pytest.mark.parametrize(
    ("values", "complaint"),
    [
        ({"n": 2}, "no value for A"),
        ({"n": "3/2", "A": [[1]]}, "not an integer"),
        ({"n": 1, "A": [1]}, "needs 2 axes"),
        ({"n": 1, "A": [[1], [2]]}, "length 2 where n = 1"),
        ({"n": 2, "A": [[1, 2], [3]]}, "length 1 where n = 2"),
    ],
)
def test_an_instance_of_the_wrong_shape_is_refused(values, complaint):
    with pytest.raises(ValueError, match=complaint):
        evaluate(total(n, lambda i: A[i, i]), values)


@pytest.mark.parametrize(
    "node",
    [
        f[0],
        f[n + 1],
        f[-1],
        b[-1],
        b[2],
        TABLES[0][99],
        x / 0,
        Sqrt(x - 1),
        2 ** (n - 2),
        n ** (n / 2),
    ],
    ids=str,
)
def test_what_has_no_value_is_undefined(node):
    with pytest.raises(UndefinedError):
        evaluate(node, {"n": 1, "x": 0, "f": [5], "b": [1, 2]})


def test_conventions():
    assert evaluate_all([x**0, x**n, Floor(x - Fraction(1, 2))], {"x": 0, "n": 0}) == [1, 1, -1]
    assert evaluate(If(Eq(x, 0), 0, 1 / x), {"x": 0}) == 0


@pytest.mark.parametrize(
    "formula",
    [
        forall(REALS, lambda a: a * a >= 0),
        forall(INTEGERS, lambda k: k * k >= 0),
        Not(forall(NATURALS, lambda k: b[k] > 0)),
        Not(exists(REALS, lambda a: a > 0)),
        Implies(exists(REALS, lambda a: a > 0), x > 0),
        Implies(forall(NATURALS, lambda k: b[k] > 0), x > 0),
        indicator(forall(NATURALS, lambda k: b[k] > 0)) > 0,
        forall(arrays(n), lambda z: z[1] <= z[1] ** 2),
        forall(arrays(n), lambda z: z[1] ** 2 <= z[1] ** 4),
        forall(arrays(n), lambda z: z[1] ** 2 <= z[1] ** 2 + 1),
        forall(arrays(n), lambda z: z[1] ** 2 <= If(z[1] > 2, 0, z[1] ** 2)),
        forall(arrays(n, sort=Sort.INT), lambda z: z[1] * z[2] <= z[1] ** 2),
    ],
    ids=str,
)
def test_what_no_instance_can_decide_is_refused(formula):
    with pytest.raises(NotFiniteError):
        evaluate(formula, {})


def test_a_quadratic_form_is_nowhere_negative_just_when_its_principal_minors_are_not():
    def form(M, z):
        return total(n, n, lambda i, j: M[i, j] * z[i] * z[j])

    B = array("B", n, n)
    formula, random, verdicts = forall(arrays(n), lambda z: form(B, z) <= form(A, z)), Random(0), []
    for size, rank, _ in product((1, 2, 3, 4), (0, 1, 2, 4), range(6)):
        factor = np.array(random.choices(range(-2, 3), k=size * rank), int).reshape(size, rank)
        nudge = np.zeros((size, size), int)  # Not symmetric, and often nothing at all.
        nudge[random.randrange(size), random.randrange(size)] = random.choice((0, 1, -1))
        gram = 50 * factor @ factor.T
        twice = sympy.Matrix(2 * gram - nudge - nudge.T)
        subsets = [list(s) for k in range(size) for s in combinations(range(size), k + 1)]
        verdicts.append(all(twice[s, s].det() >= 0 for s in subsets))
        assert evaluate(formula, {"n": size, "A": gram, "B": nudge}) == verdicts[-1]
    assert 20 < sum(verdicts) < len(verdicts) - 20
