"""Which claims of a paper rest on which, read off the proofs and laid out by Graphviz."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pygraphviz import AGraph

from perceptron_proofs.report.findings import Findings
from perceptron_proofs.report.labels import EVIDENCE
from perceptron_proofs.spec.catalog import CLAIMS
from perceptron_proofs.spec.claim import Statement
from perceptron_proofs.spec.classical import CLASSICAL

# In the units of the picture, whose labels have a fixed-width font of size 13.
INCH, LETTER_WIDTH, HEIGHT = 72, 8, 26


class Box(NamedTuple):
    statement: Statement
    label: str
    x: float
    y: float
    width: float
    height: float


class Arrow(NamedTuple):
    kind: str
    points: list[tuple[float, float]]
    """A start, then three points for each cubic curve."""


class Graph(NamedTuple):
    width: float
    height: float
    boxes: list[Box]
    arrows: list[Arrow]


def edges(findings: Findings, paper: str) -> Iterator[tuple[Statement, Statement, str]]:
    """From what is used to what uses it, and from an erratum to its repair."""
    for result in findings.of_paper(paper):
        claim = result.claim
        yield from ((CLAIMS[id], claim, "uses") for id in result.uses)
        inherited = {id for used in result.uses for id in findings.results[used].cites}
        yield from ((x, claim, "uses") for x in CLASSICAL if x.id in {*result.cites} - inherited)
        if claim.erratum:
            yield claim, claim.erratum.repair, "repair"


def lay_out(findings: Findings, paper: str) -> Graph:
    """Graphviz is given no text, so the layout does not depend on the fonts that are installed."""
    links = list(edges(findings, paper))
    claims = [result.claim for result in findings.of_paper(paper)]
    labels = {
        x: f"{EVIDENCE[findings.evidence(x)].mark} {x.id.removeprefix(f'{paper}.')}"
        for x in (*claims, *(used for used, _, _ in links))
    }
    widths = {x: LETTER_WIDTH * (len(label) + 2) for x, label in labels.items()}
    graph = AGraph(directed=True, rankdir="LR", nodesep=0.14, ranksep=0.45)
    for x, width in widths.items():
        graph.add_node(x.id, label="", shape="box", width=width / INCH, height=HEIGHT / INCH)
    graph.add_edges_from([(tail.id, head.id) for tail, head, _ in links], arrowhead="none")
    graph.layout("dot")
    _, _, right, top = map(float, graph.graph_attr["bb"].split(","))

    def points(item: Any) -> list[tuple[float, float]]:
        pairs = (point.split(",") for point in item.attr["pos"].split())
        return [(float(x), round(top - float(y), 2)) for x, y in pairs]

    return Graph(
        right,
        top,
        [Box(x, labels[x], *points(graph.get_node(x.id))[0], widths[x], HEIGHT) for x in labels],
        [Arrow(kind, points(graph.get_edge(tail.id, head.id))) for tail, head, kind in links],
    )
