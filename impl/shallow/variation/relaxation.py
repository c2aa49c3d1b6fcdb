"""A start for the exact simplex method, from column generation in floats with HiGHS."""

from typing import Any

import numpy as np

from perceptron_proofs.impl.shallow.perceptrons import Units
from perceptron_proofs.impl.shallow.thresholds import Floats
from perceptron_proofs.impl.shallow.variation import cube
from perceptron_proofs.impl.shallow.variation.catalogue import catalogue
from perceptron_proofs.impl.shallow.variation.cube import Integers, Rows
from perceptron_proofs.impl.shallow.variation.evidence import Network
from perceptron_proofs.impl.shallow.variation.simplex import Basis, nudge

_ROUNDS = 200  # Floats only find a good start, so stopping early costs time and not truth.
_ADDED = 500
_PULL = 0.8


def nearly_optimal_basis(f: Integers, units: Units) -> Basis:
    def basis_for(guide: Floats) -> Basis:
        return Basis(f, units, _tight_units(guide + 1e-7 * cube.scaled(nudge(len(f))), units))

    basis = basis_for(cube.scaled(f))
    guide = _magnified(basis.network(), units)
    return basis if guide is None else basis_for(guide)


def _magnified(network: Network, units: Units) -> Floats | None:
    """The network's function with its faint part enlarged, if that is most of its units.

    Floats cannot see noise of 10⁻⁹ on a simple function, yet it decides the basis. The large
    weights stay in the basis, so the same one serves when the noise is louder.
    """
    weights = cube.scaled(np.array(network.outputs, dtype=object))
    faint = (weights != 0) & (np.abs(weights) < 1e-6)
    if 2 * faint.sum() <= len(weights):
        return None
    weights[faint] = 1e-3 * cube.scaled(weights[faint])
    return np.asarray(weights @ cube.table(network.rows, units))


def _tight_units(f: Floats, units: Units) -> Rows:
    """Maximise ⟨c, f⟩ under |⟨c, g⟩| ≤ 1, adding violated g in rounds. Gives the g that bind."""
    import highspy

    n = len(f)
    program: Any = highspy.Highs()
    options = {"output_flag": False, "presolve": "off", "dual_feasibility_tolerance": 1e-10}
    for option, value in options.items():
        program.setOptionValue(option, value)
    # A single point is the difference of two units, so these bounds cut nothing off.
    program.addVars(n, np.full(n, -2.0), np.full(n, 2.0))
    program.changeColsCost(n, np.arange(n), -f)
    rows = np.empty((0, cube.dimension(f) + 1), dtype=np.int64)
    active = np.empty(0, dtype=bool)
    c, centre = np.where(f < 0, -2.0, 2.0), np.zeros(n)
    for _ in range(_ROUNDS):
        added, centre = _violated(c, centre, f, units)
        if not len(added):
            break
        idle = np.flatnonzero(np.abs(program.getSolution().row_value) < 0.9)
        program.deleteRows(len(idle), idle)
        rows = np.vstack([np.delete(rows, idle, axis=0), added])
        table = cube.table(added, units)
        row, column = np.nonzero(table)
        starts, ones = np.searchsorted(row, np.arange(len(added))), np.ones(len(added))
        program.addRows(len(added), -ones, ones, len(row), starts, column, table[row, column])
        program.run()
        c = np.array(program.getSolution().col_value)
        active = np.array(program.getBasis().row_status) != highspy.HighsBasisStatus.kBasic
    return rows[active]


def _violated(c: Floats, centre: Floats, f: Floats, units: Units) -> tuple[Rows, Floats]:
    """Perceptrons that cut c off, and the best feasible point so far.

    c jumps about from round to round. Cuts found near the feasible centre last much longer.
    """
    for probe in (_PULL * centre + (1 - _PULL) * c, c):
        whole = np.rint(probe * 2**29 / np.abs(probe).sum()).astype(np.int64)
        found, supremum = catalogue(cube.dimension(f)).best(whole, units)
        if whole @ f > supremum * (centre @ f):
            centre = whole / supremum
        found = found[:_ADDED]
        found = found[np.abs(cube.table(found, units) @ c) > 1 + 1e-6]
        if len(found):
            break
    return found, centre
