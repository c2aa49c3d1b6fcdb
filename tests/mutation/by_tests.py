"""Judges a mutant of the checker by the checker's own tests."""

from importlib import import_module
from importlib.machinery import SourceFileLoader
from pathlib import Path

import pytest
from forking import Death, allow, in_child
from mutants import Mutant

TESTS = [f"tests/spec/test_{x}.py" for x in ("rules", "axioms", "terms", "solver", "soundness")]
# Slow imports that do not import the checker.
LIBRARIES = (
    "z3",
    "perceptron_proofs.spec.exact.outcomes",
    "perceptron_proofs.spec.language.notation",
)
SECONDS = 20  # Of CPU for one mutant, well above what the tests need.
PYTEST = ["-x", "--assert=plain", "--tb=no", "--capture=no", "-p", "no:cacheprovider"]


class ByTests:
    """It is also the pytest plugin that notes which test failed."""

    def __init__(self, package: Path) -> None:
        self.package, self.suspect = package, None
        for library in LIBRARIES:
            import_module(library)
        if death := in_child(self._run):
            raise SystemExit(f"the tests fail without any mutant: {death}")

    def __call__(self, mutant: Mutant) -> Death | None:
        death = in_child(self._try, mutant)
        # Neighbouring mutants tend to fall to the same test, so it goes first.
        self.suspect = (death and death.killer) or self.suspect
        return death

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.failed:
            self.failed = report.nodeid

    def _try(self, mutant: Mutant) -> Death | None:
        file, original = str(self.package / mutant.path), SourceFileLoader.get_code
        SourceFileLoader.get_code = lambda loader, name: (
            compile(mutant.source, file, "exec") if loader.path == file else original(loader, name)
        )
        return self._run()

    def _run(self) -> Death | None:
        allow(SECONDS)
        self.failed = None
        if self.suspect:  # Only a failure counts: pytest may not find it by its id.
            pytest.main([*PYTEST, self.suspect], [self])
        if self.failed or pytest.main([*PYTEST, *TESTS], [self]):
            return Death("failed" if self.failed else "crashed", self.failed)
        return None
