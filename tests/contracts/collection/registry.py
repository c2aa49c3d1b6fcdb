"""Right and subtly wrong implementations, each with the verdict that it should get."""

from dataclasses import dataclass
from importlib import import_module

from perceptron_proofs import checks

SUBJECTS = ("constructors", "transforms", "networks", "intervals")
_ENTRIES = []


@dataclass(frozen=True, eq=False)
class Entry:
    contract: str
    function: object
    caught_by: str | None
    """Parts of the names of the checks that must catch it, or None if it is right."""
    options: dict

    def __str__(self):
        return f"{self.contract}-{self.function.__name__}"

    def first_failure(self, seed=0):
        """Of all its checks if it is right. Checks are independent, so otherwise a few will do."""
        parts = set(self.caught_by.split("-")) if self.caught_by else set()
        for check in checks(self.contract, self.function, seed=seed, **self.options):
            chosen = parts <= set(check.name.split("-"))
            if chosen and check.run.result(check.name, shrink=False).failed:
                return check
        return None


def wrong(contract, caught_by, **options):
    def register(function):
        _ENTRIES.append(Entry(contract, function, caught_by, options))
        return function

    return register


def right(contract, **options):
    return wrong(contract, None, **options)


def entries():
    for subject in SUBJECTS:
        import_module(f"contracts.collection.{subject}")
    return list(_ENTRIES)
