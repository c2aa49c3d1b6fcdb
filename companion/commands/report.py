"""`report`: run everything that `verify` does, and write it out as a static site."""

import os
import sys
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec
from pathlib import Path

LIBRARIES = ("jinja2", "matplotlib", "pygraphviz", "ziamath")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=Path, metavar="DIR", help="where to write it; other files there are kept"
    )


def run(arguments: Namespace) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The workers already fill the cores.
    if missing := [name for name in LIBRARIES if not find_spec(name)]:
        raise ImportError(
            f"report needs {', '.join(missing)}: install this package with the extra `report`."
        )
    from perceptron_proofs.report.folder import Folder

    folder = Folder(arguments.folder)

    from perceptron_proofs.report.findings import gather

    findings = gather()

    from perceptron_proofs.report.site import build

    folder.write(build(findings))
    print(f"Open {arguments.folder / 'index.html'}")
    if findings.failed:
        print(f"FAILED: {', '.join(x.id for x in findings.failed)}", file=sys.stderr)
    return 1 if findings.failed else 0
