"""`report` never overwrites or removes a file that it did not write."""

import json
from hashlib import sha256

import pytest

from perceptron_proofs.cli import main
from perceptron_proofs.commands import report
from perceptron_proofs.report.folder import MANIFEST, Folder

SITE = {"index.html": b"first", "claims/a.html": b"a", "claims/b.html": b"b"}


def contents(folder):
    return {str(x.relative_to(folder)): x.read_bytes() for x in folder.rglob("*") if x.is_file()}


def test_a_second_run_replaces_its_own_files_and_keeps_the_rest(tmp_path):
    (tmp_path / "notes.txt").write_bytes(b"mine")
    Folder(tmp_path).write(SITE)
    (tmp_path / "claims/b.html").write_bytes(b"edited")
    Folder(tmp_path).write({"index.html": b"second"})
    found = contents(tmp_path)
    assert found.pop(MANIFEST)
    assert found == {"index.html": b"second", "notes.txt": b"mine", "claims/b.html": b"edited"}


@pytest.mark.parametrize("name", ["index.html", "claims/b.html", "claims", MANIFEST])
@pytest.mark.parametrize("content", [b"mine", b"", b"{}"])
def test_a_file_in_the_way_stops_everything(tmp_path, name, content):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ValueError, match=name):
        Folder(tmp_path).write(SITE)
    assert contents(tmp_path) == {name: content}


def test_a_page_that_was_edited_is_no_longer_ours(tmp_path):
    Folder(tmp_path).write(SITE)
    (tmp_path / "claims/a.html").write_bytes(b"a, with my notes")
    before = contents(tmp_path)
    with pytest.raises(ValueError, match=r"a\.html is not as `report` wrote it"):
        Folder(tmp_path).write(SITE | {"index.html": b"second"})
    assert contents(tmp_path) == before


def test_nothing_is_written_through_a_link_to_a_file(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/index.html").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(ValueError, match=r"index\.html"):
        Folder(tmp_path / "site")


def test_a_manifest_cannot_remove_a_file_outside_the_folder(tmp_path):
    (tmp_path / "outside").write_bytes(b"mine")
    Folder(tmp_path / "site").write(SITE)
    manifest = json.loads((tmp_path / "site" / MANIFEST).read_bytes())
    manifest["files"]["../outside"] = [sha256(b"mine").hexdigest()]
    (tmp_path / "site" / MANIFEST).write_text(json.dumps(manifest))
    Folder(tmp_path / "site").write(SITE)
    assert (tmp_path / "outside").exists()


def test_a_run_that_was_cut_short_can_be_repeated(tmp_path, monkeypatch):
    Folder(tmp_path).write(SITE)
    newer, put = {name: content + b"!" for name, content in SITE.items()}, Folder._put

    def until_the_disk_is_full(self, name, content):
        put(self, name, b"" if name == "claims/a.html" else content)
        if name == "claims/a.html":
            raise OSError("full")

    monkeypatch.setattr(Folder, "_put", until_the_disk_is_full)
    with pytest.raises(OSError, match="full"):
        Folder(tmp_path).write(newer)
    monkeypatch.undo()
    Folder(tmp_path).write(newer)
    assert contents(tmp_path).items() > newer.items()


def test_the_command_refuses_at_once_and_names_the_cause(tmp_path, capsys, monkeypatch):
    (tmp_path / "index.html").write_bytes(b"mine")
    assert main(["report", str(tmp_path)]) == 2
    assert "index.html is not as `report` wrote it" in capsys.readouterr().err
    monkeypatch.setattr(report, "find_spec", lambda name: name != "jinja2")
    assert main(["report", str(tmp_path / "new")]) == 2
    assert "report needs jinja2" in capsys.readouterr().err
