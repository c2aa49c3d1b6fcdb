"""The exact variation for d ≤ 6: column generation with HiGHS, finished in integers."""

from perceptron_proofs.impl.shallow.perceptrons import Units
from perceptron_proofs.impl.shallow.variation import cube
from perceptron_proofs.impl.shallow.variation.catalogue import catalogue
from perceptron_proofs.impl.shallow.variation.cube import Integers
from perceptron_proofs.impl.shallow.variation.evidence import Certificate, Face, Network
from perceptron_proofs.impl.shallow.variation.relaxation import nearly_optimal_basis
from perceptron_proofs.impl.shallow.variation.simplex import Basis


def solve(f: Integers, units: Units) -> tuple[Network, Certificate]:
    """An optimal network for f ≠ 0, and a certificate with the same value."""
    return finish(nearly_optimal_basis(f, units))


def finish(basis: Basis) -> tuple[Network, Certificate]:
    """Improve any basis until no perceptron at all can enter it."""
    while True:
        c, denominator = basis.dual()
        pool, supremum = catalogue(cube.dimension(c)).best(c, basis.units)
        if supremum <= denominator:
            return basis.network(), Certificate(c, denominator, "enumeration", Face.whole(c))
        basis.improve(pool)
