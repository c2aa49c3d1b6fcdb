"""Theorem 6: two hidden layers of k units each compute (−1)^(u·v)."""

from dataclasses import replace
from fractions import Fraction

from perceptron_proofs.spec.claim import Claim, Erratum
from perceptron_proofs.spec.language import (
    And,
    Eq,
    Indexable,
    Sort,
    Sqrt,
    Term,
    array,
    bit,
    define,
    family,
    forall,
    indicator,
    row,
    total,
)
from perceptron_proofs.spec.shallow.hadamard import S, counts_in_binary, k, sylvester_recursion
from perceptron_proofs.spec.shallow.matrices import n
from perceptron_proofs.spec.shallow.perceptrons import b, d1, d2, dot, heaviside, network

# Unit i of the first layer weighs u_i and v_i by 1, and every other input by 0.
c = family("c", lambda i, p: indicator(Eq(i, p)))


@define("h_{$i}($u, $v)")
def first_layer(i: Term, u: Indexable, v: Indexable) -> Term:
    return heaviside(dot(row(c, i), u, k) + dot(row(c, i), v, k) - b)


@define("z_{$j}($u, $v)")
def second_layer(j: Term, u: Indexable, v: Indexable) -> Term:
    return heaviside(total(k, lambda i: first_layer(i, u, v)) - j + Fraction(1, 2))


@define("N($u, $v)")
def output(u: Indexable, v: Indexable) -> Term:
    return total(k, lambda j: (-1) ** j * second_layer(j, u, v))


u, v = array("u", k, sort=Sort.INT), array("v", k, sort=Sort.INT)
target = (-1) ** dot(u, v, k)

_bias = And(b > 1, b < 2)
_setting = {
    "size": k >= 1,
    "bias": _bias,
    "inputs": forall(k, lambda i: And(bit(u[i]), bit(v[i]))),
}

theorem_6_repaired = Claim(
    id="shallow.theorem-6.repaired",
    origin="repaired",
    place="Theorem 6",
    meaning="With its output weights doubled and an output bias of 1, the network computes "
    "(−1)^(u·v).",
    hypotheses=_setting,
    conclusion=Eq(1 + 2 * output(u, v), target),
)

theorem_6 = Claim(
    id="shallow.theorem-6",
    origin="printed",
    place="Proof of Theorem 6: the network",
    meaning="With the printed output weights (−1)^j and no output bias, the network of two hidden "
    "layers computes (−1)^(u·v).",
    hypotheses=_setting,
    conclusion=Eq(output(u, v), target),
    erratum=Erratum(
        counterexample={"k": 1, "b": "3/2", "u": [0], "v": [0]},
        repair=theorem_6_repaired,
        effect="The printed network gives 0 wherever the target is 1. Only the output unit needs "
        "changing, so the number of units and the separation of depths stand.",
    ),
)

x, y = array("x", n, d1, sort=Sort.INT), array("y", n, d2, sort=Sort.INT)
deep = family("D", lambda i, j: 1 + 2 * output(row(x, i), row(y, j)))
shallow = replace(network, x=x, y=y)

separation = Claim(
    id="shallow.separation",
    origin="printed",
    place="Theorems 5 and 6 together",
    meaning="With the repaired output unit, and for k ≥ 2, 2k units in two hidden layers compute "
    "the Sylvester matrix, for which one hidden layer needs output weight 2^(k/2) / k.",
    hypotheses={
        "size": And(k >= 2, Eq(n, 2**k), Eq(d1, k), Eq(d2, k)),
        "bias": _bias,
        **sylvester_recursion,
        "x lists {0, 1}^k": counts_in_binary(x),
        "y lists {0, 1}^k": forall(2**k, k, lambda j, p: Eq(y[j, p], x[j, p])),
        "a shallow network computes the deep one": shallow.computes(deep),
    },
    conclusion=And(
        forall(n, n, lambda i, j: Eq(deep[i, j], S[k, i, j])),
        shallow.output_weight >= Sqrt(2**k) / k,
    ),
)
