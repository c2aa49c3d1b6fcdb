"""The value of terms and formulas on one instance."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from perceptron_proofs.spec.exact.compiler import Vector, compiled
from perceptron_proofs.spec.exact.instances import (
    BeyondPrefixError,
    Instance,
    Prefix,
    load,
    require_shape,
)
from perceptron_proofs.spec.exact.surds import UndefinedError
from perceptron_proofs.spec.language.binders import Range, total
from perceptron_proofs.spec.language.nodes import Node, Value, Variable, as_node

MAX_STEPS = 8
"""How far "every step" goes when the instance gives its sequences as functions."""


def bind(variables: list[Variable], instance: Instance) -> dict[Variable, Any]:
    if missing := [variable.name for variable in variables if variable.name not in instance]:
        raise ValueError(f"the instance gives no value for {', '.join(missing)}")
    values = {variable: load(variable, instance[variable.name]) for variable in variables}
    for variable, value in values.items():
        require_shape(variable, value, values)
    return values


class Evaluation:
    """Evaluates each of some roots on demand, and notes when "every step" was cut short."""

    def __init__(self, roots: tuple[Node, ...], values: Mapping[Variable, Any]) -> None:
        program = compiled(*roots)
        self._results = program.build(self, *(values[variable] for variable in program.inputs))
        lengths = [len(value) for value in values.values() if isinstance(value, Prefix)]
        self.steps = max(lengths, default=MAX_STEPS)
        self.on_prefix = False

    def __getitem__(self, position: int) -> Any:
        self.on_prefix = False
        try:
            return self._results[position]()
        except (KeyError, BeyondPrefixError) as error:
            raise UndefinedError(f"an array of the instance has no index {error}") from None

    def every_step(self, first: int, holds: Callable[[int], bool]) -> bool:
        self.on_prefix = True
        for k in range(first, max(self.steps, first + 1)):
            try:
                if not holds(k):
                    return False
            except BeyondPrefixError:
                if k == first:
                    raise
                break
        return True

    def defining(self, holds: Callable[[], bool]) -> bool:
        before, result = self.on_prefix, holds()
        self.on_prefix = before
        return result

    def entries_within(self, matrix: dict[int, dict[int, int]], low: int, high: int) -> bool:
        entries = (x for line in matrix.values() for x in line.values())
        return low <= high and all(low <= x <= high for x in entries)


def evaluate(node: Node | Value, instance: Instance) -> Any:
    """The exact value: a bool, an int, an mpq or a `Surd`; a list of them for a `vector`."""
    return evaluate_all([node], instance)[0]


def evaluate_all(nodes: Sequence[Node | Value], instance: Instance) -> list[Any]:
    """Nodes are compiled on first use, so build them once and evaluate them often."""
    roots = tuple(map(as_node, nodes))
    evaluation = Evaluation(roots, bind(compiled(*roots).inputs, instance))
    return [evaluation[position] for position in range(len(roots))]


def vector(domain: Range, entry: Callable[[Any], Value]) -> Node:
    """The list of a term's values over a finite range. Nest it for a matrix."""
    return Vector(*total(domain, entry).args)
