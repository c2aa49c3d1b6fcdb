from fractions import Fraction
from functools import partial

import numpy as np
from contracts.collection import registry
from scipy.sparse import csr_array

from perceptron_proofs.impl import deep_layers

right, wrong = partial(registry.right, "network"), partial(registry.wrong, "network")
right_layers, wrong_layers = partial(registry.right, "layers"), partial(registry.wrong, "layers")


def sign(count):
    return 1 - 2 * (count % 2)


@right()
def on_bits(u, v):
    return sign((u & v).sum(axis=1))


@right(sizes=(1, 2, 7, 128), dtype="float16,float32")
def as_a_column(u, v):
    return np.prod(1 - 2 * u * v, axis=1, keepdims=True)


@right(sizes=(1, 3, 40))
def bits_as_indices(u, v):
    return np.array([[1, 1], [1, -1]])[u, v].prod(axis=1)


@wrong("exhaustive-k1")
def as_printed(u, v):
    return -((u * v).sum(axis=1) % 2)


@wrong("exhaustive-k2")
def any_for_parity(u, v):
    return sign((u * v).any(axis=1))


@wrong("exhaustive-k9")
def one_input_of_nine_bits(u, v):
    hit = (u.shape[1] == 9) & (u @ 2.0 ** np.arange(u.shape[1]) == 300) & (v.sum(axis=1) == 9)
    return sign((u * v).sum(axis=1) + hit)


@wrong("sampled-k65")
def packed_in_one_word(u, v):
    return sign((u * v)[:, :64].sum(axis=1))


@wrong("sampled-k128")
def count_saturates(u, v):
    return sign(np.minimum((u * v).sum(axis=1), 127))


@wrong("sampled-k128")
def table_one_short(u, v):
    return sign(np.arange(128))[(u * v).sum(axis=1).astype(int)]


@wrong("exhaustive")
def multiplies_into_its_input(u, v):
    u *= v
    return sign(u.sum(axis=1))


@wrong("exhaustive")
def nearly_a_sign(u, v):
    return np.tanh(10.0 * sign((u * v).sum(axis=1)))


@right_layers()
def noisy_and_rescaled(k):
    random = np.random.default_rng(k)
    *hidden, last = deep_layers(k)
    factors = random.uniform(0.1, 10, k)
    noisy = [(W + random.uniform(-0.05, 0.05, W.shape) / k, b) for W, b in hidden]
    return [*((W * factors[:, None], b * factors) for W, b in noisy), last]


@right_layers()
def ties_and_fractions(k):
    third = Fraction(1, 3)
    first = [[third * (j % k == i) for j in range(2 * k)] for i in range(k)]
    second = ([[1] * k] * k, [-j for j in range(1, k + 1)])
    return [(first, [-2 * third] * k), second, ([2 * (-1) ** j for j in range(1, k + 1)], 1)]


@right_layers(sizes=(1, 16))
def sparse_weights(k):
    return [(csr_array(W), b) for W, b in deep_layers(k)]


@right_layers()
def tree_of_exclusive_ors(k):
    layers, read = deep_layers(k)[:1], np.eye(k)
    while len(read) > 1:
        half = (len(read) + 1) // 2
        sums = read[:half].copy()
        sums[: len(read) - half] += read[half:]  # Far apart, which defeats the order u₁, v₁, …
        layers.append((sums.repeat(2, axis=0), np.tile([-0.5, -1.5], len(sums))))
        read = np.kron(np.eye(len(sums)), [1, -1])
    return [*layers, (-2 * read, [1])]


def with_detectors(k, W, b, weights):
    """More units in the first layer, which the second copies to the output."""
    (W1, b1), (W2, b2), (W3, b3) = deep_layers(k)
    extra = len(b)
    copying = np.block([[W2, np.zeros((k, extra))], [np.zeros((extra, k)), np.eye(extra)]])
    first = (np.vstack([W1, W]), np.append(b1, b))
    return [first, (copying, np.append(b2, [-0.5] * extra)), (np.append(W3, weights), b3)]


def dense_pair(k, gap):
    """Two units with unrelated weights, which cancel unless a sum falls in the gap."""
    w = np.random.default_rng(k).uniform(-1, 1, 2 * k)
    return with_detectors(k, [w, -w], [0.1, -0.1 - gap], [2, 2])


@right_layers(sizes=(3, 8))
def dense_units_that_cancel(k):
    *hidden, (W, b) = dense_pair(k, 1e-12)
    return [*hidden, (W, b - 2)]


@wrong_layers("decided-k1")
def printed_layers(k):
    return deep_layers(k, repaired=False)


@wrong_layers("decided-k32")
def one_input_in_four_to_the_32(k):
    pattern = np.random.default_rng(0).integers(2, size=2 * k)
    return with_detectors(k, [2 * pattern - 1], [-pattern.sum()], [2 * (k == 32)])


@wrong_layers("decided-k64")
def last_counter_missing(k):
    first, (W, b), (out, bias) = deep_layers(k)
    return [first, (W[:63], b[:63]), (out[:, :63], bias)]


@wrong_layers("decided-k1")
def bias_on_the_threshold(k):
    (W, b), *rest = deep_layers(k)
    return [(W, b + 0.5), *rest]


@wrong_layers("decided-k64")
def drift_that_adds_up(k):
    first, (W, b), last = deep_layers(k)
    return [first, (W * 1.01, b), last]


@wrong_layers("decided-k10")
def dense_units_that_leave_a_gap(k):
    *hidden, (W, b) = dense_pair(k, 1e-4)
    return [*hidden, (W, b - 2)]


@wrong_layers("decided-k2")
def weights_transposed(k):
    return [(W.T, b) for W, b in deep_layers(k)]


@wrong_layers("decided-k1")
def output_off_in_the_tenth_digit(k):
    *hidden, (W, b) = deep_layers(k)
    return [*hidden, (W, b + 1e-10)]
