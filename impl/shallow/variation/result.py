"""What `variation` returns."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Self

import numpy as np

from perceptron_proofs.impl.shallow.perceptrons import Units
from perceptron_proofs.impl.shallow.variation.cube import Integers
from perceptron_proofs.impl.shallow.variation.evidence import Certificate, Method, Network


@dataclass(frozen=True)
class Unit:
    """output · activation(weights·z + bias). The bias is half an odd number, so no input ties."""

    weights: tuple[int, ...]
    bias: Fraction
    output: Fraction


@dataclass(frozen=True)
class Variation:
    """lower ≤ variation ≤ upper.

    The network computes f with Σ|output| = upper. The certificate c, in binary order, has
    ⟨c, f⟩ = lower and |⟨c, g⟩| ≤ 1 for every unit g.
    """

    lower: Fraction
    upper: Fraction
    network: tuple[Unit, ...]
    certificate: tuple[Fraction, ...]
    units: Units
    face: str
    """Where c may be non-zero: one character an input, `*` if it is free, else its value."""
    method: Method
    """The argument that bounds |⟨c, g⟩| on that face."""
    hurried: bool = False
    """The clock cut the planned work short, so another run may give another bracket."""

    @classmethod
    def of(
        cls, f: Integers, scale: Fraction, units: Units, network: Network, certificate: Certificate
    ) -> Self:
        """For the function scale × f, from the evidence for f."""
        c = np.zeros(len(f), dtype=object)
        c[certificate.face.of(np.arange(len(f)))] = certificate.c
        return cls(
            lower=certificate.bound(f) * scale,
            upper=network.weight * scale,
            network=tuple(
                Unit(tuple(row[:-1]), Fraction(2 * row[-1] + 1, 2), output * scale)
                for row, output in zip(network.rows.tolist(), network.outputs, strict=True)
                if output
            ),
            certificate=tuple(Fraction(entry, certificate.supremum) for entry in c),
            units=units,
            face=certificate.face.pattern,
            method=certificate.method,
        )
