"""Mutation testing, on a copy of the tree: `python tests/mutation/run.py impl`, or `checker`.

Survivors are printed, and kept in build/ for `--survivors` to try again.
"""

import argparse
import compileall
import gc
import os
import re
import shutil
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

os.environ |= {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "OPENBLAS_NUM_THREADS": "1"}

from by_properties import ByProperties
from by_tests import ByTests
from forking import Death
from mutants import Mutant, mutants, with_guards, without_validation
from tqdm import tqdm

ROOT = Path(__file__).resolve().parents[2]
SUBJECTS = {
    "impl": ("impl", without_validation, ByProperties),
    "checker": ("spec/checker", with_guards, ByTests),
}
OUTCOMES = "failed", "crashed", "timed out", "survived"
NEIGHBOURS = 20  # Mutants that one worker takes in a row.

judge: Callable[[Mutant], Death | None]


def copy_tree(copy: Path) -> Path:
    """Lay the copy out as it is installed, and give its package folder."""
    package, ignore = copy / "perceptron_proofs", shutil.ignore_patterns("__pycache__", ".*")
    shutil.copytree(ROOT / "companion", package, ignore=ignore)
    for folder in ("spec", "impl", "properties"):
        shutil.copytree(ROOT / folder, package / folder, ignore=ignore)
    shutil.copytree(ROOT / "tests", copy / "tests", ignore=ignore)
    shutil.copy(ROOT / "pyproject.toml", copy)
    compileall.compile_dir(copy, quiet=1)
    return package


def outcome(mutant: Mutant) -> str:
    death = judge(mutant)
    return death.cause if death else "survived"


def outcomes(candidates: list[Mutant], cores: int) -> Iterator[str]:
    gc.freeze()
    gc.disable()
    with get_context("fork").Pool(cores) as pool:
        yield from pool.imap(outcome, candidates, NEIGHBOURS)


def unnumbered(mutant: object) -> str:
    """A survivor is still known after the lines above it have changed."""
    return re.sub(r":\d+:", ":", str(mutant), count=1)


def print_table(counts: dict[Path, Counter]) -> None:
    print("", *(f"{title:>9}" for title in ("made", *OUTCOMES, "killed")))
    for name, count in (*counts.items(), ("all", sum(counts.values(), Counter()))):
        figures = (f"{x:9}" for x in (count.total(), *map(count.__getitem__, OUTCOMES)))
        print("", *figures, f"{1 - count['survived'] / max(count.total(), 1):9.1%} ", name)


def main() -> None:
    global judge
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("subject", choices=SUBJECTS)
    parser.add_argument("paths", nargs="*", type=Path, help="only these files or folders")
    parser.add_argument("--survivors", action="store_true", help="only those of earlier runs")
    parser.add_argument("--cores", type=int, default=1)
    arguments = parser.parse_intermixed_args()
    folder, changes, make_judge = SUBJECTS[arguments.subject]
    chosen = [path.resolve() for path in arguments.paths] or [ROOT]
    files = [x for x in (ROOT / folder).rglob("*.py") if any(map(x.is_relative_to, chosen))]
    files = sorted(file.relative_to(ROOT) for file in files)
    if not files:
        parser.error(f"no file under {folder}/ was named")
    record = ROOT / "build" / f"{arguments.subject}.survivors"
    earlier = record.read_text(encoding="utf-8").splitlines() if record.exists() else []

    counts, alive = defaultdict(Counter), []
    with TemporaryDirectory() as copy:
        package = copy_tree(Path(copy))
        os.chdir(copy)
        sys.path.insert(0, copy)
        candidates = [mutant for path in files for mutant in mutants(package, path, changes)]
        if arguments.survivors:
            known = set(map(unnumbered, earlier))
            candidates = [mutant for mutant in candidates if unnumbered(mutant) in known]
        judge = make_judge(package)
        results = outcomes(candidates, arguments.cores)
        for mutant, result in zip(tqdm(candidates, disable=None), results, strict=True):
            counts[mutant.path][result] += 1
            if result == "survived":
                alive.append(str(mutant))
                tqdm.write(alive[-1])
    others = [line for line in earlier if Path(line.split(":")[0]) not in files]
    record.parent.mkdir(exist_ok=True)
    record.write_text("".join(f"{line}\n" for line in others + alive), encoding="utf-8")
    print_table(counts)


if __name__ == "__main__":
    main()
