"""Inequalities between a few real numbers."""

from perceptron_proofs.spec.checker import terms as t
from perceptron_proofs.spec.language import (
    NATURALS,
    REALS,
    And,
    Eq,
    Floor,
    If,
    Implies,
    Sqrt,
    Value,
    absolute,
    exists,
    integer,
    real,
)
from perceptron_proofs.spec.proofs.engine import Fact, Proof, Reason, lemma, taking

a, b, c, s, x = map(real, "abcsx")
k = integer("k")


@lemma(a * b >= 0, {"a": a >= 0, "b": b >= 0})
def multiplying_inequalities(p: Proof) -> Reason:
    """A product of non-negative numbers is not negative."""
    return None


@lemma(Eq(a * b, 0), {"a": Eq(a, 0)})
def multiplying_equations(p: Proof) -> Reason:
    """Both sides of an equation may be multiplied by the same number."""
    return None


def times(p: Proof, fact: Fact, factor: Fact | Value) -> Reason:
    """An equation times any number, or a weak inequality times a non-negative one or another.

    The product spares the solver a search: what follows from it is linear in the monomials.
    """
    comparison = fact.core()
    t.require(comparison.op in ("=0", ">=0"), "only = and ≤ can be multiplied")
    rule = multiplying_equations if comparison.op == "=0" else multiplying_inequalities
    if isinstance(factor, Fact):
        return fact, factor, p.use(rule, a=comparison.args[0], b=factor.core().args[0])
    return fact, p.use(rule, a=comparison.args[0], b=factor)


@lemma(a**2 >= 0)
def square_nonnegative(p: Proof) -> Reason:
    """A square is not negative."""
    return None


@lemma(absolute(a) <= b, {"squares": a**2 <= b**2, "b": b >= 0})
def size_from_square(p: Proof) -> Reason:
    """Sizes compare as their squares do."""
    return p.given["squares"]


@lemma(absolute(a) <= Sqrt(b), {"square": a**2 <= b})
def size_below_root(p: Proof) -> Reason:
    """A number whose square is at most b has size at most √b."""
    return p.given["square"]


@lemma(Sqrt(a * b) <= (a + b) / 2, {"a": a >= 0, "b": b >= 0})
def geometric_mean(p: Proof) -> Reason:
    """The geometric mean is at most the arithmetic mean."""
    return None


@lemma(Eq(Sqrt(a * b), Sqrt(a) * Sqrt(b)), {"a": a >= 0, "b": b >= 0})
def root_of_product(p: Proof) -> Reason:
    """The root of a product is the product of the roots."""
    return None


@lemma(2**k >= k + 1, {"k": k >= 0})
def power_of_two_grows(p: Proof) -> Reason:
    """2^k exceeds k."""
    return p.induction("doubling", NATURALS, lambda k: 2**k >= k + 1)(lambda k, known: known)(k)


@lemma(Eq((-1) ** (k + 1), -((-1) ** k)), {"k": k >= 0})
def sign_turns(p: Proof) -> Reason:
    """Powers of −1 alternate."""
    return None


@lemma(
    absolute(x) <= Sqrt(c) * (a + b) / 2,
    {"signs": And(a >= 0, b >= 0, c >= 0), "square": x**2 <= c * a * b},
)
def size_below_mean(p: Proof) -> Reason:
    """A bound by a geometric mean gives one by the arithmetic mean."""
    return (
        p.given["square"],
        p.use(size_below_root, a=x, b=c * a * b),
        p.use(root_of_product, a=c, b=a * b),
        times(p, p.use(geometric_mean), Sqrt(c)),
        p.use(multiplying_inequalities),
    )


@lemma(k <= Floor(x), {"below": k <= x})
def round_down(p: Proof) -> Reason:
    """An integer that is at most x is at most ⌊x⌋."""
    return None


@lemma(exists(REALS, lambda t: And(absolute(t) <= 1, Eq(t * b, a))), {"smaller": absolute(a) <= b})
def fraction_of(p: Proof) -> Reason:
    """A number no larger than b is a fraction of b."""
    return taking(If(b > 0, a / b, 0))


@lemma((a + b) ** 2 <= 2 * a**2 + 2 * b**2)
def square_of_sum(p: Proof) -> Reason:
    """The square of a sum is at most twice the sum of the squares."""
    return p.use(square_nonnegative, a=a - b)


@lemma(a * c <= b * x, {"first": And(a >= 0, a <= b), "second": And(c >= 0, c <= x)})
def product_of_bounds(p: Proof) -> Reason:
    """Bounds on non-negative numbers multiply."""
    return None


@lemma(a**2 <= x**2, {"step": Eq(a, x * (1 - 2 * c)), "short": And(c >= 0, c <= 1)})
def contraction(p: Proof) -> Reason:
    """A factor between −1 and 1 makes no square larger."""
    return p.given["step"]


@lemma(a * b > 0, {"a": a > 0, "b": b > 0})
def product_of_positives(p: Proof) -> Reason:
    """A product of positive numbers is positive."""
    return None


@lemma(absolute(a) * b <= c**2, {"sizes": And(absolute(a) <= c, absolute(b) <= c)})
def product_of_sizes(p: Proof) -> Reason:
    """Two numbers of size at most c have a product of at most c²."""
    return None


@lemma(a <= b / c, {"positive": c > 0, "multiplied": c * a <= b})
def divide(p: Proof) -> Reason:
    """An inequality may be divided by a positive number."""
    return p.given["multiplied"]


@lemma(
    And(s * x <= s * Sqrt(c) * Sqrt(a), s * Sqrt(c) * Sqrt(a) >= 0),
    {"signs": And(s >= 0, a >= 0, c >= 0), "square": x**2 <= a * b, "smaller": s * b <= s * c},
)
def weighted_root_bound(p: Proof) -> Reason:
    """A bound x² ≤ a b with b ≤ c gives x ≤ √c √a, under a weight s that may be 0."""
    return p.given["square"], p.given["smaller"]


@lemma(
    And(x >= s * Sqrt(a * b), Implies(Eq(x, 0), Eq(b, 0))),
    {"signs": And(s > 0, c > 0, a >= 0), "length": Eq(b, c**2 * a), "drop": x >= c * s * a},
)
def strong_descent(p: Proof) -> Reason:
    """A drop of c s a on a step of squared length c² a is at least s √a times the length."""
    return p.given["length"], p.given["drop"]
