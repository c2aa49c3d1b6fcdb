"""Functions on the cube of the kinds that `variation` treats apart, and its evidence for them."""

from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from perceptron_proofs.impl.shallow.perceptrons import Units
from perceptron_proofs.impl.shallow.variation import Variation
from perceptron_proofs.properties.shallow.certificates import faults
from perceptron_proofs.properties.shallow.generators import Whole, digits
from perceptron_proofs.properties.shallow.halfspaces import Integers
from perceptron_proofs.properties.trial import Trial


@cache
def threshold_functions(d: int) -> list[tuple[bool, ...]]:
    """All of them for d ≤ 4, where weights up to 3 suffice, by brute force and without impl."""
    sums = np.array(list(product(range(-3, 4), repeat=d))) @ digits(d).T
    fired = (sums[:, None] >= np.arange(-3 * d, 3 * d + 2)[:, None]).reshape(-1, 2**d)
    first = np.unique(fired @ 2 ** np.arange(2**d), return_index=True)[1]
    return list(map(tuple, fired[first].tolist()))


def unit_values(fired: ArrayLike, units: Units) -> Whole:
    return np.where(fired, 1, -1 if units == "signum" else 0)


def function(trial: Trial, kind: str, d: int, seed: int) -> Integers:
    """2^d Python integers, not all zero."""
    rng, z = np.random.default_rng(seed), digits(d)
    noise = rng.choice([-1, 1], 2**d) * rng.integers(1, 10, 2**d)
    fired = (z - rng.uniform(0.4, 0.6, d)) @ (rng.choice([-1, 1], d) * rng.uniform(1, 2, d)) > 0
    step, parity = rng.choice(np.arange(-3, 4), 2, replace=False)[1 * fired], (-1) ** z.sum(axis=1)
    f: Integers = {
        "noise": noise,
        "signs": np.sign(noise),
        "step": step,
        "parity": noise[0] * parity,
        "few inputs": noise[z[:, rng.permutation(d)[:3]] @ [1, 2, 4]],
        "faint noise": 10**10 * step + noise,
        "noisy parity": 20 * noise[0] * parity + noise,
        "one peak": noise * 1000 ** (np.arange(2**d) == rng.integers(2**d)),
    }[kind].astype(object)
    trial.let(f=f)
    return f


def recheck(trial: Trial, f: Any, found: Variation, gap: Fraction | int = 0) -> None:
    """The evidence passes the `variation` command's re-check, and upper ≤ (1 + gap) lower."""
    trial.equal("the first fault in the evidence", next(faults(list(f), found), "none"), "none")
    trial.at_most("lower", found.lower, found.upper)
    trial.at_most("upper", found.upper, (1 + gap) * found.lower)
