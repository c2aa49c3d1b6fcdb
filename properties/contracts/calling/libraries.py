"""The array libraries. Each is imported only when it is asked for."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from importlib import import_module
from typing import Any, ClassVar

import numpy as np

from perceptron_proofs.properties.contracts.calling.reading import Numbers
from perceptron_proofs.properties.contracts.outcomes import Skipped

Function = Callable[..., Any]


class Library:
    """Numpy, and what the others change. The `*_source` texts say the same for a snippet."""

    imports: ClassVar[tuple[str, ...]] = ()
    layouts: ClassVar[tuple[str, ...]] = ("stepped", "reversed", "transposed", "inset")
    array_source = "{values}.astype({dtype!r})"
    gradient_source: ClassVar[tuple[str, ...]] = ()

    def __init__(self, named_types: tuple[str, ...]) -> None:
        if "bfloat16" in named_types:
            import_module("ml_dtypes")  # Teaches numpy the name.

    @classmethod
    def setup_source(cls, dtype: str) -> list[str]:
        return ["import ml_dtypes"] if dtype == "bfloat16" else []

    def supporting(self, dtypes: set[str]) -> AbstractContextManager[Any]:
        return nullcontext()

    def array(self, values: Numbers, dtype: str) -> Any:
        return values.astype(dtype, order="C")

    def finish(self, result: Any) -> None:
        """Run whatever the library has put off, so that its errors belong to the call."""

    def gradient(self, f: Function, x: Any, cotangent: Any) -> Any:
        raise NotImplementedError


class Lists(Library):
    layouts = ()
    array_source = "{values}.astype({dtype!r}).tolist()"

    def array(self, values: Numbers, dtype: str) -> Any:
        return values.astype(dtype).tolist()


class _Foreign(Library):
    @classmethod
    def setup_source(cls, dtype: str) -> list[str]:
        return list(cls.imports)


class Torch(_Foreign):
    imports = ("import torch",)
    layouts = ("stepped", "transposed", "inset")
    array_source = "torch.tensor({values}, dtype=torch.{dtype})"
    gradient_source = (
        "copy = x.requires_grad_().clone()",
        "y = f(copy)",
        "(result,) = torch.autograd.grad(copy if y is None else y, x, cotangent)",
    )

    def __init__(self, named_types: tuple[str, ...]) -> None:
        self.torch = import_module("torch")

    def array(self, values: Numbers, dtype: str) -> Any:
        return self.torch.tensor(values.copy(order="C"), dtype=getattr(self.torch, dtype))

    def gradient(self, f: Function, x: Any, cotangent: Any) -> Any:
        with self.torch.enable_grad():
            copy = x.requires_grad_().clone()  # A leaf may not be changed in place.
            y = f(copy)
            return self.torch.autograd.grad(copy if y is None else y, x, cotangent)[0]


class Jax(_Foreign):
    imports = ("import jax",)
    layouts = ()
    array_source = "jax.numpy.array({values}, {dtype!r})"
    gradient_source = (
        "y, pull_back = jax.vjp(f, x)",
        "(result,) = pull_back(cotangent.astype(y.dtype))",
    )

    def __init__(self, named_types: tuple[str, ...]) -> None:
        self.jax, self.named_types = import_module("jax"), named_types

    @classmethod
    def setup_source(cls, dtype: str) -> list[str]:
        return [*cls.imports, *['jax.config.update("jax_enable_x64", True)'] * (dtype == "float64")]

    @contextmanager
    def supporting(self, dtypes: set[str]) -> Iterator[None]:
        before = self.jax.config.jax_enable_x64
        if "float64" in dtypes and not before and "float64" not in self.named_types:
            raise Skipped("JAX has float64 switched off; naming the type switches it on")
        self.jax.config.update("jax_enable_x64", before or "float64" in dtypes)
        try:
            yield
        finally:
            self.jax.config.update("jax_enable_x64", before)

    def array(self, values: Numbers, dtype: str) -> Any:
        return self.jax.device_put(values.astype(dtype))

    def finish(self, result: Any) -> None:
        self.jax.block_until_ready(result)

    def gradient(self, f: Function, x: Any, cotangent: Any) -> Any:
        y, pull_back = self.jax.vjp(f, x)
        return pull_back(cotangent.astype(y.dtype))[0]


class Mlx(_Foreign):
    imports = ("import mlx.core as mx",)
    array_source = "mx.array({values}, mx.{dtype})"
    gradient_source = ("result = mx.grad(lambda x: (f(x) * cotangent).sum())(x)",)

    def __init__(self, named_types: tuple[str, ...]) -> None:
        self.mx = import_module("mlx.core")

    def array(self, values: Numbers, dtype: str) -> Any:
        return self.mx.array(np.ascontiguousarray(values), getattr(self.mx, dtype))

    def finish(self, result: Any) -> None:
        self.mx.eval(result)

    def gradient(self, f: Function, x: Any, cotangent: Any) -> Any:
        return self.mx.grad(lambda x: (f(x) * cotangent).sum())(x)


LIBRARIES: dict[str, type[Library]] = {
    "numpy": Library,
    "torch": Torch,
    "jax": Jax,
    "mlx": Mlx,
    "list": Lists,
}


def load_library(name: str, named_types: tuple[str, ...]) -> Library:
    try:
        return LIBRARIES[name](named_types)
    except ImportError as error:
        raise ValueError(f"these arrays need {error.name or name}: {error}") from error
