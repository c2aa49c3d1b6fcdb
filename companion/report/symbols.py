"""What the papers' variables stand for. A page explains those that its statement uses."""

from perceptron_proofs.spec.claim import Statement
from perceptron_proofs.spec.interval import model, original_rule, safe_step, training
from perceptron_proofs.spec.language.nodes import Node, walk
from perceptron_proofs.spec.shallow import bounds, hadamard, matrices, perceptrons, variation

MEANINGS: dict[Node, str] = {
    matrices.n: "the order of the matrices",
    matrices.M: "the matrix of the function f_M",
    matrices.K: "⌈log₂ n⌉",
    perceptrons.x: "the points x_i of the rows",
    perceptrons.y: "the points y_j of the columns",
    perceptrons.d1: "the dimension of each x_i",
    perceptrons.d2: "the dimension of each y_j",
    perceptrons.a_l: "a perceptron's weights on x",
    perceptrons.a_r: "a perceptron's weights on y",
    perceptrons.b: "a bias",
    perceptrons.N: "the number of hidden units",
    perceptrons.A_l: "the hidden units' weights on x",
    perceptrons.A_r: "the hidden units' weights on y",
    perceptrons.B: "the hidden units' biases",
    perceptrons.w: "the output weights",
    variation.units: "the hidden units, each a function on a P × Q grid",
    hadamard.S: "Sylvester's matrices; S_l has order 2^l",
    bounds.certified_constant: "a table of rational constants",
    model.J: "the number of samples",
    model.n: "the number of weights",
    model.X: "the inputs, one row for each sample",
    model.centre: "the targets' centres",
    model.radius: "the targets' radii",
    model.beta: "the centres' share of the error",
    model.u: "the weights' centres",
    model.v: "the roots of the weights' radii; w = (u, v)",
    original_rule.r: "the weights' radii",
    training.eta: "the step size",
    training.u: "the weights' centres, u^k after k steps",
    training.v: "the roots of their radii; w^k = (u^k, v^k)",
    training.M0: "the bound of (39)",
    safe_step.L: "the reciprocal of the limit on the step",
}


def symbols(statement: Statement) -> list[tuple[Node, str]]:
    present = set(walk(*statement.formulas))
    return [(node, meaning) for node, meaning in MEANINGS.items() if node in present]
