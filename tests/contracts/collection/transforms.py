from functools import cache, partial

import numpy as np
from contracts.collection import registry
from contracts.collection.constructors import paley, sylvester
from numpy.lib.stride_tricks import as_strided

right, wrong = partial(registry.right, "transform"), partial(registry.wrong, "transform")


def butterflies(x, factor=1.0, stages=None):
    """Along the last axis, in x's own type."""
    n = x.shape[-1]
    if n & (n - 1):
        raise ValueError("not a power of two")
    y = x.copy()
    for stage in range(n.bit_length() - 1)[:stages]:
        a, b = np.moveaxis(y.reshape(*x.shape[:-1], -1, 2, 1 << stage), -2, 0)
        y = np.stack([a + b, a - b], axis=-2).reshape(x.shape) * x.dtype.type(factor)
    return y


def root(x):
    return x.shape[-1] ** 0.5


def bit_reversal(n):
    return np.arange(n).reshape((2,) * (n.bit_length() - 1)).T.ravel()


def sequency(x):
    rows = np.arange(x.shape[-1])
    return butterflies(x)[..., bit_reversal(len(rows))[rows ^ (rows >> 1)]]


def padded(x):
    n = x.shape[-1]
    zeros = np.zeros((*x.shape[:-1], (1 << (n - 1).bit_length()) - n), x.dtype)
    return np.concatenate([x, zeros], axis=-1)


