"""Lemmas 2 and 3: what one step does to each term of the error."""

from perceptron_proofs.spec.claim import Claim, Erratum
from perceptron_proofs.spec.interval.model import (
    E_r,
    E_u,
    E_v,
    J,
    X,
    beta,
    centre,
    n,
    radius,
    square_norm,
    y_C,
    y_R,
)
from perceptron_proofs.spec.interval.training import (
    M0,
    M1,
    M2,
    M3,
    B,
    M3_repaired,
    at,
    bounded_run,
    bounds,
    bounds_every_step,
    delta_u,
    delta_v,
    eta,
    run,
    stays_bounded,
    v,
)
from perceptron_proofs.spec.language import (
    NATURALS,
    REALS,
    Eq,
    Formula,
    Term,
    absolute,
    exists,
    forall,
    total,
)


def centre_shift(k: Term, j: Term) -> Term:
    return total(n, lambda i: X[j, i] * delta_u(k)[i])


def square_shift(k: Term, j: Term) -> Term:
    return total(n, lambda i: delta_v(k)[i] ** 2 * absolute(X[j, i]))


def radius_shift(k: Term, j: Term) -> Term:
    return total(n, lambda i: delta_v(k)[i] * (v[k + 1, i] + v[k, i]) * absolute(X[j, i]))


def term_37(k: Term) -> Term:
    return total(J, lambda j: beta * (y_C(at(k), j) - centre[j]) * centre_shift(k, j))


def term_38(k: Term) -> Term:
    def slope(i: Term, j: Term) -> Term:
        return 2 * (1 - beta) * (y_R(at(k), j) - radius[j]) * v[k, i] * absolute(X[j, i])

    return total(n, lambda i: total(J, lambda j: slope(i, j)) * delta_v(k)[i])


def term_40(k: Term) -> Term:
    return beta / 2 * total(J, lambda j: centre_shift(k, j) ** 2)


def term_41(k: Term) -> Term:
    return total(J, lambda j: (1 - beta) * (y_R(at(k), j) - radius[j]) * square_shift(k, j))


def term_42(k: Term) -> Term:
    return (1 - beta) / 2 * total(J, lambda j: radius_shift(k, j) ** 2)


eq_37 = Claim(
    id="interval.eq-37",
    origin="printed",
    place="Lemma 2, (37)",
    meaning="To first order, a step lowers the error of the centres by η‖E_u‖².",
    hypotheses=run,
    conclusion=forall(NATURALS, lambda k: Eq(term_37(k), -eta * square_norm(E_u(at(k))))),
)

eq_38 = Claim(
    id="interval.eq-38",
    origin="printed",
    place="Lemma 2, (38)",
    meaning="To first order, a step lowers the error of the radii by η‖E_v‖².",
    hypotheses=run,
    conclusion=forall(NATURALS, lambda k: Eq(term_38(k), -eta * square_norm(E_v(at(k))))),
)

eq_39 = Claim(
    id="interval.eq-39",
    origin="printed",
    place="Lemma 3, (39)",
    meaning="If the weights stay bounded, one number bounds the data, the weights and the outputs "
    "at every step.",
    hypotheses={**run, "(A1)": stays_bounded(B)},
    conclusion=exists(REALS, lambda M0: bounds_every_step(M0)),
)

eq_40 = Claim(
    id="interval.eq-40",
    origin="printed",
    place="Lemma 3, (40) and (43)",
    meaning="M₁ bounds the second-order term of the centres.",
    hypotheses=bounded_run,
    conclusion=forall(NATURALS, lambda k: term_40(k) <= M1 * eta**2 * square_norm(E_u(at(k)))),
)

eq_41 = Claim(
    id="interval.eq-41",
    origin="printed",
    place="Lemma 3, (41) and (44)",
    meaning="M₂ bounds the term that comes from squaring v.",
    hypotheses=bounded_run,
    conclusion=forall(NATURALS, lambda k: term_41(k) <= M2 * eta**2 * square_norm(E_v(at(k)))),
)

shrinking_run = Claim(
    id="interval.shrinking-run",
    origin="new",
    place="For the counterexamples to (42), (48) and (51)",
    meaning="If the centres start at rest and the target radii are 0, a short step only shrinks "
    "the radii, so a bound M₀ on the start bounds the whole run.",
    hypotheses={
        **run,
        "the centres are at rest": forall(n, lambda i: Eq(E_u(at(0))[i], 0)),
        "the target radii are 0": forall(J, lambda j: Eq(radius[j], 0)),
        "the first step is short": forall(n, lambda i: eta * E_r(at(0))[i] <= 1),
        "M₀ bounds the start": bounds(M0, at(0)),
    },
    conclusion=bounds_every_step(M0),
)

one_weight = {
    **{"J": 1, "n": 1, "X": [[1]], "centre": [0], "radius": [0], "beta": "1/2", "eta": "1/2"},
    **{"u": [[0], [0]], "v": [[1], ["1/2"]], "M0": 1},
}


def _bound_42(M3: Term) -> Formula:
    return forall(NATURALS, lambda k: term_42(k) <= M3 * eta**2 * square_norm(E_v(at(k))))


eq_42_repaired = Claim(
    id="interval.eq-42.repaired",
    origin="repaired",
    place="Lemma 3, (42) and (45)",
    meaning="Twice the printed M₃ bounds the second-order term of the radii.",
    hypotheses=bounded_run,
    conclusion=_bound_42(M3_repaired),
)

eq_42 = Claim(
    id="interval.eq-42",
    origin="printed",
    place="Lemma 3, (42) and (45)",
    meaning="M₃ = J(1 − β)M₀⁴ bounds the second-order term of the radii.",
    hypotheses=bounded_run,
    conclusion=_bound_42(M3),
    erratum=Erratum(
        counterexample=one_weight,
        repair=eq_42_repaired,
        whole_run=shrinking_run,
        effect="(45) needs ‖v^{k+1} + v^k‖² ≤ 2M₀², but it can approach 4M₀². The failure needs "
        "an M₀ near the least that (39) allows. Lemma 3 asks only for some constant, and twice the "
        "printed one always serves.",
    ),
)

eq_46 = Claim(
    id="interval.eq-46",
    origin="printed",
    place="Equation (46)",
    meaning="A step moves each output's centre by X_j·Δu.",
    hypotheses=run,
    conclusion=forall(
        NATURALS, J, lambda k, j: Eq(y_C(at(k + 1), j) - y_C(at(k), j), centre_shift(k, j))
    ),
)

eq_47 = Claim(
    id="interval.eq-47",
    origin="printed",
    place="Equation (47)",
    meaning="A step changes each output's radius by a term linear in Δv and a term quadratic "
    "in it.",
    hypotheses=run,
    conclusion=forall(
        NATURALS,
        J,
        lambda k, j: Eq(
            y_R(at(k + 1), j) - y_R(at(k), j),
            total(n, lambda i: 2 * v[k, i] * absolute(X[j, i]) * delta_v(k)[i])
            + square_shift(k, j),
        ),
    ),
)
