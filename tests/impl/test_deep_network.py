import numpy as np
import pytest

from perceptron_proofs.impl import deep_layers, deep_network
from perceptron_proofs.impl.shallow.deep_network import evaluate_layers


def all_inputs(k):
    return np.arange(4**k)[:, None] >> np.arange(2 * k) & 1


def test_the_repaired_network_on_all_inputs():
    u, v = np.hsplit(all_inputs(8), 2)
    assert np.array_equal(deep_network(u, v), (-1) ** (u * v).sum(axis=1))


@pytest.mark.parametrize("dtype", ["bool", "int8", "uint64", "float16", "float64"])
@pytest.mark.parametrize("k", [1, 255, 256, 300])
def test_every_count(k, dtype):
    u = np.tri(k + 1, k, -1, dtype)
    parity = np.arange(k + 1) % 2
    assert np.array_equal(deep_network(u, np.ones_like(u)), 1 - 2 * parity)
    assert np.array_equal(deep_network(u, np.ones_like(u), repaired=False), -parity)


@pytest.mark.parametrize("repaired", [True, False])
@pytest.mark.parametrize("b", [np.nextafter(1, 2), 1.5, np.nextafter(2, 1)])
@pytest.mark.parametrize("k", [1, 2, 5])
def test_the_fast_evaluation_is_that_of_the_layers(k, b, repaired):
    z, layers = all_inputs(k), deep_layers(k, b=b, repaired=repaired)
    assert [W.shape for W, _ in layers] == [(k, 2 * k), (k, k), (1, k)]
    fast = deep_network(*np.hsplit(z, 2), b=b, repaired=repaired)
    assert np.array_equal(fast[:, None], evaluate_layers(layers, z))


@pytest.mark.parametrize("batch", [(), (0,), (2, 3)])
def test_batch_shapes(batch):
    u = np.ones((*batch, 3))
    assert np.array_equal(deep_network(u, u), np.full(batch, -1))
