"""Lemma 1. The other claims about limits are tested on the runs of `descent`."""

import numpy as np
from hypothesis import strategies as st

from perceptron_proofs.properties.arrays import reals
from perceptron_proofs.properties.declaring import sampled
from perceptron_proofs.properties.trial import Trial
from perceptron_proofs.spec.interval.limits import lemma_1


@sampled(lemma_1, examples=40, through_impl=False)
def no_gaps(trial: Trial) -> None:
    """A random walk, with δ its longest step, passes a value between its ends."""
    draw = trial.draw
    b = np.cumsum(reals(draw, "eighths", draw(st.integers(1, 12))))
    p, q = sorted(draw(st.integers(0, len(b) - 1)) for _ in range(2))
    b = b if b[p] <= b[q] else -b
    a = b[p] + (b[q] - b[p]) * draw(st.integers(0, 16)) / 16
    trial.let(b=b, p=p, q=q, a=a, delta=np.abs(np.diff(b[p : q + 1])).max(initial=0))
    trial.holds()
