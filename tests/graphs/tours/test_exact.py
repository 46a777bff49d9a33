from itertools import permutations

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from boggle.certificates import check_tour
from boggle.errors import InputError
from boggle.graphs import brute_force_tour, held_karp_tour, load_map, tour_length
from boggle.graphs.tours.exact import MAX_BRUTE_FORCE_CITIES, MAX_HELD_KARP_CITIES

MIXED = [0, "a", (1, 2), 2.5, frozenset(), "São Paulo"]
exact = pytest.mark.parametrize("solve", [brute_force_tour, held_karp_tour])


@st.composite
def graphs(draw):
    """Directed, with negative weights and missing edges."""
    cities = MIXED[: draw(st.integers(2, len(MIXED)))]
    graph = {city: {} for city in cities}
    for u, v in permutations(cities, 2):
        if (weight := draw(st.integers(-2, 12))) < 9:
            graph[u][v] = weight
    return graph


@exact
@given(graph=graphs())
def test_the_tour_is_the_shortest_of_the_full_cycles_that_networkx_lists(solve, graph):
    cycles = nx.simple_cycles(nx.DiGraph({u: list(graph[u]) for u in graph}))
    lengths = [tour_length(graph, cycle) for cycle in cycles if len(cycle) == len(graph)]
    if lengths:
        tour = solve(graph)
        assert tour[0] == 0
        assert check_tour(graph, tour, min(lengths)) is None
    else:
        with pytest.raises(InputError, match="has no tour"):
            solve(graph)


@exact
@pytest.mark.parametrize("graph", [{}, {"a": {}}, {"a": {"a": 5}}])
def test_fewer_than_two_cities_need_no_travel(solve, graph):
    assert solve(graph) == list(graph)
    assert tour_length(graph, solve(graph)) == 0


@pytest.mark.parametrize(
    ("solve", "limit"),
    [(brute_force_tour, MAX_BRUTE_FORCE_CITIES), (held_karp_tour, MAX_HELD_KARP_CITIES)],
)
def test_too_many_cities_are_refused(solve, limit):
    with pytest.raises(InputError, match=f"at most {limit} cities"):
        solve(load_map(limit + 1).flights)
