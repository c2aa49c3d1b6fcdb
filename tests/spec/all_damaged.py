"""Every damaged version of every proved statement: `make damaged`. It takes some minutes."""

from collections import Counter

import pytest

from perceptron_proofs.spec.proofs import scripts

from .damage import attack

KINDS, OUTCOMES = ("flipped", "halved", "doubled", "dropped"), ("made", "refused", "by the solver")


@pytest.fixture(scope="module")
def tally():
    counts = Counter()
    yield counts
    print(f"\n{'':10}", *(f"{outcome:>14}" for outcome in OUTCOMES))
    for kind in KINDS:
        print(f"{kind:10}", *(f"{counts[kind, outcome]:14}" for outcome in OUTCOMES))
    print(f"of {counts['statements']} statements, {counts['attacked']} have a false version")


@pytest.mark.parametrize("statement", scripts(), ids=lambda statement: statement.id)
def test_no_false_version_is_proved(statement, tally):
    found = attack(statement, 400)
    tally.update(found, statements=1, attacked=any(found[kind, "refused"] for kind in KINDS))
