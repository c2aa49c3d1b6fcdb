"""`checks`, and the rules that hold for every contract."""

import subprocess
import sys
import time

import numpy as np
import pytest
from contracts.collection.intervals import summed_backwards
from contracts.collection.networks import dense_pair
from contracts.collection.transforms import butterflies, kronecker

from perceptron_proofs import checks
from perceptron_proofs.properties.contracts.calling import calls
from perceptron_proofs.properties.contracts.transform.contract import Transform


def outcomes(contract, function, only="", **options):
    listed = checks(contract, function, **options)
    return {c.name: c.run.result(c.name, shrink=False).outcome for c in listed if only in c.name}


def python(*words, cwd=None):
    return subprocess.run([sys.executable, *words], capture_output=True, text=True, cwd=cwd)


def test_checks_run_under_xdist_with_readable_ids_and_refusals_as_skips(tmp_path):
    (tmp_path / "test_mine.py").write_text(
        "import pytest, scipy.linalg\n"
        "from perceptron_proofs import checks\n"
        "def mine(n):\n"
        "    return abs(scipy.linalg.hadamard(n)) if n == 8 else scipy.linalg.hadamard(n)\n"
        "@pytest.mark.parametrize('check', checks('hadamard', mine)[:10], ids=str)\n"
        "def test_mine(check):\n"
        "    check()\n"
    )
    run = python("-m", "pytest", "-n", "2", "-q", "-p", "no:hypothesispytest", cwd=tmp_path)
    assert "FAILED test_mine.py::test_mine[order-n8]" in run.stdout
    assert "1 failed, 3 passed, 6 skipped" in run.stdout


def test_nothing_heavy_is_imported_unless_it_is_asked_for():
    run = python(
        "-c",
        "import sys, perceptron_proofs.impl\n"
        "assert not any('contracts' in name for name in sys.modules)\n"
        "perceptron_proofs.checks('transform', perceptron_proofs.impl.fwht)[0]()\n"
        "print({'sympy', 'hypothesis', 'torch', 'jax', 'mlx', 'pytest'} & set(sys.modules))",
    )
    assert run.stdout == "set()\n", run.stderr


def test_listing_the_checks_calls_nothing():
    assert checks("transform", lambda x: pytest.exit("it was called"))


def test_a_name_is_found_wherever_this_process_would_find_it():
    check = checks("transform", "contracts.collection.transforms:butterflies", sizes=4)[0]
    assert check().outcome == "passed"
    check.run.contract.target.stop()


def test_a_hang_in_this_process_is_an_outcome():
    found = outcomes("hadamard", lambda n: time.sleep(60), sizes=(2, 4), timeout=0.05)
    assert list(found.values())[:2] == ["timed-out", "skipped"]


def test_an_answer_at_size_one_alone_is_no_answer():
    found = outcomes("transform", lambda x: x if x.size == 1 else x.no_such_method())
    assert (found["matrix-n1-float64"], found["answered"]) == ("passed", "wrong")


def test_a_named_size_needs_one_type_and_a_named_type_needs_one_size():
    def doubles_only(x):
        return butterflies(x.astype(np.float64, casting="no"))

    assert "wrong" not in outcomes("transform", doubles_only, "matrix", sizes=4).values()
    assert "wrong" not in outcomes("transform", doubles_only, "x-n12-", dtype="float64").values()
    both = outcomes("transform", doubles_only, "matrix", sizes=4, dtype=[np.float64, np.float32])
    assert list(both.values()) == ["passed", "wrong"]


def test_slow_batches_are_skipped_and_do_not_time_out():
    def slow(x):
        time.sleep(0.002 * len(x) * (x.ndim > 1))
        return butterflies(x)

    found = outcomes("transform", slow, "batch", sizes=2, dtype="float64", timeout=1)
    assert (found["batch-n2-float64-rows3"], found["batch-n2-float64-rows8193"]) == (
        "passed",
        "skipped",
    )


def test_default_sizes_stop_growing_when_the_target_builds_the_whole_matrix(monkeypatch):
    peak = [0]

    def dense(x):
        peak[0] = max(peak[0], 16 * x.shape[-1] ** 2)
        return butterflies(x)

    monkeypatch.setattr(calls, "_peak_memory", lambda: peak[0])
    assert set(outcomes("transform", dense, "matrix-n65536").values()) == {"skipped"}
    assert peak[0] < 2**29


def test_default_sizes_stop_growing_when_the_first_call_builds_a_table_slowly(monkeypatch):
    clock, tables = [0.0], set()

    def cached(x):
        n = x.shape[-1]
        clock[0] += 0 if n in tables else (n / 1000) ** 2
        tables.add(n)
        return butterflies(x)

    monkeypatch.setattr(calls.time, "thread_time", lambda: clock[0])
    assert set(outcomes("transform", cached, "matrix-n65536").values()) == {"skipped"}
    assert max(tables) == 1024


def test_a_models_own_size_is_learnt_without_its_whole_matrix():
    (check, *_) = checks("transform", kronecker, sizes=5120, dtype="float32")
    check()
    matrix = check.run.contract.matrix(5120, "float32")
    assert matrix.probes.sign.all()
    assert matrix.images.nbytes < 5120**2 / 8


def test_random_signs_that_spell_a_named_order_by_chance_are_no_fault(monkeypatch):
    monkeypatch.setattr(Transform, "default_sizes", (2, 4, 8, 16))
    for lucky, outcome in [((2, 4), "passed"), ((8,), "passed"), ((4, 8), "wrong")]:
        found = outcomes(
            "transform",
            lambda x, lucky=lucky: butterflies(x) * (1 if len(x) in lucky else -1),
            "ordering",
        )
        assert found == {"ordering": outcome}


@pytest.mark.parametrize("seed", range(3))
def test_long_sums_taken_term_by_term_are_no_fault(seed):
    options = {"dtype": "float32", "seed": seed}
    found = outcomes("interval-predict", summed_backwards, "values-J300", **options)
    assert list(found.values()) == ["passed"]


def test_a_waived_failure_is_not_shrunk():
    def count_calls(**options):
        seen = []
        check = checks("network", lambda u, v: seen.append(u) or 0 * u[:, 0], sizes=8, **options)[0]
        return check.run.result(check.name).outcome, len(seen)

    assert count_calls(waive={"exhaustive": "known"}) == ("waived", 1)
    assert count_calls()[1] > 1


def test_a_network_that_cannot_be_decided_does_not_pass():
    def intricate(k):
        *hidden, (W, b) = dense_pair(k, 1e-15)
        return [*hidden, (W, b - 2)]

    with pytest.raises(AssertionError, match="undecided"):
        checks("layers", intricate, sizes=16)[0]()
