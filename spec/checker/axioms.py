"""All that the checker assumes beyond logic and the arithmetic of ordered fields and integers."""

from typing import Any

from perceptron_proofs.spec.claim import Statement
from perceptron_proofs.spec.language import INTEGERS, array, arrays, at_least, exists, forall, total
from perceptron_proofs.spec.language.binders import integer, real
from perceptron_proofs.spec.language.nodes import And, Axis, Eq, Floor, Holds, Implies, Sort, Sqrt

n, x, f = integer("n"), real("x"), array("f", Axis.OPEN)
P, R = array("P", Axis.OPEN, sort=Sort.BOOL), array("R", Axis.OPEN, Axis.OPEN, sort=Sort.BOOL)


def _axiom(name: str, conclusion: Any, *hypotheses: Any) -> tuple[str, Statement]:
    numbered = {str(number): formula for number, formula in enumerate(hypotheses, 1)}
    return name, Statement(id=name, meaning=name, hypotheses=numbered, conclusion=conclusion)


_total, _but_last = total(n, lambda i: f[i]), total(n - 1, lambda i: f[i])
_passes_on = forall(at_least(n), lambda k: Implies(Holds(P, k), Holds(P, k + 1)))
_each_has_one = forall(INTEGERS, lambda k: exists(INTEGERS, lambda m: Holds(R, k, m)))
_functions = arrays(Axis.OPEN, sort=Sort.INT)
_one_function = exists(_functions, lambda m: forall(INTEGERS, lambda k: Holds(R, k, m[k])))

AXIOMS = (
    _axiom("empty sum", Eq(_total, 0), n <= 0),
    _axiom("one more term", Eq(_total, _but_last + f[n]), n >= 1),
    _axiom("zeroth power", Eq(x**n, 1), Eq(n, 0)),
    _axiom("one more factor", Eq(x**n, x * x ** (n - 1)), n >= 1),
    _axiom("inverse", Eq(x * (1 / x), 1), x**2 > 0),
    _axiom("square root", And(Sqrt(x) >= 0, Eq(Sqrt(x) ** 2, x)), x >= 0),
    _axiom("floor", And(Floor(x) <= x, x < Floor(x) + 1)),
    _axiom("induction", forall(at_least(n), lambda k: Holds(P, k)), Holds(P, n), _passes_on),
    _axiom("choice", _one_function, _each_has_one),
)
