"""The properties of each claim. One that is declared in these modules is found without more ado."""

from perceptron_proofs.properties.declaring import Property
from perceptron_proofs.properties.interval import (
    descent,
    estimates,
    limits,
    model,
    optimum,
    original_rule,
    safe_step,
    stopping,
)
from perceptron_proofs.properties.shallow import (
    bounds,
    brackets,
    deep_network,
    exact_variation,
    hadamard,
    partition,
    perceptrons,
    searches,
    transform,
    variation,
)
from perceptron_proofs.properties.unaided import small_numbers
from perceptron_proofs.spec.claim import Claim

_MODULES = (
    *(perceptrons, variation, exact_variation, brackets, searches),
    *(hadamard, transform, partition, bounds, deep_network),
    *(model, estimates, descent, limits, original_rule, optimum, safe_step, stopping),
)

PROPERTIES = [x for module in _MODULES for x in vars(module).values() if isinstance(x, Property)]


def properties_of(claim: Claim) -> list[Property]:
    return [found for found in PROPERTIES if claim in found.claims] or [small_numbers]
