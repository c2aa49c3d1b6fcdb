"""Published packages and the array libraries: `make check-peers`. `make test` leaves this out."""

import jax
import mlx.core as mx
import numpy as np
import pytest
import torch
from contracts.collection import intervals, transforms
from contracts.collection.constructors import paley, sylvester

from perceptron_proofs import checks
from perceptron_proofs.impl import deep_layers

TORCH = "transform hadamard_transform:hadamard_transform --array torch"
ALL_TYPES = "float64,float32,float16,bfloat16"
SKEW = paley(11).astype(np.float32)


def failures(contract, function, **options):
    listed = checks(contract, function, **options)
    results = [check.run.result(check.name, shrink=False) for check in listed]
    return [listed[0].run.result(result.name) for result in results if result.failed]


@pytest.mark.parametrize(
    ("words", "first_failure"),
    [
        ("hadamard scipy.linalg:hadamard", None),
        ("transform sympy:fwht --sizes 2,64", None),
        (TORCH, None),
        (f"{TORCH} --dtype bfloat16", None),
        (f"{TORCH} --dtype float16", "values-n8-float16"),
        (f"{TORCH} --dtype float16 --sizes 4096", "values-n4096-float16"),
        ("transform ffht:fht --sizes 2,16", "matrix-n2-float64"),
        ("transform mlx.core:hadamard_transform --array mlx", "gradient-n20-float32"),
        ("layers perceptron_proofs.impl:deep_layers --kwarg repaired=False", "decided-k1"),
    ],
)
def test_published_code(command, words, first_failure):
    code, record = command(*words.split(), "--json")
    failed = (check["name"] for check in record["checks"] if "claim" in check)
    assert (code, next(failed, None)) == (int(bool(first_failure)), first_failure)


def torch_table(x):
    return x @ torch.tensor(SKEW.T, dtype=x.dtype)


def jax_table(x):
    return x @ SKEW.T.astype(x.dtype)


def mlx_table(x):
    return (x[..., None, :] * mx.array(SKEW, x.dtype)).sum(-1)


def torch_in_place(x):
    x.copy_(torch_table(x.clone()))


def numpy_table(x):
    return np.add.accumulate(x[..., None, :] * SKEW.astype(x.dtype), -1, x.dtype)[..., -1]


@pytest.mark.parametrize("f", [torch_table, torch_in_place, jax_table, mlx_table, numpy_table])
def test_a_matrix_that_is_not_symmetric_passes_in_every_library_and_type(f):
    assert not failures("transform", f, array=f.__name__.split("_")[0], sizes=12, dtype=ALL_TYPES)


class Symmetric(torch.autograd.Function):
    forward = staticmethod(lambda _, x: torch_table(x))
    backward = staticmethod(lambda _, g: torch_table(g))


def torch_symmetric(x):
    return Symmetric.apply(x)


@jax.custom_vjp
def jax_symmetric(x):
    return jax_table(x)


jax_symmetric.defvjp(lambda x: (jax_table(x), None), lambda _, g: (jax_table(g),))


@pytest.mark.parametrize("dtype", ["float64", "bfloat16"])
@pytest.mark.parametrize("f", [torch_symmetric, jax_symmetric])
def test_a_backward_pass_that_assumes_symmetry_fails(f, dtype):
    array = f.__name__.split("_")[0]
    (failure,) = failures("transform", f, array=array, sizes=12, dtype=dtype)
    assert failure.name == f"gradient-n12-{dtype}"
    with pytest.raises(AssertionError):
        exec("\n".join(l for l in failure.reproduce.splitlines() if "as f" not in l), {"f": f})
    jax.config.update("jax_enable_x64", False)


def trainable_and_wrong(n):
    return torch.ones(n, n, dtype=torch.bfloat16, requires_grad=True)


def test_the_lines_to_paste_read_a_tensor_that_numpy_cannot():
    (failure,) = failures("hadamard", trainable_and_wrong, sizes=2)
    with pytest.raises(AssertionError):
        exec(failure.reproduce, {})


def test_jax_without_float64_still_gets_every_size_in_float32():
    listed = {c.name: c for c in checks("transform", lambda x: x @ sylvester(len(x)), array="jax")}
    assert listed["matrix-n64-float64"]().outcome == "skipped"
    assert listed["matrix-n64-float32"]().outcome == "passed"


def test_bfloat16_in_numpy():
    def staged(x):
        return transforms.butterflies(x, 0.5**0.5)

    assert not failures("transform", staged, dtype="bfloat16", sizes=(1, 2, 2048))
    options = {"dtype": "bfloat16", "sizes": 5632}
    assert failures("transform", transforms.one_table_entry_at_a_models_size, **options)
    assert not failures("interval-step", intervals.step, dtype="bfloat16")


def test_the_other_contracts_in_torch():
    def autograd_step(u, v, X, centre, radius, beta, eta):
        u.requires_grad_(), v.requires_grad_()
        centres, radii = X @ u - centre, X.abs() @ v**2 - radius
        (beta / 2 * (centres**2).sum() + (1 - beta) / 2 * (radii**2).sum()).backward()
        torch.optim.SGD([u, v], lr=eta).step()

    def layers(k):
        return [tuple(map(torch.Tensor, layer)) for layer in deep_layers(k)]

    def matrix(n):
        return torch.tensor(sylvester(n), dtype=torch.bfloat16) / n**0.5

    assert not failures("interval-step", autograd_step, array="torch", dtype=ALL_TYPES)
    assert not failures("network", lambda u, v: 1 - (u * v).sum(1) % 2 * 2, array="torch")
    assert not failures("layers", layers)
    assert not failures("hadamard", matrix)
