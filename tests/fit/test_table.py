"""The table reader gives the clean file's numbers, or names what is wrong and where."""

import csv
import io
import math

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from perceptron_proofs.fitting.sample import read_sample
from perceptron_proofs.readers import table_rows

CLEAN = "x,lo,hi\n1.5,-2,3\n1200,0.25,4.75\n"
seeded = settings(max_examples=200, derandomize=True, deadline=None, database=None)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "table.csv"

    def read(content, inputs=None, **options):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_sample(path, "lo", "hi", inputs, **options)

    return read


FORMS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "quoted decimal commas": 'x,lo,hi\n"1,5",-2,3\n1200,"0,25","4,75"\n',
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last newline": CLEAN.strip(),
    "title": "Times, by day, in minutes\n\n" + CLEAN,
    "padded title": "Times,,\n,,\n" + CLEAN,
    "separator hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty rows": CLEAN.replace("\n", "\n\n  \n,,\n,\n,,,,\n"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separator in the header": CLEAN.replace("hi", "hi,"),
    "trailing separator in the rows": "x,lo,hi\n1.5,-2,3,\n1200,0.25,4.75,\n",
    "empty first column": ",x,lo,hi\n,1.5,-2,3\n,1200,0.25,4.75\n",
    "spaces": CLEAN.replace(",", " , "),
    "letter case": CLEAN.replace("lo,hi", "Lo,HI"),
    "spellings": "x,lo,hi\n+1.50,−2,3.\n1.2E3,.25,475e-2\n",
    "thousands by spaces": CLEAN.replace("1200", "1\xa0200"),
    "thousands by commas": CLEAN.replace("1200", '"1,200.0"'),
    "thousands by points": "x;lo;hi\n1,5;-2;3\n1.200,0;0,25;4,75\n",
}


@pytest.mark.parametrize("content", FORMS.values(), ids=FORMS)
def test_ordinary_forms_read_like_the_clean_file(read, content):
    sample = read(content)
    assert sample.names == ["x", "intercept"]
    assert sample.X.tolist() == [[1.5, 1], [1200, 1]]
    assert (sample.centre.tolist(), sample.radius.tolist()) == ([0.5, 2.5], [2.5, 2.25])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN + "\n \n1,7,6\n", r"Row 6 has an inverted interval: 'lo' is 7, above 'hi' at 6"),
        ("Title\n" + CLEAN + "1,,2\n", r"Row 5, column 'lo', is empty"),
        (CLEAN + "n/a,1,2\n", r"Row 4, column 'x', holds 'n/a', which is not a number"),
        (CLEAN + "nan,1,2\n", "holds 'nan', which is not a number"),
        (CLEAN + "1,1,inf\n", "holds 'inf', which is not a number"),
        (CLEAN + "1,1,1e999\n", "too large"),
        (CLEAN + "1e200,1,2\n", "'x' reaches 1e\\+200"),
        (CLEAN + "1,2\n", "Row 4 should have 3 cells, but has 2"),
        (CLEAN + "1,5,2,3\n", "Row 4 should have 3 cells, but has 4"),
        (CLEAN + "x,lo,hi\n", "Row 4, column 'lo', holds 'lo'"),
        (CLEAN.replace("lo", "low"), "no column 'lo'; the nearest is 'low'"),
        ("Title\nx;low;high\n1,5;2,5;3,5\n", "no column 'lo'; the nearest is 'low'"),
        ("x,lo,hi,lo\n1,2,3,4\n", "Columns 2 and 4 are both named 'lo'"),
        ("x,x,lo,hi\n1,2,3,4\n", "Columns 1 and 2 are both named 'x'"),
        ("intercept,lo,hi\n1,2,3\n", "--no-intercept"),
        ("name,x,lo,hi\nAnn,1,2,3\n", r"Row 2, column 'name', .* pass --inputs x\)"),
        (",x,lo,hi\n0,1,2,3\n", r"column 1, which has no name .* pass --inputs x\)"),
        ("x;lo;hi\n1.234;2,5;3\n", "Row 2, column 'x', holds '1.234', where '.' may mark decimals"),
        ('x,lo,hi\n"1,234",2.5,3\n', "holds '1,234', where ',' may mark decimals"),
        ("x;lo;hi\n1.234;2;3\n", "name the decimal mark with --decimal"),
        ("x;lo;hi\n1,5;2,5;3.5\n", "holds '3.5', but the file's decimal mark is taken to be ','"),
        ("x,lo,hi\n" + "1,2,3\n" * 6 + "6,12,18\n", "Row 8 holds the totals"),
        ("x;lo;hi\n;2,5;3\n", "Row 2, column 'x', is empty"),
        ("x,lo,hi\n", "no rows"),
        ("\n\n", "empty"),
        ("x lo hi\n1 2 3\n", "split by commas"),
        ("é,lo,hi\n1,2,3\n".encode("cp1252"), "--encoding"),
    ],
)
def test_flaws_are_named(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('x,lo,hi,note\n1,2,3,"open\n4,5,6,b\n7,8,9,c"\n', "Row 2 opens a quote"),
        ('x,lo,hi,note\n1,2,3,a\n4,5,6,"open\n7,8,9,c\n', "Row 3 opens a quote"),
        ("x,lo,hi\n7,1,2,3\n", "column 4, which has no name"),
    ],
)
def test_unused_columns_cannot_hide_lost_rows_or_shifted_names(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content, ["x"])


