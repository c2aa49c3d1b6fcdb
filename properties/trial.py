"""One run of a property: it builds an exact instance, and holds impl and the claim against it."""

from collections.abc import Mapping
from hashlib import blake2b
from typing import Any, NoReturn

import numpy as np
from hypothesis.strategies import DrawFn

from perceptron_proofs.properties.floats import FLOAT64, FloatType, exact
from perceptron_proofs.properties.records import Comparison, Failure, written
from perceptron_proofs.properties.rounding import Expected, Mismatch, expect, first_mismatch
from perceptron_proofs.spec.claim import Claim
from perceptron_proofs.spec.exact.evaluation import evaluate
from perceptron_proofs.spec.exact.outcomes import check, refutes
from perceptron_proofs.spec.language.nodes import Node


class FailedError(Exception):
    def __init__(self, failure: Failure) -> None:
        self.failure = failure


class Trial:
    def __init__(self, claim: Claim, draw: DrawFn) -> None:
        self.claim, self.draw = claim, draw
        self.statement = claim.consequence or claim
        self.instance: dict[str, Any] = {}
        self.evaluated: set[bytes] = set()
        self.refuting: set[bytes] = set()
        self.comparisons = 0
        self.failure: Failure | None = None

    def let(self, **values: Any) -> None:
        """Give values to variables of `spec`. A float stands for the rational that it is."""
        self.instance = self.instance | {name: _exactly(x) for name, x in values.items()}

    def value(self, node: Node) -> Any:
        return evaluate(node, self.instance)

    def holds(self) -> bool:
        """Evaluate the claim. Only an erratum may come out false, and no hypothesis may."""
        outcome = check(self.statement, self.instance)
        values = [self.instance[variable.name] for variable in self.statement.variables]
        key = blake2b(str(written(values)).encode(), digest_size=8).digest()
        refuted = outcome.violated and self.statement is self.claim
        refuted = refuted and refutes(self.claim, self.instance)
        if outcome.failure and not (outcome.violated and self.claim.erratum):
            reason = (
                f'an instance that was built to meet the hypothesis "{outcome.unmet}" does not'
                if outcome.unmet
                else "the conclusion is false" + " for the witness given" * outcome.by_witness
            )
            instance, comparison = written(self.instance), Comparison.of(outcome.failure)
            kind: Any = "refuted" if refuted else "statement"
            raise FailedError(Failure(kind, reason, instance, comparison))
        self.evaluated.add(key)
        if refuted:
            self.refuting.add(key)
        return outcome.holds

    def equal(self, name: str, actual: Any, expected: Any) -> None:
        """An output of impl is exactly a value, or exactly the value of a node."""
        self.comparisons += 1
        actual = np.asarray(actual)
        expected = np.asarray(self.value(expected) if isinstance(expected, Node) else expected)
        if actual.shape != expected.shape:
            self._disagree(Mismatch(f"the shape of {name}", (), expected.shape, actual.shape))
        wrong = np.asarray(actual != expected)
        if wrong.any():
            index = tuple(map(int, np.unravel_index(wrong.argmax(), wrong.shape)))
            self._disagree(Mismatch(name, index, expected[index], actual[index]))

    def signs(self, name: str, actual: Any, expected: Any) -> None:
        """The same for an output that is promised as `int8`."""
        self.equal(f"the type of {name}", actual.dtype.name, "int8")
        self.equal(name, actual, expected)

    def close(
        self, terms: Mapping[str, Node], *outputs: Any, kind: FloatType = FLOAT64, extra: int = 0
    ) -> list[Expected]:
        """Float outputs of impl are within the derived error bound of these terms."""
        self.comparisons += len(outputs)
        expected = expect(terms, self.instance, kind, extra)
        if mismatch := first_mismatch(expected, list(outputs)):
            self._disagree(mismatch)
        return expected

    def at_most(self, name: str, actual: Any, limit: Any) -> None:
        self.comparisons += 1
        if not actual <= limit:
            self._fail(f"{name} is {actual}, but should be at most {limit}", actual, limit)

    def _disagree(self, mismatch: Mismatch) -> NoReturn:
        self._fail(str(mismatch), mismatch.actual, mismatch.expected)

    def _fail(self, reason: str, actual: Any, expected: Any) -> NoReturn:
        comparison = Comparison("impl against spec", {}, str(actual), str(expected))
        raise FailedError(Failure("impl", reason, written(self.instance), comparison))


def _exactly(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic) and value.dtype.kind != "f":
        return (value.astype(int) if value.dtype.kind == "b" else value).tolist()
    return exact(value) if isinstance(value, np.ndarray | np.generic | float) else value
