"""Statements keep the form in which they were written, and read as mathematics."""

from fractions import Fraction

import pytest

from perceptron_proofs.spec.catalog import CLAIMS
from perceptron_proofs.spec.exact.evaluation import evaluate
from perceptron_proofs.spec.language import (
    NATURALS,
    REALS,
    TRUE,
    And,
    Axis,
    Eq,
    Floor,
    If,
    Implies,
    Not,
    Or,
    Sqrt,
    absolute,
    array,
    between,
    bit,
    define,
    exists,
    family,
    forall,
    iff,
    indicator,
    integer,
    maximum,
    plus_or_minus_one,
    real,
    row,
    span,
    total,
    unequal,
    within,
)
from perceptron_proofs.spec.language.nodes import Exists, ForAll, Sum, free_variables
from perceptron_proofs.spec.language.notation import glossary
from perceptron_proofs.spec.proofs import scripts

n, x, y, z = integer("n"), real("x"), real("y"), real("z")
f, F, u = array("f", n), array("F", n, n), array("u", Axis.STEPS, n)


@define("‖$a‖²")
def square_norm(a):
    return total(n, lambda i: a[i] ** 2)


TEXTS = [
    (x - (y - z), "x − (y − z)"),
    (x - (y + z), "x − (y + z)"),
    (x - y * z, "x − y z"),
    (-(x + y), "−(x + y)"),
    (x * -y, "x (−y)"),
    ((x + y) * z, "(x + y) z"),
    (x / (y * z), "x/(y z)"),
    (x / y * z, "(x/y) z"),
    (x / y / z, "(x/y)/z"),
    (x / (y / z), "x/(y/z)"),
    ((-x) ** 2, "(−x)²"),
    (-(x**2), "−x²"),
    ((x**2) ** 3, "(x²)^3"),
    ((-1) ** n, "(−1)^n"),
    (2 ** (n - 1), "2^{n−1}"),
    (Fraction(1, 2) * x, "(1/2) x"),
    (Sqrt(x * y), "√(x y)"),
    (Sqrt(x) * y, "√x y"),
    (Floor(x / 2), "⌊x/2⌋"),
    (total(n, lambda i: f[i] + x), "Σ_{i=1..n} (f_i + x)"),
    (total(n, lambda i: f[i]) * x, "(Σ_{i=1..n} f_i) x"),
    (total(n, lambda i: f[i]) ** 2, "(Σ_{i=1..n} f_i)²"),
    (u[n + 1, 2], "u^{n+1}_2"),
    (real("beta") * real("M0"), "β M_0"),
    (square_norm(row(F, n)), "‖F_n‖²"),
    (And(x > 0, Or(y > 0, z > 0)), "x > 0 and (y > 0 or z > 0)"),
    (Not(And(x > 0, y > 0)), "not (x > 0 and y > 0)"),
    (Implies(Implies(x > 0, y > 0), z > 0), "(x > 0 ⇒ y > 0) ⇒ z > 0"),
    (And(forall(n, lambda i: f[i] > 0), x > 0), "(∀i∈1..n: f_i > 0) and x > 0"),
    (forall(NATURALS, lambda k: exists(REALS, lambda a: a > k)), "∀k≥0 ∃a: a > k"),
    (TRUE, "true"),
    (Or(), "false"),
]


@pytest.mark.parametrize(("node", "text"), TEXTS, ids=[text for _, text in TEXTS])
def test_text_has_the_brackets_that_the_meaning_needs(node, text):
    assert str(node) == text


def test_the_glossary_lists_a_definition_once_and_no_standard_notation():
    formula = square_norm(row(F, n)) + square_norm(f) >= absolute(x)
    assert list(map(str, glossary(formula))) == ["‖f‖²"]


@pytest.mark.parametrize(
    ("node", "expected"),
    [
        (absolute(x), lambda x, y: abs(x)),
        (maximum(x, y), max),
        (indicator(x < y), lambda x, y: int(x < y)),
        (unequal(x, y), lambda x, y: x != y),
        (plus_or_minus_one(x), lambda x, y: abs(x) == 1),
        (bit(x), lambda x, y: x in (0, 1)),
        (iff(x > 0, y > 0), lambda x, y: (x > 0) == (y > 0)),
        (between(0, x, y), lambda x, y: 0 <= x <= y),
        (within(0, x, y), lambda x, y: 0 <= x <= y),
        (family("a", lambda i, j: i - 2 * j)[x, y], lambda x, y: x - 2 * y),
        (3 - x - y, lambda x, y: 3 - x - y),
        (3 / (x * x + 1) * y, lambda x, y: 3 / (x * x + 1) * y),
        (If(x >= 1, -x, 2 + y), lambda x, y: -x if x >= 1 else 2 + y),
    ],
)
def test_notation_means_what_python_means(node, expected):
    numbers = [Fraction(k, 2) for k in range(-3, 4)]
    for a in numbers:
        for b in numbers:
            assert evaluate(node, {"x": a, "y": b}) == expected(a, b)


def test_free_variables_come_in_order_and_without_the_bound_ones():
    formula = forall(span(2, n), lambda i: Eq(y * total(i, lambda j: F[i, j]), x + y))
    assert free_variables(formula) == (n, y, F.label, x)


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: x + 0.5,
        lambda: x + True,
        lambda: x + "1",
        lambda: F[1],
        lambda: f[1, 2],
        lambda: total(NATURALS, lambda k: k),
    ],
)
def test_a_malformed_term_is_refused_when_it_is_written(mistake):
    with pytest.raises(TypeError):
        mistake()


def test_an_instance_can_tell_the_variables_of_every_statement_apart():
    for statement in {*CLAIMS.values(), *scripts()}:
        names = [variable.name for variable in statement.variables]
        assert len(set(names)) == len(names), statement


def test_no_statement_uses_a_variable_outside_its_binder():
    """The evaluator takes a variable that is bound anywhere for bound everywhere."""

    def loose(node, known):
        if id(node) not in known:
            found = set().union(*(loose(arg, known) for arg in node.args))
            if isinstance(node, ForAll | Exists | Sum):
                found -= {node.args[1][0] if isinstance(node, Sum) else node.args[0]}
            known[id(node)] = found | ({node} if hasattr(node, "sort") else set())
        return known[id(node)]

    for claim in CLAIMS.values():
        whole = And(*claim.hypotheses.values(), claim.conclusion)
        assert loose(whole, {}) == set(claim.variables), claim
