import json
from pathlib import Path

import pytest

from perceptron_proofs.cli import main


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    """Runs `check` in an empty folder. It gives the exit code, and the JSON or else the text."""
    monkeypatch.chdir(tmp_path)

    def run(*words, source=None):
        if source:
            Path("mine.py").write_text(source)
        code = main(["check", *map(str, words)])
        out, err = capsys.readouterr()
        return code, json.loads(out) if out and "--json" in words else out + err

    return run
