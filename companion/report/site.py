"""Every file of the site, by its path."""

from collections import Counter
from importlib.metadata import distribution, version
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from perceptron_proofs.claims.explanation import ORIGINS
from perceptron_proofs.claims.table import failure_lines
from perceptron_proofs.claims.text import RECONSTRUCTED, counted, says_more
from perceptron_proofs.properties.catalog import properties_of
from perceptron_proofs.report import graph, labels, typesetting, worked
from perceptron_proofs.report.figures import illustrations
from perceptron_proofs.report.findings import Findings
from perceptron_proofs.report.outline import Block, Earlier, outline
from perceptron_proofs.report.symbols import symbols
from perceptron_proofs.spec.catalog import CLAIMS, PAPERS
from perceptron_proofs.spec.claim import Statement
from perceptron_proofs.spec.classical import CLASSICAL
from perceptron_proofs.spec.interval import limits, safe_step
from perceptron_proofs.spec.language.notation import glossary
from perceptron_proofs.spec.proofs import Proved, scripts
from perceptron_proofs.spec.proofs.interval.examples import NOT_VACUOUS
from perceptron_proofs.spec.shallow import bounds, deep_network

SHORT_TITLES = {"shallow": "Shallow networks", "interval": "Interval perceptron"}
# The first screen has room for a few claims. It shows each only if the run finds that it holds.
MAIN_RESULTS = (bounds.theorem_5_repaired, deep_network.separation, limits.theorem_1)
IMPROVEMENTS = (bounds.halved, bounds.spectral, safe_step.safe_step, safe_step.convergence)
# Without a font that has mathematical tables, browsers cannot stretch brackets or radicals.
MATH_FONT = "ziamath/fonts/STIXTwoMath-Regular.ttf"


def _environment(findings: Findings) -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    filters: tuple[Any, ...] = (
        *(typesetting.formula, typesetting.short, typesetting.definition, typesetting.prose),
        *(labels.address, labels.title, counted, symbols, properties_of),
    )
    environment.filters |= {function.__name__: function for function in filters}
    environment.filters["evidence"] = findings.evidence
    environment.tests["block"] = lambda item: isinstance(item, Block)
    environment.tests["earlier"] = lambda reason: isinstance(reason, Earlier)
    functions: tuple[Any, ...] = (
        *(typesetting.scope, says_more, worked.work, worked.values_of),
        *(worked.own_notation, glossary, outline, failure_lines, _proof_notation),
    )
    environment.globals |= {function.__name__.lstrip("_"): function for function in functions}
    environment.globals |= {
        "findings": findings,
        "version": version("perceptron-proofs"),
        "CLAIMS": CLAIMS,
        "CLASSICAL": CLASSICAL,
        "EVIDENCE": labels.EVIDENCE,
        "NOT_VACUOUS": NOT_VACUOUS,
        "ORIGINS": ORIGINS,
        "PAPERS": PAPERS,
        "RECONSTRUCTED": RECONSTRUCTED,
        "SHORT_TITLES": SHORT_TITLES,
    }
    return environment


def _proof_notation(proof: Proved) -> list[Any]:
    """The definitions that a proof needs beyond those of its statement."""
    supposed = [x.formula for step in proof.steps for x in step.scopes if x.formula is not None]
    stated = {use.args[1] for use in glossary(*proof.statement.formulas)}
    used = glossary(*(step.formula for step in proof.steps), *supposed)
    return [use for use in used if use.args[1] not in stated]


def _by_subject(lemmas: list[Statement]) -> dict[tuple[str, ...], list[Statement]]:
    """Under the folder and the file that hold their proofs."""
    subjects: dict[tuple[str, ...], list[Statement]] = {}
    for lemma in lemmas:
        path = scripts()[lemma].__module__.replace("_", " ").split(".")
        subjects.setdefault(tuple(path[-2:]), []).append(lemma)
    return dict(sorted(subjects.items(), key=lambda item: item[0][0], reverse=True))


def _holding(findings: Findings, claims: tuple[Statement, ...]) -> list[Statement]:
    return [claim for claim in claims if findings.results[claim.id].verdict == "holds"]


def build(findings: Findings) -> dict[str, bytes]:
    environment, figures = _environment(findings), illustrations()
    site = {
        "style.css": files(__package__).joinpath("templates/style.css").read_bytes(),
        "math.ttf": Path(str(distribution("ziamath").locate_file(MATH_FONT))).read_bytes(),
        **{panel.address: panel.svg for figure in figures for panel in figure.panels},
    }

    def page(path: str, template: str, **values: object) -> None:
        root = "../" * path.count("/")
        text = environment.get_template(template).render(root=root, figures=figures, **values)
        site[path] = text.encode()

    holding = findings.with_verdict("holds")
    page(
        "index.html",
        "index.html",
        holding=holding,
        evidence=Counter(result.evidence for result in holding),
        main_results=_holding(findings, MAIN_RESULTS),
        improvements=_holding(findings, IMPROVEMENTS),
    )
    page("errata.html", "errata.html")
    page("lemmas.html", "lemmas.html", subjects=_by_subject(findings.lemmas))
    for paper in PAPERS:
        results = findings.of_paper(paper)
        page(f"{paper}.html", "paper.html", paper=paper, graph=graph.lay_out(findings, paper))
        for position, result in enumerate(results):
            neighbours = results[max(position - 1, 0) : position], results[position + 1 :][:1]
            page(labels.address(result.claim), "claim.html", result=result, neighbours=neighbours)
    for lemma in (*findings.lemmas, *CLASSICAL):
        page(labels.address(lemma), "lemma.html", lemma=lemma)
    return site
