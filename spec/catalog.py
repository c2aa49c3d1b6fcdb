"""Every claim by its id. A claim declared in one of these modules is found without more ado."""

from perceptron_proofs.spec.claim import Claim
from perceptron_proofs.spec.interval import (
    descent,
    estimates,
    limits,
    model,
    original_rule,
    safe_step,
)
from perceptron_proofs.spec.shallow import (
    bounds,
    deep_network,
    hadamard,
    partition,
    perceptrons,
    variation,
)

PAPERS = {
    "shallow": "V. Kůrková, Constructive lower bounds on model complexity of shallow perceptron "
    "networks",
    "interval": "D. Yang, Z. Li, Y. Liu, H. Zhang, W. Wu, A modified learning algorithm for "
    "interval perceptrons with interval weights",
}

_MODULES = (
    *(perceptrons, variation, hadamard, partition, bounds, deep_network),
    *(model, estimates, descent, limits, original_rule, safe_step),
)


def _in_reading_order() -> dict[str, Claim]:
    declared = [x for module in _MODULES for x in vars(module).values() if isinstance(x, Claim)]
    printed = {claim.erratum.repair: claim for claim in declared if claim.erratum}
    # A repair is declared before the claim that names it, but is read after.
    return {c.id: c for claim in declared for c in (printed.get(claim, claim), claim)}


CLAIMS = _in_reading_order()
