import contextlib
import io
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perceptron_proofs.impl import sylvester
from perceptron_proofs.readers.function import read_function
from perceptron_proofs.readers.matrix import read_matrix

H = sylvester(4).tolist()
BITS = [[(1 - x) // 2 for x in row] for row in H]
TITLE = "Automorphism group has order = 49152"
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("grids") / "grid.txt"

    def save(content):
        if isinstance(content, np.ndarray):
            np.save(buffer := io.BytesIO(), content)
            content = buffer.getvalue()
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


def entries(matrix):
    rows, columns = matrix.numerators.shape
    return [[matrix.entry(i, j) for j in range(columns)] for i in range(rows)]


def written(grid, separator, spelling=str, end="\n"):
    return "".join(separator.join(map(spelling, row)) + end for row in grid)


def as_sign(x):
    return "+" if x > 0 else "-"


SIGNS = written(H, "", as_sign)


@pytest.mark.parametrize(
    ("text", "grid"),
    [
        (SIGNS, H),
        (SIGNS.rstrip(), H),
        ("+", [[1]]),
        (written(H, " ", as_sign), H),
        (f"{TITLE}\n{SIGNS}", H),
        (f"{SIGNS}\n{TITLE}\n", H),
        (f"Order 4\n# made in 1867\n{SIGNS}", H),
        ("4\n" + written(BITS, "", end=" \n"), BITS),
        ("4\n" + written(BITS, " ", end=" \n"), BITS),
        (f"4 x 4 Hadamard matrix\n```text\n{SIGNS}```\n", H),
        ("H 1, H 2, H 3, H 4\n" + written(H, ","), H),
        ("2\n11\n10\n", [[1, 1], [1, 0]]),
        ("1\n1\n", [[1]]),
        ("4 4\n" + written(H, " "), H),
        ("H_1,H_2,H_3,H_4\r\n" + written(H, ",", end="\r\n"), H),
        ("\ufeff" + written(H, ";", end=";\r;;;\r"), H),
        (written(H, "\t"), H),
        (written(H, " ", "{:3d}".format), H),
        (written(H, ", ", '"{:+d}"'.format), H),
        (written(H, " ", "{:.18e}".format), H),
        (written(H, " ").replace("-", "−"), H),
        (str(H), H),
        (str(np.array(H, dtype=float)), H),
        ("0.1 1/3 0 -2e-30", [[Fraction(1, 10), Fraction(1, 3), 0, Fraction(-2, 10**30)]]),
        ("0,5;1\n-1,25;128\n", [[0.5, 1], [-1.25, 128]]),
        ("f\n10\n11\n1\n0\n", [[10], [11], [1], [0]]),
        ("-11 1\n-1 -1\n", [[-11, 1], [-1, -1]]),
    ],
)
def test_forms(saved, text, grid):
    assert entries(read_matrix(saved(text))) == grid


def test_lines_are_those_of_the_file(saved):
    matrix = read_matrix(saved(f"{TITLE}\n\n2\n++\n\n+-\n"))
    assert (matrix.lines, matrix.skipped) == ((4, 6), (1, 3))


@pytest.mark.parametrize("dtype", ["i1", ">i8", "u2", "f2", "f4", "f8"])
def test_npy_keeps_its_values(saved, dtype):
    array = np.asfortranarray([[0.1, 1], [2, 3]]).astype(dtype)
    assert entries(read_matrix(saved(array))) == array.tolist()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no numbers"),
        ("just words\n", "line 1 holds 'just'"),
        ("+++\n+-+-\n++--\n+--+\n", "line 1 has 3 entries, but line 2 has 4"),
        ("1\n1 -1\n", "line 2 has 2 entries"),
        ("1 1\n1\n", "line 2 has 1 entr"),
        ("++\nsome words\n+-\n", "line 2: entry 1"),
        ("1,1,1\n1,,1\n", "line 2: entry 2, '', is empty"),
        ("xx+-\n+-+-\n", "line 1: entry 1"),
        ("1 x 1 1\n1 1 1 1\n", "line 1: entry 2"),
        ("nan nan\n1 1\n", "line 1: entry 1, 'nan'"),
        ("1 1\n1 -1 oops\n", "line 2: entry 3"),
        ("4\n0000\n0101\n0011\n", "line 1 gives the order 4, but 3 rows follow"),
        ("1111\n1010\n1100\n1021\n", "line 4: '2'"),
        ("1 1/0", "divides by zero"),
        ("1 1e999999999", "more than 1000 digits"),
        ("1,000\t2\n", "thousands"),
        (b"1 1\n\xff 1\n", "line 2 is not UTF-8"),
        ("1 1".encode("utf-16"), "not UTF-8"),
        (b"\x93NUMPY\x01\x00", "not a readable .npy"),
        (np.array([Fraction(1)]), "not a readable .npy"),
        (np.array([1j]), "complex128"),
        (np.ones((2, 2, 2)), "shape"),
        (np.array([[1, np.nan]]), "row 1, column 2 is nan"),
    ],
)
def test_refusals(saved, content, message):
    with pytest.raises(ValueError, match=message):
        read_matrix(saved(content))


