"""One short step lowers E: the argument that replaces the printed (48)."""

from perceptron_proofs.spec.interval.descent import change
from perceptron_proofs.spec.interval.estimates import eq_37
from perceptron_proofs.spec.interval.model import (
    E_C,
    E_R,
    E_r,
    E_u,
    E_v,
    Intervals,
    J,
    X,
    beta,
    n,
    radius,
    square_gradient,
    square_norm,
    y_R,
)
from perceptron_proofs.spec.interval.safe_step import L
from perceptron_proofs.spec.interval.training import at, delta_u, eta, rate, run, v
from perceptron_proofs.spec.language import (
    And,
    Eq,
    Formula,
    Implies,
    Term,
    absolute,
    array,
    define,
    forall,
    integer,
    named,
    real,
    total,
)
from perceptron_proofs.spec.proofs.engine import Proof, Reason, lemma
from perceptron_proofs.spec.proofs.interval.estimates import curvature_at_most, step_lengths
from perceptron_proofs.spec.proofs.interval.model import (
    norm_is_nonnegative,
    output_radii_are_nonnegative,
)
from perceptron_proofs.spec.proofs.library.inequalities import (
    product_of_bounds,
    product_of_positives,
    times,
)
from perceptron_proofs.spec.proofs.library.norms import weighted_cauchy_schwarz
from perceptron_proofs.spec.proofs.library.sums import summed, swap, termwise

k = integer("k")


@define("h_{$i}($w)")
def push(w: Intervals, i: Term) -> Term:
    """The part of E_r that comes from the outputs."""
    return (1 - beta) * total(J, lambda j: absolute(X[j, i]) * y_R(w, j))


@define("b_{$i}")
def pull(i: Term) -> Term:
    """The part of −E_r that comes from the targets."""
    return (1 - beta) * total(J, lambda j: absolute(X[j, i]) * radius[j])


def slopes_at_most(L: Term, k: Term) -> Formula:
    return forall(n, lambda i: And(2 * push(at(k), i) <= L, 2 * pull(i) <= L))


short = {"η > 0": eta > 0, "ηL < 1": eta * L < 1}


@lemma(rate(L) > 0, short)
def rate_is_positive(p: Proof) -> Reason:
    """A step below 1/L has a positive rate of descent."""
    return p.given["ηL < 1"]


h, b, x = real("h"), real("b"), real("x")


def growth(h: Term, b: Term) -> Term:
    """The relative change in a radius v², when v is multiplied by 1 − 2η(h − b)."""
    return (1 - 2 * eta * (h - b)) ** 2 - 1


@lemma(
    And(
        x**2 * ((h - b) * growth(h, b) + h * growth(h, b) ** 2 / 2)
        <= -rate(L) * (2 * x * (h - b)) ** 2,
        1 + growth(h, b) > 0,
    ),
    {**short, "slopes": And(h >= 0, b >= 0, 2 * h <= L, 2 * b <= L)},
)
def one_radius(p: Proof) -> Reason:
    """What one radius gains from a short step, and that its factor is not 0."""
    q = named("q", 2 - 2 * eta * (h - b))
    wide = p.step("q is not small", And(q >= 2 - eta * L, 2 - eta * L > 1), p.given["ηL < 1"])
    damped = p.step("nor is 1 − η h q", 1 - eta * h * q >= 1 - eta * L, p.given["ηL < 1"])
    product = p.step(
        "so their product is not",
        (2 - eta * L) * (1 - eta * L) <= q * (1 - eta * h * q),
        p.use(product_of_bounds, a=2 - eta * L, b=q, c=1 - eta * L, x=1 - eta * h * q),
        wide,
        damped,
    )
    scale = p.step("the rest is a square", eta * (x * (h - b)) ** 2 >= 0)
    return times(p, product, scale), p.step("v keeps its sign", (q - 1) ** 2 > 0, wide)


e = array("e", n)


