"""f(n) gives an n × n Hadamard matrix, as ±1 or ±1/√n."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np

from perceptron_proofs.properties.contracts.calling.calls import Call
from perceptron_proofs.properties.contracts.calling.targets import Target
from perceptron_proofs.properties.contracts.contract import Contract, Step, attempt, unless_too_dear
from perceptron_proofs.properties.contracts.hadamard.signs import (
    MATRIX_SOURCE,
    MAX_ORDER,
    Signs,
    first_departure,
    first_skew_pair,
    read_signs,
)
from perceptron_proofs.properties.contracts.outcomes import (
    Evidence,
    Refused,
    Skipped,
    TooDear,
    Wrong,
)
from perceptron_proofs.properties.contracts.sylvester import (
    ORDERINGS,
    is_possible_order,
    is_power_of_two,
    scales,
)

IMPOSSIBLE = (3, 5, 6, 7, 10, 14, 18, 30, 255, 258)
SMALL = 256
DRAWS = 24
"""Of each small order, if the constructor turns out to be random."""


@dataclass(frozen=True)
class Built:
    signs: Signs
    seconds: float


class HadamardContract(Contract):
    claim = "shallow.sylvester"
    default_sizes = tuple(
        sorted((1, 2, *range(4, SMALL + 1, 4), 512, 1024, 2048, 4096, *IMPOSSIBLE))
    )
    max_size = MAX_ORDER
    types = ()
    conventions = ("scale", "ordering")

    def __init__(self, target: Target) -> None:
        super().__init__(target)
        if self.options.pinned.get("scale") == "n":
            raise ValueError("a Hadamard matrix has the scale none or sqrt, not n")

    def departure(self, signs: Signs) -> Evidence | None:
        """From the row order that the user pinned."""
        ordering = self.options.pinned.get("ordering", "any")
        applies = ordering in ORDERINGS and is_power_of_two(len(signs.bits))
        return first_departure(signs, ordering) if applies else None


class Constructor(HadamardContract):
    def steps(self) -> Iterator[Step]:
        for n in self.sizes:
            name = "order" if is_possible_order(n) or self.options.sizes else "impossible"
            yield Step(f"{name}-n{n}", partial(self._first, n), n if name == "order" else None)
        yield Step("repeated", self._repeated)
        yield Step("scale", self._same_scale)

    def convention(self) -> Mapping[str, str]:
        built = {n: self.recall(("built", n)) for n in self.sizes if n > 1}
        found = Counter(b.signs.scale for b in built.values() if b)
        return {"scale": found.most_common(1)[0][0]} if found else {}

    def _first(self, n: int) -> Built:
        def first() -> Built:
            if n > SMALL and is_power_of_two(n) and not self.options.sizes:
                half = unless_too_dear(partial(self._first, n // 2))
                if half and half.seconds > 2 * self.patience:
                    raise TooDear(f"order {n // 2} was slow; name larger sizes to check them")
            return self._build(n)

        return self.once(("built", n), first)

    def _build(self, n: int, known: Signs | None = None) -> Built:
        call = _call(n)
        reply = self.target(call)
        signs: Signs | None = reply.result
        if signs is None:
            raise Refused("it returned None", [call])
        if flaw := signs.flaw:
            what = f"an entry is not ±1 or ±1/√{n}" if flaw.index else f"it is not {n} × {n}"
            raise Wrong(what, [call], flaw)
        if known and _same(signs, known):
            return Built(known, reply.seconds)
        if pair := first_skew_pair(signs, self.random(n)):
            note = "" if is_possible_order(n) else f"; no Hadamard matrix has order {n}"
            raise Wrong(
                "rows {} and {} are not orthogonal".format(*pair.index) + note, [call], pair
            )
        if departure := self.departure(signs):
            message = f"the rows are not in {self.options.pinned['ordering']} order"
            raise Wrong(message, [call], departure)
        if known and n > 1 and signs.scale != known.scale:
            raise Wrong(f"the scale changed from {known.scale} to {signs.scale}", [call])
        return Built(signs, reply.seconds)

    def _all_built(self) -> dict[int, Built]:
        built = {n: b for n in self.sizes if (b := attempt(partial(self._first, n)))}
        if not built:
            raise Skipped("no matrix was built")
        return built

    def _repeated(self) -> None:
        """Downwards this time: a cache that a larger order has spoilt shows only now."""
        for n, first in reversed(self._all_built().items()):
            if first.seconds > self.patience / 16:
                continue
            for _ in range(DRAWS if n <= SMALL else 1):
                try:
                    again = self._build(n, first.signs)
                except Wrong as wrong:
                    message = f"{wrong}, although an earlier call gave a Hadamard matrix"
                    raise Wrong(message, 2 * wrong.calls, wrong.evidence) from None
                except Refused:
                    break  # A random search may give up.
                if again.signs is first.signs and n > 16:
                    break

    def _same_scale(self) -> None:
        built = self._all_built()
        scale = self.options.pinned.get("scale") or self.convention().get("scale")
        for n, found in built.items():
            if scale and n > 1 and found.signs.scale != scale:
                sizes = scales(n)[scale], scales(n)[found.signs.scale]
                evidence = Evidence("abs(M[0, 0])", *sizes, sizes[0] / 8, setup=MATRIX_SOURCE)
                source = "was asked for" if "scale" in self.options.pinned else "holds at others"
                message = f"scale: {found.signs.scale} at order {n}, but {scale} {source}"
                raise Wrong(message, [_call(n)], evidence)


def _call(n: int) -> Call:
    return Call({"n": n}, partial(read_signs, n))


def _same(a: Signs, b: Signs) -> bool:
    return a.scale == b.scale and np.array_equal(a.bits, b.bits)
