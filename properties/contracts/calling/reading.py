"""Whatever a target returns, as numpy arrays."""

import reprlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[Any]


def type_name(value: Any) -> str:
    """The same name, such as float32, for a type of any library or for an array of it."""
    if isinstance(value, type):
        value = np.dtype(value)
    return str(getattr(value, "dtype", value)).rpartition(".")[2]


def exact_numbers(value: Any) -> Numbers:
    """Nothing is rounded, so the entries may be Python objects such as fractions."""
    if hasattr(value, "detach"):
        value = value.detach().cpu()
        return np.asarray(value.float() if type_name(value) == "bfloat16" else value)
    if hasattr(value, "toarray"):
        return np.asarray(value.toarray())
    if hasattr(value, "dtype") and type_name(value) == "bfloat16":
        space = value.__array_namespace__() if hasattr(value, "__array_namespace__") else np
        value = value.astype(space.float32)
    if isinstance(value, list | tuple) and any(hasattr(item, "dtype") for item in value[:1]):
        value = [exact_numbers(item) for item in value]
    array = np.asarray(value)
    if array.dtype.kind == "c" and not array.imag.any():
        return array.real
    if array.dtype.kind not in "biufO" or value is None:
        raise TypeError(f"{reprlib.repr(value)} is not an array of real numbers")
    return array


def numpy_source(name: str) -> str:
    """For a snippet. Numpy cannot read a tensor that needs a gradient, or is of bfloat16."""
    return f"np.array({name} if isinstance({name}, np.ndarray | list | tuple) else {name}.tolist())"


def numbers(value: Any) -> Numbers:
    array = exact_numbers(value)
    return array.astype(np.float64) if array.dtype.kind == "O" else array


def several(value: Any) -> list[Numbers]:
    return [numbers(part) for part in value]
