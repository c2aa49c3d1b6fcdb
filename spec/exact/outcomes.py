"""What a statement comes to on one instance, and where a false formula fails."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from perceptron_proofs.spec.claim import Claim, Statement
from perceptron_proofs.spec.exact.compiler import compiled, finite_range, first_step
from perceptron_proofs.spec.exact.evaluation import Evaluation, bind
from perceptron_proofs.spec.exact.instances import Computed, Instance
from perceptron_proofs.spec.exact.surds import UndefinedError
from perceptron_proofs.spec.language import nodes as n
from perceptron_proofs.spec.language.binders import limits

MAX_CHOICES = 200_000

Values = Mapping[n.Variable, Any]


@dataclass(frozen=True)
class Sides:
    """A part of a formula, at some values of its bound variables."""

    formula: n.Formula
    at: Mapping[str, int]
    left: Any = None
    right: Any = None
    """The exact values of both sides, if the part is a comparison."""


@dataclass(frozen=True)
class Outcome:
    unmet: str | None
    """The first hypothesis that fails. The conclusion is then not evaluated."""
    holds: bool
    """Every hypothesis is met, and so is the conclusion."""
    failure: Sides | None = None
    """Where that hypothesis, or else the conclusion, fails."""
    on_prefix: tuple[str, ...] = ()
    """Hypotheses about every step, which were seen to hold only on the steps given."""
    by_witness: bool = False
    """An ∃ was tried on the instance's witness alone, so a failure may be the witness's."""

    @property
    def violated(self) -> bool:
        return self.unmet is None and not self.holds


def check(statement: Statement, instance: Instance) -> Outcome:
    """Evaluate the hypotheses in order, then the conclusion.

    The instance names a witness for each ∃ that has no finite range. Witnesses for
    `integer_matrices` may be left out, and then every choice is tried.
    """
    roots = statement.formulas
    program = compiled(*roots)
    searched = {
        variable: guard
        for variable, guard in _leading_matrices(statement.conclusion).items()
        if variable.name not in instance
    }
    values = bind([v for v in program.inputs if v not in searched], instance)
    evaluation = Evaluation(roots, values | dict.fromkeys(searched))
    on_prefix = []
    for position, (name, hypothesis) in enumerate(statement.hypotheses.items()):
        if not evaluation[position]:
            return Outcome(name, False, locate(hypothesis, values))
        if evaluation.on_prefix:
            on_prefix.append(name)
    holds = _search(statement.conclusion, searched, values) if searched else evaluation[-1]
    failure = None if holds else locate(statement.conclusion, values)
    by_witness = any(witness not in searched for witness in program.witnesses)
    return Outcome(None, holds, failure, tuple(on_prefix), by_witness)


def refutes(claim: Claim, instance: Instance) -> bool:
    """Whether the instance fails the conclusion and meets every hypothesis, at every step."""
    outcome = check(claim, instance)
    if not outcome.violated or outcome.by_witness:
        return False
    lemma = claim.erratum.whole_run if claim.erratum else None
    for name in outcome.on_prefix:
        if lemma is None or lemma.conclusion != claim.hypotheses[name]:
            return False
        premises = check(lemma, instance)
        if not premises.holds or premises.on_prefix:
            return False
    return True


def sides(statement: Statement, instance: Instance) -> Sides:
    """Both sides of a conclusion that is one comparison."""
    return locate(statement.conclusion, bind(list(statement.variables), instance))


def _value(node: n.Node, values: Values) -> Any:
    return Evaluation((node,), values)[0]


def locate(formula: Any, values: Values, at: Mapping[str, int] | None = None) -> Sides:
    """Follow a false formula down to the comparison that makes it false."""
    at = at or {}
    match formula, formula.args:
        case n.NamedFormula(), (body, _):
            inner = locate(body, values, at)
            return Sides(formula, at) if inner.left is None and inner.at == at else inner
        case n.Implies(), (_, body):
            return locate(body, values, at)
        case n.Exists(), (witness, _, body) if witness in values and not _value(body, values):
            return locate(body, values, at)
        case n.And(), parts:
            for part in parts:
                if not _value(part, values):
                    return locate(part, values, at)
        case n.ForAll(), (i, guard, body):
            for index in _indices(i, guard, values):
                if not _value(body, {**values, i: index}):
                    return locate(body, {**values, i: index}, {**at, i.name: index})
        case _ if isinstance(formula, n.Comparison):
            return Sides(formula, at, *(_value(side, values) for side in formula.args))
    return Sides(formula, at)


def _indices(i: n.Variable, guard: n.Formula, values: Values) -> range:
    if bounds := finite_range(i, guard):
        return range(_value(bounds[0], values), _value(bounds[1], values) + 1)
    if (first := first_step(i, guard)) is not None:
        return range(_value(first, values), Evaluation((), values).steps)
    return range(0)


def _leading_matrices(formula: Any) -> dict[n.Variable, n.EntriesWithin]:
    match formula, formula.args:
        case n.Named(), (body, _):
            return _leading_matrices(body)
        case n.Exists(), (variable, n.EntriesWithin() as guard, body):
            return {variable: guard, **_leading_matrices(body)}
    return {}


class _UnchosenError(Exception):
    """The formula read an entry that the search has not chosen yet."""


def _search(
    formula: n.Formula, matrices: Mapping[n.Variable, n.EntriesWithin], values: Values
) -> bool:
    """Try every choice of the entries that the formula reads; the others cannot matter."""
    ranges = {m: [_value(bound, values) for bound in limits(g)] for m, g in matrices.items()}
    pending: list[dict[tuple[Any, ...], int]] = [{}]

    def chosen(matrix: n.Variable) -> Computed:
        def entry(*index: int) -> int:
            if (matrix, *index) not in choices:
                raise _UnchosenError(matrix, *index)
            return choices[matrix, *index]

        return Computed(entry, len(matrix.axes))

    for _ in range(MAX_CHOICES):
        if not pending:
            return False
        choices = pending.pop()
        try:
            if _value(formula, {**values, **{matrix: chosen(matrix) for matrix in matrices}}):
                return True
        except _UnchosenError as unchosen:
            low, high = ranges[unchosen.args[0]]
            pending += [choices | {unchosen.args: x} for x in range(low, high + 1)]
    raise UndefinedError(f"the search for a witness did not end within {MAX_CHOICES} choices")
