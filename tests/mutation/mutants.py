"""One-place changes to a source file, made by mutmut's operators.

mutmut's own runner leaves out decorated functions and module-level code. Here that would be most of
what matters, since the checker caches its functions and lists its axioms at module level.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

import libcst as cst
import libcst.matchers as m
from mutmut.mutation.mutators import mutation_operators

# Changing a string's case tests nothing that wrapping it does not.
OPERATORS = [
    entry for entry in mutation_operators if entry[1] not in ("string.lower", "string.upper")
]
REQUIRE = m.Call(func=m.Name("require") | m.Attribute(attr=m.Name("require")))
VALIDATOR = m.Name(m.MatchRegex("require.*"))
VALIDATION = m.Call(func=VALIDATOR) | m.FunctionDef(name=VALIDATOR)
# These compute nothing: types, docstrings, imports, decorators and the wording of errors.
SKIPPED = (
    m.Annotation()
    | m.Expr(value=m.SimpleString())
    | m.Import()
    | m.ImportFrom()
    | m.Decorator()
    | m.Raise()
)


@dataclass(frozen=True)
class Mutant:
    path: Path
    line: int
    before: str
    after: str
    source: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.before}  →  {self.after}"


Changes = Iterator[tuple[cst.CSTNode, cst.CSTNode]]


def _operated(node: cst.CSTNode, changes: Callable[[cst.CSTNode], Changes]) -> Changes:
    if not m.matches(node, SKIPPED):
        for kind, _, operator in OPERATORS:
            yield from ((node, new) for new in (operator(node) if isinstance(node, kind) else ()))
        for child in node.children:
            yield from changes(child)


def with_guards(node: cst.CSTNode) -> Changes:
    """Besides mutmut's changes, each side condition and each `raise` is taken out."""
    if m.matches(node, REQUIRE):
        yield node.args[0].value, cst.Name("True")
        yield from with_guards(node.args[0])
    elif isinstance(node, cst.Raise):
        yield node, cst.Pass()
    else:
        yield from _operated(node, with_guards)


def without_validation(node: cst.CSTNode) -> Changes:
    """mutmut's changes, outside the functions named `require…` and the calls of them."""
    if not m.matches(node, VALIDATION):
        yield from _operated(node, without_validation)


def mutants(root: Path, path: Path, changes: Callable[[cst.CSTNode], Changes]) -> Iterator[Mutant]:
    module = cst.parse_module((root / path).read_bytes())
    # Rewriting one statement, not the module, keeps this quick.
    texts = [module.code_for_node(statement) for statement in module.body]
    head = "".join(map(module.code_for_node, module.header))
    for position, statement in enumerate(module.body):
        above, below = head + "".join(texts[:position]), "".join(texts[position + 1 :])
        for old, new in changes(statement):
            text = module.code_for_node(statement.deep_replace(old, new))
            lines = zip_longest(texts[position].splitlines(), text.splitlines(), fillvalue="")
            for number, (before, after) in enumerate(lines, above.count("\n") + 1):
                if before != after:
                    yield Mutant(path, number, before.strip(), after.strip(), above + text + below)
                    break
