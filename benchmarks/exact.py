"""Both sides of (48), exactly, beside sympy's `xreplace` on the expanded expression.

Each starts from its own type of rational.
"""

from functools import cache, partial
from random import Random

import sympy
from gmpy2 import mpq
from timing import compare, heading

from perceptron_proofs.spec.exact.evaluation import evaluate_all
from perceptron_proofs.spec.interval.descent import change
from perceptron_proofs.spec.interval.model import square_gradient
from perceptron_proofs.spec.interval.training import at, exact_run, gamma_repaired
from perceptron_proofs.spec.language import nodes

SIDES = change(0), -gamma_repaired * square_gradient(at(0))
PLAIN = {nodes.Add: sympy.Add, nodes.Mul: sympy.Mul, nodes.Pow: sympy.Pow}


def one_step(J, n):
    random = Random(0)

    def numbers(size, low=-64):
        return [mpq(random.randint(low, 64), 16) for _ in range(size)]

    data = {"X": [numbers(n) for _ in range(J)], "centre": numbers(J), "radius": numbers(J, 0)}
    scalars = {"J": J, "n": n, "beta": mpq(1, 2), "eta": mpq(1, 1024), "M0": 64}
    return exact_run({**data, **scalars, "u": numbers(n), "v": numbers(n)}, 1)


def expanded(instance):
    """The sides in plain sympy with every sum written out, and the value of each symbol."""
    values = {}

    @cache
    def symbol(variable, *index):
        value = instance[variable.name]
        for axis, i in zip(variable.axes, index, strict=True):
            value = value[i - (axis is not nodes.Axis.STEPS)]
        name = sympy.Symbol(f"{variable.name}{index}", real=True)
        values[name] = sympy.Rational(str(value))
        return name

    def write(node, known):
        match node, node.args:
            case sympy.Rational(), _:
                return node
            case nodes.Variable(), _:
                return known[node] if node in known else symbol(node)
            case nodes.Entry(), (array, *index):
                return symbol(array.label, *(write(i, known) for i in index))
            case nodes.Named(), (body, _):
                return write(body, known)
            case nodes.Sum(), (term, limits):
                i, _, size = limits
                indices = map(sympy.Integer, range(1, instance[size.name] + 1))
                return sympy.Add(*(write(term, known | {i: k}) for k in indices))
            case nodes.If(), (_, a, b):  # Here only |a| and max(a, b), which sympy has.
                a, b = write(a, known), write(b, known)
                return sympy.Abs(a) if a == -b else sympy.Max(a, b)
        return PLAIN[type(node)](*(write(arg, known) for arg in node.args))

    return [write(side, {}) for side in SIDES], values


def replace_all(sides, values):
    return [side.xreplace(values) for side in sides]


def from_a_cold_cache(work):
    """Sympy would otherwise remember the last round's results, as it cannot for a new instance."""
    sympy.core.cache.clear_cache()
    return work()


def main():
    heading("exact evaluation of both sides of (48), reading the instance included")
    for J, n, target in (3, 2, None), (16, 8, 300), (32, 16, None):
        instance = one_step(J, n)
        ours, peer = (
            partial(evaluate_all, SIDES, instance),
            partial(replace_all, *expanded(instance)),
        )
        assert list(map(str, ours())) == list(map(str, peer()))
        compare(
            f"n = {n}, J = {J}", ours, "xreplace", partial(from_a_cold_cache, peer), target=target
        )


if __name__ == "__main__":
    main()