@cache
def table(n):
    """Of the smallest order whose product with a power of two is n."""
    orders = {3: paley(11), 5: paley(19), 11: paley(43)}
    return orders[n // (n & -n)] if n & (n - 1) else np.ones((1, 1), np.int8)


def kronecker(x, matrix=None):
    matrix = table(x.shape[-1]) if matrix is None else matrix
    blocks = butterflies(x.reshape(*x.shape[:-1], len(matrix), -1))
    return (matrix.astype(x.dtype) @ blocks).reshape(x.shape)


@cache
def random_signs(n):
    return np.random.default_rng(n).choice(np.int8([-1, 1]), n)


@right()
def tables_and_random_signs(x):
    return kronecker(x * random_signs(x.shape[-1])) / root(x)


@right()
def in_place_down_the_columns(x):
    x[...] = sequency(x.T).T / len(x)


@right(dtype="float16", sizes=(1, 2, 4, 8, 16, 512))
def scaled_at_every_stage(x):
    return butterflies(x, 0.5**0.5)


@right(dtype="float16", sizes=(1, 12, 16, 5120))
def half_precision_computed_in_single(x):
    return (kronecker(x.astype(np.float32)) / root(x)).astype(x.dtype)


@right(dtype="float16,float32", sizes=(2, 12, 128))
def scaled_first_and_summed_one_by_one(x):
    if x.ndim > 1:
        raise ValueError("one vector at a time")
    n = len(x)
    matrix = paley(11) if n == 12 else sylvester(n)
    return np.add.accumulate(matrix * (x / root(x)), axis=1, dtype=x.dtype)[:, -1]


@right(sizes=(4, 12, 16, 20))
def padded_and_dyadic(x):
    y = butterflies(padded(x))
    return y[..., bit_reversal(y.shape[-1])] / root(y)


@right(sizes=(1, 2, 8, 32))
def batches_only_by_fourier(x):
    rows, n = x.shape
    cube = x.reshape(rows, *(2,) * (n.bit_length() - 1))
    return np.fft.fftn(cube, axes=range(1, cube.ndim), norm="ortho").real.reshape(rows, n)


@right(array="list")
def lists_in_place(a):
    n = len(a)
    if n & (n - 1) or n > 256:
        raise ValueError(n)
    for h in (1 << stage for stage in range(n.bit_length() - 1)):
        for j in (j for j in range(n) if not j & h):
            a[j], a[j + h] = a[j] + a[j + h], a[j] - a[j + h]


@right()
def declines_large_values_aloud(x):
    if np.abs(x).max() > 2**16:
        raise ValueError("too large")
    return butterflies(x)


@wrong("matrix-n2")
def identity(x):
    return x.copy()


@wrong("matrix-n4")
def orthogonal_but_not_flat(x):
    return butterflies(x, 0.5**0.5, stages=1)


def flipped(matrix):
    matrix = matrix.copy()
    matrix[-1, len(matrix) // 3] *= -1
    return matrix


@wrong("matrix-n20")
def one_table_entry(x):
    return kronecker(x, flipped(table(20)) if x.shape[-1] == 20 else None)


@wrong("matrix", sizes=5632, dtype="float16")
def one_table_entry_at_a_models_size(x):
    return kronecker(x, flipped(table(44)))


@wrong("matrix-n32768-float64")
def one_entry_of_a_billion(x):
    y = butterflies(x)
    if x.shape[-1] == 2**15:
        y[..., 2**14] -= 2 * x[..., 12345]
    return y


@wrong("matrix-n12")
def padded_and_cropped(x):
    return butterflies(padded(x))[..., : x.shape[-1]]


@wrong("scale")
def padded_but_scaled_by_the_input(x):
    return butterflies(padded(x)) / (root(x) if x.shape[-1] & (x.shape[-1] - 1) == 0 else 1)


@wrong("padding")
def pads_only_some(x):
    return kronecker(x) if x.shape[-1] == 12 else butterflies(padded(x))


@wrong("matrix-n1")
def base_case_one(x):
    return butterflies(x) * (2**-0.5 if x.shape[-1] == 1 else 1)


@wrong("ordering")
def base_case_two(x):
    return butterflies(x)[..., :: -1 if x.shape[-1] == 2 else 1]


@wrong("ordering")
def base_case_four(x):
    return sequency(x) if x.shape[-1] == 4 else butterflies(x)


@wrong("ordering")
def large_kernel_in_another_order(x):
    return butterflies(x[..., :: -1 if x.shape[-1] > 4096 else 1])


@wrong("matrix-n65536")
def fifteen_stages(x):
    return butterflies(x, stages=15)


@wrong("matrix-n8")
def scale_by_whole_powers(x):
    return butterflies(x) / 2 ** ((x.shape[-1].bit_length() - 1) // 2)


@wrong("scale")
def large_kernel_is_unscaled(x):
    return butterflies(x) / (root(x) if x.shape[-1] <= 8192 else 1)


@wrong("scale", scale="sqrt")
def another_scale_than_pinned(x):
    return butterflies(x)


@wrong("matrix-n2-float64")
def ten_digits(x):
    return butterflies(x) * (1 + 1e-10)


@wrong("values-float64")
def single_precision_inside(x):
    return butterflies(x.astype(np.float32)).astype(x.dtype)


@wrong("values", dtype="float16")
def eight_bits_inside(x):
    fraction, exponent = np.frexp(x.astype(np.float32))
    return butterflies(np.ldexp(np.rint(fraction * 256) / 256, exponent)).astype(x.dtype)


@wrong("values", dtype="float16", sizes=4096)
def overflows_before_scaling(x):
    return butterflies(x) / root(x)


@wrong("values", dtype="float16", sizes=5120)
def overflows_with_a_table(x):
    return kronecker(x) / root(x)


@wrong("matrix-float32")
def nothing_for_single_precision(x):
    if x.dtype == np.float64:
        x[...] = butterflies(x)


@wrong("values")
def small_outputs_flushed(x):
    y = butterflies(x)
    return np.where(np.abs(y) < 1e-12, 0, y)


@wrong("values")
def small_inputs_dropped(x):
    return butterflies(np.where(np.abs(x) < 1e-9 * np.abs(x).max(-1, keepdims=True), 0, x))


@wrong("values")
def clipped(x):
    return np.clip(butterflies(x), -1e12, 1e12)


@wrong("values")
def divides_by_the_largest(x):
    top = np.abs(x).max(-1, keepdims=True)
    return butterflies(x / top) * top


@wrong("values")
def whole_numbers_in_sixteen_bits(x):
    short = (np.abs(x) < 2**15).all() and (x == np.rint(x)).all()
    return butterflies(x.astype(np.int16) if short else x).astype(x.dtype)


@wrong("values")
def raises_on_zeros(x):
    top = float(np.abs(x).max())
    return butterflies(x * (1 / top)) * top


@wrong("values", dtype="float16")
def raises_on_an_overflow_inside(x):
    with np.errstate(over="raise"):
        return butterflies(x) / root(x)


BUFFERS = {}


@wrong("kept")
def one_buffer_for_every_result(x):
    y = BUFFERS.setdefault((x.shape, x.dtype), np.empty_like(x))
    y[...] = butterflies(x)
    return y


@wrong("matrix-n4")
def input_as_scratch(x):
    x[...] = butterflies(x)
    return x / root(x)


@wrong("in-place")
def in_place_only_when_large(x):
    y = x if x.shape[-1] > 1024 else x.copy()
    y[...] = butterflies(x)
    return y


@wrong("view-stepped")
def strides_ignored(x):
    return butterflies(as_strided(x, strides=np.empty_like(x, order="C").strides))


@wrong("view-transposed")
def memory_order(x):
    return butterflies(x.ravel("K").reshape(x.shape))


@wrong("view")
def writes_to_a_silent_copy(x):
    np.ascontiguousarray(x)[...] = butterflies(x)


@wrong("view-inset")
def clears_a_whole_row(x):
    y = butterflies(x)
    if x.base is not None:
        x.base[1] = 0
    x[...] = y


@wrong("batch-n16-rows8193")
def last_rows_of_a_large_batch(x):
    y = butterflies(x)
    if x.ndim == 2 and len(x) > 4096:
        done = len(x) // 4096 * 4096
        y[done:] = x[done:]
    return y


@wrong("batch-n4096-float32")
def grid_too_small(x):
    y = butterflies(x)
    y.reshape(-1)[3 * 2**20 :] = 0
    return y


@wrong("batch-n16")
def only_one_row_of_the_remainder(x):
    y = butterflies(x)
    if x.ndim == 2 and len(x) > 8:
        y[len(x) // 8 * 8 + 1 :] = 0
    return y


@wrong("batch-n1024")
def one_kernel_stops_at_32_rows(x):
    y = butterflies(x)
    if x.shape[1:] == (1024,):
        y[32:] = 0
    return y


@wrong("batch")
def batch_flattened(x):
    return butterflies(x.ravel()).reshape(x.shape)


@wrong("batch")
def guesses_the_axis(x):
    return butterflies(x.T).T if x.ndim == 2 and len(x) == x.shape[1] > 4 else butterflies(x)


@wrong("batch")
def scaled_by_the_whole_batch(x):
    return butterflies(x) / x.size**0.5


@wrong("answered")
def refuses_everything(x):
    raise NotImplementedError


@wrong("matrix", dtype="float32,float16")
def refuses_a_named_type(x):
    return butterflies(x.astype(np.float64, casting="safe" if x.itemsize > 2 else "no"))
