"""The exact re-check of a variation's network and certificate, against Theorem 2."""

import math
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np
from gmpy2 import mpq

from perceptron_proofs.impl.shallow.variation import Unit, Variation
from perceptron_proofs.properties.shallow.halfspaces import METHODS, Integers
from perceptron_proofs.spec.exact.evaluation import evaluate
from perceptron_proofs.spec.exact.outcomes import check
from perceptron_proofs.spec.language import real
from perceptron_proofs.spec.shallow.perceptrons import heaviside, sign
from perceptron_proofs.spec.shallow.variation import theorem_2_dual

_ACTIVATIONS = {"signum": sign(real("t")), "heaviside": heaviside(real("t"))}
_MAX_ENTRIES = 2**16  # Of the units' values that one evaluation of the statement is given.
_LIMB = 30


def faults(values: Sequence[Fraction | int], result: Variation) -> Iterator[str]:
    """Whatever keeps the evidence from showing lower ≤ variation ≤ upper; nothing if it does."""
    d = len(values).bit_length() - 1
    widths = {len(unit.weights) for unit in result.network}
    if len(result.certificate) != 2**d or widths - {d} or len(values) != 2**d:
        yield f"the evidence is not for a function of {len(values)} values"
        return
    if sum(abs(unit.output) for unit in result.network) != result.upper:
        yield "the output weights do not add up to the upper bound"
    if sum(c * f for c, f in zip(result.certificate, values, strict=True)) != result.lower:
        yield "⟨c, f⟩ is not the lower bound"
    levels = [int(evaluate(_ACTIVATIONS[result.units], {"t": t})) for t in (-1, 0, 1)]
    yield from _certificate_faults(result, d, levels)
    yield from _theorem_faults(values, result, levels)


def _certificate_faults(result: Variation, d: int, levels: list[int]) -> Iterator[str]:
    """|⟨c, g⟩| ≤ 1 for every unit g, and not only for those in the network."""
    c, denominator = _whole(result.certificate)
    on_face = re.compile(result.face.replace("*", "."))
    inside = np.array([bool(on_face.fullmatch(f"{x | 2**d:b}"[1:])) for x in range(2**d)])
    if not re.fullmatch("[01*]*", result.face) or not inside.any() or c[~inside].any():
        yield f"the certificate does not lie on the face {result.face}"
        return
    # The complement of a half-space is one too, so the heaviest gives the lightest.
    heaviest = METHODS[result.method](c[inside])
    off, on = levels[0], levels[-1]
    largest = max(
        abs(on * part + off * (c.sum() - part)) for part in (heaviest, c.sum() - heaviest)
    )
    if largest > denominator:
        bound = Fraction(largest, denominator)
        yield f"the argument by {result.method} bounds |⟨c, g⟩| by {bound}, not by 1"


def _theorem_faults(
    values: Sequence[Fraction | int], result: Variation, levels: list[int]
) -> Iterator[str]:
    """Evaluate the statement, whose first hypothesis says that the network computes f.

    It holds for any functions as units. So in a large network each run of units stands as one,
    their weighted mean, which changes neither the sum nor Σ|w|.
    """
    network = [unit for unit in result.network if unit.output]
    length = max(1, -(-len(network) * len(values) // _MAX_ENTRIES))
    weights, units = [], []
    for first in range(0, len(network), length):
        run = network[first : first + length]
        outputs, denominator = _whole([unit.output for unit in run])
        size = np.abs(outputs).sum()
        weights.append(mpq(size, denominator))
        units.append([[mpq(total, size) for total in _weighted_sum(outputs, _table(run, levels))]])
    instance = {"P": 1, "Q": len(values), "f": [values], "c": [result.certificate], "S": 1}
    outcome = check(theorem_2_dual, instance | {"N": len(units), "w": weights, "g": units})
    if not outcome.holds:
        yield f"{theorem_2_dual.id} fails at: {outcome.unmet or 'its conclusion'}"


def _table(run: Sequence[Unit], levels: list[int]) -> Integers:
    """Each unit's value at each point, from the activation's values below, at and above zero."""
    rows = np.array([_whole([*unit.weights, unit.bias])[0] for unit in run])
    rows = rows.astype(np.int32) if np.abs(rows).sum(axis=1).max() < 2**31 else rows
    potentials = rows[:, -1:]
    for weight in rows.T[-2::-1]:
        potentials = np.hstack([potentials, potentials + weight[:, None]])
    below, at, above = np.array(levels, dtype=np.int8)
    return np.asarray(below * (potentials < 0) + at * (potentials == 0) + above * (potentials > 0))


def _weighted_sum(outputs: Integers, table: Integers) -> Integers:
    """outputs @ table, a limb at a time, so that floats are exact."""
    shifts = np.arange(0, np.abs(outputs).max().bit_length(), _LIMB).astype(object)[:, None]
    limbs = (np.abs(outputs) >> shifts & 2**_LIMB - 1) * np.sign(outputs)
    parts = (limbs.astype(float) @ table).astype(np.int64).astype(object)
    return np.asarray((parts << shifts).sum(axis=0))


def _whole(numbers: Sequence[Fraction | int]) -> tuple[Integers, int]:
    """Numerators over the least common denominator."""
    denominator = math.lcm(*(number.denominator for number in numbers))
    numerators = [number.numerator * (denominator // number.denominator) for number in numbers]
    return np.array(numerators, dtype=object), denominator
