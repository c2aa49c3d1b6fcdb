"""Every proof checks, twice over, and nothing false or circular gets through the engine."""

import ast
from pathlib import Path

import pytest

from perceptron_proofs.spec import checker, proofs
from perceptron_proofs.spec.catalog import CLAIMS
from perceptron_proofs.spec.checker.solver import Encoding, Theory
from perceptron_proofs.spec.checker.translation import sentence, translate
from perceptron_proofs.spec.claim import Statement
from perceptron_proofs.spec.classical import CLASSICAL, bolzano_weierstrass
from perceptron_proofs.spec.language import NATURALS, And, Eq, integer, real
from perceptron_proofs.spec.proofs import ProofError, check_script, prove, scripts
from perceptron_proofs.spec.proofs.confirmation import confirm
from perceptron_proofs.spec.proofs.interval.examples import NOT_VACUOUS

ERRATA = [claim for claim in CLAIMS.values() if claim.erratum]
x, y, n = real("x"), real("y"), integer("n")


def statement(conclusion, name="test", **hypotheses):
    return Statement(id=name, meaning="", hypotheses=hypotheses, conclusion=conclusion)


def test_every_script_checks_and_cvc5_confirms_every_obligation():
    """One test, because proofs are cached in each process and share their lemmas."""
    obligations = set()
    for each in scripts():
        proved = prove(each)
        assert proved.theorem.conclusion is sentence(each)
        assert proved.theorem.hypotheses == set(map(sentence, proved.cites))
        assert set(proved.cites) <= set(CLASSICAL)
        assert not any(claim.erratum for claim in proved.uses)
        assert all(used.obligations <= proved.obligations for used in proved.lemmas)
        obligations |= proved.obligations
    assert len(obligations) > 300
    assert [text for text in obligations if not confirm(text)] == []
    citing = {
        claim.id: [c.id for c in prove(claim).cites] for claim in CLAIMS.values() if prove(claim)
    }
    assert {name: cited for name, cited in citing.items() if cited} == {
        "interval.theorem-1": ["bolzano-weierstrass"],
        "interval.convergence": ["lojasiewicz"],
    }


def test_which_claims_have_a_proof():
    unproved = {claim for claim in CLAIMS.values() if claim not in scripts()}
    assert unproved == {*ERRATA, CLAIMS["shallow.theorem-5.spectral"]}
    assert all(prove(claim) is None for claim in unproved)
    assert NOT_VACUOUS.keys() == {claim for claim in CLAIMS.values() if claim.consequence}
    assert set(NOT_VACUOUS.values()) <= scripts().keys()


@pytest.mark.parametrize("theory", Theory)
def test_cvc5_confirms_nothing_satisfiable(theory):
    def text(*formulas):
        return Encoding(list(map(translate, formulas)), theory).text

    assert not confirm(text(x * y > n, n > 0))
    assert confirm(text(x * y > n, n > 0, x * y < 0))


@pytest.mark.parametrize("erratum", ERRATA, ids=repr)
def test_the_proof_of_a_repair_does_not_prove_the_erratum(erratum):
    with pytest.raises(ProofError, match=f"{erratum.id}, step"):
        check_script(erratum, scripts()[erratum.erratum.repair])


@pytest.mark.parametrize("claim", [*ERRATA, CLAIMS["shallow.theorem-5.spectral"]], ids=repr)
def test_a_refuted_or_unproved_claim_cannot_be_used(claim):
    same = statement(claim.conclusion, **claim.hypotheses)
    with pytest.raises(ProofError, match=f"uses {claim.id}, which has no proof|nothing of CotPi"):
        check_script(same, lambda p: p.use(claim))


def test_uses_and_cites_are_read_off_the_proof():
    lindsay, cauchy_schwarz = CLAIMS["shallow.lindsay"], CLAIMS["shallow.cauchy-schwarz"]
    same = statement(lindsay.conclusion, **lindsay.hypotheses)
    assert check_script(same, lambda p: p.use(lindsay)).uses == (lindsay,)
    assert {lindsay, cauchy_schwarz} <= set(prove(CLAIMS["shallow.level-bound"]).uses)

    def mentions_more(p):
        p.use(bolzano_weierstrass, p.given["bounded"])
        p.use(ERRATA[2])

    given = bolzano_weierstrass.hypotheses | ERRATA[2].hypotheses
    idle = check_script(statement(x <= x, **given), mentions_more)
    assert idle.uses == idle.cites == ()
    cited = statement(bolzano_weierstrass.conclusion, **bolzano_weierstrass.hypotheses)
    assert check_script(cited, lambda p: p.use(bolzano_weierstrass)).cites == (bolzano_weierstrass,)


