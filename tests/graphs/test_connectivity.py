import networkx as nx
import pytest
from hypothesis import given, settings

from boggle.certificates import check_components
from boggle.errors import InputError
from boggle.graphs import (
    components,
    is_connected,
    is_strongly_connected,
    is_weakly_connected,
    read_graph,
    strong_components,
)
from tests.traversal_support import graph_pairs, long_path


def as_sets(pieces):
    return set(map(frozenset, pieces))


@given(graph_pairs(directed=False))
def test_components_agree_with_networkx(pair):
    graph, theirs = pair
    assert as_sets(components(graph)) == as_sets(nx.connected_components(theirs))
    assert is_connected(graph) == nx.is_connected(theirs)


@given(graph_pairs(directed=True))
@settings(max_examples=150)
def test_strong_and_weak_components_agree_with_networkx(pair):
    graph, theirs = pair
    strong, weak = strong_components(graph), components(graph)
    assert as_sets(strong) == as_sets(nx.strongly_connected_components(theirs))
    assert as_sets(weak) == as_sets(nx.weakly_connected_components(theirs))
    assert check_components(graph, strong, strong=True) is None
    assert check_components(graph, weak) is None
    assert is_strongly_connected(graph) == nx.is_strongly_connected(theirs)
    assert is_weakly_connected(graph) == nx.is_weakly_connected(theirs)


def test_connected_is_not_defined_for_a_directed_graph():
    with pytest.raises(InputError, match="is_strongly_connected or is_weakly_connected"):
        is_connected({0: {1: 1}, 1: {}})


@pytest.mark.filterwarnings("error")
def test_published_components(reference):
    assert len(components(read_graph(reference / "algs4/tinyG.txt"))) == 3
    assert len(components(read_graph(reference / "algs4/mediumG.txt"))) == 1
    assert len(strong_components(read_graph(reference / "algs4/tinyDG.txt", directed=True))) == 5


def test_a_path_of_100_000_vertices():
    graph = long_path()
    assert is_weakly_connected(graph)
    assert len(strong_components(graph)) == 100_000
