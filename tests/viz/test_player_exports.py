"""What a player hands on: a step as a networkx graph, a strip of steps, and a film."""

import io
from math import inf

import networkx as nx
import numpy as np
import pytest
from PIL import Image, ImageSequence

from boggle import Board
from boggle.errors import InputError
from boggle.finder import find_word
from boggle.graphs import as_graph, bfs, dijkstra, kruskal, maze, prim, random_graph
from boggle.viz import step_through
from tests.programs_support import PROGRAMS
from tests.viz.textbook import linear_search

EDGES = [("s", "a", 9), ("s", "b", 1), ("b", "a", 1), ("s", "c", 5), ("a", "c", 1)]


@pytest.fixture(scope="module")
def player():
    return step_through(dijkstra, as_graph(EDGES, directed=True), "s")


def vertices(graph, role):
    return {v for v, is_in in graph.nodes(data=role) if is_in}


def edges(graph, role):
    return [(u, v) for u, v, is_in in graph.edges(data=role) if is_in]


def test_a_step_holds_each_role_as_it_then_was(player):
    relaxing = [i for i, step in enumerate(player.steps) if step.label == "relax"]
    graph = player.to_networkx(relaxing[3])
    assert sorted(graph.edges(data="weight")) == sorted(EDGES)
    assert dict(graph.nodes(data="dist")) == {"s": 0, "a": 2, "b": 1, "c": 5}
    assert dict(graph.nodes(data="prev")) == {"s": None, "a": "b", "b": "s", "c": "s"}
    roles = "marked", "frontier", "current", "next"
    assert [vertices(graph, role) for role in roles] == [{"s", "b"}, {"a", "c"}, {"b"}, {"a"}]
    assert sorted(edges(graph, "prev")) == [("b", "a"), ("s", "b"), ("s", "c")]
    assert edges(graph, "current") == [("b", "a")]
    assert not nx.get_node_attributes(player.to_networkx(0), "dist")


@pytest.mark.parametrize("seed", range(4))
def test_the_last_step_agrees_with_networkx(seed):
    roads = random_graph(8, 14, seed=seed)
    graph = step_through(dijkstra, roads, 0).to_networkx()
    assert not graph.is_directed()
    dist = {v: d for v, d in nx.get_node_attributes(graph, "dist").items() if d < inf}
    assert dist == nx.single_source_dijkstra_path_length(graph, 0)
    for algorithm in kruskal, prim:
        graph = step_through(algorithm, roads).to_networkx()
        tree = graph.edge_subgraph(edges(graph, "tree"))
        assert tree.size("weight") == pytest.approx(nx.minimum_spanning_tree(graph).size("weight"))


@pytest.mark.thorough
@pytest.mark.parametrize("name", [name for name in PROGRAMS if "graph" in PROGRAMS[name].roles])
def test_every_step_of_anyones_run_can_be_had(name):
    player = step_through(*PROGRAMS[name].call())
    graphs = [player.to_networkx(step) for step in range(len(player.steps))]
    assert set(graphs[-1]) == set(nx.get_node_attributes(graphs[-1], "pos")) == set(player.graph)
    held = {key for graph in graphs for _, data in graph.nodes(data=True) for key in data}
    assert held == {"pos", *player.roles} - {"graph"}


def test_positions_are_those_given_or_else_those_drawn():
    pos = {"s": (0, 0), "a": (2, 1), "b": (1, 3), "c": (4, 0)}
    graph = step_through(bfs, as_graph(EDGES), "s", pos=pos).to_networkx()
    assert dict(graph.nodes(data="pos")) == pos
    at = dict(step_through(bfs, maze(3, 3, seed=1), (0, 0)).to_networkx().nodes(data="pos"))
    assert at[0, 0][0] == at[2, 0][0] < at[0, 2][0]
    assert at[0, 0][1] > at[2, 0][1]


def test_a_run_with_no_graph_or_no_such_step_says_so(player):
    for call in (linear_search, ["a", "b"], "b"), (find_word, Board.parse("ab cd"), "ab"):
        with pytest.raises(InputError, match=r"this run has no graph: \w"):
            step_through(*call).to_networkx()
    for ask in player.to_networkx, player.picture:
        with pytest.raises(InputError, match="the steps are numbered 0 to 23, not 24"):
            ask(24)


def test_a_strip_holds_its_steps_in_one_image(player):
    strip = player.picture(2, 9, 15, -1)
    assert strip.text == "\n".join(player.picture(step).text for step in (2, 9, 15, 23))
    whole, one = (Image.open(io.BytesIO(each.png)) for each in (strip, player.picture(9)))
    assert whole.width == pytest.approx(2 * one.width, rel=0.1)
    assert whole.height > 1.7 * one.height


def test_a_gif_has_a_frame_for_each_step(tmp_path):
    player = step_through(bfs, as_graph(EDGES), "s", only="discover")
    player.save(tmp_path / "run.gif", seconds=0.5)
    with Image.open(tmp_path / "run.gif") as film:
        frames = [
            (x.info["duration"], np.array(x.convert("RGB"))) for x in ImageSequence.Iterator(film)
        ]
    assert [time for time, _ in frames] == [500] * (len(player.steps) - 1) + [1500]
    coloured = [(np.ptp(pixels, axis=2) > 40).sum() for _, pixels in frames]
    assert coloured[-1] > coloured[0]


def test_a_gif_that_cannot_be_made_says_why(player, tmp_path):
    with pytest.raises(InputError, match=r"0\.02 to 60 seconds, not 0"):
        player.save(tmp_path / "run.gif", seconds=0)
    with pytest.raises(InputError, match=r"too many for a GIF \(the limit is 300\)"):
        step_through(linear_search, list(range(400)), 399).save(tmp_path / "run.gif")
    with pytest.raises(InputError, match=r"\.html or \.htm or \.gif"):
        player.save(tmp_path / "run.mp4")
    assert not list(tmp_path.iterdir())
