"""`train` beside torch autograd with SGD, for the same steps on the same data. Needs torch."""

from functools import partial

import numpy as np
import torch
from timing import compare, heading

from perceptron_proofs.impl import train

STEPS = 1000


def torch_train(X, centre, radius, eta, dtype):
    X, centre, radius = (torch.as_tensor(array, dtype=dtype) for array in (X, centre, radius))
    A, n = X.abs(), X.shape[1]
    u = torch.zeros(n, dtype=dtype, requires_grad=True)
    v = torch.full((n,), n**-0.5, dtype=dtype, requires_grad=True)
    optimiser = torch.optim.SGD([u, v], lr=eta)
    errors = []
    for _ in range(STEPS):
        optimiser.zero_grad()
        error = ((X @ u - centre).square().sum() + (A @ v.square() - radius).square().sum()) / 4
        error.backward()
        optimiser.step()
        errors.append(error.item())
    return errors


def main():
    heading(f"train, {STEPS} steps, reduction and safe step included")
    generator = np.random.default_rng(0)
    for J, n, target in (200, 4, 2), (5000, 200, 2), (100_000, 32, 100):
        X = generator.normal(size=(J, n))
        centre = X @ generator.normal(size=n) + generator.normal(size=J)
        radius = np.abs(X) @ generator.random(n) + generator.random(J)
        ours = partial(train, X, centre, radius, steps=STEPS)
        run = ours()
        theirs = partial(torch_train, X, centre, radius, run.eta)
        np.testing.assert_allclose(theirs(torch.float64), run.errors[:-1], rtol=1e-9)
        for dtype in torch.float64, torch.float32:
            peer = partial(theirs, dtype)
            compare(f"J = {J}, n = {n}", ours, f"SGD, {dtype}", peer, target=target, rounds=2)


if __name__ == "__main__":
    main()
