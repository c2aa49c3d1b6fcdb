"""Each encoding for the solver forgets facts and invents none."""

import pytest

from perceptron_proofs.spec.checker import rules
from perceptron_proofs.spec.checker import terms as t
from perceptron_proofs.spec.checker.solver import Encoding, Theory, loaded
from perceptron_proofs.spec.checker.terms import RefusedError
from perceptron_proofs.spec.checker.translation import translate
from perceptron_proofs.spec.language import (
    INTEGERS,
    REALS,
    And,
    Axis,
    Eq,
    Floor,
    If,
    Implies,
    Not,
    Or,
    Sort,
    Sqrt,
    array,
    exists,
    forall,
    integer,
    total,
)
from perceptron_proofs.spec.language.nodes import Holds

from .random_terms import TABLES, F, P, Terms, f, g, instance, m, n, x, y, z
from .semantics import meaning

LINEAR, ALGEBRA, NONLINEAR = Theory.LINEAR, Theory.REAL_ALGEBRA, Theory.NONLINEAR


def answer(formulas, theory):
    return str(loaded(Encoding(formulas, theory).text, theory).check())


def true_of(term, values):
    """A formula that gives the term its value."""
    value = meaning(term, values)
    if term.sort is t.BOOL:
        return term if value else t.apply("not", term)
    return t.apply("=0", t.subtract(term, t.constant(value)))


def visible(term):
    """The numbers and formulas in a term that mention no bound variable."""
    found = {term: None} if term.closed and (term.op == "+" or t.is_formula(term)) else {}
    if term.closed and term.op in ("entry", "sum", "table", "inverse", "sqrt", "floor", "power"):
        found[t.substitute(term, {})] = None
    for arg in term.args:
        found |= visible(arg)
    return found


@pytest.mark.parametrize("theory", Theory)
def test_true_formulas_are_never_contradictory(theory):
    """Terms that differ in one choice are the likeliest to be mistaken for each other."""
    for seed in range(16):
        twins = [translate(Terms(seed, twist=twist).either(2)) for twist in range(16)]
        parts = {part: None for twin in twins for part in visible(twin)}
        values = instance(seed)
        assert answer([true_of(part, values) for part in parts], theory) == "sat", seed


def test_the_values_of_the_atoms_settle_every_formula():
    for seed in range(20):
        formula, values = translate(Terms(seed).formula(3)), instance(seed)
        atoms = [part for part in visible(formula) if _is_atom(part)]
        wrong = t.apply("not", true_of(formula, values))
        for theory in ALGEBRA, NONLINEAR:
            assert answer([*(true_of(a, values) for a in atoms), wrong], theory) == "unsat", seed


def _is_atom(term):
    if term.op == "+":
        return term.data == (1,) and len(term.args[0].args) == 1
    return term.op in ("entry", "forall", "exists")


def over(term):
    return total(n, lambda i: term(i))


def joined(connective):
    return forall(n, lambda i: connective(Holds(P, i), f[i] > 0))


# With m = n and x = y, the holes of these have equal values, so only shapes tell them apart.
NUMBERS = [
    *(Floor(x), Sqrt(x), 1 / x, Floor(y / 2), f[n], g[n], z[n], F[n, m], x**n),
    *(table[n] for table in TABLES),
    *(over(lambda i, table=table: table[i]) for table in TABLES),
    *(over(lambda i, a=a: a[i]) for a in (f, g, z)),
    *(over(lambda i, c=c: f[c * i]) for c in (2, -1, 3)),
    *(over(lambda i, c=c: f[i + c]) for c in (1, 2, m, 2 * m + 1)),
    *(over(lambda i, c=c: Floor(f[i] * c)) for c in (1, x, x * y, g[m])),
    *(over(lambda i, c=c: Floor(c * f[i] + (3 - c) * g[i])) for c in (1, 2)),
    *(over(lambda i, c=c: Floor(f[i] * c + g[i] * (x + 1 - c))) for c in (x, 1)),
    over(lambda i: Sqrt(f[i])),
    over(lambda i: f[i] ** 2),
    over(lambda i: f[i] * g[i]),
    over(lambda i: F[i, m]),
    over(lambda i: F[m, i]),
    over(lambda i: F[i, i]),
    over(lambda i: i**m),
    over(lambda i: m**i),
    over(lambda i: If(f[i] >= 0, x, 0)),
    over(lambda i: If(f[i] >= 0, 0, x)),
    over(lambda i: If(f[i] <= 0, x, 0)),
    over(lambda i: If(Eq(f[i], 0), x, 0)),
    over(lambda i: total(i, lambda j: F[i, j])),
    over(lambda i: total(i, lambda j: F[j, i])),
    over(lambda i: total(m, lambda j: F[i, j])),
    total(n + 1, lambda i: f[i]),
]
FORMULAS = [
    Holds(P, n),
    *(q(n, lambda i: Holds(P, i)) for q in (forall, exists)),
    *(joined(connective) for connective in (And, Or, Implies)),
    forall(n, lambda i: Implies(f[i] > 0, Holds(P, i))),
    *(exists(domain, lambda a: Eq(2 * a, 1)) for domain in (REALS, INTEGERS)),
    forall(n, lambda i: exists(n, lambda j: F[i, j] > 0)),
    forall(n, lambda i: exists(n, lambda j: F[j, i] > 0)),
    exists(n, lambda j: forall(n, lambda i: F[i, j] > 0)),
]


