"""`fit`: train the interval perceptron on a table, and show how the run went."""

import argparse
import csv
import json
import sys
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a CSV table with a header")
    add("--lower", required=True, metavar="COL", help="the column of the targets' lower ends")
    add("--upper", required=True, metavar="COL", help="the column of their upper ends")
    add("--inputs", type=names, metavar="A,B", help="the input columns (default: all others)")
    add("--no-intercept", action="store_true", help="add no column of ones")
    add("--beta", type=float, default=0.5, help="the centres' share of E (default: 0.5)")
    add("--eta", type=step, help="your own step, for the data as given (default: auto)")
    add("--rule", choices=("modified", "original"), default="modified", help="default: modified")
    add("--max-steps", type=int, metavar="N", help="give up after N steps (default: by size)")
    add("--decimal", choices=(".", ","), metavar="MARK", help="'.' or ',', if it is ambiguous")
    add("--encoding", metavar="NAME", help="the file's encoding, if it is not Unicode")
    add("--plot", type=Path, metavar="FILE", help="draw the run in a .png, .svg or .pdf file")
    add("--json", action="store_true", help="print one JSON object")


def names(text: str) -> list[str]:
    """Split as a row of CSV, so that a name with a comma can be quoted."""
    rows = csv.reader(text.splitlines(keepends=True), skipinitialspace=True)
    return [name for row in rows for name in row if name]


def step(text: str) -> float | None:
    return None if text == "auto" else float(text)


def run(arguments: argparse.Namespace) -> int:
    from perceptron_proofs.fitting import summary
    from perceptron_proofs.fitting.outcome import fit
    from perceptron_proofs.fitting.sample import read_sample
    from perceptron_proofs.impl.interval.inputs import require_beta, require_eta, require_steps

    # Options are checked before a long table is read.
    beta = require_beta(arguments.beta)
    eta = None if arguments.eta is None else require_eta(arguments.eta)
    steps = None if arguments.max_steps is None else require_steps(arguments.max_steps)
    if arguments.plot:
        from perceptron_proofs.fitting import plot

        plot.require_writable(arguments.plot)
    sample = read_sample(
        arguments.file,
        arguments.lower,
        arguments.upper,
        arguments.inputs,
        intercept=not arguments.no_intercept,
        decimal=arguments.decimal,
        encoding=arguments.encoding,
    )
    outcome = fit(sample, beta=beta, eta=eta, rule=arguments.rule, max_steps=steps)
    if arguments.plot:
        plot.save(outcome, arguments.plot)
    if arguments.json:
        print(json.dumps(summary.as_json(outcome), indent=2, allow_nan=False))
        if not outcome.converged:
            print(summary.verdict(outcome), file=sys.stderr)
    else:
        print(summary.as_text(outcome))
    descent_promised = arguments.rule == "modified" and outcome.run.eta <= outcome.safe_eta
    return 0 if outcome.converged and (outcome.run.monotone or not descent_promised) else 1
