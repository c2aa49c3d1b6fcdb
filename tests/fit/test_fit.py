"""`fit` from the command line, judged by a solver that shares no code with it."""

import json
import re
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import lsq_linear

from perceptron_proofs import fitting
from perceptron_proofs.cli import main
from perceptron_proofs.impl import train
from perceptron_proofs.impl.interval.constants import printed_constants, trajectory_bound

ROOT = Path(__file__).parents[2]
EXAMPLE = ["fit", str(ROOT / "examples/deliveries.csv"), "--lower=earliest", "--upper=latest"]

generator = np.random.default_rng(0)
X = generator.uniform(1, 10, (40, 3))
EXACT_CENTRE, EXACT_RADIUS = X @ [1, -2, 3] + 4, X @ [0.1, 0.2, 0.3] + 1
CENTRE, RADIUS = EXACT_CENTRE + generator.normal(size=40), EXACT_RADIUS + generator.random(40)
YEARS = np.arange(1980.0, 2020)


@pytest.fixture
def fit(tmp_path, capsys):
    def fit(*options, X=X, centre=CENTRE, radius=RADIUS):
        path, names = tmp_path / "table.csv", [f"x{i}" for i in range(X.shape[1])]
        table = np.column_stack([X, centre - radius, centre + radius])
        np.savetxt(path, table, delimiter=",", header=",".join([*names, "lo", "hi"]), comments="")
        code = main(["fit", str(path), "--lower=lo", "--upper=hi", "--json", *options])
        out, err = capsys.readouterr()
        return code, out and json.loads(out, parse_constant=pytest.fail), err

    return fit


def weights(result):
    return (np.array(list(result[key].values())) for key in ("centres", "radii"))


def with_ones(X):
    return np.column_stack([X, np.ones(len(X))])


TABLES = {
    "plain": {},
    "scales": {"X": X * [1e-20, 1, 1e20], "centre": CENTRE * 1e9, "radius": RADIUS * 1e9},
    "both signs": {"X": X - 5},
    "collinear": {"X": np.column_stack([X, X[:, 0] + X[:, 1], X[:, 0]])},
    "constant and zero columns": {"X": X * [1, 0, 0] + [0, 7, 0]},
    "years and their squares": {"X": np.column_stack([YEARS, YEARS**2]), "radius": YEARS - 1970},
    "no radii": {"radius": 0 * RADIUS},
    "best radii of 0": {"radius": 21 - 2 * X[:, 0]},
    "wide": {
        "X": generator.uniform(1, 2, (8, 20)),
        "centre": CENTRE[:8],
        "radius": RADIUS[:8] ** 3,
    },
}


@pytest.mark.parametrize(
    ("name", "beta"), [*((name, 0.5) for name in TABLES), *(("plain", b) for b in (0, 1e-6, 1))]
)
def test_the_least_error_is_reached(fit, name, beta):
    table = {"X": X, "centre": CENTRE, "radius": RADIUS} | TABLES[name]
    code, result, _ = fit(f"--beta={beta}", **table)
    inputs, centre, radius = with_ones(table["X"]), table["centre"], table["radius"]
    unit = inputs / np.maximum(np.abs(inputs).max(axis=0), 1e-300)
    least = beta * lsq_linear(unit, centre).cost
    least += (1 - beta) * lsq_linear(np.abs(unit), radius, (0, np.inf), "bvls").cost
    u, r = weights(result)
    squares = np.sum((inputs @ u - centre) ** 2), np.sum((np.abs(inputs) @ r - radius) ** 2)
    assert (code, result["converged"], result["monotone"]) == (0, True, True)
    assert result["least_error"] == pytest.approx(least, rel=1e-9)
    assert result["error"] == pytest.approx(np.dot([beta, 1 - beta], squares) / 2, rel=1e-9)
    assert result["error"] <= (1 + 1e-6) * least
    assert r.min() >= 0
    assert result["unique"] == (name not in ("collinear", "constant and zero columns", "wide"))


def test_an_exact_fit_recovers_the_weights(fit):
    code, result, _ = fit(centre=EXACT_CENTRE, radius=EXACT_RADIUS)
    u, r = weights(result)
    assert (code, result["monotone"]) == (0, True)
    assert [*u, *r] == pytest.approx([1, -2, 3, 4, 0.1, 0.2, 0.3, 1], rel=1e-10)


def test_an_exact_fit_with_a_radius_of_zero(fit):
    inputs = X[:, :1] ** 3
    code, result, _ = fit(X=inputs, centre=2 * inputs[:, 0], radius=np.full(40, 0.5))
    assert code == 0
    assert result["radii"] == pytest.approx({"x0": 0, "intercept": 0.5}, abs=1e-5)


def test_small_radii_are_not_lost_beside_large_errors_in_the_centres(fit):
    _, r = weights(fit(centre=1e3 * CENTRE, radius=1e-3 * EXACT_RADIUS)[1])
    assert r == pytest.approx([1e-4, 2e-4, 3e-4, 1e-3], rel=1e-4)


@pytest.mark.parametrize(("beta", "idle"), [(0, "centres"), (1, "radii")])
def test_weights_that_do_not_count_are_zero(fit, beta, idle):
    assert set(fit(f"--beta={beta}")[1][idle].values()) == {0}


