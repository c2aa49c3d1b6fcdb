"""Batches climb a ladder of row counts, for as long as the rung below was quick."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from perceptron_proofs.properties.contracts.outcomes import Fault, Refused, Skipped
from perceptron_proofs.properties.contracts.transform.caller import MOST_ENTRIES
from perceptron_proofs.properties.contracts.transform.inputs import Inputs
from perceptron_proofs.properties.contracts.transform.observer import Observer
from perceptron_proofs.properties.contracts.transform.products import Products

LADDER = (3, 47, 256, 1025, 8193)
"""A blocked loop is left with many rows at 47, with none at 256, and with one above that."""
TALL_SIZES = {12: 1 / 2, 16: 2, 64: 1 / 2, 256: 1 / 2, 4096: 1}
"""The default sizes that climb the whole ladder, and the patience that a batch gets there."""
NAMED_PATIENCE, OTHER_PATIENCE = 2, 1 / 8


@dataclass(frozen=True)
class Batches:
    observer: Observer

    def ladder(self, n: int) -> list[int]:
        if n in TALL_SIZES or self.observer.options.sizes:
            return sorted({min(rows, MOST_ENTRIES // n) for rows in LADDER} | {LADDER[-1]})
        return list(LADDER[: 2 if n < max(TALL_SIZES) else 1])

    def check(self, n: int, dtype: str, rows: int) -> float:
        """The seconds that a row took."""
        return self.observer.once(("batch", n, dtype, rows), partial(self._climb, n, dtype, rows))

    def _climb(self, n: int, dtype: str, rows: int) -> float:
        observer, lower = self.observer, [rung for rung in self.ladder(n) if rung < rows]
        observer.learnt(n, dtype)
        if rows * n > MOST_ENTRIES:
            raise Skipped("it would have more than 2^22 entries")
        if observer.axis() == "none":
            pinned = "axis" in observer.options.pinned
            raise Skipped("the axis is none") if pinned else Refused("it takes only vectors")
        share = NAMED_PATIENCE if observer.options.sizes else TALL_SIZES.get(n, OTHER_PATIENCE)
        if rows * self._row_seconds(n, dtype, lower) > share * observer.patience:
            raise Skipped("smaller inputs were slow")
        products = Products(observer, n, dtype)
        inputs = Inputs(products.matrix, observer.random("batch", n, rows))
        if not lower:
            # A square batch hides a wrong axis from every test of shapes.
            for count in [1, 2, n] if 3 < n <= 64 else [1, 2] if n <= 4096 else [1]:
                with suppress(Refused):  # The step's outcome is that of its own number of rows.
                    products.hold(inputs.batch(count))
        x = inputs.batch(rows)
        reply = products.hold(x)
        if rows < min(256, self.ladder(n)[-1]):
            reply = observer.timed(observer.call(x, dtype), reply, expected=0)
        return reply.seconds / rows

    def _row_seconds(self, n: int, dtype: str, lower: list[int]) -> float:
        for rung in reversed(lower):
            try:
                return self.check(n, dtype, rung)
            except Refused:
                continue  # Some kernels take only round numbers of rows.
            except Fault:
                raise Skipped("a smaller batch failed") from None
        return self.observer.opening(n, dtype)[1].seconds * (1 if lower else 3)
