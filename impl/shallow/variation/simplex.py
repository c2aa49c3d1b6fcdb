"""The simplex method in integers, for the least Σ|w| with Σ w_m g_m = f."""

from fractions import Fraction

import numpy as np

from perceptron_proofs.impl.shallow.perceptrons import Units
from perceptron_proofs.impl.shallow.variation import cube
from perceptron_proofs.impl.shallow.variation.cube import Integers, Rows
from perceptron_proofs.impl.shallow.variation.evidence import Network


def nudge(n: int) -> Integers:
    """An infinitesimal multiple of this is added to f, so that no tie can make the method cycle."""
    return np.random.default_rng(0).integers(-(2**50), 2**50, n).astype(object)


class Basis:
    """As many independent perceptrons as points, each with a sign that makes its weight ≥ 0.

    The inverse is kept as `_inverse / _determinant`, so every division is exact (Bareiss).
    Any basis is feasible, since a sign can be flipped. It starts with as many of the preferred
    perceptrons as are independent.
    """

    def __init__(self, f: Integers, units: Units, preferred: Rows) -> None:
        n, candidates = len(f), np.vstack([preferred, cube.conjunctions(cube.dimension(f))])
        self._f, self.units = f, units
        # By Hadamard's inequality, no entry of the inverse exceeds n^(n/2).
        self._target = f * (n ** (n // 2) * np.abs(nudge(n)).sum() + 1) + nudge(n)
        self._inverse: Integers = np.identity(n, dtype=int).astype(object)
        self._determinant = 1
        self._rows = np.zeros((n, candidates.shape[1]), dtype=np.int64)
        self._signs = np.ones(n, dtype=int)
        vacant = np.ones(n, dtype=bool)
        for row in candidates:
            direction = self._direction(row)
            if (places := np.flatnonzero(vacant & (direction != 0))).size:
                self._pivot(places[0], row, 1, direction)
                vacant[places[0]] = False
                if not vacant.any():
                    break
        negative = self._inverse @ self._target < 0
        self._inverse[negative] *= -1
        self._signs[negative] *= -1

    def dual(self) -> tuple[Integers, int]:
        """The c with ⟨c, g⟩ = 1 for each signed member g, as numerators and a denominator."""
        numerators = self._inverse.sum(axis=0)
        common = np.gcd.reduce(numerators, initial=self._determinant)
        return numerators // common, self._determinant // common

    def network(self) -> Network:
        """The members, and the output weights with which they compute f."""
        weights = self._inverse @ self._f * self._signs
        outputs = [Fraction(weight, self._determinant) for weight in weights]
        return Network(self._rows.copy(), outputs)

    def improve(self, pool: Rows) -> None:
        """Pivot while some perceptron in the pool clearly has |⟨c, g⟩| > 1; the first one does."""
        table = cube.table(pool, self.units).astype(float)
        entering = 0
        while self._enter(pool[entering]):
            numerators, denominator = self.dual()
            entering = int(np.abs(table @ (numerators / denominator).astype(float)).argmax())

    def _enter(self, row: Rows) -> bool:
        direction = self._direction(row)
        if abs(direction.sum()) <= self._determinant:
            return False
        sign = 1 if direction.sum() > 0 else -1
        direction *= sign
        weights = self._inverse @ self._target
        _, place = min(
            (Fraction(weight, step), place)
            for place, (weight, step) in enumerate(zip(weights, direction, strict=True))
            if step > 0
        )
        self._pivot(place, row, sign, direction)
        return True

    def _direction(self, row: Rows) -> Integers:
        column = cube.table(row[None], self.units)[0]
        return np.asarray(self._inverse @ column.astype(object))

    def _pivot(self, place: int, row: Rows, sign: int, direction: Integers) -> None:
        kept = self._inverse[place]
        inverse = (
            direction[place] * self._inverse - np.outer(direction, kept)
        ) // self._determinant
        inverse[place] = kept
        self._inverse = inverse if direction[place] > 0 else -inverse
        self._determinant = abs(direction[place])
        self._rows[place], self._signs[place] = row, sign
