from itertools import combinations

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pytest
from matplotlib.colors import same_color

from boggle.errors import InputError
from boggle.graphs import as_graph, random_graph
from boggle.viz import draw_graph
from boggle.viz.graph_text import edges_of, short
from boggle.viz.layouts import arrange
from boggle.viz.player.scene import LOOKS

EDGES = [("a", "b", 2), ("b", "c", 3.5), ("a", "c", 7)]


@pytest.fixture
def ax():
    fig, ax = plt.subplots(figsize=(7, 4.5))
    yield ax
    plt.close(fig)


def test_a_picture_says_what_it_shows():
    picture = draw_graph(EDGES, edges=[("b", "a")], vertices="c", notes={"a": 0.0}, title="Town")
    assert picture.text == (
        "Town. An undirected graph with V = 3 and E = 3: a–b 2, a–c 7, b–c 3.5. "
        "Highlighted vertices: c. Highlighted edges: a–b. Notes: a: 0."
    )
    assert picture.png.startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("graph", "text"),
    [
        (nx.DiGraph([(1, 2), (2, 1)]), "A directed graph with V = 2 and E = 2: 1→2, 2→1."),
        ({1: {2: 1}, 2: {1: 1}}, "An undirected graph with V = 2 and E = 1: 1–2."),
        ({1: {1: 4, "x": 0}, "x": {}}, "A directed graph with V = 2 and E = 2: 1→1 4, 1→x 0."),
        ({"alone": {}}, "An undirected graph with V = 1 and E = 0."),
    ],
)
def test_direction_loops_and_lone_vertices(graph, text):
    assert draw_graph(graph).text == text


def test_the_same_graph_gives_the_same_picture():
    graph = random_graph(9, 14, seed=3)
    assert draw_graph(graph) == draw_graph(graph)


def test_a_highlight_has_the_colour_that_it_has_in_the_step_player(ax):
    draw_graph(EDGES, edges=[("a", "b")], vertices=["c"], ax=ax)
    _, chosen, _, marked = ax.collections
    assert same_color(chosen.get_edgecolor()[0], LOOKS["tree"].colour)
    assert same_color(marked.get_facecolor()[0], LOOKS["current"].colour)


def test_vertices_are_drawn_at_pos(ax):
    pos = {"a": (0, 0), "b": (4, 0), "c": (2, 3)}
    assert draw_graph(EDGES, pos=pos, ax=ax) is None
    assert np.allclose(ax.collections[-1].get_offsets(), list(pos.values()))


@pytest.mark.parametrize("seed", range(4))
def test_no_label_covers_another_even_on_opposite_edges(seed, ax):
    edges = edges_of(random_graph(7, 9, seed=seed), directed=False)
    both_ways = [(*ends, 10 + i) for i, ends in enumerate([*edges, *((v, u) for u, v in edges)])]
    graph = as_graph(both_ways, directed=True)
    draw_graph(graph, notes=dict.fromkeys(graph, "far"), ax=ax)
    ax.figure.canvas.draw()
    labels = [text for text in ax.texts if "no room" not in text.get_text()]
    left_out = 2 * len(graph) + len(both_ways) - len(labels)
    assert left_out <= 2
    assert not left_out or ax.texts[-1].get_text() == f"no room for {left_out} of the labels"
    boxes = [text.get_window_extent() for text in labels]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


def test_text_stays_text(ax):
    names = ["<script>", r"$\frac$", "$x$"]
    draw_graph([names[:2], names[1:]], title=r"$\oops$", ax=ax)
    ax.figure.canvas.draw()  # as a formula, \frac would raise
    assert [text.get_text() for text in ax.texts] == names
    assert not any(text.get_parse_math() for text in ax.texts)


def test_components_do_not_overlap():
    graph = nx.disjoint_union_all([nx.cycle_graph(5), nx.path_graph(4), nx.empty_graph(3)])
    points = arrange(list(graph), list(graph.edges), 1.7)
    assert min(np.linalg.norm(a - b) for a, b in combinations(points, 2)) > 0.5


@pytest.mark.parametrize(
    ("graph", "options", "message"),
    [
        ({}, {}, "no vertices"),
        (nx.path_graph(1001), {}, "1,001 vertices are too many.*draw a part"),
        (nx.complete_graph(101), {}, "5,050 edges are too many"),
        (nx.complete_graph(24, nx.DiGraph), {}, "552 directed edges are too many"),
        (EDGES, {"edges": [("a", "z")]}, "cannot highlight a–z"),
        (EDGES, {"directed": True, "edges": [("b", "a")]}, "cannot highlight b→a"),
        (EDGES, {"vertices": ["z"]}, "'z' is not a vertex"),
        (EDGES, {"pos": {"a": (0, 0), "b": (1, np.nan), "c": (2, 0)}}, "for the vertex 'b'"),
    ],
)
def test_what_cannot_be_drawn_says_why(graph, options, message):
    with pytest.raises(InputError, match=message):
        draw_graph(graph, **options)


def test_numbers_are_written_as_people_write_them():
    numbers = [3.0, 0.1 + 0.2, 12345.6, float("inf"), 10**6]
    assert list(map(short, numbers)) == ["3", "0.3", "12346", "∞", "1000000"]
