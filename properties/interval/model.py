"""The outputs, E and its gradient, on numbers of every scale."""

import numpy as np
from gmpy2 import mpq, sign
from hypothesis import strategies as st

from perceptron_proofs.impl.interval import model as impl
from perceptron_proofs.properties.arrays import integers, reals
from perceptron_proofs.properties.declaring import sampled
from perceptron_proofs.properties.floats import exact
from perceptron_proofs.properties.interval.generators import Case, cases_up_to
from perceptron_proofs.properties.interval.references import ERROR, PREDICT
from perceptron_proofs.properties.trial import Trial
from perceptron_proofs.spec.exact.evaluation import vector
from perceptron_proofs.spec.interval.model import E_u, E_v, enclosure, gradient, n, w

GRADIENT = {"E_u": vector(n, lambda i: E_u(w)[i]), "E_v": vector(n, lambda i: E_v(w)[i])}

_cases = cases_up_to(5, 4)


def any_case(trial: Trial) -> Case:
    case = trial.draw(_cases)
    trial.let(**case.instance)
    return case


@sampled(enclosure, examples=25)
def outputs_enclose(trial: Trial) -> None:
    """`predict` gives the output intervals; points at their ends and inside them are reached."""
    case = any_case(trial)
    centres, radii = trial.close(PREDICT.outputs, *impl.predict(*PREDICT.arguments(case)))
    j = trial.draw(st.integers(0, len(case.X) - 1))
    u, r = np.array(exact(case.u)), np.array(exact(case.v)) ** 2
    t, *offsets = integers(trial.draw, 2, 1 + len(u)).astype(object) * mpq(1, 2)
    signs = [sign(x) for x in exact(case.X[j])]
    trial.let(j=j + 1, y=centres.values[j] + t * radii.values[j])
    trial.let(z=u + r * offsets, z_star=u + r * signs * t)
    trial.holds()


@sampled(gradient, examples=25)
def gradient_is_the_derivative(trial: Trial) -> None:
    """`error` and `gradient` give E and its gradient."""
    case = any_case(trial)
    trial.close(ERROR.outputs, impl.error(*ERROR.arguments(case)))
    trial.close(GRADIENT, *impl.gradient(*ERROR.arguments(case)))
    p, q = reals(trial.draw, "eighths", 2, len(case.u))
    trial.let(p=p, q=q, t=reals(trial.draw, "eighths", 1)[0])
    trial.holds()
