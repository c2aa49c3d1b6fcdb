"""The manual's links lead somewhere, and its small examples print what it shows."""

import re
from pathlib import Path

import pytest

from perceptron_proofs.cli import main

ROOT = Path(__file__).parents[1]
PAGES = {page: page.read_text("utf-8") for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}
EXAMPLE = re.compile(r"^\$ perceptron-proofs (.*(?:examples/|scipy).*)\n((?:(?![$`]).*\n)+)", re.M)


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_every_link_leads_to_a_file(page):
    targets = re.findall(r'(?:\]\(|src=")([\w/.-]+\.(?:md|png))', PAGES[page])
    assert [target for target in targets if not (page.parent / target).is_file()] == []


@pytest.mark.parametrize("name", ["README.md", "docs/fit.md", "docs/variation.md"])
def test_the_examples_print_the_lines_under_them(name, capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    examples = EXAMPLE.findall(PAGES[ROOT / name])
    assert examples
    for words, shown in examples:
        assert main(words.split()) == 0
        assert set(shown.splitlines()) - {"..."} <= set(capsys.readouterr().out.splitlines())
