"""Damaged versions of a statement, and exact counterexamples to them."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

import sympy

from perceptron_proofs.spec.claim import Claim, Erratum, Statement
from perceptron_proofs.spec.exact.compiler import NotFiniteError, compiled
from perceptron_proofs.spec.exact.evaluation import evaluate
from perceptron_proofs.spec.exact.outcomes import refutes
from perceptron_proofs.spec.interval.estimates import shrinking_run
from perceptron_proofs.spec.language import TRUE
from perceptron_proofs.spec.language import nodes as n
from perceptron_proofs.spec.proofs import ProofError, check_script, scripts

from .instances import instances

FLIPPED = {n.Le: n.Ge, n.Ge: n.Le, n.Lt: n.Gt, n.Gt: n.Lt, n.Eq: lambda a, b: n.Not(n.Eq(a, b))}
FACTORS = {"halved": Fraction(1, 2), "doubled": 2}
CANDIDATES_TRIED = 60


@dataclass(frozen=True)
class Damage:
    kind: str
    part: str | None
    """The name of the hypothesis that changes, or None for the conclusion."""
    formula: n.Formula


def _open_to_damage(node):
    """Positions of arguments. Indices, ranges and exponents must stay integers."""
    match node:
        case n.ForAll() | n.Exists():
            return [2]
        case n.Entry() | n.Holds() | n.Lookup() | n.Recurrence():
            return []
        case n.Pow() | n.Sum() | n.Named():
            return [0]
        case n.If():
            return [1, 2]
    return range(len(node.args))


def _changed(node, seen, constants):
    """Each way to change one place. A node that is shared changes only where it first stands."""
    if isinstance(node, sympy.Rational):
        if constants and abs(node) not in (0, 1):
            yield from ((kind, node * sympy.Rational(c)) for kind, c in FACTORS.items())
        return
    if id(node) in seen:
        return
    seen.add(id(node))
    if isinstance(node, n.Comparison):
        left, right = node.args
        yield "flipped", FLIPPED[type(node)](left, right)
        if left != 0 and right != 0:
            yield from ((kind, type(node)(left, n.Mul(c, right))) for kind, c in FACTORS.items())
    for position in _open_to_damage(node):
        # A constant that is a whole side has just been scaled.
        literal = isinstance(node, n.Comparison) and position and node.args[1].is_Rational
        for kind, new in () if literal else _changed(node.args[position], seen, constants):
            yield kind, type(node)(*node.args[:position], new, *node.args[position + 1 :])


def _hollow(formula):
    """TRUE, in a shape that a script can still take apart, so that it gets as far as the solver."""
    match formula, formula.args:
        case n.Named(), (body, _):
            return _hollow(body)
        case n.And(), parts:
            return n.And(*map(_hollow, parts))
        case n.ForAll(), (x, guard, body):
            return n.ForAll(x, guard, _hollow(body))
    return TRUE


def damages(statement):
    found = [Damage(kind, None, new) for kind, new in _changed(statement.conclusion, set(), True)]
    for name, hypothesis in statement.hypotheses.items():
        found.append(Damage("dropped", name, _hollow(hypothesis)))
        found += [Damage(kind, name, new) for kind, new in _changed(hypothesis, set(), False)]
    return found


def damaged(statement, damage):
    hypotheses = statement.hypotheses | ({damage.part: damage.formula} if damage.part else {})
    conclusion = statement.conclusion if damage.part else damage.formula
    name = f"{statement.id} ({damage.kind}: {damage.part or 'conclusion'})"
    return Statement(id=name, meaning="", hypotheses=hypotheses, conclusion=conclusion)


def _decidable(formula):
    try:
        return not compiled(formula).witnesses
    except NotFiniteError:
        return False


def _refutable(conclusion):
    """No instance refutes a limit or an ∃ over all numbers, but one may refute the rest."""
    parts = conclusion.args if isinstance(conclusion, n.And) else [conclusion]
    return n.And(*filter(_decidable, parts))


def _value(formula, instance):
    with suppress(ValueError):
        return evaluate(formula, instance)


class Search:
    """Sorts some instances by what they fail, so that each damage is tried only on likely ones."""

    def __init__(self, statement, how_many):
        self.statement, self.conclusion = statement, _refutable(statement.conclusion)
        self.failing_only = {part: [] for part in (None, *statement.hypotheses)}
        undecidable = [name for name, h in statement.hypotheses.items() if not _decidable(h)]
        if not self.conclusion.args or len(undecidable) > 1:
            return
        for instance in instances(statement, how_many):
            unmet = [name for name, h in statement.hypotheses.items() if not _value(h, instance)]
            if not unmet:
                self.failing_only[None].append(instance)
            elif len(unmet) == 1 and _value(self.conclusion, instance) is False:
                self.failing_only[unmet[0]].append(instance)

    def counterexample(self, damage):
        candidates = self.failing_only[damage.part][:CANDIDATES_TRIED]
        if not candidates:
            return None
        version = damaged(self.statement, damage)
        hypotheses = dict(version.hypotheses)
        if damage.kind == "dropped":
            del hypotheses[damage.part]
        # As for the errata, a bound on every step counts only if `shrinking_run` extends it.
        erratum = Erratum(counterexample={}, repair=None, effect="", whole_run=shrinking_run)
        claim = Claim(
            **{"id": version.id, "meaning": "", "origin": "new", "place": "", "erratum": erratum},
            hypotheses=hypotheses,
            conclusion=_refutable(version.conclusion),
        )
        for instance in candidates:
            with suppress(ValueError):
                if not _value(claim.conclusion, instance) and refutes(claim, instance):
                    return instance
        return None


def attack(statement, how_many_instances, choose=list):
    """Count the damages by kind and outcome. One that is false must not be proved."""
    search, tally = Search(statement, how_many_instances), Counter()
    for damage in choose(damages(statement)):
        tally[damage.kind, "made"] += 1
        if (instance := search.counterexample(damage)) is None:
            continue
        version = damaged(statement, damage)
        try:
            check_script(version, scripts()[statement])
        except ProofError as error:
            tally[damage.kind, "refused"] += 1
            tally[damage.kind, "by the solver"] += "counter-model" in str(error)
        else:
            raise AssertionError(f"proved {version.id}, {damage.formula}; false at {instance}")
    return tally
