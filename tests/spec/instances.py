"""Seeded instances for any claim or lemma: some meet its hypotheses, and some just miss."""

from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import count, islice
from random import Random

from perceptron_proofs.properties.catalog import properties_of
from perceptron_proofs.properties.declaring import Sampled
from perceptron_proofs.spec.catalog import CLAIMS
from perceptron_proofs.spec.exact.evaluation import evaluate
from perceptron_proofs.spec.interval.training import exact_run
from perceptron_proofs.spec.language import Axis, Sort

REALS = [
    *map(Fraction, [0, 0, 0, 1, 1, 1, -1, 2, -2, 3, 9, 0.5, 0.5, -0.5, 0.25, 0.75, 1.5, 1 / 16])
]
INTEGERS = [-1, 0, 1, 1, 1, 2, 2, 2, 3, 4]
# A lemma that shares a matrix with one of these claims starts from that claim's instances.
RELATIVES = [
    CLAIMS[name]
    for name in (
        "interval.eq-50.rate",
        "interval.safe-step",
        "interval.enclosure",
        "interval.original-rule",
        "shallow.theorem-5.halved",
    )
]
MOST_ENTRIES = 200


def _entries(value):
    return sum(map(_entries, value)) if isinstance(value, list | tuple) else 1


@cache
def built_for(claim):
    """The declared instances, and the small ones that the claim's own properties build."""
    errata = [c.erratum for c in CLAIMS.values() if c.erratum]
    found = [e.counterexample for e in errata if claim in (e.repair, e.whole_run)]
    found += [claim.tight] if claim.tight else []

    def recording(body):
        def recorded(trial, *arguments):
            holds = trial.holds
            trial.holds = lambda: found.append(trial.instance) or holds()
            body(trial, *arguments)

        return recorded

    for known in properties_of(claim):
        few = {"examples": 10} if isinstance(known, Sampled) else {"usual": known.usual[:2]}
        replace(known, body=recording(known.body), **few).run(claim, seed=0, effort=1)
    return [x for x in found if max(map(_entries, x.values())) <= MOST_ENTRIES]


def _drawn(random, variable, instance):
    values = {Sort.REAL: REALS, Sort.INT: INTEGERS, Sort.BOOL: [False, True]}[variable.sort]
    if not variable.axes:
        return random.choice(values)
    # Few distinct values make equalities and sign conditions likely.
    values = random.choice(
        [values, [abs(x) for x in values], [0, 1], [-1, 1], random.sample(values, 1)]
    )
    if Axis.OPEN in variable.axes:
        seed = random.random()
        return cache(lambda *index: Random(f"{seed}{index}").choice(values))

    def filled(size, *rest):
        size = 3 if size is Axis.STEPS else min(max(evaluate(size, instance), 0), 8)
        if not rest and variable.sort is Sort.INT and random.random() < 0.7:
            return random.sample(range(1, size + 1), size)
        return [filled(*rest) if rest else random.choice(values) for _ in range(size)]

    return filled(*variable.axes)


def _nudged(random, value):
    if callable(value) or value == []:
        return value
    if not isinstance(value, list | tuple):
        number = Fraction(str(value))
        return random.choice([0, -number, number + 1, number - 1, 2 * number, 8 * number])
    position = random.randrange(len(value))
    return [_nudged(random, x) if i == position else x for i, x in enumerate(value)]


def _staircase(random, n):
    times = random.sample(range(2 * n), 2 * n)
    s, tau = sorted(times[:n], reverse=True), sorted(times[n:])
    return {"s": s, "tau": tau, "G": [[-1 if t < time else 1 for t in tau] for time in s]}


def _factors(scale):
    """Of sign(q − p), for two pieces."""
    return {
        "m": 2,
        "phi": lambda t: scale * (0, 1, 0, -1)[t % 4],
        "psi": lambda t: Fraction((-1, 0, 1, 0)[t % 4], scale),
    }


def _sylvester_step(M):
    return {"m": 2 * len(M), "H": [[*r, *r] for r in M] + [[*r, *(-x for x in r)] for r in M]}


def _starts(statement):
    if statement.id in CLAIMS:
        return built_for(statement)
    matrices = {x for x in statement.variables if len(x.axes) == 2}
    return [
        {x.name: instance[x.name] for x in claim.variables if x in statement.variables}
        for claim in RELATIVES
        if matrices & set(claim.variables)
        for instance in built_for(claim)
    ]


def _varied(random, statement, start):
    names, instance = {x.name for x in statement.variables}, dict(start)
    if "tau" in names:
        instance |= _staircase(random, instance.setdefault("n", random.randint(1, 4)))
    if "psi" in names:
        instance |= _factors(random.choice([1, -1, 2]))
    if "H" in names and "M" in instance:
        instance |= _sylvester_step(instance["M"])
    for x in sorted(statement.variables, key=lambda x: bool(x.axes)):
        if x.name not in instance:
            instance[x.name] = _drawn(random, x, instance)
    if start and random.random() < 0.7:
        x = random.choice(statement.variables)
        # A larger integer could be an exponent, and so the length of a sum.
        nudge = random.random() < 0.5 and (x.axes or x.sort is Sort.REAL)
        instance[x.name] = (
            _nudged(random, instance[x.name]) if nudge else _drawn(random, x, instance)
        )
    if "update rule" in statement.hypotheses and random.random() < 0.9:
        instance = exact_run(instance | {part: instance[part][0] for part in "uv"}, 2)
    return instance


def instances(statement, how_many):
    """They need not have the right shapes, so evaluating one may raise ValueError."""

    def endlessly():
        random, starts = Random(statement.id), _starts(statement)
        yield from starts
        for attempt in count():
            start = random.choice(starts) if starts and attempt % 3 else {}
            with suppress(ValueError):
                yield _varied(random, statement, start)

    return islice(endlessly(), how_many)
