"""The data reduced once to n × n, so that the cost of a step does not depend on J."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from perceptron_proofs.impl.interval.factors import BLOCK_ROWS, gram_factor, householder_factor
from perceptron_proofs.impl.interval.inputs import Floats, require_beta, require_sample
from perceptron_proofs.impl.validation import require, require_integer

MAX_COLUMNS = 2048
EPSILON = float(np.finfo(np.float64).eps)


@dataclass(frozen=True)
class Half:
    """One half of E, ½ share ‖M w − target‖², held as products of D = [M, −target].

    Steps use `gram` = DᵀD. Errors use `factor`, a square root of it, since near the optimum a
    quadratic form in `gram` would cancel twice as many digits.
    """

    share: float
    rows: int
    gram: Floats
    factor: Floats

    @classmethod
    def of(cls, M: Floats, target: Floats, share: float) -> Self:
        require_integer("the number of columns", M.shape[1], 1, MAX_COLUMNS)
        with np.errstate(over="ignore", invalid="ignore"):
            cross = -target @ M
            gram = np.vstack([np.column_stack([M.T @ M, cross]), np.append(cross, target @ target)])
        require(np.isfinite(gram).all(), "The data are so large that their squares overflow.")
        factor = gram_factor(M, target, gram) if len(M) > BLOCK_ROWS else None
        if factor is None:
            factor = householder_factor(M, target)
        return cls(share, len(M), gram, factor)

    @property
    def matrix(self) -> Floats:
        """Stands for M: the two have the same singular values and the same column norms."""
        return self.factor[:, :-1]

    @property
    def target(self) -> Floats:
        return -self.factor[:, -1]

    @property
    def norms(self) -> Floats:
        """The norms of the columns of M."""
        return np.asarray(np.hypot.reduce(self.matrix, axis=0, initial=0.0))

    def residual(self, w: Floats) -> Floats:
        """‖M w − target‖, for one w or for a stack of them."""
        return np.asarray(np.linalg.norm(w @ self.matrix.T - self.target, axis=-1))

    def error(self, w: Floats) -> Floats:
        return self.share / 2 * self.residual(w) ** 2

    def size(self, w: Floats) -> Floats:
        """The sum of the norms of the terms in M w − target, to which rounding is proportional."""
        return np.asarray(np.abs(w) @ self.norms + np.linalg.norm(self.target))

    def drift(self, w: Floats) -> Floats:
        """How far `residual` can lie from its exact value on the unreduced data.

        Each of the n + 1 reflections moves a column by a few roundings for each of its rows.
        A factor from `gram` may also be off by this fraction of the residual times the
        condition number of MᵀM, which the margin in the safe step absorbs.
        """
        width = len(self.gram)
        return 4 * (self.rows + width) * width * EPSILON * self.size(w)

    def noise(self, w: Floats) -> Floats:
        """How far `error` moves when w is stepped, and is evaluated before and after, in floats.

        Each is a sum of n + 1 terms and a few operations more; together they move the residual
        by at most `slip`.
        """
        slip = 4 * (len(self.gram) + 2) * EPSILON * self.size(w)
        return self.share * slip * (self.residual(w) + slip)

    def rounding(self, w: Floats) -> Floats:
        """The most by which the recorded error can rise over one safe step from w.

        That `gram` and `factor` differ by `drift` counts only to second order, since the descent
        itself pays for the cross term.
        """
        return self.noise(w) + self.share * self.drift(w) ** 2


@dataclass(frozen=True)
class Problem:
    """E as the sum of a half in the centres of the weights and a half in their radii."""

    centres: Half
    radii: Half

    @classmethod
    def of(cls, X: ArrayLike, centre: ArrayLike, radius: ArrayLike, beta: float) -> Self:
        X, centre, radius = require_sample(X, centre, radius)
        beta = require_beta(beta)
        return cls(Half.of(X, centre, beta), Half.of(np.abs(X), radius, 1 - beta))

    @property
    def columns(self) -> int:
        return len(self.centres.gram) - 1

    def error(self, u: Floats, r: Floats) -> Floats:
        return self.centres.error(u) + self.radii.error(r)

    def rounding(self, u: Floats, r: Floats) -> Floats:
        return self.centres.rounding(u) + self.radii.rounding(r)
