"""Where sympy or z3 would give a wrong answer, neither the checker nor the evaluator does."""

from fractions import Fraction

import pytest
import sympy

from perceptron_proofs.spec.checker.terms import RefusedError, alias, substitute
from perceptron_proofs.spec.checker.translation import translate, variable
from perceptron_proofs.spec.claim import Statement
from perceptron_proofs.spec.exact.evaluation import evaluate
from perceptron_proofs.spec.exact.outcomes import check
from perceptron_proofs.spec.exact.surds import UndefinedError
from perceptron_proofs.spec.language import (
    And,
    Eq,
    Not,
    Sqrt,
    array,
    indicator,
    integer,
    real,
    span,
    total,
)
from perceptron_proofs.spec.language.nodes import Ge, as_term
from perceptron_proofs.spec.proofs import ProofError, check_script
from perceptron_proofs.spec.proofs.engine import Fact
from perceptron_proofs.spec.proofs.engine.facts import as_value
from perceptron_proofs.spec.proofs.engine.unfolding import axiom
from perceptron_proofs.spec.proofs.library.sums import empty_sum, kronecker_delta
from perceptron_proofs.spec.shallow.perceptrons import heaviside, sign

x, n, s, zero = real("x"), integer("n"), integer("s"), as_term(0)
f, Q = array("f", n), array("Q", 2, 2)


def claim(conclusion, *hypotheses):
    named = {str(k): hypothesis for k, hypothesis in enumerate(hypotheses)}
    return Statement(id="trap", meaning="", hypotheses=named, conclusion=conclusion)


def directly(p):
    return list(p.given.values())


def by_the_empty_sum(p):
    return empty_sum(-3, lambda k: k + 4)


def by_the_delta(p):
    return p.use(kronecker_delta, n=n, s=s, f=f)


def by_one_factor(p):
    return Fact(axiom("one more factor", x=as_value(0, 0), n=as_value(n, 0)))


reversed_range = total(span(5, 1), lambda k: k)
picked = total(n, lambda i: indicator(Eq(i, s)) * f[i])
orthogonal = [
    Eq(Q[i, 1] * Q[j, 1] + Q[i, 2] * Q[j, 2], int(i == j)) for i, j in ((1, 1), (1, 2), (2, 2))
]
determinant = Q[1, 1] * Q[2, 2] - Q[1, 2] * Q[2, 1]

# What the trap would have one believe, what is true, a script, and an instance between them.
TRAPS = {
    "x/x is 1": (claim(Eq(x / x, 1)), claim(Eq(x / x, 1), x > 0), directly, {"x": 0}),
    "x/0 is 0": (claim(Eq(1 / zero, 0)), claim(Eq(1 / zero, 1 / (x - x))), directly, {}),
    "a root squares to its radicand": (
        claim(Eq(Sqrt(x) ** 2, x)),
        claim(Eq(Sqrt(x) ** 2, x), x >= 0),
        directly,
        {"x": -1},
    ),
    "a reversed range subtracts": (
        claim(Eq(reversed_range, -9)),
        claim(Eq(reversed_range, 0)),
        by_the_empty_sum,
        {},
    ),
    "the alternating binomial sum (1 − 1)^n is 0": (
        claim(Eq(zero**n, 0), n >= 0),
        claim(Eq(zero**n, 0), n >= 1),
        by_one_factor,
        {"n": 0},
    ),
    "a piecewise sum picks its term from any range": (
        claim(Eq(picked, f[s])),
        claim(Eq(picked, f[s]), s >= 1, s <= n),
        by_the_delta,
        {"n": 1, "s": 2, "f": lambda i: 1},
    ),
    "an orthogonal matrix has determinant 1": (
        claim(Eq(determinant, 1), *orthogonal),
        claim(Eq(determinant**2, 1), *orthogonal),
        directly,
        {"Q": [[0, 1], [1, 0]]},
    ),
    "a contradiction is true": (
        claim(And(x > 0, x < 0)),
        claim(Not(And(x > 0, x < 0))),
        directly,
        {"x": 1},
    ),
    "ϑ(0) is ½": (claim(Eq(2 * heaviside(zero), 1)), claim(Eq(heaviside(zero), 1)), directly, {}),
    "sign(0) is 0": (claim(Eq(sign(zero), 0)), claim(Eq(sign(zero), 1)), directly, {}),
    "(−1)^s is −1": (
        claim(Eq((-1) ** s, -1), Eq(s, 0)),
        claim(Eq((-1) ** s, 1), Eq(s, 0)),
        directly,
        {"s": 0},
    ),
}


@pytest.mark.parametrize(("false", "true", "script", "instance"), TRAPS.values(), ids=TRAPS)
def test_the_same_script_proves_the_truth_and_not_the_trap(false, true, script, instance):
    assert check_script(true, script).statement is true
    with pytest.raises(ProofError, match="counter-model"):
        check_script(false, script)
    if "/" in str(false.conclusion) or "√" in str(false.conclusion):
        with pytest.raises(UndefinedError):
            check(false, instance)
    else:
        assert check(false, instance).violated


def test_construction_simplifies_nothing():
    assert [str(node) for node in (x / x, x**2 >= 0, x - x, Ge(1, 0))] == [
        "x/x",
        "x² ≥ 0",
        "x − x",
        "1 ≥ 0",
    ]


def test_a_symbol_with_sympys_assumptions_is_no_part_of_a_statement():
    positive = sympy.Symbol("p", positive=True)
    with pytest.raises(TypeError):
        x + positive
    for node in positive, positive > 0, sympy.Heaviside(sympy.Symbol("t")), sympy.pi:
        with pytest.raises(RefusedError):
            translate(node)


def test_substitution_does_not_capture():
    """Sympy's Σ_{i=1..3} i·j at j = i is 14. Here it is 6i, even with one variable for both."""
    inner = total(3, lambda i: i * s)
    i = inner.args[1][0]
    special = substitute(translate(inner), {variable(s): alias(variable(i))})
    assert special is translate(i * total(3, lambda j: j))
    assert special is not translate(total(3, lambda j: j * j))


def test_a_formula_has_no_truth_value_in_python():
    with pytest.raises(TypeError):
        bool(And(x > 0, x < 0))
    with pytest.raises(TypeError):
        assert 0 < x < 1


def test_a_half_stays_exact():
    third = evaluate(Fraction(1, 2) * x + 1 / as_term(3) - x / 2, {"x": 10**30 + 1})
    assert third == Fraction(1, 3)
    with pytest.raises(TypeError):
        0.5 * x
    with pytest.raises(RefusedError):
        translate(sympy.Float(0.5))
