"""A convention is no fault, but it must be the same at every size, and the one that was pinned."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from perceptron_proofs.properties.contracts.calling.reading import numpy_source
from perceptron_proofs.properties.contracts.comparing import compare
from perceptron_proofs.properties.contracts.outcomes import Evidence
from perceptron_proofs.properties.contracts.sylvester import (
    ORDERINGS,
    is_power_of_two,
    natural_product,
    natural_rows,
    scales,
)
from perceptron_proofs.properties.contracts.transform.caller import first_column
from perceptron_proofs.properties.contracts.transform.matrix import Matrix
from perceptron_proofs.properties.floats import Floats

YES_OR_NO: dict[bool | None, set[str]] = {True: {"yes"}, False: {"no"}, None: {"yes", "no"}}
OUTPUT = ("y = x if result is None else result", f"y = {numpy_source('y')}.ravel()")


@dataclass(frozen=True)
class Convention:
    noun: str
    values: Callable[[Matrix], set[str]]
    """Those that one size agrees with."""
    choose: Callable[[Sequence[Matrix]], str | None]
    """The one that the target has, if its sizes say."""
    witness: Callable[[Matrix, str], tuple[Floats, Evidence]]
    """An input on which a size departs from a value."""


def _commonest(values: Sequence[set[str]]) -> str | None:
    telling = Counter(min(found) for found in values if len(found) == 1)
    return telling.most_common(1)[0][0] if telling else None


def _scale_witness(matrix: Matrix, scale: str) -> tuple[Floats, Evidence]:
    x = first_column(matrix.n, matrix.kind.name)
    expected, actual = float(x[0] * scales(matrix.order)[scale]), float(x[0] * matrix.scale)
    return x, Evidence("abs(y[0])", expected, actual, abs(expected - actual) / 2, setup=OUTPUT)


def _orderings(matrix: Matrix) -> set[str]:
    compared = matrix.n == matrix.order and is_power_of_two(matrix.n)
    return {"any", *(matrix.orderings if compared else ORDERINGS)}


def _choose_ordering(matrices: Sequence[Matrix]) -> str | None:
    powers = [m for m in matrices if m.n == m.order and is_power_of_two(m.n)]
    for name in ORDERINGS:
        if powers and all(name in m.orderings for m in powers):
            return name
    # Random signs give a named order at n = 4 or at n = 8 now and then, but hardly ever at both.
    at_four = {name for m in powers if m.n == 4 for name in m.orderings}
    telling = [set(m.orderings) for m in powers if m.n > 8]
    telling += [set(m.orderings) & at_four for m in powers if m.n == 8]
    return _commonest(telling) or ("any" if powers else None)


def _ordering_witness(matrix: Matrix, ordering: str) -> tuple[Floats, Evidence]:
    amplitude = first_column(matrix.n, matrix.kind.name)[0]
    rows, unit = natural_rows(matrix.n, ordering), amplitude * matrix.scale
    for probe, image in enumerate(matrix.images):
        x = matrix.probes.vector(probe)
        if found := compare("y", unit * image, unit * natural_product(x)[rows], unit):
            return amplitude * x, replace(found, setup=OUTPUT)
    raise AssertionError("the matrix has this row order")


def _placements(matrix: Matrix) -> set[str]:
    return YES_OR_NO[matrix.in_place if matrix.n == matrix.order else None]


def _placement_witness(matrix: Matrix, in_place: str) -> tuple[Floats, Evidence]:
    x = first_column(matrix.n, matrix.kind.name)
    last = f"{numpy_source('x')}.flat[-1]"
    setup = (f"in_place = result is None or bool({last} != {x[-1]})",)
    return x, Evidence("in_place", in_place == "yes", in_place != "yes", setup=setup)


def _paddings(matrix: Matrix) -> set[str]:
    padded = matrix.order > matrix.n
    if is_power_of_two(matrix.n):  # It needs none, whatever the other sizes get.
        return {"any"} if padded else {"any", "yes", "no"}
    return {"any", *YES_OR_NO[padded]}


def _choose_padding(matrices: Sequence[Matrix]) -> str | None:
    found = _commonest([_paddings(m) - {"any"} for m in matrices])
    return found or ("no" if any(m.order > m.n for m in matrices) else None)


def _padding_witness(matrix: Matrix, _: str) -> tuple[Floats, Evidence]:
    padded = matrix.order > matrix.n
    evidence = Evidence(f"len(y) > {matrix.n}", not padded, padded, setup=OUTPUT)
    return first_column(matrix.n, matrix.kind.name), evidence


CONVENTIONS = {
    "scale": Convention(
        "scale", lambda m: m.scales, lambda ms: _commonest([m.scales for m in ms]), _scale_witness
    ),
    "ordering": Convention("row order", _orderings, _choose_ordering, _ordering_witness),
    "in_place": Convention(
        "working in place",
        _placements,
        lambda ms: _commonest(list(map(_placements, ms))),
        _placement_witness,
    ),
    "padding": Convention("padding", _paddings, _choose_padding, _padding_witness),
}
