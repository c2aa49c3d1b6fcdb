"""Functions on the cube of the kinds that `variation` treats apart, and its evidence for them."""

from fractions import Fraction
from typing import Any

import numpy as np

from perceptron_proofs.impl.shallow.variation import Variation
from perceptron_proofs.properties.shallow.certificates import faults
from perceptron_proofs.properties.shallow.generators import digits
from perceptron_proofs.properties.shallow.halfspaces import Integers
from perceptron_proofs.properties.trial import Trial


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
