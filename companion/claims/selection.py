"""From what the user typed to claims."""

from collections.abc import Sequence
from difflib import get_close_matches

from perceptron_proofs.spec.catalog import CLAIMS
from perceptron_proofs.spec.claim import Claim


def named(word: str) -> Claim:
    if claim := CLAIMS.get(word.strip().lower()):
        return claim
    containing = [id for id in CLAIMS if word.lower() in id]
    nearest = dict.fromkeys([*containing, *get_close_matches(word.lower(), CLAIMS, cutoff=0)])
    raise ValueError(f"No claim has the id {word!r}; the nearest are {', '.join([*nearest][:3])}.")


def selected(words: Sequence[str]) -> list[Claim]:
    """In reading order. An id stands for its own claim, and any other word is a prefix."""
    chosen = set()
    for word in words or [""]:
        prefix = word.strip().lower()
        matching = [claim for id, claim in CLAIMS.items() if id.startswith(prefix)]
        chosen.update(matching if matching and prefix not in CLAIMS else [named(word)])
    return [claim for claim in CLAIMS.values() if claim in chosen]