@pytest.mark.parametrize(
    ("content", "options", "value"),
    [
        ("x,lo,hi\n1.234,2,3\n", {}, 1.234),
        ("x;lo;hi\n1,234;2;3\n", {}, 1.234),
        ("x;lo;hi\n1.234;2.5;3\n", {}, 1.234),
        ("x;lo;hi\n1.234;2;3.000,5\n", {}, 1234),
        ("x;lo;hi\n1.234;2,5;3\n", {"decimal": ","}, 1234),
        ("x;lo;hi\n1.234;2;3\n", {"decimal": "."}, 1.234),
        ("é,lo,hi\n1,2,3\n".encode("cp1252"), {"encoding": "cp1252"}, 1),
        ("intercept,lo,hi\n5,2,3\n", {"intercept": False}, 5),
    ],
)
def test_evidence_or_an_option_settles_a_doubt(read, content, options, value):
    assert read(content, **options).X[0, 0] == value


def test_small_batches_keep_cells_and_row_numbers(read, monkeypatch):
    monkeypatch.setattr(table_rows, "BLOCK_CHARACTERS", 20)
    text = "x,lo,hi,note\n" + "".join(f'{k}.5,1,2,"a\nb\nc"\n \n' for k in range(150))
    assert read(text, ["x"]).X[:, 0].tolist() == [k + 0.5 for k in range(150)]
    with pytest.raises(ValueError, match="Row 302, column 'x', holds '1,500'"):
        read(text + '"1,500",1,2,d\n', ["x"])


@seeded
@given(
    values=st.lists(st.floats(-1e30, 1e30), min_size=1, max_size=8),
    notes=st.lists(st.text(' "\né1a', max_size=5), min_size=8, max_size=8),
    style=st.sampled_from([",.", ";,", ";.", "\t.", "\t,", ",,", "|."]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    ending=st.sampled_from(["\n", "\r\n"]),
)
def test_what_the_csv_module_writes_is_read_exactly(read, values, notes, style, quoting, ending):
    text, values = io.StringIO(), [0.5, *values]
    writer = csv.writer(text, delimiter=style[0], quoting=quoting, lineterminator=ending)
    writer.writerow(["note", "x", "lo", "hi"])
    for note, value in zip(["", *notes], values, strict=False):
        writer.writerow([note, repr(value).replace(".", style[1]), 0, 1])
    assert read(text.getvalue(), ["x"]).X[:, 0].tolist() == values


@seeded
@given(st.lists(st.tuples(st.integers(0, 40), st.text(',;"\n\r .-e19x\0\ufeff', max_size=2))))
@example([(8, "\ufeff")])
def test_a_damaged_file_is_refused_or_read_as_the_csv_module_reads_it(read, edits):
    text = CLEAN + "3,4,5\n"
    for place, insert in edits[:3]:
        text = text[:place] + insert + text[place + (not insert) :]
    try:
        sample = read(text, ["x"])
    except ValueError as error:
        problem = error
    else:
        rows = list(csv.reader(io.StringIO(text.removeprefix("\ufeff"), newline=None)))
        rows = [[cell.strip(' "\n\ufeff') for cell in row] for row in rows]
        top = next(k for k, row in enumerate(rows) if {"x", "lo", "hi"} <= set(row))
        cells = [row[rows[top].index("x")] for row in rows[top + 1 :] if any(row)]
        expected = [float(cell.replace(" ", "").replace(",", ".")) for cell in cells]
        assert all(map(math.isfinite, expected))
        assert np.array_equal(sample.X[:, 0], expected)
        return
    assert type(problem) is ValueError
    assert "\n" not in str(problem)
