"""The properties of each claim. One that is declared in these modules is found without more ado."""

from perceptron_proofs.properties.declaring import Property
from perceptron_proofs.properties.interval import (
    descent,
    estimates,
    limits,
    model,
    original_rule,
    safe_step,
)
from perceptron_proofs.properties.shallow import (
    bounds,
    deep_network,
    hadamard,
    partition,
    perceptrons,
    transform,
    variation,
)
from perceptron_proofs.properties.unaided import small_numbers
from perceptron_proofs.spec.claim import Claim

_MODULES = (
    *(perceptrons, variation, hadamard, transform, partition, bounds, deep_network),
    *(model, estimates, descent, limits, original_rule, safe_step),
)

PROPERTIES = [x for module in _MODULES for x in vars(module).values() if isinstance(x, Property)]


def properties_of(claim: Claim) -> list[Property]:
    return [found for found in PROPERTIES if claim in found.claims] or [small_numbers]
