"""A step size, known before training, under which E falls at every step."""

import numpy as np
from numpy.typing import ArrayLike

from perceptron_proofs.impl.interval.inputs import Floats, require_inputs, require_weights
from perceptron_proofs.impl.interval.reduction import Half, Problem
from perceptron_proofs.impl.validation import require

# ηL. Near 1 the stiffest direction of u would swing back and forth and barely shrink.
FRACTION = 0.9
# An L below this may owe its size to underflow. A step of 1 is safe for it, as for L = 0.
NEGLIGIBLE = 1e-100


def linear_limit(half: Half) -> float:
    """½ share ‖M‖₂²: plain descent on this half lowers it while η times this is below 1."""
    return half.share / 2 * float(np.linalg.norm(half.matrix, 2)) ** 2


def radius_limit(half: Half, r: Floats) -> float:
    """2 (1 − β) max_i (a_i·o^R + ρ ‖a_i‖), where ρ is the residual at the starting radii r."""
    rho = half.residual(r) + half.drift(r)  # Rounded up, since ρ alone can cancel.
    return 2 * half.share * float(np.max(rho * half.norms - half.gram[-1, :-1]))


def problem_limit(problem: Problem, r: Floats) -> float:
    return max(linear_limit(problem.centres), radius_limit(problem.radii, r))


def step_below(L: float) -> float:
    """A finite η > 0 with ηL < 1, by a margin far above the relative rounding of L."""
    require(np.isfinite(L), "The weights are so large that the limit on the step overflows.")
    return FRACTION / L if L > NEGLIGIBLE else 1.0


def step_limit(v: ArrayLike, X: ArrayLike, radius: ArrayLike, beta: float = 0.5) -> float:
    """L = max{½ β ‖X‖₂², 2 (1 − β) max_i (a_i·o^R + ρ ‖a_i‖)} for a run that starts at v."""
    X = require_inputs(X)
    problem = Problem.of(X, np.zeros(len(X)), radius, beta)
    return problem_limit(problem, require_weights("v", v, problem.columns) ** 2)


def safe_step(v: ArrayLike, X: ArrayLike, radius: ArrayLike, beta: float = 0.5) -> float:
    """A step for the modified rule that gives descent, positive radii and bounded weights."""
    return step_below(step_limit(v, X, radius, beta))
