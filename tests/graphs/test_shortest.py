import pickle
from itertools import pairwise

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from boggle.certificates import check_negative_cycle, check_shortest_paths
from boggle.errors import InputError
from boggle.graphs import (
    NegativeCycleError,
    a_star,
    as_graph,
    bellman_ford,
    dijkstra,
    load_map,
    path_to,
    read_graph,
)
from boggle.tracing import count_steps

MIXED = [0, "a", (1, 2), 2.5, frozenset(), "São Paulo", b"x"]
TRAP = {"s": {"a": 1, "b": 2}, "a": {}, "b": {"a": -2}}
searches = pytest.mark.parametrize("search", [dijkstra, bellman_ford])


def graphs(lowest):
    """Directed, on vertices that cannot be compared, with many ties, self-loops and zeros."""
    row = st.dictionaries(st.sampled_from(MIXED), st.integers(lowest, 4), max_size=4)
    return st.fixed_dictionaries(dict.fromkeys(MIXED, row))


def for_networkx(graph):
    return nx.DiGraph({u: {v: {"weight": w} for v, w in graph[u].items()} for u in graph})


@searches
@given(graph=graphs(0))
def test_distances_agree_with_networkx(search, graph):
    dist, prev = search(graph, 0)
    assert dist == nx.single_source_dijkstra_path_length(for_networkx(graph), 0)
    assert prev.keys() == dist.keys()
    assert check_shortest_paths(graph, 0, dist, prev) is None


@given(graphs(-2))
def test_bellman_ford_agrees_with_networkx_or_names_a_negative_cycle(graph):
    try:
        expected = nx.single_source_bellman_ford_path_length(for_networkx(graph), 0)
    except nx.NetworkXUnbounded:
        with pytest.raises(NegativeCycleError) as error:
            bellman_ford(graph, 0)
        assert check_negative_cycle(graph, error.value.cycle) is None
    else:
        dist, prev = bellman_ford(graph, 0)
        assert dist == expected
        assert check_shortest_paths(graph, 0, dist, prev) is None


@given(graphs(0), st.sampled_from(MIXED), st.sets(st.sampled_from(MIXED)))
def test_a_star_is_right_with_any_estimate_that_is_never_too_high(graph, target, informed):
    left = nx.single_source_dijkstra_path_length(for_networkx(graph).reverse(), target)
    dist, prev = a_star(graph, 0, target, lambda v, _: left.get(v, 99) if v in informed else 0)
    assert dist.get(target) == left.get(0)
    if target in dist:
        assert sum(graph[u][v] for u, v in pairwise(path_to(prev, target))) == left[0]


def test_a_star_reopens_a_vertex_when_the_estimate_is_uneven():
    graph = {"s": {"a": 1, "c": 3}, "a": {"c": 1}, "c": {"t": 5}, "t": {}}
    assert a_star(graph, "s", "t", lambda v, _: 6 if v == "a" else 0)[0]["t"] == 7


def test_a_star_settles_fewer_cities_when_it_knows_the_way():
    usa = load_map()
    trip = usa.roads, "Denver", "Boston"
    (dist, _), steered = count_steps(a_star, *trip, lambda v, t: usa.flights[v].get(t, 0))
    _, blind = count_steps(a_star, *trip, lambda v, t: 0)
    assert dist["Boston"] == dijkstra(usa.roads, "Denver")[0]["Boston"]
    assert steered["settle"] < blind["settle"] / 2


def test_a_vertex_is_settled_when_popped_and_stale_entries_are_skipped():
    edges = [("s", "a", 9), ("s", "b", 1), ("b", "a", 1), ("s", "c", 5), ("a", "c", 1)]
    (dist, prev), steps = count_steps(dijkstra, as_graph(edges, directed=True), "s")
    assert dist["c"] == 3
    assert path_to(prev, "c") == ["s", "b", "a", "c"]
    assert steps == {"pop": 6, "settle": 4, "stale": 2, "look": 5, "relax": 5}


