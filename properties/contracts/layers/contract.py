"""The steps of the `layers` contract."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from perceptron_proofs.properties.contracts.bits import EXHAUSTIVE, target
from perceptron_proofs.properties.contracts.calling.calls import Call
from perceptron_proofs.properties.contracts.contract import Contract, Step
from perceptron_proofs.properties.contracts.layers.listing import suspects
from perceptron_proofs.properties.contracts.layers.network import (
    MAX_WEIGHTS,
    allowed_error,
    evaluate,
    exact_network,
    read_layers,
)
from perceptron_proofs.properties.contracts.layers.simplifying import simplified
from perceptron_proofs.properties.contracts.layers.sweep import TooManyStates, reachable_outputs
from perceptron_proofs.properties.contracts.outcomes import Evidence, Refused, Undecided, Wrong

EVALUATION = (
    "from fractions import Fraction",
    'exact = lambda a: np.vectorize(Fraction, [object])(getattr(a, "tolist", lambda: a)())',
    "z = np.array(u + v, object)",
    "for W, b in result:",
    "    total = np.atleast_2d(exact(W)) @ z + exact(b).ravel()",
    "    z = np.where(total >= 0, 1, 0).astype(object)",
)


class Layers(Contract):
    claim = "shallow.theorem-6.repaired"
    default_sizes = (*range(1, EXHAUSTIVE + 1), 16, 32, 64)
    max_size = 640
    types = ()

    def steps(self) -> Iterator[Step]:
        for k in self.sizes:
            yield Step(f"decided-k{k}", partial(self._decide, k), k)

    def _decide(self, k: int) -> None:
        call = Call({"k": k}, partial(read_layers, k))
        layers = self.target(call).result
        if layers is None:
            raise Refused("it returned None", [call])
        if not layers:
            raise Undecided(f"undecided: the network has more than {MAX_WEIGHTS} weights", [call])
        written, allowed = exact_network(layers), allowed_error(layers[-1])

        def wanted(x: list[int]) -> int:
            return int(target(*np.array(x, np.uint8).reshape(2, k)))

        def is_wrong(x: list[int]) -> bool:
            return bool(abs(evaluate(written, x) - wanted(x)) > allowed)

        network = simplified(written)
        one = network[-1][0].denominator
        try:
            outputs = reachable_outputs(network, k)
            x = next((x for x, y, sign in outputs if abs(y - sign * one) > allowed * one), None)
        except TooManyStates:
            try:
                x = next(filter(is_wrong, suspects(network, k, self.random(k), allowed)), None)
                complete = k <= EXHAUSTIVE
            except TooManyStates:
                x, complete = None, False
            if x is None and not complete:
                message = f"undecided: too many different partial sums to cover all 4^{k} inputs"
                raise Undecided(message, [call]) from None
        if x is not None:
            x = _fewest_ones(list(map(int, x)), is_wrong)
            point = f"u, v = {x[:k]}, {x[k:]}"
            output = float(evaluate(written, x))
            evidence = Evidence(
                "total[0]", float(wanted(x)), output, float(allowed), setup=(point, *EVALUATION)
            )
            raise Wrong(f"the output is not (−1)^(u·v) at {point}", [call], evidence)


def _fewest_ones(x: list[int], is_wrong: Callable[[list[int]], bool]) -> list[int]:
    k = len(x) // 2
    pairs = [(i, k + i) for i in range(k)]
    for dropped in (range(2 * k), *pairs, *zip(range(2 * k))):
        fewer = [0 if i in dropped else bit for i, bit in enumerate(x)]
        if fewer != x and is_wrong(fewer):
            x = fewer
    return x
