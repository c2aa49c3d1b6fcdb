"""Perceptrons and shallow networks on a product domain {x_1, …, x_n} × {y_1, …, y_n}."""

from collections.abc import Callable
from dataclasses import dataclass

from perceptron_proofs.spec.claim import Claim
from perceptron_proofs.spec.language import (
    And,
    Eq,
    Family,
    Formula,
    If,
    Implies,
    Indexable,
    Sort,
    Term,
    Value,
    absolute,
    array,
    arrays,
    define,
    exists,
    family,
    forall,
    integer,
    named,
    real,
    row,
    total,
)
from perceptron_proofs.spec.shallow.matrices import is_permutation, is_staircase, n, reordered

d1, d2 = integer("d1"), integer("d2")
x, y = array("x", n, d1), array("y", n, d2)


@define("sign($t)")
def sign(t: Term) -> Term:
    return If(t >= 0, 1, -1)


@define("ϑ($t)")
def heaviside(t: Term) -> Term:
    return If(t >= 0, 1, 0)


@define("$a · $z")
def dot(a: Indexable, z: Indexable, d: Value) -> Term:
    return total(d, lambda p: a[p] * z[p])


def potential(a_l: Indexable, a_r: Indexable, b: Value, x: Indexable, y: Indexable) -> Term:
    return dot(a_l, x, d1) + dot(a_r, y, d2) + b


a_l, a_r, b = array("a_l", d1, symbol="a^l"), array("a_r", d2, symbol="a^r"), real("b")
g = family("g", lambda i, j: sign(potential(a_l, a_r, b, row(x, i), row(y, j))))


@dataclass(frozen=True)
class Network:
    """One hidden layer of N units, then a linear output with weights w."""

    N: Term
    A_l: Indexable
    A_r: Indexable
    B: Indexable
    w: Indexable
    activation: Callable[[Term], Term] = sign
    x: Indexable = x
    y: Indexable = y

    def unit(self, m: Value) -> Family:
        def entry(i: Value, j: Value) -> Term:
            weights = row(self.A_l, m), row(self.A_r, m), self.B[m]
            return self.activation(potential(*weights, row(self.x, i), row(self.y, j)))

        return family("g^{$m}", entry, m=m)

    def computes(self, f: Indexable) -> Formula:
        def output(i: Term, j: Term) -> Term:
            return total(self.N, lambda m: self.w[m] * self.unit(m)[i, j])

        return forall(n, n, lambda i, j: Eq(f[i, j], output(i, j)))

    @property
    def output_weight(self) -> Term:
        return named("‖$w‖_1", total(self.N, lambda m: absolute(self.w[m])), w=self.w)


N = integer("N")
A_l, A_r = array("A_l", N, d1, symbol="A^l"), array("A_r", N, d2, symbol="A^r")
B, w = array("B", N), array("w", N)
network = Network(N, A_l, A_r, B, w)


def sorts(rho: Indexable, a: Indexable, points: Indexable, d: Value) -> Formula:
    def key(i: Term) -> Term:
        return dot(a, row(points, rho[i]), d)

    return And(is_permutation(rho), forall(n, n, lambda i, j: Implies(i <= j, key(i) <= key(j))))


_orders = arrays(n, sort=Sort.INT)

lemma_1 = Claim(
    id="shallow.lemma-1",
    origin="printed",
    place="Lemma 1",
    meaning="Sorting the rows by a^l·x and the columns by a^r·y turns a perceptron's matrix "
    "into a staircase.",
    hypotheses={"order": n >= 1},
    conclusion=exists(
        _orders,
        _orders,
        lambda rho, kappa: And(
            sorts(rho, a_l, x, d1),
            sorts(kappa, a_r, y, d2),
            is_staircase(reordered(g, rho, kappa)),
        ),
    ),
)
