"""Rigorous lower and upper bounds for 7 ≤ d ≤ 12, within a time."""

import numpy as np

from perceptron_proofs.impl.shallow.perceptrons import Units
from perceptron_proofs.impl.shallow.variation import (
    closed_forms,
    cube,
    exact,
    networks,
    search,
    staircases,
)
from perceptron_proofs.impl.shallow.variation.cube import Integers
from perceptron_proofs.impl.shallow.variation.evidence import Certificate, Face, Network
from perceptron_proofs.impl.shallow.variation.lasso import Lasso
from perceptron_proofs.impl.shallow.variation.pace import Pace


def solve(f: Integers, units: Units, pace: Pace, seed: int) -> tuple[Network, Certificate]:
    """Heuristics choose the faces, c and the units; exact arithmetic alone gives the bounds."""
    parity = closed_forms.parity_certificate(f, units)
    if network := closed_forms.parity_network(f, units):
        return network, parity
    if answer := closed_forms.step(f, units):
        return answer
    rng = np.random.default_rng(seed)
    network = networks.fitted(f, units, rng, pace, stop=0.45)
    faces = hard_faces(f, rng, starts=16 if pace.seconds >= 5 and pace.affords(2) else 2)
    small = faces[6 if pace.seconds >= 10 and pace.affords(3) else 5]
    peak = Face(f"{np.abs(f).argmax():0{cube.dimension(f)}b}")
    certificates = [exact.solve(face.of(f), units)[1].on_cube(face) for face in (small, peak)]
    wide = faces[8 if 8 in faces and pace.seconds >= 5 and pace.affords(1.5) else 7]
    certificates += [staircases.certify(wide.of(f), units, rng, pace, 0.45).on_cube(wide), parity]
    return network, max(certificates, key=lambda certificate: certificate.bound(f))


def hard_faces(f: Integers, rng: np.random.Generator, starts: int) -> dict[int, Face]:
    """For each dimension down to 5, a face on which f seems to have a large variation."""
    values = cube.scaled(f).astype(np.float32)

    def promise(face: Face) -> float:
        part = face.of(values)
        if (size := np.abs(part).max()) < 1e-6:
            return 0
        c, d = Lasso(part / size, "signum").dual(1), len(face.free)
        planes = search.climb(c, search.random_planes(rng, starts, d), search.COARSE[::2])
        products = np.abs(np.sign(planes @ search.inputs(d)) @ c)
        return float(c @ part / max(products.mean(), np.abs(c).max()))

    faces = {cube.dimension(f): Face.whole(f)}
    for d in range(cube.dimension(f), 5, -1):
        halves = [faces[d].holding(i, value) for i in faces[d].free for value in "01"]
        faces[d - 1] = max(halves, key=promise)
    return faces
