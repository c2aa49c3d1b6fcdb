"""Mutation testing, on a copy of the tree and on one core: `python tests/mutation/run.py checker`.

Each mutant gets a forked process that has loaded the libraries but none of the mutated code, so no
cache outlives it. Survivors are printed, and kept in build/ for `--survivors` to try again.
"""

import argparse
import compileall
import gc
import os
import resource
import shutil
import sys
from collections import Counter
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from py_compile import PycInvalidationMode
from tempfile import TemporaryDirectory

import pytest
from mutants import Mutant, mutants
from tqdm import tqdm

ROOT = Path(__file__).parents[2]
MEMORY = 4 << 30
PYTEST = ["-x", "--assert=plain", "--tb=no", "--capture=no", "-p", "no:cacheprovider"]


@dataclass(frozen=True)
class Subject:
    folder: str
    tests: tuple[str, ...]
    libraries: tuple[str, ...]
    """Slow imports that do not import the folder."""
    seconds: int
    """Of CPU for one mutant, well above what the tests need. One that runs past it is killed."""


SUBJECTS = {
    "checker": Subject(
        "spec/checker",
        tuple(f"tests/spec/test_{name}.py" for name in ("rules", "axioms", "terms", "solver")),
        ("z3", "perceptron_proofs.spec.exact.outcomes", "perceptron_proofs.spec.language.notation"),
        seconds=20,
    ),
}


def copy_tree(copy: Path) -> Path:
    """Lay the copy out as it is installed, and give its package folder."""
    package, ignore = copy / "perceptron_proofs", shutil.ignore_patterns("__pycache__", ".*")
    shutil.copytree(ROOT / "companion", package, ignore=ignore)
    for folder in ("spec", "impl", "properties"):
        shutil.copytree(ROOT / folder, package / folder, ignore=ignore)
    shutil.copytree(ROOT / "tests", copy / "tests", ignore=ignore)
    shutil.copy(ROOT / "pyproject.toml", copy)
    # Bytecode that goes by a file's time and size could hide a mutant.
    compileall.compile_dir(copy, quiet=1, invalidation_mode=PycInvalidationMode.CHECKED_HASH)
    return package


class Witness:
    """A pytest plugin that tells the parent process which test failed."""

    def __init__(self, pipe: int) -> None:
        self.pipe = pipe

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.failed:
            os.write(self.pipe, report.nodeid.encode())


def failure(subject: Subject, suspects: list[str]) -> str | None:
    """None if the tests pass; else the one that failed, or "" for a crash or a time-out."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            resource.setrlimit(resource.RLIMIT_CPU, (subject.seconds, subject.seconds))
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
            for stream in (1, 2):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
            rounds = [suspects, subject.tests] if suspects else [subject.tests]
            os._exit(any(pytest.main([*PYTEST, *tests], [Witness(writing)]) for tests in rounds))
        finally:
            os._exit(1)
    os.close(writing)
    with open(reading) as pipe:
        failed = pipe.read()
    return failed if os.waitpid(child, 0)[1] else None


def survivors(subject: Subject, package: Path, candidates: list[Mutant]) -> list[Mutant]:
    alive, suspects = [], []
    for mutant in tqdm(candidates, disable=None):
        file = package / mutant.path
        original = file.read_bytes()
        file.write_text(mutant.source, encoding="utf-8")
        killer = failure(subject, suspects)
        file.write_bytes(original)
        if killer is None:
            alive.append(mutant)
            tqdm.write(str(mutant))
        elif killer:  # Neighbouring mutants tend to fall to the same test, so it goes first.
            suspects = [killer]
    return alive


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("subject", choices=SUBJECTS)
    parser.add_argument("--survivors", action="store_true", help="only those of the last run")
    arguments = parser.parse_args()
    subject, record = SUBJECTS[arguments.subject], ROOT / "build" / f"{arguments.subject}.survivors"
    os.environ |= {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "OPENBLAS_NUM_THREADS": "1"}
    with TemporaryDirectory() as copy:
        package = copy_tree(Path(copy))
        os.chdir(copy)
        sys.path.insert(0, copy)
        sys.dont_write_bytecode = True
        files = sorted(
            path.relative_to(package) for path in (package / subject.folder).rglob("*.py")
        )
        candidates = [mutant for path in files for mutant in mutants(package, path)]
        if arguments.survivors:
            last = record.read_text(encoding="utf-8").splitlines()
            candidates = [mutant for mutant in candidates if str(mutant) in last]
        for library in subject.libraries:
            import_module(library)
        gc.freeze()
        gc.disable()
        if (failed := failure(subject, [])) is not None:
            sys.exit(f"the tests fail without any mutant: {failed}")
        alive = survivors(subject, package, candidates)
    record.parent.mkdir(exist_ok=True)
    record.write_text("".join(f"{mutant}\n" for mutant in alive), encoding="utf-8")
    made, left = (Counter(mutant.path for mutant in some) for some in (candidates, alive))
    for path in made:
        print(f"{path}: {made[path] - left[path]} of {made[path]} killed")
    print(f"{subject.folder}: {len(candidates) - len(alive)} of {len(candidates)} killed")


if __name__ == "__main__":
    main()
