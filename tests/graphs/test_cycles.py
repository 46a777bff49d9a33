import networkx as nx
import pytest
from hypothesis import given, settings

from boggle.certificates import check_cycle, check_topological_order
from boggle.errors import InputError
from boggle.graphs import find_cycle, is_dag, read_graph, topological_order
from boggle.graphs.cycles import finishing_order
from tests.traversal_support import graph_pairs, long_path


@given(graph_pairs())
@settings(max_examples=150)
def test_a_cycle_is_found_exactly_when_networkx_has_one(pair):
    graph, theirs = pair
    for u in list(graph)[1:]:  # self-loops are common here, and would hide the longer cycles
        if graph[u].pop(u, None) is not None:
            theirs.remove_edge(u, u)
    cycle = find_cycle(graph, directed=theirs.is_directed())
    assert (cycle is not None) == any(nx.simple_cycles(theirs))
    if cycle:
        assert check_cycle(graph, cycle, directed=theirs.is_directed()) is None


@given(graph_pairs(directed=True))
def test_a_dag_and_only_a_dag_has_a_topological_order(pair):
    graph, theirs = pair
    assert is_dag(graph) == nx.is_directed_acyclic_graph(theirs)
    if is_dag(graph):
        assert check_topological_order(graph, topological_order(graph)) is None
    else:
        with pytest.raises(InputError, match="is a cycle"):
            topological_order(graph)


@given(graph_pairs(directed=True))
def test_finishing_order_is_networkx_s_postorder(pair):
    graph, theirs = pair
    assert finishing_order(graph) == list(nx.dfs_postorder_nodes(theirs))


def test_published_dag(reference):
    graph = read_graph(reference / "algs4/tinyDAG.txt", directed=True)
    assert is_dag(graph)
    assert check_topological_order(graph, topological_order(graph)) is None
    assert not is_dag(read_graph(reference / "algs4/tinyDG.txt", directed=True))


def test_a_path_of_100_000_vertices_and_the_cycle_that_closes_it():
    graph = long_path()
    assert topological_order(graph) == list(range(100_000))
    graph[99_999][0] = 1
    with pytest.raises(InputError, match=r"0 -> 1 .* 7 -> \.\.\. -> 0 is a cycle"):
        topological_order(graph)
