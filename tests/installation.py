"""The last commit, installed into a new environment, verifies as the checkout does.

It downloads the dependencies and runs `verify` three times, so only `make installation` runs it.
"""

import json
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[1]


def run(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", folder)
    return folder / "bin"


@pytest.fixture(scope="module")
def expected():
    return json.loads(run(sys.executable, "-m", "perceptron_proofs", "verify", "--json"))


@pytest.mark.parametrize("source", ["wheel", "git URL"])
def test_installed_copy_gives_the_same_result(source, programs, expected, tmp_path):
    pip, requirement = programs / "pip", f"git+{CHECKOUT.as_uri()}"
    if source == "wheel":
        run(pip, "wheel", "-q", "--no-deps", "-w", tmp_path, requirement)
        (requirement,) = tmp_path.glob("*.whl")
    run(pip, "uninstall", "-qy", "perceptron-proofs")
    run(pip, "install", "-q", "-c", CHECKOUT / "constraints.txt", requirement)

    project = tmp_path / "project"
    project.mkdir()
    for name in "spec.py", "impl.py":
        (project / name).write_text("raise SystemExit('the wrong module')")
    found = json.loads(run(programs / "perceptron-proofs", "verify", "--json", cwd=project))
    assert found == expected
    assert "Proof" in run(
        programs / "python", "-m", "perceptron_proofs", "explain", "shallow.lindsay", cwd=project
    )
    assert sorted(path.name for path in project.iterdir()) == ["impl.py", "spec.py"]
