"""Theorem 6, repaired, and the separation of depths."""

from fractions import Fraction

from perceptron_proofs.spec.language import (
    NATURALS,
    And,
    Eq,
    Formula,
    If,
    Term,
    forall,
    named,
    row,
    total,
    within,
)
from perceptron_proofs.spec.proofs.engine import Fact, Proof, Reason, proves
from perceptron_proofs.spec.proofs.library.inequalities import power_of_two_grows
from perceptron_proofs.spec.proofs.library.sums import pick, sum_of_ones, summed, termwise
from perceptron_proofs.spec.shallow import deep_network as claims
from perceptron_proofs.spec.shallow.bounds import theorem_5_repaired
from perceptron_proofs.spec.shallow.deep_network import deep, first_layer, shallow, u, v, x, y
from perceptron_proofs.spec.shallow.hadamard import S, k, sylvester
from perceptron_proofs.spec.shallow.matrices import n
from perceptron_proofs.spec.shallow.perceptrons import dot, heaviside


@proves(claims.theorem_6_repaired)
def parity_network(p: Proof) -> Reason:
    s = named("s", total(k, lambda i: first_layer(i, u, v)))
    conjunction = p.step(
        "unit i of the first layer computes u_i v_i",
        forall(k, lambda i: Eq(first_layer(i, u, v), u[i] * v[i])),
        lambda i: [pick(p, k, i, u), pick(p, k, i, v), p.given["inputs"](i)],
    )
    counted = p.step(
        "so s = u·v of its units fire",
        And(Eq(s, dot(u, v, k)), within(0, s, k)),
        summed(p, conjunction),
        termwise(p, "at least none", forall(k, lambda i: first_layer(i, u, v) >= 0)),
        termwise(p, "at most all", forall(k, lambda i: first_layer(i, u, v) <= 1)),
        p.use(sum_of_ones, n=k),
    )

    def alternates(m: Term) -> Formula:
        partial = total(m, lambda j: (-1) ** j * heaviside(s - j + Fraction(1, 2)))
        return Eq(1 + 2 * partial, If(m <= s, (-1) ** m, (-1) ** s))

    @p.induction("the first s units of the second layer fire", NATURALS, alternates, counted)
    def alternating(m: Term, known: Fact) -> Reason:
        return known

    return alternating(k), counted


@proves(claims.separation)
def separation(p: Proof) -> Reason:
    (bits, _), same = p.given["x lists {0, 1}^k"], p.given["y lists {0, 1}^k"]
    is_hadamard, entries = p.use(sylvester, z=x)

    @p.show("the deep network computes S_k", forall(n, n, lambda i, j: Eq(deep[i, j], S[k, i, j])))
    def computes(i: Term, j: Term) -> Reason:
        parity = p.use(
            claims.theorem_6_repaired, bits(i), bits(j), same(j), u=row(x, i), v=row(y, j)
        )
        products = forall(k, lambda q: Eq(x[i, q] * y[j, q], x[i, q] * x[j, q]))
        return parity, entries(i, j), termwise(p, "y_j is x_j", products, same(j))

    also_shallow = p.step(
        "so does the shallow one",
        shallow.computes(row(S, k)),
        computes,
        p.given["a shallow network computes the deep one"],
    )
    large = p.step("the order is at least 4", 2**k >= 4, p.use(power_of_two_grows, k=k - 1))
    bound = p.use(theorem_5_repaired, is_hadamard, also_shallow, M=row(S, k), K=k, x=x, y=y)
    return computes, bound, large
