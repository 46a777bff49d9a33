"""A worksheet and its key each fit one printed page."""

import re

import networkx as nx
import pytest

from boggle.classroom import worksheet
from boggle.classroom.worksheets.tasks import TASKS

INCH = dict.fromkeys(["top", "bottom", "left", "right"], "1in")

TOWNS = ["Sheffield", "Manchester", "Newcastle", "Birmingham", "Liverpool", "Milton Keynes", "York"]
TOWNS += ["Nottingham", "Leeds", "Bristol", "Oxford", "Cambridge", "Hull", "Derby", "Norwich"]
BROKEN_WORDS = r"""() => [...document.querySelectorAll("td, th")].flatMap(({ firstChild: text }) =>
    [...(text?.data ?? "").matchAll(/\w+/g)].filter((word) => {
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        const pieces = range.getClientRects();
        return pieces.length > 1 || pieces[0].right > innerWidth;
    }).map(String))"""


def roads(names):
    network = nx.connected_watts_strogatz_graph(len(names), 4, 0.15, seed=1)
    return [(names[u], names[v], 5 + (37 * u + 11 * v) % 130) for u, v in network.edges]


@pytest.mark.parametrize(
    ("algorithm", "graph"),
    [
        *((name, graph) for name in TASKS for graph in (None, roads(range(15)), roads(TOWNS[:8]))),
        *((name, roads(TOWNS)) for name in ("bfs", "dijkstra", "prim")),
    ],
)
def test_one_page_with_margins_of_an_inch(page, tmp_path, algorithm, graph):
    for path in worksheet(algorithm, graph=graph).save(tmp_path):
        page.set_viewport_size({"width": 600, "height": 900})  # A4, less its margins
        page.goto(path.as_uri())
        assert page.evaluate(BROKEN_WORDS) == []
        for paper in ["A4", "Letter"]:
            pdf = page.pdf(format=paper, margin=INCH, path=path.with_suffix(f".{paper}.pdf"))
            assert len(re.findall(rb"/Type\s*/Page\b", pdf)) == 1, (path.name, paper)
