"""One-place changes to a source file, made by mutmut's operators.

mutmut's own runner leaves out decorated functions and module-level code. Here that would be most of
what matters, since the checker caches its functions and lists its axioms at module level.
"""

from collections.abc import Iterator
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


def _changes(node: cst.CSTNode) -> Iterator[tuple[cst.CSTNode, cst.CSTNode]]:
    """Besides mutmut's changes, each side condition and each `raise` is taken out."""
    if m.matches(node, REQUIRE):
        yield node.args[0].value, cst.Name("True")
        yield from _changes(node.args[0])
    elif m.matches(node, SKIPPED):
        yield from [(node, cst.Pass())] if isinstance(node, cst.Raise) else []
    else:
        for kind, _, operator in OPERATORS:
            yield from ((node, new) for new in (operator(node) if isinstance(node, kind) else ()))
        for child in node.children:
            yield from _changes(child)


def mutants(root: Path, path: Path) -> Iterator[Mutant]:
    module = cst.parse_module((root / path).read_bytes())
    # Rewriting one statement, not the module, keeps this quick.
    texts = [module.code_for_node(statement) for statement in module.body]
    head = "".join(map(module.code_for_node, module.header))
    for position, statement in enumerate(module.body):
        above, below = head + "".join(texts[:position]), "".join(texts[position + 1 :])
        for old, new in _changes(statement):
            text = module.code_for_node(statement.deep_replace(old, new))
            lines = zip_longest(texts[position].splitlines(), text.splitlines(), fillvalue="")
            for number, (before, after) in enumerate(lines, above.count("\n") + 1):
                if before != after:
                    yield Mutant(path, number, before.strip(), after.strip(), above + text + below)
                    break