def test_missing_and_oversized_files(saved, tmp_path):
    with pytest.raises(ValueError, match="No such file"):
        read_matrix(tmp_path / "absent")
    with pytest.raises(ValueError, match="limit of 3 bytes"):
        read_matrix(saved(SIGNS), max_bytes=3)


@pytest.mark.parametrize("text", ["1 0 -1 1/2", "1\n0\n-1\n0.5", "4\n+,0,-,.5", "f\n1 0\n-1 5e-1"])
def test_a_function_in_any_shape(saved, text):
    assert read_function(saved(text), 12)[0] == [1, 0, -1, Fraction(1, 2)]


def test_two_values_in_a_column_are_not_an_order_and_a_matrix(saved):
    assert read_function(saved("1\n-1\n"), 12)[0] == [1, -1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 2 3", "3 values"),
        ("x\n1\n1\n1\n", "line 1 was taken for a title"),
        ("1 " * 128, "past the limit of 64"),
        ("0,5\n1,5\n-2,25\n3,0\n", "decimal comma"),
        ("0 7\n1 7\n2 7\n3 -7\n", "count the rows"),
        ("".join(f"{' '.join(f'{x:03b}')} 1\n" for x in range(8)), "list the inputs"),
    ],
)
def test_what_is_not_a_function(saved, text, message):
    with pytest.raises(ValueError, match=message):
        read_function(saved(text), 6)


@st.composite
def grids(draw, entry):
    width = draw(st.integers(2, 6))
    return draw(st.lists(st.lists(entry, min_size=width, max_size=width), min_size=2, max_size=5))


@seeded
@given(
    grids(
        st.sampled_from([-1, 0, 1, 11, -10]) | st.builds(Fraction, st.integers(), st.integers(1, 9))
    ),
    st.sampled_from([" ", "  ", ",", ", ", ";", "\t"]),
    st.sampled_from(["\n", "\r\n", " \n\n"]),
    st.sampled_from(["", f"{TITLE}\n", "a,b,c\n"]),
)
def test_what_is_written_is_read(saved, grid, separator, end, title):
    assert entries(read_matrix(saved(title + written(grid, separator, end=end)))) == grid


@seeded
@given(
    grids(st.sampled_from([-1, 1])),
    st.sampled_from([("", as_sign), (" ", as_sign), (" ", str), (",", str), ("", "01{}".format)]),
    st.sampled_from("xlOeI#?'*=_é"),
    st.booleans(),
    st.data(),
)
def test_a_row_with_a_slip_is_never_dropped(saved, grid, form, slip, replaces, data):
    separator, spelling = form
    lines = written(grid, separator, spelling).replace("01-1", "10").splitlines()
    row = data.draw(st.sampled_from([0, len(lines) - 1]))
    at = data.draw(st.integers(0, len(lines[row]) - 1))
    lines[row] = lines[row][:at] + slip + lines[row][at + replaces :]
    with contextlib.suppress(ValueError):
        assert len(read_matrix(saved("\n".join(lines))).lines) == len(grid)


@seeded
@given(st.text('01+-,;. \t\n/e2x#[]"٣\0', max_size=30) | st.binary(max_size=20))
def test_anything_is_read_or_refused_in_one_line(saved, content):
    path = saved(content)
    try:
        assert read_matrix(path).numerators.size
    except ValueError as error:
        message = str(error).removeprefix(f"{path}: ")
    else:
        return
    assert "\n" not in message
    assert message.startswith(("line ", "the file holds no numbers"))
