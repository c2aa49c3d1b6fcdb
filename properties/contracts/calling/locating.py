"""From `module:function` or `path/file.py:function` to the function, and to an import line."""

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
        module = _run_file(Path(place).resolve()) if place.endswith(".py") else import_module(place)
        function: Any = reduce(getattr, attribute.split("."), module)
    except (Exception, SystemExit) as error:
        reason = f"{type(error).__name__}: {error}".splitlines()[0]
        raise ValueError(f"cannot load {name} ({reason})") from error
    if not callable(function):
        raise ValueError(f"{name} is not a function")
    return cast(Function, function)


def _run_file(path: Path) -> Any:
    sys.path.insert(0, str(path.parent))
    specification = util.spec_from_file_location(path.stem, path)
    assert specification is not None
    assert specification.loader is not None
    module = util.module_from_spec(specification)
    sys.modules.setdefault(path.stem, module)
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
        lines = [f"import sys; sys.path.insert(0, {str(Path(place).parent)!r})"]
        place = Path(place).stem
    if "." in attribute or not all(part.isidentifier() for part in place.split(".")):
        return [*lines, f"import importlib; f = importlib.import_module({place!r}).{attribute}"]
    return [*lines, f"from {place} import {attribute} as f"]
