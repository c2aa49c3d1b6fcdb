"""How far a sound float computation of a term of `spec` can lie from its exact value.

The bound is read off the term itself: γ(roundings) × magnitude + underflow. The magnitude is the
sum of the sizes of the products in the term's expansion, and the roundings are the most that one
of them can pass through. Neither depends on the order of a sum or on how products are grouped.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, reduce
from math import inf, isfinite
from typing import Any

import numpy as np
import sympy
from gmpy2 import mpq

from perceptron_proofs.properties.floats import FLOAT64, FloatType
from perceptron_proofs.spec.exact.compiler import Vector, compiled
from perceptron_proofs.spec.exact.evaluation import evaluate, evaluate_all
from perceptron_proofs.spec.exact.instances import Instance
from perceptron_proofs.spec.exact.surds import Surd
from perceptron_proofs.spec.language import absolute, maximum
from perceptron_proofs.spec.language import nodes as n

Rationals = np.ndarray[Any, Any]

# A sum may be taken as the square of a norm, which is two roundings of the root and one more.
SUM_DETOUR = 3
# A library function may be one unit in the last place off, and its argument rounded twice.
LIBRARY_CALL = 4


@dataclass(frozen=True)
class Mismatch:
    """An output that no sound computation could have given."""

    name: str
    index: tuple[int, ...]
    expected: Any
    actual: Any
    allowed: Any = 0

    def __str__(self) -> str:
        place = self.name + "".join(f"[{i}]" for i in self.index)
        if not self.allowed:
            return f"{place} is {self.actual}, but should be exactly {self.expected}"
        return (
            f"{place} is {self.actual}, but should be within {float(self.allowed):.3g} "
            f"of {float(rational(self.expected))}"
        )


@dataclass(frozen=True)
class Expected:
    """The exact value of one output, with the error allowed in each entry."""

    name: str
    term: n.Node
    instance: Instance
    kind: FloatType
    values: Rationals
    roundings: int

    @cached_property
    def allowed(self) -> Rationals:
        gamma = self.kind.gamma(self.roundings)
        lost = self.roundings * self.kind.underflow * (1 + gamma)
        return np.asarray(self._upper(magnitude, abs) * gamma + self._peaks * lost, object)

    @property
    def fits(self) -> bool:
        """No product or partial sum, in any grouping, can overflow."""
        growth = 1 + self.kind.gamma(self.roundings)
        return bool(np.all(self._peaks * growth <= self.kind.largest))

    @property
    def informative(self) -> bool:
        """An output of zeros would not pass."""
        return self.mismatch(np.zeros(self.values.shape)) is not None

    def mismatch(self, output: Any) -> Mismatch | None:
        """The first wrong entry of an output, which is anything that numpy reads as floats."""
        actual = np.asarray(output, np.float64)
        if actual.shape != self.values.shape:
            return Mismatch(f"the shape of {self.name}", (), self.values.shape, actual.shape)
        gamma = self.kind.gamma(self.roundings)
        for index, value in np.ndenumerate(self.values):
            found = float(actual[index])
            error = abs(mpq(found) - rational(value)) if isfinite(found) else inf
            # A magnitude is never below its value, so most entries pass before it is evaluated.
            if error > gamma * abs(rational(value)) and error > self.allowed[index]:
                return Mismatch(self.name, index, value, found, self.allowed[index])
        return None

    @cached_property
    def _peaks(self) -> Any:
        return self._upper(peak, _whole_size)

    def _upper(self, bound: Callable[[n.Node], n.Node], size: Callable[[Any], Any]) -> Any:
        found = evaluate(bound(self.term), _with_reals(self.term, self.instance, size))
        return np.frompyfunc(rational, 1, 1)(np.array(found, object))


def expect(
    outputs: Mapping[str, n.Node], instance: Instance, kind: FloatType = FLOAT64, extra: int = 0
) -> list[Expected]:
    """What each term or `vector` should come to. Build them once: they are compiled on first use.

    `extra` counts the roundings of work that the terms do not show, such as a factorisation.
    """
    found = evaluate_all(
        [x for term in outputs.values() for x in (term, roundings(term))], instance
    )
    return [
        Expected(name, term, instance, kind, np.array(value, object), count + extra)
        for (name, term), value, count in zip(outputs.items(), found[::2], found[1::2], strict=True)
    ]


def first_mismatch(expected: list[Expected], outputs: list[Any]) -> Mismatch | None:
    found = (part.mismatch(output) for part, output in zip(expected, outputs, strict=True))
    return next(filter(None, found), None)


def rational(value: Any) -> Any:
    """The value itself or, if it is irrational, a rational just above it."""
    return value.enclose(256)[1] if isinstance(value, Surd) else value


@cache
def magnitude(term: n.Node) -> Any:
    """The term with nothing left to cancel. It is evaluated on the sizes of the inputs."""
    return _without_signs(term, absolute, n.Sqrt)


@cache
def peak(term: n.Node) -> Any:
    """With each non-zero factor raised to at least 1, the magnitude bounds every partial result,
    and also the factor by which an underflow can be magnified."""
    return _without_signs(term, lambda c: maximum(1, absolute(c)), lambda radicand: radicand)


def _without_signs(term: Any, constant: Callable[[Any], Any], root: Callable[[Any], Any]) -> Any:
    @cache
    def size(node: Any) -> Any:
        match node, node.args:
            case n.Named(), (body, _):
                return size(body)
            case n.Mul(), (sympy.S.NegativeOne, factor):
                return size(factor)
            case n.Add() | n.Mul(), parts:
                return type(node)(*map(size, parts))
            case n.Pow(), (base, sympy.Integer() as exponent) if exponent >= 0:
                return n.Pow(size(base), exponent)
            case n.Sum(), (summand, bounds):
                return type(node)(size(summand), bounds)
            case n.If(), (_, then, otherwise):
                return reduce(maximum, dict.fromkeys([size(then), size(otherwise)]))
            case n.Sqrt(), (radicand,):  # Right for a norm, and for a radicand that cannot cancel.
                return root(size(radicand))
            case sympy.Integer(), _:
                return abs(node)
            case n.Variable() | n.Entry(), _ if _reals(node):
                return node
            case _ if not _reals(node):
                return constant(node)
        raise TypeError(f"no error bound is known for {node}")

    return size(term)


@cache
def roundings(term: Any) -> Any:
    """The most roundings that one product in the term's expansion can pass through."""
    match term, term.args:
        case (n.Named() | Vector(), (body, _)) | (n.Mul(), (sympy.S.NegativeOne, body)):
            return roundings(body)
        case n.Add(), parts:
            return n.Add(reduce(maximum, map(roundings, parts)), len(parts) - 1)
        case n.Mul(), parts:
            return n.Add(*map(roundings, parts), len(parts) - 1)
        case n.Pow(), (base, sympy.Integer() as exponent) if exponent >= 0:
            return n.Mul(exponent, n.Add(roundings(base), 1))
        case n.Sum(), (summand, bounds):
            _, low, high = bounds
            return n.Add(roundings(summand), high, -low, SUM_DETOUR)
        case n.If(), (_, then, otherwise):
            return maximum(roundings(then), roundings(otherwise))
        case n.Sqrt(), (radicand,):
            return n.Add(roundings(radicand), 1)
        case n.Variable() | n.Entry() | sympy.Integer(), _:
            return 0
        case (n.Pow(), (sympy.Integer(), _)) | (sympy.Rational(), _):
            return 1
    return LIBRARY_CALL


def _reals(node: n.Node) -> list[n.Variable]:
    return [variable for variable in n.free_variables(node) if variable.sort is n.Sort.REAL]


def _whole_size(number: Any) -> int:
    return -int(-abs(number) // 1)


def _with_reals(term: n.Node, instance: Instance, change: Callable[[Any], Any]) -> Instance:
    def changed(value: Any, axes: int) -> Any:
        if axes > 1:
            return [changed(part, axes - 1) for part in value]
        return list(map(change, map(mpq, value))) if axes else change(mpq(value))

    reals = (x for x in compiled(term).inputs if x.sort is n.Sort.REAL)
    return {**instance, **{x.name: changed(instance[x.name], len(x.axes)) for x in reals}}
