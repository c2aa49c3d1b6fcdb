"""Machine-checked proofs, errata and property tests for two papers on perceptrons."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from perceptron_proofs.guard.interface import checks

__all__ = ["checks"]


def __getattr__(name: str) -> Any:
    # On demand, so that importing `perceptron_proofs.impl` loads numpy and little else.
    if name == "checks":
        from perceptron_proofs.guard.interface import checks

        return checks
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
