"""Past six inputs `variation` searches. Its bounds must be sound, and near enough to be of use.

The searches also work on five inputs, where the exact value shows how near they come.
"""

from fractions import Fraction
from itertools import pairwise, product

import numpy as np
from hypothesis import strategies as st

from perceptron_proofs.impl import variation
from perceptron_proofs.impl.shallow.perceptrons import UNITS, Units
from perceptron_proofs.impl.shallow.variation import Variation, exact, networks, staircases
from perceptron_proofs.impl.shallow.variation.bracket import hard_faces
from perceptron_proofs.impl.shallow.variation.evidence import Face
from perceptron_proofs.impl.shallow.variation.pace import FEWEST_ROUNDS, Pace
from perceptron_proofs.properties.declaring import enumerated, sampled
from perceptron_proofs.properties.floats import FLOAT64
from perceptron_proofs.properties.shallow.functions import function, recheck
from perceptron_proofs.properties.trial import Trial
from perceptron_proofs.spec.shallow.perceptrons import lemma_1
from perceptron_proofs.spec.shallow.variation import network_size, theorem_2

NO_TIME = 0.001
"""Each search then does its fewest rounds, however fast or busy the machine is."""

ROUND = 2**-6
"""The seconds that a simulated round is planned to take."""

NETWORK_GAP, CERTIFICATE_GAP = Fraction(3, 100), Fraction(15, 100)
GAPS = {7: Fraction(3, 10), 8: Fraction(7, 10), 9: Fraction(3, 2), 10: Fraction(3)}
"""How far `upper` may exceed `lower`, relatively, by the number of inputs."""


@enumerated(network_size, over=list(product([0], UNITS)), deep=list(product(range(1, 20), UNITS)))
def searched_network(trial: Trial, choice: tuple[int, Units]) -> None:
    """The search for a network comes within 3% of the variation of noise on five inputs."""
    seed, units = choice
    f, rng = function(trial, "noise", 5, seed), np.random.default_rng(seed)
    evidence = networks.fitted(f, units, rng, Pace(NO_TIME), 1), exact.solve(f, units)[1]
    recheck(trial, f, Variation.of(f, Fraction(1), units, *evidence), NETWORK_GAP)


@enumerated(
    lemma_1,
    over=[(0, "heaviside", "noise"), (0, "signum", "one peak")],
    deep=list(product(range(1, 11), UNITS, ("noise", "one peak"))),
)
def searched_certificate(trial: Trial, choice: tuple[int, Units, str]) -> None:
    """A certificate of `variation` that rests on this lemma comes within 15% of the exact value,
    on five inputs."""
    seed, units, kind = choice
    f, rng = function(trial, kind, 5, seed), np.random.default_rng(seed)
    evidence = exact.solve(f, units)[0], staircases.certify(f, units, rng, Pace(NO_TIME), 0)
    recheck(trial, f, Variation.of(f, Fraction(1), units, *evidence), CERTIFICATE_GAP)


@enumerated(theorem_2, over=[0], deep=range(1, 20))
def hidden_faces(trial: Trial, seed: int) -> None:
    """Where f is rough on one face and smooth elsewhere, that face is mostly the one chosen."""
    rng, missed = np.random.default_rng(seed), 0
    for attempt in range(10 * seed, 10 * seed + 10):
        face = Face("".join(rng.permutation([*"******", rng.choice([*"01"])])))
        f = function(trial, "step", 7, attempt) * (attempt % 2)
        f[face.of(np.arange(len(f)))] = 10 * function(trial, "signs", 6, attempt)
        missed += hard_faces(f, rng, starts=32)[6] != face
    trial.at_most("the number of faces missed, of 10,", missed, 4)


@enumerated(
    network_size,
    over=[(7, "heaviside", "noise", NO_TIME), (8, "signum", "signs", NO_TIME)],
    deep=[
        *product(GAPS, UNITS, ("noise", "faint noise", "noisy parity", "one peak"), [NO_TIME]),
        (9, "heaviside", "noise", 10),
    ],
)
def brackets(trial: Trial, choice: tuple[int, Units, str, float]) -> None:
    """With seven inputs or more, `variation`'s evidence is re-checked, its bounds lie within a
    stated factor, and it reports its progress."""
    d, units, kind, seconds = choice
    f, shares = function(trial, kind, d, seed=d), [0.0]
    found = variation(f, units=units, seconds=seconds, progress=shares.append)
    recheck(trial, f, found, GAPS[d])
    trial.at_most("the largest |f|", max(abs(f)), found.lower)
    _rises_to(trial, shares, 1)
    trial.at_most("half of the work", 0.5, shares[-1])
    if seconds == NO_TIME:
        trial.equal("hurried, with no round to skip,", found.hurried, False)


def _rises_to(trial: Trial, shares: list[float], limit: float) -> None:
    trial.equal("whether progress rises", all(a <= b for a, b in pairwise(shares)), True)
    trial.at_most("the share of the work done", shares[-1], limit)


@sampled(theorem_2, examples=30)
def keeps_time(trial: Trial) -> None:
    """On a simulated clock, a stage of the search ends in its time. It skips rounds only if they
    take longer than planned, and then says so."""
    draw = trial.draw
    seconds, slowness = draw(st.sampled_from((16, 64))), draw(st.sampled_from((1, 2, 4, 1024)))
    start, stop = draw(st.sampled_from(((0, 1), (0, 0.25), (0.25, 0.75))))
    trial.let(seconds=seconds, slowness=slowness, start=start, stop=stop)
    shares, elapsed = [start], 0.0
    pace = Pace(seconds, shares.append, lambda: 100 + elapsed)
    begun = elapsed = start * seconds
    allowed, taken = (stop - start) * seconds, ROUND * slowness
    for _ in pace.rounds(start, stop, ROUND):
        elapsed += taken
    _rises_to(trial, shares, stop)
    trial.equal("the share at the end", shares[-1], stop)
    trial.at_most("the fewest rounds", FEWEST_ROUNDS, len(shares) - 1)
    trial.at_most("the time", elapsed - begun, max(allowed, FEWEST_ROUNDS * taken) + 2 * taken)
    trial.at_most("half of the time allowed", allowed / 2, elapsed - begun)
    if slowness == 1:
        trial.at_most("the unevenness of the rounds", np.ptp(np.diff(shares)), 4 * FLOAT64.unit)
    for more in 0, 1:
        trial.equal("affords", pace.affords(seconds - elapsed + more), not more)
        trial.equal("hurried", pace.hurried, slowness > 1 or more)
