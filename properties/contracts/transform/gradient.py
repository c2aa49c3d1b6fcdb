"""A transform's gradient must be the transpose of what it computes."""

from dataclasses import replace

import numpy as np

from perceptron_proofs.properties.contracts.calling.calls import Call
from perceptron_proofs.properties.contracts.comparing import alike, compare, subscript
from perceptron_proofs.properties.contracts.outcomes import Wrong
from perceptron_proofs.properties.contracts.transform.inputs import Inputs
from perceptron_proofs.properties.contracts.transform.observer import Observer


def check_gradient(observer: Observer, n: int, dtype: str) -> None:
    """Row i of the matrix, at the columns that are known, is the gradient of output i."""
    matrix, random = observer.learnt(n, dtype), observer.random("gradient", n)
    inputs, singles = Inputs(matrix, random), matrix.probes.singles
    x, columns = observer.argument(inputs.batch(1)[0], dtype), matrix.probes.leaders[singles]
    for terms in (1, 1, 2, 3, 3)[: max(2, observer.calls_allowed(n, dtype))]:
        g = np.zeros(matrix.order)
        g[random.integers(matrix.order, size=terms)] = inputs.ordinary(terms)
        call = Call({"x": x}, cotangent=observer.argument(g, dtype))
        gradient = observer.target(call).result
        if gradient is None or not alike(gradient.shape, (n,)):
            raise Wrong("the gradient does not have the shape of x", [call])
        support = np.flatnonzero(g)
        expected = matrix.scale * (matrix.images[np.ix_(singles, support)] @ g[support])
        allowed = 2 * matrix.allowed(g)  # Once for the target, and once for this product.
        if evidence := compare("result", gradient.ravel()[columns], expected, allowed):
            index = np.unravel_index(columns[evidence.index[0]], gradient.shape)
            evidence = replace(evidence, where=subscript("result", tuple(map(int, index))))
            raise Wrong("the gradient is not the transpose of the transform", [call], evidence)
