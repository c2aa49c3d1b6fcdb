from functools import partial

import numpy as np
import scipy.linalg
from contracts.collection import registry

right, wrong = partial(registry.right, "hadamard"), partial(registry.wrong, "hadamard")
entropy = np.random.default_rng(7)


def sylvester(n):
    return scipy.linalg.hadamard(n, np.int8)


def is_prime(q):
    return q > 1 and all(q % p for p in range(2, int(q**0.5) + 1))


def paley(q):
    character = np.full(q, -1, np.int8)
    character[np.arange(q) ** 2 % q] = 1
    matrix = np.ones((q + 1, q + 1), np.int8)
    matrix[1:, 0] = -1
    matrix[1:, 1:] = character[np.subtract.outer(np.arange(q), np.arange(q)) % q]
    return matrix


@right()
def skew_where_possible(n):
    return paley(n - 1) if n % 4 == 0 and is_prime(n - 1) else sylvester(n)


@right()
def shuffled_and_normalised(n):
    if n > 1024:
        return None
    signs = entropy.choice(np.float32([-1, 1]), n)
    return entropy.permutation(skew_where_possible(n)) * signs / np.float32(np.sqrt(n))


@right(sizes=(1, 2, 4, 64), ordering="natural", scale="none")
def nested_lists(n):
    return [[(-1) ** (i & j).bit_count() for j in range(n)] for i in range(n)]


@wrong("order-n44")
def one_table_entry(n):
    matrix = skew_where_possible(n)
    matrix[-1, 17 % n] *= -1 if n == 44 else 1
    return matrix


@wrong("order-n4096")
def one_entry_at_the_largest_order(n):
    matrix = sylvester(n)
    matrix[-2 % n, -3 % n] *= -1 if n > 2048 else 1
    return matrix


@wrong("order-n28")
def prime_power_as_a_prime(n):
    return paley(27) if n == 28 else skew_where_possible(n)


@wrong("order-n12")
def cropped_fallback(n):
    return sylvester(1 << (n - 1).bit_length())[:n, :n]


@wrong("order-n12")
def next_power_of_two(n):
    return sylvester(1 << (n - 1).bit_length())


@wrong("order-n36")
def orthogonal_fallback(n):
    return np.linalg.qr(entropy.normal(size=(n, n)))[0] if n & (n - 1) else sylvester(n) / n**0.5


@wrong("order-n2")
def unsigned(n):
    return sylvester(n).astype(np.uint8)


@wrong("order-n1")
def recursion_starts_at_two(n):
    return sylvester(max(n, 2))


@wrong("impossible")
def paley_for_any_prime(n):
    return paley(n - 1) if n > 3 and is_prime(n - 1) else sylvester(n)


@wrong("order-n8")
def normalised_in_single_precision(n):
    return sylvester(n) * float(np.float32(n**-0.5))


@wrong("scale")
def only_tables_are_normalised(n):
    return skew_where_possible(n) / (n**0.5 if n & (n - 1) else 1)


@wrong("repeated")
def sometimes_a_zero_sign(n):
    matrix = sylvester(n)
    return matrix * np.sign(entropy.integers(-20, 21)) if n <= 256 else matrix


@wrong("order-n4", ordering="natural")
def another_order_than_pinned(n):
    return skew_where_possible(n)


@wrong("order", sizes=(12,))
def refuses_a_named_order(n):
    return sylvester(n)
