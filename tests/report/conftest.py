import pytest

from perceptron_proofs.cli import main
from perceptron_proofs.report import findings as gathering


@pytest.fixture(scope="session")
def run(tmp_path_factory):
    """One real `report`: its folder, and the findings that it was written from."""
    folder, gathered, gather = tmp_path_factory.mktemp("report"), [], gathering.gather
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(gathering, "gather", lambda: gathered.append(gather()) or gathered[0])
        assert main(["report", str(folder)]) == 0
    return folder, gathered[0]


@pytest.fixture(scope="session")
def site(run):
    return run[0]


@pytest.fixture(scope="session")
def findings(run):
    return run[1]
