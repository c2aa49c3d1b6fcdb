"""Writing the site into a folder that may hold other people's files."""

import json
from collections.abc import Iterable, Mapping
from hashlib import sha256
from pathlib import Path

MANIFEST = ".perceptron-proofs-report.json"


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()


class Folder:
    """A file is ours if the manifest lists its digest, so one that was edited since is not."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.written = self._read_manifest()
        self.require_free(["index.html"])

    def require_free(self, names: Iterable[str]) -> None:
        for name in names:
            target = self.path / name
            for parent in target.parents:
                if (parent.exists() or parent.is_symlink()) and not parent.is_dir():
                    raise ValueError(f"{parent} is not a folder, so the report cannot go there.")
            if (target.exists() or target.is_symlink()) and not self._is_ours(name):
                raise self._in_the_way(name)

    def write(self, files: Mapping[str, bytes]) -> None:
        """Write all the files or, if one is in the way, none. Remove our own that are stale."""
        self.require_free(files)
        digests = {name: [_digest(content)] for name, content in files.items()}
        # Until the end both versions count as ours, and so does a file that is still empty.
        either = {
            name: [*self.written.get(name, []), *x, _digest(b"")] for name, x in digests.items()
        }
        self._record(self.written | either)
        for name, content in files.items():
            self._put(name, content)
        for name in self.written.keys() - files.keys():
            if self._is_ours(name):
                (self.path / name).unlink()
        self._record(digests)

    def _record(self, written: dict[str, list[str]]) -> None:
        self._put(MANIFEST, json.dumps({"files": written}, indent=0).encode())
        self.written = written

    def _put(self, name: str, content: bytes) -> None:
        target = self.path / name
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(content)

    def _is_ours(self, name: str) -> bool:
        target = self.path / name
        is_plain = target.is_file() and not target.is_symlink()
        return is_plain and _digest(target.read_bytes()) in self.written.get(name, [])

    def _read_manifest(self) -> dict[str, list[str]]:
        manifest = self.path / MANIFEST
        if manifest.is_symlink():
            raise self._in_the_way(MANIFEST)
        if not manifest.exists():
            return {}
        try:
            listed = json.loads(manifest.read_bytes())["files"].items()
            return {name: list(digests) for name, digests in listed if self._is_inside(name)}
        except (ValueError, AttributeError, KeyError, TypeError):
            raise self._in_the_way(MANIFEST) from None

    def _is_inside(self, name: str) -> bool:
        return not Path(name).is_absolute() and ".." not in Path(name).parts

    def _in_the_way(self, name: str) -> ValueError:
        return ValueError(
            f"{self.path / name} is not as `report` wrote it, so nothing was written; "
            "move it or choose another folder."
        )
