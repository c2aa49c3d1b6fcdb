from math import log2, sqrt

import mpmath
import numpy as np
import pytest

from perceptron_proofs.impl.shallow import bounds


@pytest.mark.parametrize(
    ("n", "printed", "halved", "spectral"),
    [
        (2, "1.414", "1", "1"),
        (4, "1", "1", "1.124"),
        (16, "1", "1.333", "1.731"),
        (64, "1.333", "2", "2.892"),
        (1024, "3.2", "5.333", "8.764"),
        (2**20, "51.2", "93.09", "174.8"),
    ],
)
def test_variation_bounds(n, printed, halved, spectral):
    assert f"{bounds.printed_variation_bound(n):.4g}" == printed
    assert f"{bounds.halved_variation_bound(n):.4g}" == halved
    assert f"{bounds.spectral_variation_bound(n):.4g}" == spectral


def test_area_sums_over_the_pieces():
    for n in range(1, 13):
        for p in range(1, 30):
            lengths = np.diff(2 * n * np.arange(p + 1) // p)
            assert bounds.area(n, p) == (lengths**2 // 4).sum()


@pytest.mark.parametrize("m", [1, 2, 3, 8, 63, 500])
def test_spectral_constant(m):
    with mpmath.workdps(40):
        terms = [abs(mpmath.cot((2 * j - 1) * mpmath.pi / (2 * m))) for j in range(1, m + 1)]
        expected = float(mpmath.fsum(terms) / m)
    assert bounds.spectral_constant(m) == pytest.approx(expected, rel=1e-14, abs=1e-35)


def test_the_spectral_constant_rises_as_the_search_assumes():
    for first, last in (1, 2000), (60_000, 60_020):
        assert (np.diff([bounds.spectral_constant(m) for m in range(first, last)]) > 0).all()


def test_best_m_is_the_best_of_all():
    for n in *range(1, 41), 428:
        spectral = [bounds.spectral_inner_product_bound(n, m) for m in range(1, 2 * n + 3)]
        halved = [bounds.halved_inner_product_bound(n, m) for m in range(15)]
        assert bounds.best_spectral_m(n) == 1 + np.argmin(spectral)
        assert bounds.best_halved_m(n) == np.argmin(halved)


def test_the_halved_bound_nearly_doubles_the_printed_one():
    for n in range(4, 20_000, 124):
        assert bounds.halved_variation_bound(n) >= sqrt(n) / (log2(n) / 2 + 1)


def test_numpy_integers_do_not_wrap():
    n = np.int32(2**30)
    assert bounds.level_bound(n) == 2.0**45
    assert bounds.area(n, np.int8(1)) == 2**60
    assert bounds.lindsay_bound(n, np.int8(64), np.int8(4)) == 2.0**19
