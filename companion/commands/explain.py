"""`explain`: one claim in full."""

from argparse import ArgumentParser, Namespace


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="such as interval.eq-42; verify lists them all")


def run(arguments: Namespace) -> int:
    from perceptron_proofs.claims.selection import named

    claim = named(arguments.id)

    from perceptron_proofs.claims.explanation import Explanation

    explanation = Explanation(claim)
    print(explanation.text)
    return 0 if explanation.sound else 1