@pytest.fixture
def registry(monkeypatch):
    """Scripts that only this test knows."""
    own = dict(scripts())
    monkeypatch.setattr(proofs, "scripts", lambda: own)
    return own


def test_uses_and_cites_pass_through_lemmas(registry):
    for result, field in (CLAIMS["shallow.lindsay"], "uses"), (bolzano_weierstrass, "cites"):
        lemma, top = (statement(result.conclusion, **result.hypotheses) for _ in range(2))
        registry[lemma] = lambda p, result=result: p.use(result)
        assert getattr(check_script(top, lambda p, lemma=lemma: p.use(lemma)), field) == (result,)


def test_a_cycle_is_refused(registry):
    first, second, alone = statement(x > 0, "first"), statement(x > 1, "second"), statement(x > 2)
    registry[first] = lambda p: p.use(second)
    registry[second] = lambda p: p.use(first, x=x - 1)
    registry[alone] = lambda p: p.use(alone)
    for circular in first, second, alone:
        with pytest.raises(ProofError, match="depends on it in turn"):
            prove(circular)


def test_a_lemma_whose_proof_fails_fails_its_users(registry):
    false = statement(x > 1, "false")
    registry[false] = lambda p: None
    with pytest.raises(ProofError, match="false, step"):
        check_script(statement(x > 0), lambda p: p.use(false))


def test_a_failed_step_names_itself_and_gives_a_counter_model():
    def script(p):
        return p.step("x is 2", Eq(x, 2), p.given["square"])

    with pytest.raises(ProofError, match=r"^roots, step “x is 2”: .*counter-model: x = -2$"):
        check_script(statement(x > 0, "roots", square=Eq(x * x, 4)), script)


def test_a_proof_records_its_steps_with_their_reasons():
    def script(p):
        return p.step("at least 1", x * x >= 1, p.given["square"])

    steps = check_script(statement(x * x > 0, square=Eq(x * x, 4)), script).steps
    assert [(step.name, step.reasons) for step in steps] == [
        ("at least 1", ("square",)),
        ("the conclusion", ("at least 1",)),
    ]


def keeps_a_supposition(p):
    with p.suppose(x > 0) as supposed:
        pass
    return supposed


def keeps_a_step(p):
    with p.suppose(x > 1):
        return p.step("inside", x > 0)


def skips_the_base(p):
    return p.induction("shift", NATURALS, lambda k: And(k > 0, x > 0))(lambda k, known: known)(0)


@pytest.mark.parametrize("script", [keeps_a_supposition, keeps_a_step, skips_the_base])
def test_nothing_escapes_its_scope(script):
    with pytest.raises(ProofError):
        check_script(statement(x > 0), script)


TRUSTED = sorted(Path(checker.__file__).parent.glob("*.py"))


def test_the_trusted_folder_is_small():
    assert sum(len(path.read_text(encoding="utf-8").splitlines()) for path in TRUSTED) < 700


def test_the_trusted_folder_imports_nothing_of_the_proofs():
    imported = set()
    for path in TRUSTED:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                imported |= {f"{getattr(node, 'module', '')}.{x.name}" for x in node.names}
    assert "perceptron_proofs.spec.claim.Statement" in imported
    assert [name for name in imported if "proofs" in name.split(".")] == []


def test_no_proof_reaches_for_the_checkers_private_names():
    """The checker guards against mistakes; this guards the one way around it."""
    private = {"_derive", "_make", "_atom", "_polynomial", "__new__", "__setattr__"}
    for path in Path(proofs.__file__).parent.rglob("*.py"):
        nodes = ast.walk(ast.parse(path.read_bytes()))
        assert not private & {getattr(x, "attr", None) or getattr(x, "name", None) for x in nodes}
