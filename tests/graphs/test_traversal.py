import networkx as nx
import pytest
from hypothesis import given

from boggle.certificates import check_bfs, check_dfs
from boggle.errors import InputError
from boggle.graphs import bfs, dfs, dfs_stack, path_to, random_graph, search_tree
from boggle.tracing import count_steps
from tests.traversal_support import graph_pairs, long_path


@given(graph_pairs())
def test_bfs_agrees_with_networkx(pair):
    graph, theirs = pair
    dist, prev = bfs(graph, 0)
    assert dist == nx.single_source_shortest_path_length(theirs, 0)
    assert check_bfs(graph, 0, dist, prev) is None
    for v in graph:
        path = path_to(prev, v)
        if v in dist:
            assert (path[0], path[-1], len(path) - 1) == (0, v, dist[v])
            assert nx.is_path(theirs, path)
        else:
            assert path is None


@pytest.mark.parametrize("search", [dfs, dfs_stack])
@given(pair=graph_pairs())
def test_dfs_follows_the_same_edges_in_the_same_order_as_networkx(search, pair):
    graph, _ = pair
    same_order = nx.DiGraph({u: list(graph[u]) for u in graph})
    prev = search(graph, 0)
    assert [(u, v) for u, v, _ in search_tree(graph, prev)] == list(nx.dfs_edges(same_order, 0))
    assert check_dfs(graph, 0, prev) is None


@given(graph_pairs(directed=False))
def test_each_search_leaves_a_spanning_tree_of_the_component(pair):
    graph, theirs = pair
    for prev in (bfs(graph, 0)[1], dfs_stack(graph, 0)):
        tree = nx.Graph()
        tree.add_node(0)
        tree.add_weighted_edges_from(search_tree(graph, prev))
        assert nx.is_tree(tree)
        assert set(tree) == nx.node_connected_component(theirs, 0)
        assert all(theirs[u][v] == data for u, v, data in tree.edges(data=True))


@pytest.mark.parametrize("search", [bfs, dfs, dfs_stack])
def test_a_search_looks_along_each_edge_once_from_each_end(search):
    _, steps = count_steps(search, random_graph(50, 200, seed=1), 0)
    assert (steps["discover"], steps["look"]) == (49, 400)


def test_a_path_of_100_000_vertices():
    graph = long_path()
    dist, prev = bfs(graph, 0)
    assert path_to(prev, 99_999) == list(range(100_000))
    assert dfs_stack(graph, 0) == prev
    assert check_bfs(graph, 0, dist, prev) is None
    assert check_dfs(graph, 0, prev) is None
    with pytest.raises(InputError, match="use dfs_stack"):
        dfs(graph, 0)


@pytest.mark.parametrize("search", [bfs, dfs, dfs_stack])
def test_an_unknown_source_is_named(search):
    with pytest.raises(InputError, match="'0' is not a vertex"):
        search({0: {}}, "0")


def test_path_to_stops_on_a_circular_prev():
    with pytest.raises(InputError, match="circle"):
        path_to({"a": "b", "b": "a"}, "a")
