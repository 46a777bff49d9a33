import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from boggle.certificates import check_spanning_forest
from boggle.errors import InputError
from boggle.graphs import kruskal, prim, read_graph

MIXED = [0, "a", (1, 2), 2.5, frozenset(), "São Paulo", b"x"]
vertex = st.sampled_from(MIXED)
pytestmark = pytest.mark.parametrize("span", [prim, kruskal])


@given(edges=st.lists(st.tuples(vertex, vertex, st.integers(-2, 3)), max_size=16))
def test_forests_agree_with_networkx(span, edges):
    theirs = nx.empty_graph(MIXED)
    theirs.add_weighted_edges_from(edges)
    graph = {u: {v: edge["weight"] for v, edge in theirs[u].items()} for u in theirs}
    forest = span(graph)
    assert sum(w for _, _, w in forest) == nx.minimum_spanning_tree(theirs).size("weight")
    assert len(forest) == len(graph) - nx.number_connected_components(theirs)
    assert check_spanning_forest(graph, forest) is None


@pytest.mark.parametrize("graph", [{}, {"a": {}}, {"a": {"a": -1}, "b": {}}])
def test_a_graph_with_nothing_to_join(span, graph):
    assert span(graph) == []


def test_a_directed_graph_is_refused(span):
    with pytest.raises(InputError, match="b → a weighs 1 and a → b is missing"):
        span({"a": {}, "b": {"a": 1}})
    with pytest.raises(InputError, match="a → b weighs 2 and b → a weighs 1"):
        span({"a": {"b": 2}, "b": {"a": 1}})


def test_a_path_of_100_000_vertices(span):
    size = 100_000
    graph = {u: {v: 1 for v in (u - 1, u + 1) if 0 <= v < size} for u in range(size)}
    assert check_spanning_forest(graph, span(graph)) is None


@pytest.mark.parametrize(("name", "published"), [("tinyEWG", 1.81), ("mediumEWG", 10.46351)])
def test_published_weights(span, reference, name, published):
    graph = read_graph(reference / "algs4" / f"{name}.txt")
    tree = span(graph)
    assert sum(weight for _, _, weight in tree) == pytest.approx(published, abs=1e-9)
    assert check_spanning_forest(graph, tree) is None
