import networkx as nx
import pytest

from boggle.errors import InputError
from boggle.graphs import edge_list, is_undirected, maze, random_graph


def to_networkx(graph, kind=nx.Graph):
    return kind({u: list(graph[u]) for u in graph})


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize(("vertices", "edges"), [(1, 0), (2, 1), (9, 8), (9, 15), (9, 36)])
def test_a_random_graph_has_the_size_asked_for(vertices, edges, directed):
    graph = random_graph(vertices, edges, seed=3, directed=directed, max_weight=4)
    theirs = to_networkx(graph, nx.DiGraph if directed else nx.Graph)
    assert (len(theirs), theirs.size(), nx.number_of_selfloops(theirs)) == (vertices, edges, 0)
    assert len(nx.descendants(theirs, 0)) == vertices - 1
    assert {weight for _, _, weight in edge_list(graph)} <= {1, 2, 3, 4}
    assert directed or is_undirected(graph)


def test_the_seed_decides():
    assert random_graph(9, 15, 1) == random_graph(9, 15, 1) != random_graph(9, 15, 2)
    assert maze(5, 5, 1) == maze(5, 5, 1) != maze(5, 5, 2)


@pytest.mark.parametrize(("rows", "cols", "loops"), [(1, 1, 0), (1, 5, 0), (4, 6, 0), (4, 6, 15)])
def test_a_maze_is_a_connected_part_of_the_grid(rows, cols, loops):
    theirs, grid = to_networkx(maze(rows, cols, seed=1, loops=loops)), nx.grid_2d_graph(rows, cols)
    assert set(theirs) == set(grid)
    assert all(grid.has_edge(u, v) for u, v in theirs.edges)
    assert nx.is_connected(theirs)
    assert len(nx.cycle_basis(theirs)) == loops


def test_impossible_sizes_are_refused():
    assert len(edge_list(random_graph(9, 2, seed=0, connected=False))) == 2
    with pytest.raises(InputError, match="from 4 to 10 edges, not 25"):
        random_graph(5, 25, seed=0)
    with pytest.raises(InputError, match="room for 1 loops"):
        maze(2, 2, seed=0, loops=2)
    with pytest.raises(InputError, match="past the limit"):
        maze(10**6, 10**6, seed=0)