def test_a_negative_edge_is_refused_by_name():
    with pytest.raises(InputError, match="b → a has the negative weight -2"):
        dijkstra(TRAP, "s")
    with pytest.raises(InputError, match="b → a has the negative weight -2"):
        a_star(TRAP, "b", "a", lambda v, t: 0)
    assert bellman_ford(TRAP, "s")[0]["a"] == 0


@searches
def test_a_weight_that_is_not_a_number_is_refused(search):
    with pytest.raises(InputError, match="s → a is not a number"):
        search({"s": {"a": float("nan")}, "a": {}}, "s")


@searches
def test_an_unknown_source_is_refused(search):
    with pytest.raises(InputError, match="'x'"):
        search(TRAP, "x")


def test_an_unknown_target_is_refused():
    with pytest.raises(InputError, match="'x'"):
        a_star(TRAP, "s", "x", lambda v, t: 0)


def test_rounding_does_not_make_a_cycle_of_weight_zero_negative():
    graph = {0: {1: 0.3}, 1: {2: -0.1}, 2: {0: -0.2}}
    assert 0.3 - 0.1 - 0.2 < 0
    assert bellman_ford(graph, 0)[1] == {0: None, 1: 0, 2: 1}


def test_huge_whole_weights_stay_exact():
    graph = {0: {1: 10**20 + 1, 2: 10**20}, 1: {}, 2: {1: 0}}
    assert bellman_ford(graph, 0)[0][1] == dijkstra(graph, 0)[0][1] == 10**20


def test_a_negative_cycle_in_a_large_graph_is_found_in_a_few_rounds():
    graph = {v: {v + 1: 1} for v in range(5000)} | {5000: {}, 1: {0: -2, 2: 1}}

    def cycle():
        with pytest.raises(NegativeCycleError) as error:
            bellman_ford(graph, 0)
        return error.value.cycle

    found, steps = count_steps(cycle)
    assert found == [0, 1, 0]
    assert steps["round"] == 2


def test_a_long_negative_cycle_is_kept_whole_and_told_briefly():
    with pytest.raises(NegativeCycleError, match="89 more") as error:
        bellman_ford({v: {(v + 1) % 100: -1} for v in range(100)}, 0)
    assert pickle.loads(pickle.dumps(error.value)).cycle == [*range(100), 0]


@pytest.mark.parametrize(
    "search",
    [dijkstra, bellman_ford, lambda graph, source: a_star(graph, source, 0, lambda v, t: v)],
)
def test_a_path_of_100_000_vertices_listed_backwards(search):
    graph = {v: {v - 1: 2} if v else {} for v in range(100_000)}
    dist, prev = search(graph, 99_999)
    assert dist[0] == 199_998
    assert check_shortest_paths(graph, 99_999, dist, prev) is None


@pytest.mark.parametrize(
    ("name", "search", "published"),
    [
        ("tinyEWD", dijkstra, [0, 1.05, 0.26, 0.99, 0.38, 0.73, 1.51, 0.60]),
        ("tinyEWD", bellman_ford, [0, 1.05, 0.26, 0.99, 0.38, 0.73, 1.51, 0.60]),
        ("mediumEWD", dijkstra, [0, 0.71, 0.65, 0.46, 0.42]),
        ("tinyEWDn", bellman_ford, [0, 0.93, 0.26, 0.99, 0.26, 0.61, 1.51, 0.60]),
    ],
)
def test_published_distances(reference, name, search, published):
    graph = read_graph(reference / "algs4" / f"{name}.txt", directed=True)
    dist, prev = search(graph, 0)
    assert [round(dist[v], 2) for v in range(len(published))] == published
    assert check_shortest_paths(graph, 0, dist, prev) is None


def test_published_negative_cycle(reference):
    graph = read_graph(reference / "algs4" / "tinyEWDnc.txt", directed=True)
    with pytest.raises(NegativeCycleError, match=r"4 → 5 → 4|5 → 4 → 5"):
        bellman_ford(graph, 0)
    with pytest.raises(InputError, match="negative weight"):
        dijkstra(graph, 0)
