import subprocess
import sys
from pathlib import Path

import pytest

FWHT = """
import ctypes, os, sys, time
import numpy as np
print("loading")

def fwht(x, normalise=False):
    if x.ndim > 1 or len(x) & (len(x) - 1):
        raise ValueError("vectors only")
    matrix = np.ones((1, 1))
    while len(matrix) < len(x):
        matrix = np.kron(matrix, [[1, 1], [1, -1]])
    return matrix @ x / (len(x) ** 0.5 if normalise else 1)

def chatty(x):
    print("{")
    os.write(1, b"}")
    assert not sys.stdin.read()
    return fwht(x)

def at_four(act):
    return lambda x: act() if x.shape == (4,) else fwht(x)

crashes = at_four(lambda: ctypes.string_at(0))
exits = at_four(lambda: sys.exit(0))
hangs = at_four(lambda: time.sleep(60))
zeros = at_four(lambda: np.zeros(4))
nans = at_four(lambda: np.full(4, np.nan))
"""
QUICK = ("--sizes", "2,4,8", "--dtype", "float64")


def outcomes(record):
    return {check["name"]: check["outcome"] for check in record["checks"]}


def test_what_the_target_prints_stays_out_of_the_json_and_no_file_is_left(command):
    code, record = command("transform", "mine.py:chatty", *QUICK, "--json", source=FWHT)
    assert (code, record["passed"]) == (0, True)
    assert sum(record["summary"].values()) == len(record["checks"])
    assert [path.name for path in Path().iterdir()] == ["mine.py"]


def test_the_options_that_it_prints_pin_what_it_found(command):
    words = ("transform", "mine:fwht", *QUICK, "--kwarg", "normalise=true", "--json")
    _, record = command(*words, source=FWHT)
    found = {"scale": "sqrt", "ordering": "natural", "in_place": "no", "axis": "none"}
    assert record["convention"] == found
    assert command(*words, *record["pin"].split())[0] == 0
    code, record = command(*words, "--scale", "n", "--ordering", "dyadic", "--in-place")
    failed = [name for name, outcome in outcomes(record).items() if outcome == "wrong"]
    assert (code, failed) == (1, ["scale", "ordering", "in-place"])


@pytest.mark.parametrize("name", ["crashes", "exits"])
def test_a_crash_is_an_outcome_with_its_input_and_the_run_goes_on(command, name):
    code, record = command("transform", f"mine.py:{name}", *QUICK, "--json", source=FWHT)
    (crash,) = (check for check in record["checks"] if check["outcome"] == "crashed")
    assert (code, crash["name"]) == (1, "matrix-n4-float64")
    assert crash["input"] == {"x": "[1.0, 0.0, 0.0, 0.0] (float64)"}
    assert outcomes(record)["values-n8-float64"] == "passed"


def test_a_crash_on_a_large_batch_names_its_line_and_can_be_pasted(command):
    source = (
        "import os\n"
        "def f(x):\n"
        "    if x.size > 10**4: os.abort()\n"
        "    return x @ [[1, 1, 1, 1], [1, -1, 1, -1], [1, 1, -1, -1], [1, -1, -1, 1]]\n"
    )
    _, record = command("transform", "mine.py:f", "--sizes", 4, "--json", source=source)
    crash = next(check for check in record["checks"] if check["outcome"] == "crashed")
    assert 'mine.py", line 3 in f' in crash["message"]
    assert subprocess.run([sys.executable, "-Bc", crash["reproduce"]]).returncode < 0


def test_the_tenth_crash_ends_the_run(command):
    source = "def f(u, v): raise SystemExit"
    _, record = command("network", "mine.py:f", "--json", source=source)
    assert (record["summary"]["crashed"], record["summary"]["skipped"]) == (10, 119)


def test_the_first_hang_ends_the_run(command):
    words = ("transform", "mine.py:hangs", *QUICK, "--timeout", "1", "--json")
    code, record = command(*words, source=FWHT)
    first, second, *rest = outcomes(record).values()
    assert (code, first, second, set(rest)) == (1, "passed", "timed-out", {"skipped"})


