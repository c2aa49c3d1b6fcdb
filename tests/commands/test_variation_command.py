import json
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from perceptron_proofs.cli import main
from perceptron_proofs.impl.shallow import variation as package

INNER_PRODUCT = "++++\n+-+-\n++--\n+--+\n"


@pytest.fixture
def command(tmp_path, capsys):
    def run(text, *options):
        (tmp_path / "f.txt").write_text(text)
        code = main(["variation", str(tmp_path / "f.txt"), *options])
        return code, *capsys.readouterr()

    return run


def test_text(command):
    code, out, err = command("A title\n" + INNER_PRODUCT)
    assert (code, err) == (0, "")
    assert "{0,1}^4 with signum units is exactly 11/5 (2.2)." in out
    assert "Not read as values: line 1." in out


@pytest.mark.parametrize(("units", "off"), [("signum", -1), ("heaviside", 0)])
def test_the_json_can_be_checked_without_us(command, units, off):
    words = ["0.1", "1/3", "0", "-2", "1", "1", "-1", "0"]
    code, out, _ = command(" ".join(words), "--json", "--units", units)
    answer, f = json.loads(out), [*map(Fraction, words)]
    c = [*map(Fraction, answer["certificate"])]

    def unit(weights, bias):
        potentials = (
            sum(Fraction(w) * bit for w, bit in zip(weights, z, strict=True)) + Fraction(bias)
            for z in product((0, 1), repeat=3)
        )
        return [1 if t >= 0 else off for t in potentials]

    def dot(left, right):
        return sum(a * b for a, b in zip(left, right, strict=True))

    outputs = [Fraction(entry["output"]) for entry in answer["network"]]
    hidden = [unit(entry["weights"], entry["bias"]) for entry in answer["network"]]
    assert code == 0
    assert [dot(outputs, values) for values in zip(*hidden, strict=True)] == f
    assert sum(map(abs, outputs)) == Fraction(answer["upper"]) == Fraction(answer["lower"])
    assert dot(c, f) == Fraction(answer["lower"])
    every_unit = (unit(w, b) for w in product(range(-2, 3), repeat=3) for b in range(-4, 4))
    assert max(abs(dot(c, g)) for g in every_unit) == 1


def test_a_bracket(command):
    code, out, _ = command(" ".join(str(x**3 % 7 - 3) for x in range(128)), "--seconds", "0.5")
    assert code == 0
    assert "{0,1}^7 with signum units is between" in out


def test_a_wrong_answer_is_not_printed(command, monkeypatch):
    solve = package.variation
    monkeypatch.setattr(package, "variation", lambda *a, **k: replace(solve(*a, **k), lower=3))
    code, out, err = command(INNER_PRODUCT)
    assert (code, out) == (1, "")
    assert "the re-check failed" in err


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("+" * 2**13, [], "past the limit of 4096 (d = 12)"),
        ("1 2 3", [], "not a power of two"),
        ("++\n+x\n", [], "line 2"),
        ("++", ["--seconds", "nan"], "--seconds must be above 0"),
    ],
    ids=["limit", "count", "slip", "seconds"],
)
def test_refusals(command, text, options, message):
    code, out, err = command(text, "--json", *options)
    assert (code, out) == (2, "")
    assert message in err
    assert err.count("\n") == 1
