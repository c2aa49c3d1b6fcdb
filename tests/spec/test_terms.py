"""The checker's normal form and substitution keep the value that the exact evaluator gives."""

from fractions import Fraction

import pytest
from sympy import Tuple

from perceptron_proofs.spec.checker import terms as t
from perceptron_proofs.spec.checker.translation import translate, variable
from perceptron_proofs.spec.exact.evaluation import evaluate
from perceptron_proofs.spec.language import (
    INTEGERS,
    REALS,
    Axis,
    Eq,
    Floor,
    If,
    Sort,
    Sqrt,
    arrays,
    exists,
    forall,
    integer,
    named,
    span,
    total,
)
from perceptron_proofs.spec.language.nodes import Holds, Sum, as_node

from .random_terms import TABLES, VARIABLES, F, P, Terms, f, g, instance, m, n, replaced, x, y, z
from .semantics import as_lambda, meaning


def test_the_normal_form_has_the_value_of_the_term():
    for seed in range(300):
        node, values = Terms(seed).either(1 + seed % 3), instance(seed)
        assert meaning(translate(node), values) == evaluate(node, values), (seed, node)


def test_substituting_is_evaluating_at_the_values_of_the_replacements():
    changed = 0
    for seed in range(120):
        terms, values = Terms(seed), instance(seed)
        node = terms.either(2 + seed % 2)
        new = {v: terms.replacement(v) for v in VARIABLES if terms.pick(True, False)}
        result = t.substitute(translate(node), {variable(v): as_lambda(*new[v]) for v in new})
        assert result.closed
        assert meaning(result, values) == evaluate(node, replaced(values, new)), (seed, node, new)
        changed += result is not translate(node)
    assert changed > 80


def test_substituting_gives_the_normal_form_of_the_substituted_term():
    for seed in range(60):
        node = Terms(seed).either(3)
        new = {m: n + 1, n: m, x: total(n, lambda i: f[i] * y), y: as_node(2)}
        values = {variable(v): as_lambda((), body) for v, body in new.items()}
        assert t.substitute(translate(node), values) is translate(node.xreplace(new)), seed


def test_a_replacement_may_mention_the_variables_that_open_binders():
    """`substitute` opens a binder with a spare variable, which anyone can also name."""
    spares = [t.variable("x", t.INT, 0, number) for number in range(3)]
    nested = total(n, n, lambda i, j: F[i, j] * f[i + m] * g[j + m])
    for spare in spares:
        there = t.substitute(translate(nested), {variable(m): t.alias(spare)})
        there = t.substitute(there, {variable(n): t.alias(variable(m))})
        back = t.substitute(there, {spare: t.alias(variable(n))})
        assert back is translate(nested.xreplace({m: n, n: m}))


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ((x + y) ** 2, x * x + 2 * y * x + y**2),
        (x - x, as_node(0)),
        (x**0, as_node(1)),
        (x / 4, Fraction(1, 4) * x),
        (named("a", x + 1), 1 + x),
        (Eq(x, y), Eq(y, x)),
        (x <= y, y >= x),
        (x < y, y > x),
        (
            total(n, lambda i: x * f[i] + g[i]),
            x * total(n, lambda j: f[j]) + total(n, lambda k: g[k]),
        ),
        (total(span(0, n), lambda i: f[i]), total(n + 1, lambda i: f[i - 1])),
        (
            total(n, m, lambda i, j: f[i] * g[j]),
            total(n, lambda i: f[i]) * total(m, lambda i: g[i]),
        ),
        (forall(n, lambda i: Eq(f[i] * x, g[i] * y)), forall(n, lambda j: Eq(y * g[j], x * f[j]))),
    ],
)
def test_equal_forms_are_one_object(a, b):
    assert translate(a) is translate(b)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (m, integer("m")),
        (TABLES[0][n], TABLES[1][n]),
        (total(n, n, lambda i, j: F[i, j] * f[i]), total(n, n, lambda i, j: F[i, j] * f[j])),
        (forall(REALS, lambda a: a >= 0), forall(INTEGERS, lambda a: a >= 0)),
        (forall(REALS, REALS, lambda a, b: a >= b), forall(REALS, REALS, lambda a, b: b >= a)),
        (forall(n, lambda i: Holds(P, i)), exists(n, lambda i: Holds(P, i))),
        (
            exists(arrays(Axis.OPEN), lambda a: a[1] > 0),
            exists(arrays(Axis.OPEN, sort=Sort.INT), lambda a: a[1] > 0),
        ),
    ],
)
def test_different_meanings_are_different_objects(a, b):
    assert translate(a) is not translate(b)


WHOLE = [
    m * n - 2,
    z[n],
    Floor(x),
    If(x > 0, m, 1),
    2**n,
    total(n, lambda i: i * z[i]),
    (2 * n) / 2,
]
NOT_WHOLE = [n / 2, n * x, n + x, 1 / n, Sqrt(n), x**n, TABLES[0][n], total(n, lambda i: f[i])]
NOT_WHOLE += [If(x > 0, m, x), If(x > 0, x, m), If(x > 0, x, y), total(n, lambda i: i / 2)]


def test_only_what_must_be_whole_is_an_integer():
    assert [node for node in WHOLE if translate(node).sort is not Sort.INT] == []
    assert [node for node in NOT_WHOLE if translate(node).sort is not Sort.REAL] == []


def test_a_sum_binds_its_index_in_the_term_but_not_in_the_upper_limit():
    inner = Sum(f[n], Tuple(n, 1, n))
    assert translate(inner) is translate(total(n, lambda i: f[i]))
    assert translate(inner).free == {variable(n), variable(f.label)}


def test_a_fresh_variable_is_like_no_other():
    assert t.variable("x", t.INT) is not t.variable("x", t.INT)
    assert t.entry(t.variable("x", t.REAL)).sort is Sort.REAL
