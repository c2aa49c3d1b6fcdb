"""`verify`: check the proofs, refute the errata afresh, and hold impl against the statements."""

import json
import os
import sys
from argparse import ArgumentParser, Namespace


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "ids", nargs="*", metavar="ID-OR-PREFIX", help="such as interval.eq-42 (default: all)"
    )
    parser.add_argument(
        "--deep", action="store_true", help="search 50 times as long; have cvc5 repeat the proofs"
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="draw other instances")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(arguments: Namespace) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The workers already fill the cores.
    from perceptron_proofs.claims.selection import selected

    claims = selected(arguments.ids)

    from perceptron_proofs.claims.document import document
    from perceptron_proofs.claims.progress import with_progress
    from perceptron_proofs.claims.table import render
    from perceptron_proofs.properties.verification import has_second_solver, verify

    if arguments.deep and not has_second_solver():
        print(
            "cvc5 is not installed, so no second solver confirms the proofs: pip install cvc5",
            file=sys.stderr,
        )
    stream = verify(claims, seed=arguments.seed, deep=arguments.deep)
    results = list(with_progress(stream, len(claims), "claim"))
    print(json.dumps(document(results), indent=2) if arguments.json else render(results))
    return 0 if all(result.passed for result in results) else 1