def test_a_failure_is_shown_with_lines_that_run_on_their_own(command):
    code, text = command("transform", "mine.py:zeros", *QUICK, source=FWHT)
    assert code == 1
    assert "shallow.sylvester" in text
    assert "expected abs(result[0]) = 1.0 ± " in text
    _, record = command("transform", "mine.py:nans", *QUICK, "--json")
    (failure,) = (check for check in record["checks"] if check["outcome"] == "wrong")
    assert failure["actual"] == "nan"
    pasted = subprocess.run([sys.executable, "-Bc", failure["reproduce"]], capture_output=True)
    assert b"AssertionError: nan" in pasted.stderr


@pytest.mark.parametrize("source", ["from .mine import zeros", "from kit.ops.mine import zeros"])
def test_a_file_may_import_from_its_own_package(command, source):
    folder = Path("src/kit/ops")
    folder.mkdir(parents=True)
    files = {"__init__": "", "../__init__": "", "mine": FWHT, "api": source}
    for name, text in files.items():
        (folder / f"{name}.py").write_text(text)
    code, record = command("transform", folder / "api.py:zeros", *QUICK, "--json")
    (failure,) = (check for check in record["checks"] if "reproduce" in check)
    pasted = subprocess.run([sys.executable, "-Bc", failure["reproduce"]], capture_output=True)
    assert code == 1
    assert b"AssertionError: 0.0" in pasted.stderr


def test_a_waiver_accepts_a_failure_until_it_is_stale(command):
    waiver = ("--waive", "n4=the kernel of size 4 is off", "--json")
    code, record = command("transform", "mine.py:zeros", *QUICK, *waiver, source=FWHT)
    waived = {"name": "matrix-n4-float64", "outcome": "waived", "message": waiver[1][3:]}
    assert code == 0
    assert waived in record["checks"]
    code, text = command("transform", "mine.py:fwht", *QUICK, *waiver[:2])
    assert code == 1
    assert "the waiver of n4 is stale" in text


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("fourier mine.py:fwht", "contract must be one of"),
        ("transform mine.py", "neither module:function"),
        ("transform absent.py:f", "cannot load absent.py:f"),
        ("transform mine.py:absent", "has no attribute 'absent'"),
        ("transform mine.py:np", "is not a function"),
        ("transform mine.py:fwht --sizes 4,x", "sizes must be positive whole numbers"),
        ("transform mine.py:fwht --sizes 0", "sizes must be positive whole numbers"),
        ("transform mine.py:fwht --sizes 99999999", "past the limit"),
        ("transform mine.py:fwht --dtype float8", "dtype must be one of"),
        ("transform mine.py:fwht --array cupy", "array must be one of"),
        ("transform mine.py:fwht --timeout nan", "timeout must be"),
        ("transform mine.py:fwht --kwarg normalise", "NAME=VALUE"),
        ("transform mine.py:fwht --waive scale", "CHECK=REASON"),
        ("transform mine.py:fwht --waive scale=", "needs a reason"),
        ("transform mine.py:fwht --waive scael=typo", "the nearest are scale"),
        ("transform mine.py:fwht --waive answered=why", "cannot be waived"),
        ("network mine.py:fwht --scale sqrt", "does not apply"),
        ("layers mine.py:fwht --dtype float32", "does not apply"),
        ("hadamard mine.py", "name the function too"),
        ("hadamard absent.txt", "No such file"),
    ],
)
def test_a_job_that_cannot_be_done_is_exit_2_with_one_sentence(command, words, cause):
    code, text = command(*words.split(), source=FWHT)
    assert (code, text.count("\n")) == (2, 1)
    assert cause in text


def test_a_module_that_dies_on_import_is_exit_2(command):
    code, text = command("transform", "mine.py:f", source="import os; os._exit(3)")
    assert code == 2
    assert "exited with code 3" in text
