import numpy as np
import pytest

from perceptron_proofs.impl import fwht


def butterflies(x):
    if x.shape[-1] == 1:
        return x
    halves = butterflies(x.reshape(*x.shape[:-1], 2, -1))
    first, second = halves[..., 0, :], halves[..., 1, :]
    return np.concatenate([first + second, first - second], axis=-1)


def small_integers(*shape):
    return np.random.default_rng(0).integers(-3, 4, shape)


@pytest.mark.parametrize("k", [*range(16), 18])
def test_every_length(k):
    x = small_integers(3, 2**k)
    assert np.array_equal(fwht(x.astype(np.float32)), butterflies(x))


@pytest.mark.parametrize("shape", [(8193, 16), (1031, 512), (2, 3, 128), (8,)])
def test_batches_across_tiles_and_threads(shape):
    x = small_integers(*shape)
    assert np.array_equal(fwht(x), butterflies(x))


def test_an_empty_batch():
    assert fwht(np.ones((0, 8))).shape == (0, 8)


@pytest.mark.parametrize("n", [1, 8, 256])
@pytest.mark.parametrize("dtype", ["f2", "f4", "f8", ">f4", "g", "i1", "u1", "u8", "?"])
def test_types_and_views(dtype, n):
    whole = np.abs(small_integers(2 * n, 6)).astype(dtype)
    whole.flags.writeable = False
    for x in whole[::-2].T, whole.reshape(-1, n):
        y = fwht(x)
        assert y.dtype == (x.dtype.type if x.dtype.kind == "f" else np.int64)
        assert np.array_equal(y, butterflies(x.astype(int)))
        assert not np.shares_memory(x, y)


def test_float16_is_rounded_only_once():
    x = np.zeros(256, np.float16)
    x[[0, 1, 16]] = 2048, -2048, 1
    assert np.array_equal(fwht(x), butterflies(x.astype(float)).astype(np.float16))


@pytest.mark.parametrize("bits", [45, 46, 47, 56])
def test_large_integers_are_exact(bits):
    x = 2**bits - 4 + small_integers(2, 128)
    for signed in x, -x:
        assert fwht(signed).tolist() == butterflies(signed.astype(object)).tolist()


def test_answers_at_the_ends_of_int64():
    assert fwht([2**62, 2**62 - 1]).tolist() == [2**63 - 1, 1]
    assert fwht([-(2**62), -(2**62)]).tolist() == [-(2**63), 0]


@pytest.mark.parametrize(
    "x",
    [
        [2**62, 2**62],
        [2**62, -(2**62)],
        [2**62] * 4,
        np.array([2**63], np.uint64),
        np.full(4096, 20, np.float16),
        np.array([3e38, -3e38], np.float32),
    ],
)
def test_overflow_is_an_error(x):
    with pytest.raises(ValueError, match="overflows"):
        fwht(x)


def test_nan_is_named_from_a_thread():
    x = np.zeros((2048, 1024), np.float32)
    x[2047, 5] = np.nan
    with pytest.raises(ValueError, match=r"x\[2047, 5\] is NaN"):
        fwht(x)
