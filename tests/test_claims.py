"""What `verify` checks, one test a claim: `pytest -k interval.eq-42`."""

import pytest

from perceptron_proofs.claims.table import failure_lines
from perceptron_proofs.properties.verification import examine
from perceptron_proofs.spec.catalog import CLAIMS

HEADLINES = {"shallow.lindsay", "shallow.theorem-6.repaired", "interval.eq-50"}
UNPROVED = {"shallow.theorem-5.spectral"}


@pytest.mark.parametrize("claim", CLAIMS.values(), ids=CLAIMS)
def test_claim(claim):
    result = examine(claim)
    if result.failures:
        lines = (line for failure in result.failures for line in failure_lines(result, failure))
        pytest.fail("\n".join(lines), pytrace=False)
    if claim.erratum:
        assert (result.verdict, result.evidence) == ("refuted", "counterexample")
    else:
        assert result.verdict == "holds"
        assert result.evidence == ("tested" if claim.id in UNPROVED else "proved")
    assert result.cases >= 200 or claim.id not in HEADLINES
