"""Theorem 5: how little a Hadamard matrix correlates with any perceptron, and what follows."""

from fractions import Fraction
from math import ceil, pi, tan

from perceptron_proofs.spec.claim import Claim, Erratum
from perceptron_proofs.spec.language import (
    CotPi,
    Floor,
    Sqrt,
    Table,
    Term,
    Value,
    absolute,
    define,
    integer,
    total,
    within,
)
from perceptron_proofs.spec.shallow.hadamard import hadamard
from perceptron_proofs.spec.shallow.matrices import K, K_is_log, M, inner, n
from perceptron_proofs.spec.shallow.perceptrons import g, network

m = integer("m")


@define("cut($p, $t)")
def cut(p: Value, t: Value) -> Term:
    """Where piece t ends, when the staircase's border of length 2n is cut into p even pieces."""
    return Floor(2 * n * t / p)


@define("area($p)")
def area(p: Value) -> Term:
    """The most entries that the blocks crossed by those pieces can hold."""
    return total(p, lambda t: Floor((cut(p, t) - cut(p, t - 1)) ** 2 / 4))


@define("c_{$m}")
def spectral_constant(m: Term) -> Term:
    return total(m, lambda j: absolute(CotPi((2 * j - 1) / (2 * m)))) / m


def _just_above_spectral_constant(m: int) -> Fraction:
    # Floats only propose the number; the proof does not depend on their being right.
    c_m = sum(abs(1 / tan((2 * j - 1) * pi / (2 * m))) for j in range(1, m + 1)) / m
    return Fraction(ceil(c_m * 10**7 + 0.5) + 1, 10**7)


CERTIFIED_UP_TO = 64
certified_constant = Table(
    "C", {(m,): _just_above_spectral_constant(m) for m in range(1, CERTIFIED_UP_TO + 1)}
)

_correlation = absolute(inner(M, g))

halved = Claim(
    id="shallow.theorem-5.halved",
    origin="new",
    place="Theorem 5, stopping the partition early",
    meaning="For every m, a perceptron's correlation with a Hadamard matrix is at most m n√n, for "
    "m levels of the partition, plus the area that they leave.",
    hypotheses={**hadamard, "levels": m >= 0},
    conclusion=_correlation <= m * n * Sqrt(n) + area(2**m),
)

spectral = Claim(
    id="shallow.theorem-5.spectral",
    origin="new",
    place="Theorem 5, by factoring the staircase",
    meaning="For every m, a perceptron's correlation with a Hadamard matrix is at most c_m n√n "
    "plus the area of m blocks, where c_m is a mean of cotangents.",
    hypotheses={**hadamard, "pieces": m >= 1},
    conclusion=_correlation <= spectral_constant(m) * n * Sqrt(n) + area(m),
    tight={
        **{"n": 2, "m": 4, "M": [[1, 1], [1, -1]], "d1": 1, "d2": 1},
        **{"x": [[0], [1]], "y": [[0], [1]], "a_l": [-1], "a_r": [-1], "b": 1},
    },
)

spectral_certified = Claim(
    id="shallow.theorem-5.spectral.certified",
    origin="new",
    place="Theorem 5, by an exact factorisation",
    meaning=f"The spectral bound for m up to {CERTIFIED_UP_TO}, with a table of rational "
    "constants C_m in place of c_m.",
    hypotheses={**hadamard, "pieces": within(1, m, CERTIFIED_UP_TO)},
    conclusion=_correlation <= certified_constant[m] * n * Sqrt(n) + area(m),
)

_setting = {
    "K = ⌈log₂ n⌉": K_is_log,
    "M is Hadamard": hadamard["M is Hadamard"],
    "the network computes M": network.computes(M),
}
_bound = network.output_weight >= Sqrt(n) / K

theorem_5_repaired = Claim(
    id="shallow.theorem-5.repaired",
    origin="repaired",
    place="Theorem 5",
    meaning="For n ≥ 4, every signum network that computes a Hadamard matrix has output weight at "
    "least √n / ⌈log₂ n⌉.",
    hypotheses={"order": n >= 4, **_setting},
    conclusion=_bound,
)

theorem_5 = Claim(
    id="shallow.theorem-5",
    origin="printed",
    place="Theorem 5",
    meaning="Every signum network that computes a Hadamard matrix has output weight at least "
    "√n / ⌈log₂ n⌉.",
    hypotheses={"order": n >= 2, **_setting},
    conclusion=_bound,
    erratum=Erratum(
        counterexample={
            **{"n": 2, "K": 1, "M": [[1, 1], [1, -1]]},
            **{"d1": 1, "d2": 1, "x": [[0], [1]], "y": [[0], [1]]},
            **{"N": 1, "A_l": [[-1]], "A_r": [[-1]], "B": ["3/2"], "w": [1]},
        },
        repair=theorem_5_repaired,
        effect="The Hadamard matrix of order 2 is itself a perceptron, and at n = 1 the bound "
        "divides by zero. Every larger order obeys the bound, so its growth with n stands.",
    ),
)
