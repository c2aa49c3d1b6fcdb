"""Seeded random terms of the statement language, and random values for their variables."""

from fractions import Fraction
from random import Random

from sympy import Tuple

from perceptron_proofs.spec.exact.evaluation import evaluate
from perceptron_proofs.spec.language import (
    And,
    Axis,
    Eq,
    Floor,
    If,
    Implies,
    Not,
    Or,
    Sort,
    Sqrt,
    Table,
    array,
    integer,
    real,
    within,
)
from perceptron_proofs.spec.language.nodes import (
    Exists,
    ForAll,
    Ge,
    Gt,
    Holds,
    Le,
    Lt,
    Sum,
    as_node,
    as_term,
)

m, n, x, y = integer("m"), integer("n"), real("x"), real("y")
f, g, F = array("f", Axis.OPEN), array("g", Axis.OPEN), array("F", Axis.OPEN, Axis.OPEN)
z, P = array("z", Axis.OPEN, sort=Sort.INT), array("P", Axis.OPEN, sort=Sort.BOOL)
VARIABLES = (m, n, x, y, f.label, g.label, F.label, z.label, P.label)
TABLES = [Table("T", {(i,): Fraction(i * i + k, 3) for i in range(-40, 41)}) for k in (1, 2)]


class Terms:
    """Two of these with one seed and different `twist`s differ in about one choice."""

    def __init__(self, seed, *, twist=None, variables=True):
        self._random, self._twist, self._choices = Random(seed), twist, 0
        self.variables = variables

    def pick(self, *options):
        self._choices += 1
        position = int(self._random.random() * len(options)) + (self._choices == self._twist)
        return options[position % len(options)]

    def _one_of(self, *makers):
        return self.pick(*makers)()

    def index(self, bound=()):
        """An integer that stays small, however deeply sums nest."""
        free = (m, n) if self.variables else ()
        return self.pick(*bound, *bound, *free, as_term(1), as_term(2)) + self.pick(0, 0, 1, -1)

    def leaf(self, bound):
        def index():
            return self.index(bound)

        constants = (
            index,
            lambda: as_term(self.pick(0, 2, -1, Fraction(1, 2), Fraction(-5, 3))),
            lambda: self.pick(*TABLES)[index()],
        )
        variables = (
            lambda: self.pick(x, y),
            lambda: self.pick(f, g, z)[index()],
            lambda: F[index(), index()],
        )
        return self._one_of(*constants, *(2 * variables if self.variables else ()))

    def number(self, depth, bound=()):
        if depth == 0:
            return self.leaf(bound)

        def part():
            return self.number(self.pick(depth - 1, depth - 1, 0), bound)

        def total():
            i = integer("i")  # Every bound variable has one name, to invite capture.
            limits = Tuple(i, self.pick(as_term(1), self.index(bound)), self.index(bound) + 1)
            return Sum(self.number(depth - 1, (*bound, i)), limits)

        def root():
            return Sqrt(self.leaf(bound) ** 2)

        polynomial = (
            lambda: part() + part(),
            lambda: part() - part(),
            lambda: part() * part(),
            lambda: self.leaf(bound) ** self.pick(0, 1, 2, 3),
            lambda: part() / self.pick(2, -3),
            lambda: If(self.formula(depth - 1, bound), part(), part()),
            total,
            total,
            total,
        )
        others = (
            lambda: part() / (self.leaf(bound) ** 2 + 1),
            lambda: self.pick(Floor(part()), root()),
            lambda: self.leaf(bound) ** (self.pick(m, n) + 1),
        )
        return self._one_of(*polynomial, *(others if self.variables else ()))

    def formula(self, depth, bound=()):
        def comparison():
            return self.pick(Eq, Le, Lt, Ge, Gt)(self.number(depth, bound), self.leaf(bound))

        def part():
            return self.formula(depth - 1, bound)

        def quantified():
            i = integer("i")
            guard = within(self.index(bound) - 1, i, self.index(bound) + 1)
            return self.pick(ForAll, Exists)(i, guard, self.formula(depth - 1, (*bound, i)))

        if not self.variables:  # What `compute` knows.
            both = [lambda: And(part(), part()), lambda: Not(part())]
            return self._one_of(comparison, *(both if depth else ()))
        if depth == 0:
            return self._one_of(comparison, comparison, lambda: Holds(P, self.index(bound)))
        return self._one_of(
            comparison,
            lambda: self.pick(And, Or, Implies)(part(), part()),
            lambda: self.pick(And, Or)(*(part() for _ in range(self.pick(0, 1, 3)))),
            lambda: Not(part()),
            quantified,
            quantified,
        )

    def either(self, depth):
        return self.pick(self.number, self.formula)(depth)

    def replacement(self, variable):
        """Parameters and a body of the variable's sort, which may mention any variable."""
        parameters = tuple(integer("i") for _ in variable.axes)
        if variable.sort is Sort.INT and not variable.axes:
            return (), self.pick(m, n, as_term(2), If(self.formula(1), m, n))
        if variable.sort is Sort.INT:
            return parameters, self.index(parameters) * self.index(parameters)
        make = self.formula if variable.sort is Sort.BOOL else self.number
        return parameters, as_node(make(1, parameters))


def instance(seed):
    """Arrays are total functions, as they are for the checker."""

    def drawn(name, values):
        salt = Random(f"{seed} {name}").getrandbits(32)
        return lambda *index: values[hash((salt, *(2 * i for i in index))) % 1009 % len(values)]

    reals = [Fraction(k, d) for k in range(-3, 5) for d in (1, 2)]
    scalars = {name: drawn(name, range(-1, 4))() for name in "mn"}
    scalars |= {name: drawn(name, reals)() for name in "xy"}
    arrays = {name: drawn(name, reals) for name in "fgF"}
    return scalars | arrays | {"z": drawn("z", range(-2, 3)), "P": drawn("P", (True, False))}


def replaced(values, replacements):
    """The instance in which each variable has the value of its replacement."""

    def value(parameters, body):
        if not parameters:
            return evaluate(body, values)
        # Parameters share a name, and an instance goes by names.
        named = [integer(f"p{position}") for position in range(len(parameters))]
        body = body.xreplace(dict(zip(parameters, named, strict=True)))
        return lambda *index: evaluate(body, values | {f"p{k}": i for k, i in enumerate(index)})

    return values | {variable.name: value(*new) for variable, new in replacements.items()}
