"""The fast transform is the product with Sylvester's matrix."""

import numpy as np
from hypothesis import strategies as st

from perceptron_proofs.impl import fwht
from perceptron_proofs.properties.arrays import integers, reals
from perceptron_proofs.properties.declaring import enumerated, sampled
from perceptron_proofs.properties.floats import FLOAT16, FLOAT32, FLOAT64
from perceptron_proofs.properties.shallow.generators import characters
from perceptron_proofs.properties.shallow.hadamard import let_S_be_sylvester
from perceptron_proofs.properties.trial import Trial
from perceptron_proofs.spec.exact.evaluation import vector
from perceptron_proofs.spec.language import And, array, total
from perceptron_proofs.spec.shallow.hadamard import S, k, sylvester, sylvester_recursion

_x = array("x", 2**k)
PRODUCT = {"fwht": vector(2**k, lambda j: total(2**k, lambda i: _x[i] * S[k, i, j]))}
RECURSION = And(*sylvester_recursion.values())


@sampled(sylvester, examples=30)
def short_vectors(trial: Trial) -> None:
    """`fwht` is the product with the recursion's matrix: within rounding in each float type, and
    exactly for integers too long for a float."""
    draw = trial.draw
    bits = draw(st.integers(0, 3))
    let_S_be_sylvester(trial, bits)
    trial.equal("whether sylvester obeys the recursion", True, RECURSION)
    numbers = reals(draw, "full", 2**bits)
    for kind, scale in (FLOAT64, 1), (FLOAT64, 2.0**900), (FLOAT32, 1), (FLOAT16, 1):
        x = (scale * numbers).astype(kind.name)
        trial.let(x=x)
        trial.equal("the type of the answer", fwht(x).dtype.name, kind.name)
        trial.close(PRODUCT, fwht(x), kind=kind)
    small = integers(draw, 127, 2**bits)
    long = np.abs(small) + (1 << draw(st.sampled_from((53, 54, 52, 59))) - bits)
    for whole in small.astype(np.int8), long.astype(np.uint64), -long, long * np.sign(small):
        trial.let(x=whole)
        trial.equal("the type of the answer", fwht(whole).dtype.name, "int64")
        trial.equal("fwht", fwht(whole), PRODUCT["fwht"])


@enumerated(
    sylvester,
    over=(*((3, bits) for bits in range(19)), (2**14 + 3, 3), (2**13 + 1, 7)),
    deep=((2, 20), (1, 22)),
)
def long_vectors(trial: Trial, shape: tuple[int, int]) -> None:
    """On sparse whole numbers, where no sum rounds, it is exact at every length up to 2¹⁸ and in
    large batches, and leaves its input alone."""
    rows, bits = shape
    rng, columns = np.random.default_rng(shape), np.arange(2**bits, dtype=np.int32)
    places = np.unique(rng.integers(2**bits, size=3, dtype=np.int32))
    weights = rng.integers(1, 10, (rows, len(places))).astype(np.float32)
    trial.let(rows=rows, k=bits, places=places, first_row=weights[0])
    x = np.zeros((rows, 2**bits), np.float32)
    x[:, places] = weights
    original = x.copy()
    trial.equal("fwht", fwht(x), weights @ characters(places[:, None], columns))
    trial.equal("the input afterwards", x, original)


@enumerated(sylvester, over=(6, 7, 12))
def whole_numbers(trial: Trial, bits: int) -> None:
    """On long vectors of whole numbers, a float16 answer is the nearest to the exact one, and an
    integer answer is exact past 2⁵³."""
    x = np.random.default_rng(bits).integers(-127, 128, 2**bits)
    trial.let(k=bits)
    places = np.arange(2**bits)
    expected = x @ characters(places[:, None], places[-16:])
    trial.equal("fwht", fwht(x.astype(np.float16))[-16:], expected.astype(np.float16))
    trial.equal("fwht", fwht(x * (2**44 + 1))[-16:], expected * (2**44 + 1))
