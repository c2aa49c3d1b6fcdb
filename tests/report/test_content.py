"""The pages say what the run found, and nothing else."""

import re
from dataclasses import replace
from html import unescape
from xml.etree import ElementTree

import pytest

from perceptron_proofs.properties.records import Failure
from perceptron_proofs.report import graph, typesetting
from perceptron_proofs.report import site as building
from perceptron_proofs.report.figures.bounds import rests_on_general_claim
from perceptron_proofs.spec.catalog import CLAIMS, PAPERS
from perceptron_proofs.spec.language import Sqrt, real
from perceptron_proofs.spec.proofs import prove

pytestmark = pytest.mark.xdist_group("report")


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def page(site, name):
    return (site / f"{name}.html").read_text(encoding="utf-8")


def test_each_claim_shows_its_statement_its_evidence_and_every_step(site, findings):
    for id, claim in CLAIMS.items():
        html = page(site, f"claims/{id}")
        assert f'<div class="evidence {findings.results[id].evidence}">' in html
        steps = proved.steps if (proved := prove(claim)) else ()
        for formula in (*claim.hypotheses.values(), claim.conclusion, *(x.formula for x in steps)):
            assert typesetting.formula(formula) in html
        assert all(f"lemmas/{cited}.html" in html for cited in findings.results[id].cites)


def test_every_formula_is_well_formed_and_no_tree_shows_through(site):
    for path in site.rglob("*.html"):
        html = path.read_text(encoding="utf-8")
        for formula in set(re.findall(r"<math.*?</math>", html)):
            text = "".join(ElementTree.fromstring(formula.replace("&ensp;", " ")).itertext())
            assert not re.search(r"[$_^]|Mul|Add|Pow|object at", text), (path.name, text)


@pytest.mark.parametrize(
    ("id", "comparison"),
    [
        ("interval.eq-42", "9 64 > 1 8"),
        ("interval.eq-48", "− 15 64 > − 1 4"),
        ("interval.eq-51", "65 64 > 1"),
        ("shallow.theorem-5", "1 < 2"),  # The root's sign is an element, not text.
        ("shallow.theorem-6", "0 ≠ 1"),
    ],
)
def test_a_counterexample_is_worked_to_its_exact_sides(site, id, comparison):
    for name in "errata", f"claims/{id}":
        assert f"It fails, as {comparison} ." in words(page(site, name))


@pytest.mark.parametrize("paper", PAPERS)
def test_the_edges_of_a_graph_are_those_of_the_proofs(findings, paper):
    edges = {(a, b) for a, b, kind in graph.edges(findings, paper) if kind == "uses"}
    claims = [result.claim for result in findings.of_paper(paper)]
    used = {(x, claim) for claim in claims if prove(claim) for x in prove(claim).uses}
    assert {(a, b) for a, b in edges if a.id in CLAIMS and not b.erratum} == used != set()


def test_values_that_rest_on_the_unproved_claim_are_marked(site):
    assert rests_on_general_claim(2**20)
    assert "8.764 2 20 51.2 93.09 174.8†" in words(page(site, "shallow"))


def test_a_failed_run_says_so_on_every_page_and_proves_nothing(findings, monkeypatch):
    claim, reason = CLAIMS["interval.theorem-1"], "step <b>3</b> does not follow"
    result = replace(
        findings.results[claim.id],
        **{"verdict": "unknown", "evidence": "none", "proof": None},
        failures=(Failure("proof", reason),),
    )
    failed = replace(
        findings,
        results={**findings.results, claim.id: result},
        proofs={x: proof for x, proof in findings.proofs.items() if x is not claim},
        refusals={claim: reason},
    )
    monkeypatch.setattr(building, "illustrations", list)
    pages = {name: x.decode() for name, x in building.build(failed).items() if "html" in name}
    assert all("This run failed" in html for html in pages.values())
    assert "Theorem 1, (34)" not in pages["index.html"]
    assert "proved" not in words(pages[f"claims/{claim.id}.html"]).split("Statement")[0]
    assert reason in words(pages[f"claims/{claim.id}.html"])


a, b, c = map(real, "abc")


@pytest.mark.parametrize(
    ("term", "tags"),
    [
        (a - (b - c), "a − ( b − c )"),
        ((a + b) * c, "( a + b ) c"),
        ((-a) ** 2, "msup ( − a ) 2"),
        (-(a**2), "− msup a 2"),
        ((a + b) / (2 * c), "mfrac a + b 2 c"),
        (Sqrt(a + b) * c, "msqrt a + b c"),
    ],
)
def test_brackets_stand_where_the_meaning_needs_them(term, tags):
    marked = re.sub(r"<(msup|mfrac|msqrt)>", r" \1 ", str(typesetting.formula(term)))
    assert words(marked) == tags


def test_a_sentence_stays_text():
    assert typesetting.prose("<b> & x_i `a_b`") == "&lt;b&gt; &amp; x<sub>i</sub> <code>a_b</code>"
