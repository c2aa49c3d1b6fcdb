"""No instance can show that a hypothesis about limits is met, so these lemmas prove it."""

from fractions import Fraction
from typing import Any

from perceptron_proofs.spec.claim import Claim, Statement
from perceptron_proofs.spec.interval import limits, safe_step
from perceptron_proofs.spec.interval.limits import A3, eventually, frequently, is_taken
from perceptron_proofs.spec.interval.model import (
    J,
    X,
    beta,
    centre,
    is_stationary,
    n,
    radius,
    u,
    v,
    w,
)
from perceptron_proofs.spec.language import (
    TRUE,
    And,
    Eq,
    Formula,
    If,
    Implies,
    Or,
    Term,
    Value,
    Variable,
    named,
)
from perceptron_proofs.spec.language.nodes import Exists, as_node
from perceptron_proofs.spec.proofs.engine import Fact, Proof, Reason, lemma, proves, taking
from perceptron_proofs.spec.proofs.library.logic import equals_for_equals

one_sample = {
    "sizes": And(Eq(J, 1), Eq(n, 1)),
    "data": And(Eq(X[1, 1], 1), Eq(centre[1], 0), Eq(radius[1], 0), Eq(2 * beta, 1)),
}
only_at_origin = Implies(is_stationary(w), And(Eq(u[1], 0), Eq(v[1], 0)))


@lemma(only_at_origin, one_sample)
def one_stationary_point(p: Proof) -> Reason:
    """With one input of 1 and targets of 0, only the origin is stationary."""

    def sized(samples: Value, weights: Value) -> Formula:
        formula: Formula = only_at_origin.xreplace({J: as_node(samples), n: as_node(weights)})
        return formula

    premise, origin = sized(1, 1).args
    with p.suppose(premise) as stationary:
        found = p.step("the gradient is (u/2, v³)", origin, stationary(1))
    return p.use(equals_for_equals, found, a=J, b=n, c=1, d=1, R=sized)


@lemma(A3, one_sample)
def A3_can_hold(p: Proof) -> Reason:
    """That problem meets (A3)."""

    def no_interior(part: str, i: Term) -> Fact:
        def reasons(c: Term, delta: Term) -> Reason:
            a = named("a", If(Eq(c, 0), delta / 2, c))
            with p.suppose(is_taken(part, i, a)) as taken:
                u, v, (stationary, there) = p.obtain("u v", taken)
                origin = p.use(one_stationary_point, u=u, v=v)
                absurd = p.step("a is not 0", Or(), origin, stationary, there)
            return taking(a), absurd

        return p.step(f"only 0 is taken by {part}", limits.has_no_interior(part, i), reasons)

    return lambda i: [no_interior(part, i) for part in "uv"]


AT_REST: dict[str, Any] = {"J": 1, "n": 1, "X": 1, "beta": Fraction(1, 2), "eta": Fraction(1, 2)}
AT_REST |= {"M0": 1, "L": 1}


def _hypotheses_can_be_met(claim: Claim) -> Statement:
    """The witness is that problem, with every variable that `AT_REST` does not name at 0."""

    def witness(x: Variable) -> Any:
        value = AT_REST.get(x.name, 0)
        return (lambda *_: value) if x.axes else value

    formula: Formula = And(*claim.hypotheses.values())
    for x in reversed(claim.variables):
        formula = Exists(x, TRUE, formula)
    statement = Statement(
        id=f"{claim.id}.not-vacuous",
        meaning=f"Some values meet all the hypotheses of {claim.id}.",
        conclusion=formula,
    )

    @proves(statement)
    def at_rest(p: Proof) -> Reason:
        values = {x.name: witness(x) for x in claim.variables}
        needs_A3 = A3 in claim.hypotheses.values()
        data = {x.name: witness(x) for x in A3_can_hold.variables}
        at_once = p.step("a constant has settled", eventually(lambda k: TRUE), taking(0))
        again = p.step("and recurs", frequently(lambda k: TRUE), lambda N: taking(N))
        gaps = p.use(A3_can_hold, **data) if needs_A3 else None
        return taking(*values.values()), at_once, again, gaps

    return statement


NOT_VACUOUS = {
    claim: _hypotheses_can_be_met(claim)
    for claim in (
        limits.lemma_1,
        limits.eq_53,
        limits.eq_54,
        limits.theorem_1,
        safe_step.convergence,
    )
}
