import networkx as nx
import pytest
from hypothesis import given

from boggle import Board
from boggle.errors import InputError
from boggle.graphs import (
    AdjacencyMatrix,
    BoardGraph,
    bfs,
    components,
    density,
    dfs_stack,
    dijkstra,
    edge_list,
)
from boggle.graphs.representations import MAX_MATRIX_VERTICES
from tests.traversal_support import graph_pairs


@given(graph_pairs())
def test_a_matrix_is_the_same_graph_as_its_list(pair):
    graph, theirs = pair
    matrix = AdjacencyMatrix(graph)
    assert {u: dict(matrix[u]) for u in matrix} == graph
    assert all((v in matrix[u]) == theirs.has_edge(u, v) for u in graph for v in [*graph, "z"])
    assert bfs(matrix, 0)[0] == bfs(graph, 0)[0]
    assert dijkstra(matrix, 0)[0] == nx.single_source_dijkstra_path_length(theirs, 0)
    assert set(dfs_stack(matrix, 0)) == set(dfs_stack(graph, 0))
    assert density(matrix) == density(graph)


def test_a_zero_weight_is_not_a_missing_edge():
    matrix = AdjacencyMatrix({"a": {"b": 0}, "b": {}})
    assert matrix.rows == [[None, 0], [None, None]]
    assert (matrix["a"].get("b"), matrix["b"].get("a")) == (0, None)


def test_a_huge_matrix_is_refused():
    with pytest.raises(InputError, match="adjacency list"):
        AdjacencyMatrix({v: {} for v in range(MAX_MATRIX_VERTICES + 1)})


def test_a_board_is_the_king_s_graph():
    graph = BoardGraph(Board.parse("pers/latg/sine"))
    king = nx.strong_product(nx.path_graph(3), nx.path_graph(4))
    assert {frozenset(divmod(cell, 4) for cell in edge[:2]) for edge in edge_list(graph)} == set(
        map(frozenset, king.edges)
    )


def test_blocked_cells_are_not_vertices():
    graph = BoardGraph(Board.parse("a.b/c.d"))
    assert 1 not in graph
    assert components(graph) == [[0, 3], [2, 5]]
