"""An erratum beside its repair, and its counterexample worked out by the exact evaluator."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from markupsafe import Markup

from perceptron_proofs.report.typesetting import STACKED, assignment, equation, number
from perceptron_proofs.spec.claim import Claim, Statement
from perceptron_proofs.spec.exact.evaluation import evaluate
from perceptron_proofs.spec.exact.instances import Instance
from perceptron_proofs.spec.exact.outcomes import check
from perceptron_proofs.spec.language import nodes as n
from perceptron_proofs.spec.language.layout import Layout
from perceptron_proofs.spec.language.notation import glossary, is_standard
from perceptron_proofs.spec.language.pieces import raised

Indices = Mapping[n.Variable, int]


@dataclass(frozen=True)
class Evaluated:
    """A conclusion on one instance. One that is no comparison has no sides."""

    formula: Markup
    quantities: list[Markup]
    sides: list[Markup]
    comparison: Markup | None


@dataclass(frozen=True)
class Worked:
    values: list[Markup]
    at: Mapping[str, int]
    printed: Evaluated
    repaired: Evaluated | None
    excluded_by: n.Formula | None
    """The hypothesis of the repair that the instance does not meet."""
    repair_holds: bool


def own_notation(claim: Statement, other: Statement) -> list[n.Named]:
    """The definitions that only one of the two relies on."""
    shared = {use.args[1] for use in glossary(*other.formulas)}
    return [use for use in glossary(*claim.formulas) if use.args[1] not in shared]


def work(claim: Claim, repair: Claim, instance: Instance) -> Worked:
    failure, outcome = check(claim, instance).failure, check(repair, instance)
    assert failure, "only a refuted claim is worked"
    return Worked(
        values=values_of(claim, instance),
        at=failure.at,
        printed=_evaluated(claim.conclusion, instance, failure.at),
        repaired=None if outcome.unmet else _evaluated(repair.conclusion, instance, failure.at),
        excluded_by=repair.hypotheses[outcome.unmet] if outcome.unmet else None,
        repair_holds=outcome.holds,
    )


def values_of(claim: Claim, instance: Instance) -> list[Markup]:
    variables = sorted(claim.variables, key=lambda variable: list(instance).index(variable.name))
    return [x for variable in variables for x in _given(variable, instance[variable.name])]


def _given(variable: n.Variable, value: Any) -> list[Markup]:
    name = STACKED.of(variable)
    if variable.axes[:1] == (n.Axis.STEPS,):
        return [assignment(raised(name, str(k)), term) for k, term in enumerate(value)]
    return [assignment(name, value)]


def _evaluated(conclusion: Any, instance: Instance, at: Mapping[str, int]) -> Evaluated:
    indices: dict[n.Variable, int] = {}
    while isinstance(conclusion, n.ForAll):
        index, _, conclusion = conclusion.args
        indices[index] = at[index.name]
    layout = _layout(indices)
    formula = equation(layout.of(conclusion))
    if not isinstance(conclusion, n.Comparison):
        return Evaluated(formula, [], [], None)
    left, right = (_value(side, instance, indices) for side in conclusion.args)
    sides = [
        equation(layout.of(side), " = ", number(value))
        for side, value in zip(conclusion.args, (left, right), strict=True)
    ]
    parts = (x for side in conclusion.args for x in _quantities(side, instance, indices))
    quantities = [x for x in dict.fromkeys(parts) if x not in sides]
    unequal = "≠" if isinstance(conclusion, n.Eq) else "<" if left < right else ">"
    sign = "=" if left == right else unequal
    return Evaluated(formula, quantities, sides, equation(number(left), f" {sign} ", number(right)))


def _quantities(node: Any, instance: Instance, indices: Indices) -> Iterator[Markup]:
    """The value of each defined term, after those of the terms that define it."""
    if isinstance(node, n.Sum):
        term, (index, *bounds) = node.args
        low, high = (_value(bound, instance, indices) for bound in bounds)
        for i in range(low, high + 1):
            yield from _quantities(term, instance, {**indices, index: i})
        return
    for part in node.args:
        yield from _quantities(part, instance, indices)
    is_function = isinstance(node, n.NamedTerm) and isinstance(node.args[0], n.If)
    # Such as [i = p] or ϑ(t): the term that it defines shows the same value under a shorter name.
    if isinstance(node, n.NamedTerm) and not is_standard(node) and not is_function:
        yield equation(_layout(indices).of(node), " = ", number(_value(node, instance, indices)))


def _layout(indices: Indices) -> Layout:
    return Layout(True, dict[n.Node, int](indices.items()))


def _value(node: Any, instance: Instance, indices: Indices) -> Any:
    return evaluate(node.xreplace({i: n.as_node(value) for i, value in indices.items()}), instance)
