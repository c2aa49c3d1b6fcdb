"""Judges a mutant of impl by the properties that `verify` runs, at its usual effort and seed.

This process has run them all, so `spec` is compiled. A child runs the mutated module and all that
import it again, which also empties their caches, and then the properties that reach the change.
"""

import ast
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path
from time import process_time
from typing import NamedTuple

import coverage
import grimp
import highspy
from forking import Death, allow, in_child
from mutants import Mutant

PACKAGE = "perceptron_proofs"
# A job is ended once it has taken so many times its usual CPU time, and so many seconds more.
SLOWDOWN, GRACE = 5, 0.5
FEW = 5


def ours(name: str):
    """Imported late, since it must come from the copy of the tree."""
    return import_module(f"{PACKAGE}.{name}")


class Job(NamedTuple):
    """One property of one claim; if it has only a few values, on one of them."""

    claim: str
    module: str
    name: str
    value: int | None

    def run(self) -> Death | None:
        found, claim = getattr(sys.modules[self.module], self.name), claims()[self.claim]
        if self.value is not None:
            found = replace(found, usual=[found.usual[self.value]])
        failure = found.run(claim, ours("properties.declaring").seed_of(claim, 0, 0), 1).failure
        raised = failure and re.match(rf"\w+ in {self.name}:", failure.reason)
        return failure and Death("crashed" if raised else "failed", self)


def claims():
    return ours("spec.catalog").CLAIMS


def jobs() -> Iterator[Job]:
    for found in ours("properties.catalog").PROPERTIES:
        count = len(getattr(found, "usual", ()))
        values = range(count) if 0 < count <= FEW else [None]
        for claim in found.claims if found.through_impl else ():
            yield from (
                Job(claim.id, found.body.__module__, found.body.__name__, x) for x in values
            )


@cache
def statements(file: Path) -> list[range]:
    """The lines of each function and of each statement in one, the shortest first."""
    nodes = ast.walk(ast.parse(file.read_bytes()))
    inside = (x for node in nodes if isinstance(node, ast.FunctionDef) for x in ast.walk(node))
    spans = (range(x.lineno, x.end_lineno + 1) for x in inside if isinstance(x, ast.stmt))
    return sorted(spans, key=len)


class ByProperties:
    def __init__(self, package: Path) -> None:
        self.package, self.kills = package, Counter()
        ours("properties.declaring").SHRINKS = 0
        for job in (every := list(jobs())):
            if job.run():
                raise SystemExit(f"a property fails without any mutant: {job}")
        highspy.Highs.resetGlobalScheduler(True)  # Its threads would not survive a fork.

        graph = grimp.build_graph(PACKAGE, cache_dir=None)
        # sys.modules lists a module after those that it imports.
        loaded = [name for name in sys.modules if name in graph.modules]
        self.code = {name: sys.modules[name].__loader__.get_code(name) for name in loaded}
        self.needs = {name: graph.find_upstream_modules(name) | {name} for name in loaded}
        self.seconds, self.lines = {}, {}
        for job in every:
            self.seconds[job], self.lines[job] = in_child(self._measure, job)

    def __call__(self, mutant: Mutant) -> Death | None:
        def promise(job: Job) -> float:
            return (1 + self.kills[mutant.path, job]) / self.seconds[job]

        death = in_child(self._try, mutant, sorted(self._reaching(mutant), key=promise)[::-1])
        if death:
            self.kills[mutant.path, death.killer] += 1
        return death

    def _measure(self, job: Job) -> tuple[float, dict[str, set[int]]]:
        """Its CPU time and the lines that it reaches, with nothing in impl's caches."""
        for name, code in self.code.items():
            if any(needed.startswith(f"{PACKAGE}.impl") for needed in self.needs[name]):
                exec(code, vars(sys.modules[name]))
        tracer = coverage.Coverage(None, include=f"{self.package}/impl/*", config_file=False)
        with tracer.collect():
            start = process_time()
            job.run()
            seconds = process_time() - start
        data = tracer.get_data()
        return seconds, {file: set(data.lines(file)) for file in data.measured_files()}

    def _reaching(self, mutant: Mutant) -> list[Job]:
        """A change outside any function is reached by whatever runs a line of its file."""
        file = self.package / mutant.path
        spans = (span for span in statements(file) if mutant.line in span)
        span = next(spans, range(mutant.source.count("\n") + 1))
        return [job for job, run in self.lines.items() if run.get(str(file), set()) & {*span}]

    def _try(self, mutant: Mutant, reaching: list[Job]) -> Death | None:
        changed = ".".join([PACKAGE, *mutant.path.with_suffix("").parts]).removesuffix(".__init__")
        stale = {name: code for name, code in self.code.items() if changed in self.needs[name]}
        stale[changed] = compile(mutant.source, self.package / mutant.path, "exec")

        def refresh(module: str) -> None:
            for name in [name for name in stale if name in self.needs[module]]:
                exec(stale.pop(name), vars(sys.modules[name]))

        allow(GRACE)
        refresh(changed)
        for job in reaching:
            allow(SLOWDOWN * self.seconds[job] + GRACE)
            refresh(job.module)
            if death := job.run():
                return death
        return None
