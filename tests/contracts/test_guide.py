"""The examples of docs/check.md do what the page says."""

import re
from pathlib import Path

import pytest

from perceptron_proofs.guard.interface import CONTRACTS

PAGE = (Path(__file__).parents[2] / "docs" / "check.md").read_text(encoding="utf-8")
*FUNCTIONS, TEST = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
SOURCE = "\n\n".join(FUNCTIONS)
COMMANDS = dict(
    re.findall(r"^\$ perceptron-proofs check (.*)\n((?:[^$`].*\n)+)", PAGE, re.MULTILINE)
)


def test_every_contract_has_an_example():
    assert {words.split()[0] for words in COMMANDS} == set(CONTRACTS)


@pytest.mark.parametrize("words", COMMANDS)
def test_a_command_prints_the_lines_under_it(command, words):
    code, text = command(*words.split(), source=SOURCE)
    assert set(COMMANDS[words].splitlines()) <= set(text.splitlines()), text
    assert code == ("FAILED" in COMMANDS[words])


def test_the_pytest_example_passes():
    names = {}
    exec(SOURCE + TEST, names)
    (parametrize,) = names["test_fwht"].pytestmark
    for check in parametrize.args[1]:
        names["test_fwht"](check)
    assert check().outcome == "passed"
