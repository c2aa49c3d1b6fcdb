"""Small pieces of logic."""

from perceptron_proofs.spec.language import (
    And,
    Axis,
    Eq,
    Not,
    Or,
    Sort,
    array,
    at_least,
    exists,
    forall,
    integer,
)
from perceptron_proofs.spec.language.nodes import Holds
from perceptron_proofs.spec.proofs.engine import Proof, Reason, lemma, taking

a, b, c, d = map(integer, "abcd")
R = array("R", Axis.OPEN, Axis.OPEN, sort=Sort.BOOL)


@lemma(Holds(R, a, b), {"equal": And(Eq(a, c), Eq(b, d)), "known": Holds(R, c, d)})
def equals_for_equals(p: Proof) -> Reason:
    """What holds of two integers holds of any that equal them."""
    return None


P = array("P", Axis.OPEN, sort=Sort.BOOL)


@lemma(
    Or(
        exists(at_least(a), lambda k: Holds(P, k)),
        forall(at_least(a), lambda k: Not(Holds(P, k))),
    )
)
def some_or_none(p: Proof) -> Reason:
    """From any point on, a property holds somewhere or nowhere."""
    some = exists(at_least(a), lambda k: Holds(P, k))
    with p.suppose(Not(some)) as none, p.any(at_least(a), "k") as k:
        with p.suppose(Holds(P, k)):
            found = p.step("any k would do", some, taking(k))
        return p.step("so none has it", Not(Holds(P, k)), found, none)
