"""The two halves of an answer, in the solver's own integers, and faces of the cube."""

from fractions import Fraction
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from perceptron_proofs.impl.shallow.variation.cube import Integers, Rows, dimension

Method = Literal["enumeration", "staircases", "chains"]


class Face(NamedTuple):
    """A subcube, one character an input: `*` where it is free, else the value that it is held at.

    A perceptron is still one on a face, so a certificate for the face is one for the cube.
    """

    pattern: str

    @staticmethod
    def whole(function: NDArray[Any]) -> "Face":
        """The cube on which a function is given."""
        return Face("*" * dimension(function))

    def of(self, function: NDArray[Any]) -> NDArray[Any]:
        """The function's values on this face, in binary order."""
        index = [slice(None) if mark == "*" else int(mark) for mark in self.pattern]
        return function.reshape((2,) * len(self.pattern))[(*index, ...)].ravel()

    @property
    def free(self) -> list[int]:
        return [i for i, mark in enumerate(self.pattern) if mark == "*"]

    def holding(self, i: int, value: str) -> "Face":
        return Face(self.pattern[:i] + value + self.pattern[i + 1 :])


class Network(NamedTuple):
    rows: Rows
    outputs: list[Fraction]

    @property
    def weight(self) -> Fraction:
        return sum(map(abs, self.outputs), Fraction(0))

    def on_cube(self, face: Face) -> "Network":
        """The same network, with zero weights for the inputs that the face holds."""
        rows = np.zeros((len(self.rows), len(face.pattern) + 1), dtype=np.int64)
        rows[:, [*face.free, -1]] = self.rows
        return Network(rows, self.outputs)


class Certificate(NamedTuple):
    """c on a face, and a bound on every |⟨c, g⟩| that `method` establishes."""

    c: Integers
    supremum: int
    method: Method
    face: Face

    def bound(self, f: Integers) -> Fraction:
        return Fraction(int(self.c.astype(object) @ self.face.of(f)), self.supremum)

    def on_cube(self, face: Face) -> "Certificate":
        """The same certificate, where its own cube is this face of a larger one."""
        pattern = face.pattern.replace("*", "{}").format(*self.face.pattern)
        return self._replace(face=Face(pattern))
