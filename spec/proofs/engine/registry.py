"""Which script proves which statement."""

from collections.abc import Callable, Mapping

from perceptron_proofs.spec.claim import Statement
from perceptron_proofs.spec.language import Formula
from perceptron_proofs.spec.proofs.engine.facts import Reason
from perceptron_proofs.spec.proofs.engine.proof import Proof

Script = Callable[[Proof], Reason]

SCRIPTS: dict[Statement, Script] = {}


def proves(statement: Statement) -> Callable[[Script], Script]:
    def register(script: Script) -> Script:
        SCRIPTS[statement] = script
        return script

    return register


def lemma(
    conclusion: Formula, hypotheses: Mapping[str, Formula] | None = None
) -> Callable[[Script], Statement]:
    """Declare a lemma with its proof. The script's name and docstring become its id and meaning."""

    def declare(script: Script) -> Statement:
        statement = Statement(
            id=f"lemma.{script.__name__.replace('_', '-')}",
            meaning=" ".join((script.__doc__ or "").split()),
            hypotheses=hypotheses or {},
            conclusion=conclusion,
        )
        SCRIPTS[statement] = script
        return statement

    return declare
