import networkx as nx
import pytest
from hypothesis import given

from boggle.graphs import (
    as_graph,
    density,
    edge_list,
    is_complete,
    is_cycle,
    is_path,
    is_simple_path,
    is_undirected,
)
from tests.traversal_support import graph_pairs

BOW_TIE = as_graph(map(tuple, ["ab", "bc", "ca", "cd", "de", "ec"]))


@pytest.mark.parametrize(
    ("walk", "path", "simple", "cycle"),
    [
        ("", False, False, False),
        ("z", False, False, False),
        ("a", True, True, False),
        ("ad", False, False, False),
        ("abcd", True, True, False),
        ("acdec", True, False, False),
        ("abca", True, True, True),
        ("abcdeca", True, False, True),
        ("abcdea", False, False, False),
    ],
)
def test_paths_and_cycles(walk, path, simple, cycle):
    assert is_path(BOW_TIE, walk) == path
    assert is_simple_path(BOW_TIE, walk) == simple
    assert is_cycle(BOW_TIE, walk, directed=False) == cycle


def test_there_and_back_is_a_cycle_only_if_the_two_edges_differ():
    assert is_cycle(BOW_TIE, "aba", directed=True)
    assert not is_cycle(BOW_TIE, "aba", directed=False)


@given(graph_pairs())
def test_edges_and_density_agree_with_networkx(pair):
    graph, theirs = pair
    assert edge_list(graph, theirs.is_directed()) == list(theirs.edges(data="weight"))
    assert is_undirected(graph) == (
        set(theirs.to_directed().edges(data="weight"))
        == set(theirs.to_directed().reverse().edges(data="weight"))
    )
    theirs.remove_edges_from(list(nx.selfloop_edges(theirs)))
    assert density(graph) == pytest.approx(nx.density(theirs))
    assert is_complete(graph) == nx.is_empty(nx.complement(theirs))


def test_edge_list_never_loses_a_one_way_edge():
    assert edge_list({0: {1: 5}, 1: {0: 6}, 2: {0: 7}}) == [(0, 1, 5), (1, 0, 6), (2, 0, 7)]


def test_five_vertices_all_joined_have_ten_edges_or_twenty():
    graph = as_graph(nx.complete_graph(5))
    assert is_complete(graph)
    assert (len(edge_list(graph)), len(edge_list(graph, directed=True))) == (10, 20)
