"""A multigraph, in each form that networkx gives it, against networkx's own answers."""

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boggle import InputWarning
from boggle.certificates import check_cycle, check_shortest_paths
from boggle.graphs import as_graph, dijkstra, find_cycle, is_cycle

pytestmark = pytest.mark.filterwarnings("ignore::boggle.InputWarning")

WEIGHTED = {
    "itself": lambda m: m,
    "adj": lambda m: m.adj,
    "dict of dicts": nx.to_dict_of_dicts,
    "edges": lambda m: m.edges,
    "with data": lambda m: list(m.edges(data=True)),
    "with keys and data": lambda m: list(m.edges(keys=True, data=True)),
    "frame": nx.to_pandas_edgelist,
}
UNWEIGHTED = {"with keys": lambda m: list(m.edges), "pairs": lambda m: list(m.edges())}


@st.composite
def multigraphs(draw, kinds=(nx.MultiGraph, nx.MultiDiGraph)):
    edge = st.tuples(st.integers(0, 5), st.integers(0, 5), st.integers(0, 9))
    graph = draw(st.sampled_from(kinds))()
    graph.add_weighted_edges_from(draw(st.lists(edge, min_size=1, max_size=8)))
    return graph


@pytest.mark.parametrize("form", WEIGHTED)
@settings(max_examples=20)
@given(multigraphs())
def test_distances_are_those_of_networkx(form, theirs):
    source, data = next(iter(theirs)), WEIGHTED[form](theirs)
    right = nx.single_source_dijkstra_path_length(theirs, source)
    assert dijkstra(as_graph(data, theirs.is_directed()), source)[0] == right
    if form in ("itself", "adj", "dict of dicts"):
        assert dijkstra(data, source)[0] == right
        assert check_shortest_paths(data, source, *dijkstra(data, source)) is None


@given(multigraphs())
def test_keys_are_not_weights(theirs):
    theirs.add_edge(*next(iter(theirs.edges())))
    with pytest.warns(InputWarning, match="keys"):
        graph = as_graph(list(theirs.edges), theirs.is_directed())
    assert graph == nx.to_dict_of_dicts(theirs, edge_data=1)


def test_weights_that_look_like_keys_can_be_kept():
    assert as_graph([("a", "b", 0), ("a", "b", 1)], weight=2)["a"] == {"b": 0}
    with pytest.warns(InputWarning, match="every edge weighs 0.*weight=False"):
        assert as_graph([("a", "b", 0), ("b", "c", 0)])["b"] == {"a": 0, "c": 0}


@pytest.mark.parametrize("form", WEIGHTED | UNWEIGHTED)
@settings(max_examples=30)
@given(multigraphs(kinds=[nx.MultiGraph]))
def test_a_cycle_is_found_exactly_when_networkx_has_one(form, theirs):
    theirs.remove_edges_from(list(nx.selfloop_edges(theirs)))  # they would hide the others
    theirs.add_edge(8, 9, weight=1)
    data = (WEIGHTED | UNWEIGHTED)[form](theirs)
    cycle = find_cycle(data, directed=False)
    assert (cycle is None) == nx.is_forest(theirs)
    if cycle:
        assert check_cycle(data, cycle, directed=False) is None
    for u, v in theirs.edges():
        doubled = theirs.number_of_edges(u, v) > 1
        assert is_cycle(data, [v, u, v], directed=False) == doubled
        assert (check_cycle(data, [v, u, v], directed=False) is None) == doubled


def test_an_edge_that_is_listed_each_way_is_not_doubled():
    assert find_cycle([("a", "b"), ("b", "a")], directed=False) is None
    assert find_cycle(iter([("a", "b"), ("a", "b")]), directed=False) == ["a", "b", "a"]
    assert find_cycle({"a": ["b", "b"], "b": ["a", "a"]}, directed=False) == ["a", "b", "a"]
