"""The steps of the `transform` contract."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import islice, product

from perceptron_proofs.properties.contracts.calling.libraries import LIBRARIES
from perceptron_proofs.properties.contracts.calling.targets import Target
from perceptron_proofs.properties.contracts.contract import Step, attempt, each
from perceptron_proofs.properties.contracts.outcomes import Skipped, Wrong
from perceptron_proofs.properties.contracts.transform.batches import Batches
from perceptron_proofs.properties.contracts.transform.conventions import CONVENTIONS
from perceptron_proofs.properties.contracts.transform.gradient import check_gradient
from perceptron_proofs.properties.contracts.transform.inputs import Inputs
from perceptron_proofs.properties.contracts.transform.matrix import Matrix
from perceptron_proofs.properties.contracts.transform.observer import Observer
from perceptron_proofs.properties.contracts.transform.products import Products


class Transform(Observer):
    claim = "shallow.sylvester"
    default_sizes = tuple(sorted((*(2**k for k in range(17)), 12, 20, 28, 40)))
    max_size = 2**22
    trivial_sizes = (1,)
    conventions = (*CONVENTIONS, "axis")

    def __init__(self, target: Target) -> None:
        super().__init__(target)
        self._batches = Batches(self)

    def steps(self) -> Iterator[Step]:
        settings = list(product(self.sizes, self.dtypes))
        library = LIBRARIES[self.options.array]
        for n, dtype in settings:
            yield Step(f"matrix-n{n}-{dtype}", partial(self.matrix, n, dtype), n, dtype)
        for name in CONVENTIONS:
            yield Step(name.replace("_", "-"), partial(self._consistent, name))
        for n, dtype in settings:
            yield Step(f"values-n{n}-{dtype}", partial(self._values, n, dtype), n, dtype)
        yield Step("kept", self._kept)
        for n, dtype in settings:
            for rows in self._batches.ladder(n):
                run = partial(self._batches.check, n, dtype, rows)
                yield Step(f"batch-n{n}-{dtype}-rows{rows}", run)
        for (n, dtype), layout in product(settings, library.layouts):
            yield Step(f"view-n{n}-{dtype}-{layout}", partial(self._view, n, dtype, layout))
        for n, dtype in settings if library.gradient_source else ():
            yield Step(f"gradient-n{n}-{dtype}", partial(check_gradient, self, n, dtype))

    def convention(self) -> Mapping[str, str]:
        keys = product(["matrix"], self.sizes, self.dtypes)
        matrices = [matrix for key in keys if (matrix := self.recall(key))]
        found = {name: convention.choose(matrices) for name, convention in CONVENTIONS.items()}
        found["axis"] = self.options.pinned.get("axis") or self.recall("axis")
        return {name: value for name, value in found.items() if value}

    def _matrices(self) -> list[Matrix]:
        settings = product(self.sizes, self.dtypes)
        matrices = [m for s in settings if (m := attempt(partial(self.matrix, *s)))]
        if not matrices:
            raise Skipped("no matrix was learnt")
        return matrices

    def _consistent(self, name: str) -> None:
        matrices = self._matrices()
        convention, pinned = CONVENTIONS[name], self.options.pinned.get(name)
        wanted = pinned or convention.choose(matrices)
        for matrix in matrices:
            if wanted and wanted not in (found := convention.values(matrix)):
                x, evidence = convention.witness(matrix, wanted)
                here = min(found - {"any"}, default="something else")
                source = "was asked for" if pinned else "holds at other sizes or in other types"
                message = (
                    f"{convention.noun}: {here} at size {matrix.n} in {matrix.kind.name}, "
                    f"but {wanted} {source}"
                )
                raise Wrong(message, [self.call(x, matrix.kind.name)], evidence)

    def _values(self, n: int, dtype: str) -> None:
        products = Products(self, n, dtype)
        vectors = Inputs(products.matrix, self.random("values", n)).vectors()
        count = max(3 if self.options.dtype else 1, self.calls_allowed(n, dtype))
        each(islice(vectors, count), products.hold)

    def _kept(self) -> None:
        """A result must not live in a buffer that the next call writes to."""
        matrix = min(self._matrices(), key=lambda matrix: abs(matrix.n - 16))
        Products(self, matrix.n, matrix.kind.name).hold_past_a_later_call()

    def _view(self, n: int, dtype: str, layout: str) -> None:
        products = Products(self, n, dtype)
        if self.calls_allowed(n, dtype) < 8:
            raise Skipped("calls at this size are slow")
        x = Inputs(products.matrix, self.random("view", n)).batch(3)
        if layout != "transposed":
            products.hold(x[0], layout)
        # A batch that is wrong or refused in any layout is the business of its own check.
        if attempt(partial(self._batches.check, n, dtype, len(x))) is not None:
            Products(self, n, dtype).hold(x, layout)  # Afresh, in case it has crashed since.
        elif layout == "transposed":
            raise Skipped("it needs a batch")
