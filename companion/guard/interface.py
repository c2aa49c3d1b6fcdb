"""The contracts by name, and `checks`."""

from collections.abc import Iterable, Mapping
from importlib import import_module
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from perceptron_proofs.guard.matrix_file import MatrixFile
from perceptron_proofs.properties.contracts.calling.libraries import Function
from perceptron_proofs.properties.contracts.calling.locating import is_function_name
from perceptron_proofs.properties.contracts.calling.targets import InChild, InProcess, Target
from perceptron_proofs.properties.contracts.contract import Contract
from perceptron_proofs.properties.contracts.options import (
    Options,
    as_pins,
    as_sizes,
    as_types,
    require_one_of,
)
from perceptron_proofs.properties.contracts.runner import Check, Run

# Imported on demand: only the interval contracts need sympy and hypothesis.
CONTRACTS = {
    "hadamard": "hadamard.constructor:Constructor",
    "transform": "transform.contract:Transform",
    "network": "network:Network",
    "layers": "layers.contract:Layers",
    "interval-predict": "interval.contract:Predict",
    "interval-error": "interval.contract:Error",
    "interval-step": "interval.contract:Update",
}


def checks(
    contract: str,
    target: Function | str | PathLike[str],
    *,
    sizes: int | str | Iterable[int] | None = None,
    dtype: object = None,
    array: str = "numpy",
    kwarg: Mapping[str, Any] | None = None,
    waive: Mapping[str, str] | None = None,
    timeout: float = 20,
    seed: int = 0,
    scale: str | None = None,
    ordering: str | None = None,
    axis: str | None = None,
    in_place: bool | str | None = None,
    padding: bool | str | None = None,
) -> list[Check]:
    """The checks of one implementation. None of them calls it until it is itself called.

        @pytest.mark.parametrize("check", checks("transform", my_fwht, scale="sqrt"), ids=str)
        def test_my_fwht(check):
            check()

    A function runs in this process. A name such as "module:function" runs in a child process,
    where a crash is an outcome. The options are those of `perceptron-proofs check`.
    """
    require_one_of("contract", contract, CONTRACTS)
    pinned = as_pins(scale=scale, ordering=ordering, axis=axis, in_place=in_place, padding=padding)
    options = Options(
        as_sizes(sizes), as_types(dtype), array, kwarg or {}, waive or {}, timeout, seed, pinned
    )
    if not callable(target):
        target = fspath(target)
    return Run(_contract(contract, target, options), target).checks()


def _contract(name: str, target: Function | str, options: Options) -> Contract:
    if callable(target):
        return _load(name)(InProcess(target, options))
    if name == "hadamard" and (Path(target).exists() or not is_function_name(target)):
        return MatrixFile(Target(options), target)
    return _load(name)(InChild(target, options))


def _load(name: str) -> type[Contract]:
    module, _, attribute = CONTRACTS[name].partition(":")
    module = f"perceptron_proofs.properties.contracts.{module}"
    contract: type[Contract] = getattr(import_module(module), attribute)
    return contract
