"""How statements and their evidence are named, marked and addressed on every page."""

import re
from typing import NamedTuple

from perceptron_proofs.spec.claim import Claim, Statement
from perceptron_proofs.spec.classical import CLASSICAL


class Label(NamedTuple):
    mark: str
    """Stands beside the colour, for readers and printers that do not see it."""
    meaning: str


EVIDENCE = {
    "proved": Label("✓", "The checker accepted a proof for all sizes and all values."),
    "exhaustive": Label("≈", "Every instance up to a stated size was evaluated exactly."),
    "tested": Label("~", "Some instances were evaluated exactly. There is no proof."),
    "consequence": Label("≀", "The claim is about limits; a finite consequence was tested."),
    "counterexample": Label("✗", "An exact instance meets the hypotheses and fails the claim."),
    "cited": Label("§", "A classical result, taken on trust."),
    "none": Label("?", "Nothing was established."),
}


def address(statement: Statement) -> str:
    """From the root of the site."""
    return f"{'claims' if isinstance(statement, Claim) else 'lemmas'}/{statement.id}.html"


def title(statement: Statement) -> str:
    if isinstance(statement, Claim):
        return statement.place + ", repaired" * (statement.origin == "repaired")
    if statement in CLASSICAL:
        return re.split("[:,]", statement.meaning)[0]
    if not statement.id.startswith("lemma."):
        return statement.id
    words = statement.id.removeprefix("lemma.").replace("-", " ")
    return words[0].upper() + words[1:]