@lemma(
    E_R(at(k + 1)) - E_R(at(k))
    <= total(n, lambda i: at(k).r[i] * (E_r(at(k))[i] * e[i] + push(at(k), i) * e[i] ** 2 / 2)),
    {
        "β ≤ 1": beta <= 1,
        "growth": forall(n, lambda i: Eq(at(k + 1).r[i], at(k).r[i] * (1 + e[i]))),
    },
)
def radii_apart(p: Proof) -> Reason:
    """When radius i grows by the fraction e_i, the change in E^R has a bound with one term each."""
    w = at(k)

    def weight(j: Term, i: Term) -> Term:
        return absolute(X[j, i]) * w.r[i]

    def term(j: Term, i: Term) -> Term:
        return weight(j, i) * (2 * (y_R(w, j) - radius[j]) * e[i] + y_R(w, j) * e[i] ** 2)

    with p.any(J, "j") as j:
        shift = total(n, lambda i: weight(j, i) * e[i])
        moved = termwise(
            p,
            "the output's radius moves by Σ |X| v² e",
            forall(n, lambda i: Eq(absolute(X[j, i]) * at(k + 1).r[i], weight(j, i) * (1 + e[i]))),
            lambda i: times(p, p.given["growth"](i), absolute(X[j, i])),
        )
        each = p.step(
            "Cauchy–Schwarz with weights |X| v²",
            (y_R(at(k + 1), j) - radius[j]) ** 2 - (y_R(w, j) - radius[j]) ** 2
            <= total(n, lambda i: term(j, i)),
            times(p, moved, y_R(at(k + 1), j) + y_R(w, j) + shift - 2 * radius[j]),
            p.use(weighted_cauchy_schwarz, n=n, c=lambda i: weight(j, i), f=lambda i: 1, g=e),
        )
    return times(p, summed(p, each), 1 - beta), swap(p, J, n, lambda j, i: (1 - beta) * term(j, i))


short_step = {
    **run,
    **short,
    "step": k >= 0,
    "L bounds the centres": curvature_at_most(L),
    "L bounds the slopes": slopes_at_most(L, k),
}


@lemma(
    And(
        change(k) <= -rate(L) * square_gradient(at(k)),
        E_R(at(k + 1)) <= E_R(at(k)),
        forall(n, lambda i: Implies(at(k).r[i] > 0, at(k + 1).r[i] > 0)),
    ),
    short_step,
)
def one_short_step(p: Proof) -> Reason:
    """If L bounds the slopes at step k and ηL < 1, that step lowers E and zeroes no radius."""
    w, slopes, short = at(k), p.given["L bounds the slopes"], p.given["ηL < 1"]
    outputs = p.use(output_radii_are_nonnegative, v=w.v)
    with p.any(n, "i") as i:
        pushes = forall(J, lambda j: absolute(X[j, i]) * y_R(w, j) >= 0)
        pulls = forall(J, lambda j: absolute(X[j, i]) * radius[j] >= 0)
        signs = p.step(
            "h and b are not negative",
            And(push(w, i) >= 0, pull(i) >= 0),
            times(p, termwise(p, "outputs", pushes, outputs), 1 - beta),
            times(p, termwise(p, "targets", pulls, p.given["target radii"]), 1 - beta),
        )
        e = named("e", growth(push(w, i), pull(i)))
        grows = p.step(
            "the radius grows by the fraction e",
            Eq(at(k + 1).r[i], w.r[i] * (1 + e)),
            times(p, p.given["update rule"](k, i)[1], v[k + 1, i] + v[k, i] - eta * E_v(w)[i]),
        )
        gain, factor = p.use(one_radius, h=push(w, i), b=pull(i), x=v[k, i])
        each = p.step(
            "its term of the bound",
            w.r[i] * (E_r(w)[i] * e + push(w, i) * e**2 / 2) <= -rate(L) * E_v(w)[i] ** 2,
            (gain, signs, slopes(i), short),
        )
        positive = p.step(
            "it stays positive",
            Implies(w.r[i] > 0, at(k + 1).r[i] > 0),
            p.use(product_of_positives, a=w.r[i], b=1 + e),
            (grows, factor, signs, slopes(i), short),
        )
    radii = p.step(
        "the error of the radii falls",
        E_R(at(k + 1)) - E_R(w) <= -rate(L) * square_norm(E_v(w)),
        p.use(radii_apart, grows, e=lambda i: growth(push(w, i), pull(i))),
        summed(p, each),
    )
    L_is_nonnegative = p.step("L is not negative", L >= 0, signs(1), slopes(1))
    slower = p.step(
        "the rate is below η − Lη²", rate(L) <= eta - L * eta**2, L_is_nonnegative, short
    )
    centres = p.step(
        "the error of the centres falls",
        E_C(at(k + 1)) - E_C(w) <= -rate(L) * square_norm(E_u(w)),
        (p.use(eq_37)(k), p.given["L bounds the centres"](delta_u(k))),
        times(p, p.use(step_lengths)(k)[0], L),
        times(p, slower, norm_is_nonnegative(p, E_u(w))),
    )
    falls = times(p, norm_is_nonnegative(p, E_v(w)), rate(L)), p.use(rate_is_positive), short
    return radii, centres, falls, positive
