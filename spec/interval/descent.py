"""(48) to (52): the error falls at every step."""

from perceptron_proofs.spec.claim import Claim, Erratum
from perceptron_proofs.spec.interval import estimates
from perceptron_proofs.spec.interval.estimates import one_weight, shrinking_run
from perceptron_proofs.spec.interval.model import E, n, square_gradient
from perceptron_proofs.spec.interval.training import (
    M4,
    M4_repaired,
    at,
    bounded_run,
    eta,
    gamma,
    gamma_repaired,
    printed_run,
    rate,
    run,
)
from perceptron_proofs.spec.language import (
    NATURALS,
    And,
    Eq,
    Formula,
    Implies,
    Term,
    forall,
    span,
    total,
)


def change(k: Term) -> Term:
    return E(at(k + 1)) - E(at(k))


def falls_by(gamma: Term) -> Formula:
    return forall(NATURALS, lambda k: change(k) <= -gamma * square_gradient(at(k)))


def gradients_up_to(k: Term) -> Term:
    return total(span(0, k), lambda t: square_gradient(at(t)))


def expansion(k: Term) -> Term:
    first_order = estimates.term_37(k) + estimates.term_38(k)
    return first_order + estimates.term_40(k) + estimates.term_41(k) + estimates.term_42(k)


eq_48_expansion = Claim(
    id="interval.eq-48.expansion",
    origin="printed",
    place="The equalities in (48)",
    meaning="The change in E is exactly the sum of the five terms of Lemmas 2 and 3.",
    hypotheses=run,
    conclusion=forall(NATURALS, lambda k: Eq(change(k), expansion(k))),
)

eq_48_repaired = Claim(
    id="interval.eq-48.repaired",
    origin="repaired",
    place="Inequality (48)",
    meaning="With M₃ doubled and M₄ = max{M₁, M₂ + M₃}, each step lowers E by at least γ‖∇E‖².",
    hypotheses=bounded_run,
    conclusion=falls_by(gamma_repaired),
)

eq_48 = Claim(
    id="interval.eq-48",
    origin="printed",
    place="Inequality (48)",
    meaning="With M₄ = max{M₂, M₁ + M₃}, each step lowers E by at least γ‖∇E‖².",
    hypotheses=bounded_run,
    conclusion=falls_by(gamma),
    erratum=Erratum(
        counterexample=one_weight,
        repair=eq_48_repaired,
        whole_run=shrinking_run,
        effect="M₂ and M₃ both multiply ‖E_v‖², so they add, while M₁ stands alone. For an M₀ near "
        "the least that (39) allows, the printed rate of descent can be too fast, but E still "
        "falls under the printed step condition.",
    ),
)

eq_50_rate = Claim(
    id="interval.eq-50.rate",
    origin="new",
    place="In place of (48), for the printed M₄",
    meaning="Under the printed step condition, each step lowers E by a fixed multiple of ‖∇E‖², "
    "though a smaller one than γ.",
    hypotheses=printed_run,
    conclusion=falls_by(rate(M4)),
)

eq_50 = Claim(
    id="interval.eq-50",
    origin="printed",
    place="Inequality (50), under (49)",
    meaning="If 0 < η < 1/M₄, with M₄ as printed, E never rises.",
    hypotheses=printed_run,
    conclusion=forall(NATURALS, lambda k: E(at(k + 1)) <= E(at(k))),
)

eq_51_repaired = Claim(
    id="interval.eq-51.repaired",
    origin="repaired",
    place="Inequalities (51) and (52)",
    meaning="With the repaired M₄, E(w⁰)/γ bounds every partial sum of ‖∇E‖², and so the whole "
    "series.",
    hypotheses={**bounded_run, "(49)": eta * M4_repaired < 1},
    conclusion=forall(NATURALS, lambda k: gradients_up_to(k) <= E(at(0)) / gamma_repaired),
)

eq_51 = Claim(
    id="interval.eq-51",
    origin="printed",
    place="Inequality (51)",
    meaning="With the printed M₄, E(w⁰)/γ bounds every partial sum of ‖∇E‖².",
    hypotheses=printed_run,
    conclusion=forall(NATURALS, lambda k: gradients_up_to(k) <= E(at(0)) / gamma),
    erratum=Erratum(
        counterexample=one_weight,
        repair=eq_51_repaired,
        whole_run=shrinking_run,
        effect="The bound inherits the wrong γ from (48), and can fail for an M₀ near the least "
        "that (39) allows. The series is still finite, which is all that (53) and Theorem 1 need.",
    ),
)

radii_stay_positive = forall(
    NATURALS, n, lambda k, i: And(at(k).r[i] >= 0, Implies(at(0).r[i] > 0, at(k).r[i] > 0))
)

positive_radii = Claim(
    id="interval.positive-radii",
    origin="printed",
    place="Abstract: the first advantage, read with (49)",
    meaning="No radius is ever negative, and under (49) one that starts positive stays positive.",
    hypotheses=printed_run,
    conclusion=radii_stay_positive,
)
