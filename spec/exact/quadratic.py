"""Deciding that a quadratic form is nowhere negative, which no finite sample could show."""

from collections.abc import Callable
from typing import Any

from gmpy2 import mpq

from perceptron_proofs.spec.language import nodes as n


def degree(node: Any, z: n.Variable) -> int | None:
    """The degree of a term that is visibly a homogeneous polynomial in the array z."""
    if z not in n.walk(node):
        return 0
    match node, node.args:
        case n.Entry(), (base, *indices) if base.label == z and z not in n.walk(*indices):
            return 1
        case n.Named(), (body, _):
            return degree(body, z)
        case n.Sum(), (term, bounds) if z not in n.walk(bounds):
            return degree(term, z)
        case n.Add() | n.Le(), terms:
            degrees = {degree(term, z) for term in terms}
            return degrees.pop() if len(degrees) == 1 else None
        case n.Mul(), factors:
            known = [d for factor in factors if (d := degree(factor, z)) is not None]
            return sum(known) if len(known) == len(factors) else None
        case n.Pow(), (base, 2):
            return degree(n.Mul(base, base), z)
    return None


def nowhere_negative(form: Callable[[dict[int, int]], Any], size: int) -> bool:
    """Recover the form's matrix from its values, then eliminate symmetrically."""
    indices = range(1, size + 1)

    def at(*ones: int) -> Any:
        return mpq(form({i: ones.count(i) for i in indices}))

    diagonal = {i: at(i) for i in indices}
    matrix = [[(at(i, j) - diagonal[i] - diagonal[j]) / 2 for j in indices] for i in indices]
    while matrix:
        (pivot, *edge), *rest = matrix
        if pivot < 0 or (pivot == 0 and any(edge)):
            return False
        matrix = [
            [entry - first * e / (pivot or 1) for entry, e in zip(line, edge, strict=True)]
            for first, *line in rest
        ]
    return True
