"""From `module:function` or `path/file.py:function` to the function, and to an import line."""

import re
import sys
from functools import reduce
from importlib import import_module, util
from pathlib import Path
from typing import Any, cast

from perceptron_proofs.properties.contracts.calling.libraries import Function


def is_function_name(name: str) -> bool:
    place, _, attribute = name.rpartition(":")
    return bool(place) and all(part.isidentifier() for part in attribute.split("."))


def _split(name: str) -> tuple[str, str]:
    if not is_function_name(name):
        raise ValueError(f"{name!r} is neither module:function nor path/file.py:function")
    place, _, attribute = name.rpartition(":")
    return place, attribute


def locate(name: str) -> Function:
    place, attribute = _split(name)
    sys.path.insert(0, str(Path.cwd()))
    try:
        module = _load_file(Path(place)) if place.endswith(".py") else import_module(place)
        function: Any = reduce(getattr, attribute.split("."), module)
    except (Exception, SystemExit) as error:
        reason = f"{type(error).__name__}: {error}".splitlines()[0]
        raise ValueError(f"cannot load {name} ({reason})") from error
    if not callable(function):
        raise ValueError(f"{name} is not a function")
    return cast(Function, function)


def _importable(path: Path) -> tuple[list[Path], str]:
    """The folders that a file's imports may need, and its name as a module."""
    path = path.resolve()
    root = next(folder for folder in path.parents if not (folder / "__init__.py").exists())
    if re.search(rb"^\s*from +\.", path.read_bytes(), re.MULTILINE):
        root = root.parent if root == path.parent else root  # A package needs no __init__.py.
        return [root], ".".join(path.relative_to(root).with_suffix("").parts)
    # On its own, so that a package which needs a compiled part does not stand in the way.
    return list(dict.fromkeys([path.parent, root])), path.stem


def _load_file(path: Path) -> Any:
    folders, name = _importable(path)
    sys.path[:0] = map(str, folders)
    if name != path.stem:
        return import_module(name)
    # By its path, because a module of the same name may be loaded already.
    specification = util.spec_from_file_location(name, path.resolve())
    assert specification is not None
    assert specification.loader is not None
    module = util.module_from_spec(specification)
    sys.modules.setdefault(name, module)
    specification.loader.exec_module(module)
    return module


def import_source(target: str | Function) -> list[str]:
    """Lines that bind the name `f`."""
    if callable(target):
        module, name = getattr(target, "__module__", ""), getattr(target, "__qualname__", "<")
        if not module or "<" in name:
            return ["f = ...  # the function that was checked"]
        target = f"{module}:{name}"
    place, attribute = _split(target)
    lines = []
    if place.endswith(".py"):
        folders, place = _importable(Path(place))
        lines = [f"import sys; sys.path[:0] = {list(map(str, folders))}"]
    if "." in attribute or not all(part.isidentifier() for part in place.split(".")):
        return [*lines, f"import importlib; f = importlib.import_module({place!r}).{attribute}"]
    return [*lines, f"from {place} import {attribute} as f"]
