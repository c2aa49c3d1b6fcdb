"""The `perceptron-proofs` command: finds the subcommand and turns errors into exit codes."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module

COMMANDS = {
    "verify": "check the claims of both papers",
    "explain": "show one claim in full",
    "report": "write a static site to read beside the papers",
    "check": "check your own implementation, or a matrix file",
    "variation": "find the output weight that a shallow network needs for a function",
    "fit": "train the interval perceptron on a table",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Return 0 if all is well, 1 if something checked is wrong, 2 if the job could not be done."""
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(
        prog="perceptron-proofs",
        description="Proofs, errata and property tests for two papers on perceptrons.",
    )
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    try:
        for name, summary in COMMANDS.items():
            subparser = subparsers.add_parser(name, help=summary, description=summary)
            # Only the chosen command is imported, which keeps start-up short.
            if words[:1] == [name]:
                command = import_module(f"perceptron_proofs.commands.{name}")
                command.add_arguments(subparser)
                subparser.set_defaults(run=command.run)
        arguments = parser.parse_args(words)
        status = int(arguments.run(arguments))
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (ValueError, OSError, ImportError) as error:
        print(f"perceptron-proofs: {error}", file=sys.stderr)
    except Exception as error:  # Python's own exit code, 1, would read as a verdict.
        print(f"perceptron-proofs: internal error: {error!r}", file=sys.stderr)
    return 2
