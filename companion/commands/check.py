"""`check`: hold someone's implementation, or a matrix file, against a contract."""

import argparse
import ast
import json
from typing import Any

MOST_SHOWN = 3
"""Failures that are shrunk and shown in full, each of a different kind."""

CONTRACTS = """contracts:
  hadamard          f(n) gives an n × n Hadamard matrix; or the target is a matrix file
  transform         f(x) multiplies x by a Hadamard matrix
  network           f(u, v) gives (−1)^(u·v) for 0/1 arrays of shape (batch, k)
  layers            f(k) gives [(W, b), ...], a threshold network for (−1)^(u·v)
  interval-predict  f(u, v, X) gives (centre, radius)
  interval-error    f(u, v, X, centre, radius, beta) gives E
  interval-step     f(u, v, X, centre, radius, beta, eta) gives the next (u, v)"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog, parser.formatter_class = CONTRACTS, argparse.RawDescriptionHelpFormatter
    add = parser.add_argument
    add("contract", metavar="CONTRACT", help="one of those below")
    add("target", metavar="TARGET", help="module:function, path/file.py:function or a matrix file")
    add("--sizes", metavar="N,...", help="check these sizes only; none of them may be refused")
    add("--dtype", metavar="TYPE,...", help="float64, float32 (the default two), float16, bfloat16")
    add("--array", default="numpy", help="numpy (the default), torch, jax, mlx or list")
    add("--kwarg", action="append", default=[], metavar="NAME=VALUE", help="pass this to each call")
    add("--waive", action="append", default=[], metavar="CHECK=REASON", help="accept a failure")
    add("--timeout", type=float, default=20, metavar="SECONDS", help="for one call (default: 20)")
    add("--seed", type=int, default=0, metavar="N", help="draw other inputs")
    add("--json", action="store_true", help="print one JSON object")
    pin = parser.add_argument_group("to pin a convention, which is otherwise detected").add_argument
    pin("--scale", metavar="none|sqrt|n", help="the factor 1, 1/√n or 1/n")
    pin("--ordering", metavar="natural|sequency|dyadic|any", help="of the rows")
    pin("--axis", metavar="last|first|none", help="of a batch; none means vectors only")
    pin("--in-place", nargs="?", const="yes", metavar="yes|no", help="x gets the answer")
    pin("--padding", nargs="?", const="yes", metavar="yes|no|any", help="to a longer output")


def run(arguments: argparse.Namespace) -> int:
    from tqdm import tqdm

    from perceptron_proofs.guard.interface import checks
    from perceptron_proofs.guard.rendering import counts, pins, report
    from perceptron_proofs.properties.contracts.results import Result
    from perceptron_proofs.properties.contracts.runner import kind

    options = {k: v for k, v in vars(arguments).items() if k not in ("json", "run")}
    options["kwarg"] = {k: _literal(v) for k, v in _pairs(arguments.kwarg, "NAME=VALUE").items()}
    options["waive"] = _pairs(arguments.waive, "CHECK=REASON")
    listed = checks(**options)
    session, results = listed[0].run, []
    shown: dict[str, Result] = {}
    try:
        for check in tqdm(listed, unit="check", leave=False, disable=None):
            result = session.result(check.name, shrink=False)
            if result.failed and kind(check.name) not in shown and len(shown) < MOST_SHOWN:
                result = shown[kind(check.name)] = session.result(check.name)
            results.append(result)
    finally:
        session.contract.target.stop()

    convention = session.contract.convention()
    if arguments.json:
        record = {
            "contract": arguments.contract,
            "target": arguments.target,
            "seed": arguments.seed,
            "passed": not shown,
            "convention": convention,
            "pin": pins(convention),
            "summary": counts(results),
            "checks": [result.as_json() for result in results],
        }
        print(json.dumps(record, indent=2))
    else:
        print(f"{arguments.contract} {arguments.target}\n")
        print(report(results, list(shown.values()), convention))
    return 1 if shown else 0


def _pairs(words: list[str], form: str) -> dict[str, str]:
    pairs = [word.partition("=") for word in words]
    for word, (name, equals, _) in zip(words, pairs, strict=True):
        if not name or not equals:
            raise ValueError(f"{word!r} is not of the form {form}")
    return {name.strip(): value for name, _, value in pairs}


def _literal(text: str) -> Any:
    """A Python literal, or else the text. As text, `false` would count as true."""
    try:
        return ast.literal_eval(text.title() if text.lower() in ("true", "false") else text)
    except (ValueError, SyntaxError):
        return text
