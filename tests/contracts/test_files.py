import numpy as np
import pytest
from contracts.collection.constructors import paley

H = paley(11)


def written(matrix, spell=str, between=" ", end="\n"):
    return end.join(between.join(map(spell, row)) for row in matrix.tolist())


def signs(matrix):
    return written(matrix, {1: "+", -1: "-"}.get, "")


FORMS = {
    "signs": signs,
    "title above": lambda M: f"Order 12, by Paley\n{signs(M)}\n",
    "title below": lambda M: f"{signs(M)}\nAutomorphism group has order = 190080\n",
    "order, then bits": lambda M: "12\n" + written((M + 1) // 2, end=" \n"),
    "csv": lambda M: ",".join(f"H_{j}" for j in range(12)) + "\r\n" + written(M, str, ",", "\r\n"),
    "spaces": written,
    "normalised": lambda M: written(M / 12**0.5),
    "four decimals": lambda M: written(M / 12**0.5, "{:.4f}".format),
    "single precision": lambda M: written(np.float32(M / 12**0.5), "{:.18e}".format),
    "int8": lambda M: M,
    "bool": lambda M: M > 0,
    "float16": lambda M: np.float16(M / 12**0.5),
    "float64": lambda M: M / 12**0.5,
}


@pytest.fixture
def check_file(command, tmp_path):
    def run(content, *options):
        path = tmp_path / ("m.txt" if isinstance(content, str) else "m.npy")
        path.write_bytes(content.encode()) if isinstance(content, str) else np.save(path, content)
        return command("hadamard", path, *options)

    return run


@pytest.mark.parametrize("form", FORMS)
def test_every_form_passes_and_fails_with_one_sign_changed(check_file, form):
    assert check_file(FORMS[form](H))[0] == 0
    damaged = H.copy()
    damaged[4, 7] *= -1
    code, text = check_file(FORMS[form](damaged))
    assert code == 1
    assert "row 1 " in text
    assert " and row 5 " in text


def with_entry(matrix, value):
    matrix = matrix.astype(type(value))
    matrix[2, 5] = value
    return matrix


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (written(with_entry(H, 0)), "row 3 (line 3), column 6 is 0, not ±1"),
        (written(with_entry(H > 0, 2)), "row 3 (line 3), column 6 is 2, not 0 or 1"),
        (written(with_entry(H, 1.0000000001)), "column 6 is 1.0000000001, not ±1"),
        (written(with_entry(H / 12**0.5, 0.2887)), "column 6 is 0.2887, not ±0.28867"),
        (written(H).replace("1", "1e999", 1), "row 1 (line 1), column 1"),
        (written(H * 0.28), "row 1 (line 1), column 1 is 0.28"),
        (H.astype(np.uint8), "row 2, column 1 is 255"),
        (written(H[:8]), "8 rows of 12 entries"),
    ],
    ids=lambda value: value if len(str(value)) < 60 else "",
)
def test_the_first_offending_entry_is_named(check_file, content, cause):
    code, text = check_file(content)
    assert code == 1
    assert cause in text


def test_a_ragged_file_is_exit_2_with_its_line(check_file):
    code, text = check_file(signs(H)[:-1])
    assert code == 2
    assert "line 12" in text


@pytest.mark.parametrize("pin", ["--scale sqrt", "--sizes 8", "--ordering sequency"])
def test_a_file_is_held_to_what_was_pinned(check_file, pin):
    content = "++++\n+-+-\n++--\n+--+"
    assert check_file(content, "--scale", "none", "--sizes", 4, "--ordering", "natural")[0] == 0
    assert check_file(content, *pin.split())[0] == 1
