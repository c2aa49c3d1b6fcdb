"""`variation FILE`: how much output weight any shallow network needs for a function."""

import argparse
import json
import sys
from collections.abc import Iterator
from decimal import ROUND_CEILING, ROUND_FLOOR, Context
from fractions import Fraction
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from perceptron_proofs.impl.shallow.variation import Variation

_ARGUMENTS = {
    "enumeration": "trying every threshold function",
    "staircases": "trying every staircase (Lemma 1)",
    "chains": "cutting the cube into chains",
}
_SHOWN_UNITS = 16


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        help="the 2^d values in binary order, d ≤ 12, as a row, a column or a matrix",
    )
    parser.add_argument("--units", choices=["signum", "heaviside"], default="signum")
    parser.add_argument(
        "--seconds",
        type=float,
        default=20,
        metavar="N",
        help="time for the bounds if d > 6, where the value is not exact (default: 20)",
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="of the search if d > 6")
    parser.add_argument("--json", action="store_true", help="print the network and certificate")


def run(arguments: argparse.Namespace) -> int:
    from tqdm import tqdm

    from perceptron_proofs.impl.shallow.variation import MAX_DIMENSION, MAX_SECONDS, variation
    from perceptron_proofs.readers.function import read_function

    if not 0 < arguments.seconds <= MAX_SECONDS:
        raise ValueError(f"--seconds must be above 0 and at most {MAX_SECONDS}")
    values, titles = read_function(arguments.file, MAX_DIMENSION)
    with tqdm(total=1, bar_format="{l_bar}{bar}", disable=None, leave=False, delay=1) as bar:
        result = variation(
            values,
            units=arguments.units,
            # The rest of the time goes to start-up and to the re-check.
            seconds=max(arguments.seconds - 4, arguments.seconds * 0.55),
            seed=arguments.seed,
            progress=lambda done: bar.update(done - bar.n),
        )
        from perceptron_proofs.properties.shallow.certificates import faults

        found = list(faults(values, result))
    sys.set_int_max_str_digits(0)  # Exact numbers can be longer than Python prints by default.
    if found:
        print(f"perceptron-proofs: the re-check failed: {'; '.join(found)}", file=sys.stderr)
        if arguments.json:
            print(json.dumps({"faults": found}))
        return 1
    print(json.dumps(_as_json(result)) if arguments.json else "\n".join(_report(result, titles)))
    return 0


def _as_json(result: "Variation") -> dict[str, Any]:
    return {
        "lower": str(result.lower),
        "upper": str(result.upper),
        "units": result.units,
        "face": result.face,
        "method": result.method,
        "hurried": result.hurried,
        "network": [
            {
                "weights": [*map(str, unit.weights)],
                "bias": str(unit.bias),
                "output": str(unit.output),
            }
            for unit in result.network
        ],
        "certificate": [*map(str, result.certificate)],
    }


def _report(result: "Variation", titles: tuple[int, ...]) -> Iterator[str]:
    subject = f"The variation on {{0,1}}^{len(result.face)} with {result.units} units"
    lower, upper = _decimal(result.lower, ROUND_FLOOR), _decimal(result.upper, ROUND_CEILING)
    if result.lower != result.upper:
        yield f"{subject} is between {lower} and {upper}."
    elif result.lower.denominator == 1:
        yield f"{subject} is exactly {result.lower}."
    else:
        yield f"{subject} is exactly {result.lower} ({lower}{'' if lower == upper else '...'})."
    size = len(result.network)
    face = "" if set(result.face) <= {"*"} else f" on the face {result.face}"
    yield ""
    yield f"At most:  a network of {size} unit{'s' * (size != 1)} computes the function."
    yield f"At least: a certificate c{face} has |<c, g>| <= 1 for every unit g,"
    yield f"          shown by {_ARGUMENTS[result.method]}."
    yield "Both were re-checked in exact arithmetic against shallow.theorem-2.dual."
    if 0 < size <= _SHOWN_UNITS:
        activation = "sign" if result.units == "signum" else "step"
        width = max(len(str(unit.output)) for unit in result.network)
        yield ""
        for unit in result.network:
            yield f"  {unit.output!s:>{width}} {activation}({_potential(unit.weights, unit.bias)})"
    yield ""
    if titles:
        yield f"Not read as values: line {', '.join(map(str, titles))}."
    if result.hurried:
        yield "Time ran short, so the search was cut and another run may give other bounds."
    yield "--json prints the network and the certificate."


def _decimal(value: Fraction, rounding: str) -> str:
    return f"{Context(prec=6, rounding=rounding).divide(value.numerator, value.denominator):g}"


def _potential(weights: tuple[int, ...], bias: Fraction) -> str:
    terms = [f"{w} z{i}" for i, w in enumerate(weights, 1) if w]
    return " + ".join([*terms, str(bias)]).replace("+ -", "- ")