@pytest.mark.parametrize("steps", [0, 50, 150, 250, 350])
@pytest.mark.parametrize("offset", [0, 1e7])
def test_converged_is_true_only_within_the_tolerance(fit, steps, offset):
    code, result, err = fit(f"--max-steps={steps}", centre=CENTRE + offset)
    close = result["error"] <= (1 + 1e-6) * result["least_error"]
    assert (result["converged"], code, "Not converged" in err) == (close, 1 - close, not close)


def test_an_own_step_runs_the_rule_on_the_data_as_given(fit):
    _, result, _ = fit("--eta=1e-4", "--max-steps=20")
    data = with_ones(X), CENTRE, RADIUS
    run = train(*data, eta=1e-4, steps=20, keep_iterates=True)
    assert np.allclose([*weights(result)], [run.u, run.radii], rtol=1e-12, atol=0)
    exact_limit = 1 / printed_constants(trajectory_bound(run.us, run.vs, *data), 40, 0.5).M4
    assert exact_limit / 20 < result["paper_eta"] <= exact_limit * (1 + 1e-12)


@pytest.mark.parametrize("eta", ["0.002", "1", "1e300"])
def test_a_diverging_run_names_a_step_that_works(fit, eta):
    code, result, err = fit(f"--eta={eta}")
    assert (code, result["diverged"], result["converged"], result["monotone"]) == (1, 1, 0, 0)
    code, result, _ = fit("--eta=" + re.search(r"safe step for these data is (.*)\.", err)[1])
    assert (code, result["monotone"]) == (0, True)


@pytest.mark.parametrize(("eta", "diverged"), [("1e-3", False), ("2e-3", True)])
def test_a_run_that_rises_without_overflow_is_reported(fit, eta, diverged):
    code, result, _ = fit(f"--eta={eta}", "--max-steps=100", centre=0 * CENTRE + diverged)
    assert (code, result["diverged"], result["error"] < 1e200) == (1, diverged, True)


def test_the_original_rule_fails_only_where_a_best_radius_is_zero(fit):
    assert fit("--rule=original")[0] == 0
    code, result, err = fit("--rule=original", **TABLES["best radii of 0"])
    assert (code, result["converged"]) == (1, False)
    assert "cannot rest at a radius of 0" in err


def test_inputs_and_the_intercept_are_chosen(fit):
    assert list(fit("--inputs=x2, X0", "--no-intercept")[1]["centres"]) == ["x2", "x0"]
    assert fit("--inputs=")[1]["centres"] == pytest.approx({"intercept": CENTRE.mean()}, rel=1e-3)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--beta=2", "beta must lie in"),
        ("--eta=0", "eta must be positive"),
        ("--eta=nan", "eta must be finite"),
        ("--max-steps=-1", "at least 0"),
        ("--inputs=x0,x0", "twice"),
        ("--inputs=x11", "the nearest is 'x1'"),
        ("--inputs= --no-intercept", "nothing to fit"),
        ("--encoding=klingon", "no text encoding"),
        ("--plot=table.csv", "must end in"),
        ("--plot=nowhere/fit.png", "no folder"),
    ],
)
def test_bad_options_are_exit_2(fit, options, message):
    code, result, err = fit(*options.split())
    assert (code, result) == (2, "")
    assert message in err


def test_the_plot_shows_the_run_and_keeps_names_as_text(tmp_path):
    from perceptron_proofs.fitting import outcome, plot, sample

    data = sample.Sample(list("abcd"), with_ones(X), CENTRE, RADIUS, r"$\bad{$", "hi")
    result = outcome.fit(data)
    left, right = plot.draw(result).axes
    assert left.lines[0].get_ydata()[-1] == pytest.approx(result.error)
    predicted = sorted(bar.get_height() / 2 for bar in right.containers[1])
    assert predicted == pytest.approx(sorted(data.X @ result.radii))
    plot.save(result, tmp_path / "fit.svg")
    assert "<svg" in (tmp_path / "fit.svg").read_text()


def test_a_diverged_run_can_be_plotted(fit, tmp_path):
    assert fit("--eta=0.002", f"--plot={tmp_path / 'fit.png'}")[0] == 1
    assert (tmp_path / "fit.png").read_bytes().startswith(b"\x89PNG")


def test_plot_without_matplotlib_names_the_extra(fit, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    monkeypatch.delitem(sys.modules, "perceptron_proofs.fitting.plot", raising=False)
    monkeypatch.delattr(fitting, "plot", raising=False)
    code, _, err = fit("--plot=fit.png")
    assert code == 2
    assert "`report`" in err


def test_the_example_is_what_its_script_writes(capsys):
    runpy.run_path(str(ROOT / "examples/make_deliveries.py"))
    assert capsys.readouterr().out == (ROOT / "examples/deliveries.csv").read_text()


def test_the_manual_shows_what_the_example_prints():
    command = [sys.executable, "-m", "perceptron_proofs", *EXAMPLE]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert printed in (ROOT / "docs/fit.md").read_text(encoding="utf-8")
