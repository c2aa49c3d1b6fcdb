"""Theorem 5 and its stronger forms, against impl's bounds."""

from collections.abc import Callable
from typing import NamedTuple

from hypothesis import strategies as st

from perceptron_proofs.impl import variation
from perceptron_proofs.impl.shallow import bounds as impl
from perceptron_proofs.impl.shallow.perceptrons import inner_product
from perceptron_proofs.properties.declaring import enumerated, sampled
from perceptron_proofs.properties.rounding import Expected
from perceptron_proofs.properties.shallow import generators
from perceptron_proofs.properties.shallow.generators import any_hadamard
from perceptron_proofs.properties.trial import Trial
from perceptron_proofs.spec.language import Sqrt
from perceptron_proofs.spec.shallow import bounds as spec
from perceptron_proofs.spec.shallow.matrices import K, M, inner, n
from perceptron_proofs.spec.shallow.perceptrons import g

PRINTED = {
    "printed_variation_bound": spec.theorem_5.conclusion.args[1],
    "printed_inner_product_bound": K * n * Sqrt(n),
}
CONSTANT = {"spectral_constant": spec.spectral_constant(spec.m)}


class Family(NamedTuple):
    """Bounds that depend on m."""

    choices: Callable[[int], range]
    best: Callable[[int], int]
    on_inner_product: Callable[..., float]
    on_variation: Callable[..., float]


FAMILIES = {
    spec.halved: Family(
        lambda n: range(n.bit_length() + 2),
        *(impl.best_halved_m, impl.halved_inner_product_bound, impl.halved_variation_bound),
    ),
    spec.spectral: Family(
        lambda n: range(1, 2 * n + 1),
        *(impl.best_spectral_m, impl.spectral_inner_product_bound, impl.spectral_variation_bound),
    ),
}


def _printed_bound_agrees(trial: Trial, order: int) -> None:
    trial.let(K=impl.log2_ceiling(order))
    found = impl.printed_variation_bound(order), impl.printed_inner_product_bound(order)
    trial.close(PRINTED, *found)
    trial.holds()


@sampled(spec.theorem_5, spec.theorem_5_repaired, examples=4)
def optimal_networks(trial: Trial) -> None:
    """At orders 2 and 4, the network is an optimal one from `variation`."""
    matrix = any_hadamard(trial, (2, 4) if trial.claim is spec.theorem_5 else (4,))
    bits = len(matrix).bit_length() - 1
    generators.let_cube(trial, bits)
    trial.let(**generators.optimal_network(variation(matrix), bits))
    _printed_bound_agrees(trial, len(matrix))


@sampled(spec.theorem_5, spec.theorem_5_repaired, examples=8)
def plain_networks(trial: Trial) -> None:
    """Up to order 12 it has a unit for each change of sign. impl's printed bounds are compared."""
    matrix = any_hadamard(trial, (4, 8, 12))
    generators.let_network_compute(trial, matrix)
    _printed_bound_agrees(trial, len(matrix))


def _bound_agrees(trial: Trial, order: int, m: int | None) -> Expected:
    """By Theorem 2, the bound on the variation is n² over the bound on the inner product."""
    family, bound = FAMILIES[trial.claim], trial.claim.conclusion.args[1]
    outputs = family.on_inner_product(order, m), order**2 / family.on_variation(order, m)
    names = family.on_inner_product.__name__, f"n² / {family.on_variation.__name__}"
    return trial.close(dict.fromkeys(names, bound), *outputs, extra=2)[0]


@sampled(spec.halved, spec.spectral, spec.spectral_certified, examples=20)
def correlations(trial: Trial) -> None:
    """`inner_product` of a Hadamard matrix and a perceptron, `area`, and the bound for any m."""
    matrix = any_hadamard(trial)
    order = len(matrix)
    _, unit = generators.perceptron(trial, order)
    trial.equal("inner_product", inner_product(matrix, unit), inner(M, g))
    if trial.claim is spec.spectral_certified:
        m = trial.draw(st.integers(1, spec.CERTIFIED_UP_TO))
        trial.let(m=m)
        trial.close(CONSTANT, impl.spectral_constant(m))
        trial.equal("area", impl.area(order, m), spec.area(spec.m))
    else:
        m = trial.draw(st.sampled_from(FAMILIES[trial.claim].choices(order)))
        trial.let(m=m)
        _bound_agrees(trial, order, m)
    trial.holds()


@enumerated(spec.halved, spec.spectral, over=(*range(1, 10), 16, 100), deep=(*range(17, 65), 1024))
def best_choice(trial: Trial, order: int) -> None:
    """No other m gives a smaller bound than the one that impl chooses."""
    family, bound = FAMILIES[trial.claim], trial.claim.conclusion.args[1]
    best = family.best(order)
    trial.let(n=order, m=best)
    chosen = _bound_agrees(trial, order, None)
    least = chosen.values.item() - 2 * chosen.allowed.item()
    # Floats rank the rivals, and the nearest are evaluated exactly.
    rivals = sorted(family.choices(order), key=lambda m: family.on_inner_product(order, m))
    trial.equal("the least of the best m", best, rivals[0])
    for m in rivals[:3]:
        trial.let(m=m)
        trial.at_most(f"the bound at the chosen m = {best}", least, trial.value(bound))