@pytest.mark.parametrize("theory", Theory)
def test_different_functions_stay_different(theory):
    same = [Eq(m, n), Eq(x, y), Eq(x, 2)]
    apart = [Eq(number, 3 * k + 1) for k, number in enumerate(NUMBERS)]
    assert answer([translate(formula) for formula in same + apart], theory) == "sat"
    # Some bit of their positions tells any two formulas apart.
    for bit in range(len(FORMULAS).bit_length()):
        told = [a if k >> bit & 1 else Not(a) for k, a in enumerate(FORMULAS)]
        assert answer([translate(formula) for formula in same + told], theory) == "sat"


@pytest.mark.parametrize("theory", Theory)
def test_there_are_more_properties_than_truth_values(theory):
    properties = [array(name, Axis.OPEN, sort=Sort.BOOL) for name in "PQR"]
    told = [
        Holds(p, k) if k == position else Not(Holds(p, k))
        for position, p in enumerate(properties)
        for k in range(3)
    ]
    assert answer(list(map(translate, told)), theory) == "sat"


def follows(goal, *premises, theories=Theory):
    try:
        rules.decide(
            translate(goal), *(rules.assume(translate(p)) for p in premises), theories=theories
        )
    except RefusedError:
        return False
    return True


@pytest.mark.parametrize(
    ("goal", "premise", "theories"),
    [
        (x + 1 > y, x >= y, {LINEAR, ALGEBRA, NONLINEAR}),
        (x**2 >= 0, And(), {ALGEBRA, NONLINEAR}),
        (n >= 1, n > 0, {LINEAR, NONLINEAR}),
        (Eq(f[m], f[n]), Eq(m, n), {LINEAR, NONLINEAR}),
        (Eq(f[m * n], f[2 * n]), Eq(m, 2), {NONLINEAR}),
        (Eq(If(n > 0, n, x), x), n <= 0, {LINEAR, ALGEBRA, NONLINEAR}),
        (x >= 1, x > 0, set()),
        (n / 2 >= 1, n / 2 > 0, set()),
        (Eq(m, n), Eq(f[m], f[n]), set()),
        (Eq(x, y), Eq(x**2, y**2), set()),
        (Or(), And(), set()),
        (Eq(n, integer("n")), And(), set()),
    ],
)
def test_what_each_encoding_knows(goal, premise, theories):
    assert {theory for theory in Theory if follows(goal, premise, theories=[theory])} == theories


@pytest.mark.parametrize(
    "term",
    [
        lambda k: total(k, lambda i: f[i]),
        lambda k: total(3, lambda i: F[i + k + 1, k] * Floor(g[i] * f[k] + 2 * f[i] * g[k])),
        lambda k: If(forall(k, lambda i: Eq(F[k, i] + f[k] * i, g[k])), 1, 0),
        lambda k: Sqrt(k) + x**k + TABLES[0][k],
    ],
)
def test_equals_may_replace_equals_inside_sums_and_quantifiers(term):
    assert follows(Eq(term(m), term(n)), Eq(m, n), theories=[LINEAR])
    assert not follows(Eq(term(m), term(n)), m <= n)


def test_an_unknown_answer_proves_nothing(monkeypatch):
    monkeypatch.setattr("perceptron_proofs.spec.checker.solver.RESOURCE_LIMIT", 1)
    goal = x**4 + y**4 >= 2 * x**2 * y**2
    assert answer([translate(Not(goal))], ALGEBRA) == "unknown"
    assert not follows(goal)
    monkeypatch.undo()
    assert follows(goal)


def test_the_text_grows_with_the_term_and_not_with_its_tree():
    term = x
    for _ in range(14):
        term = If(term >= y, term, 2 * term)
    assert len(Encoding([translate(term >= 0)], LINEAR).text) < 10_000
