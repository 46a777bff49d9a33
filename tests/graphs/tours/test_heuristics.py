import math
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boggle.certificates import check_tour
from boggle.errors import InputError
from boggle.graphs import (
    held_karp_tour,
    kicked_tour,
    load_map,
    nearest_neighbour_tour,
    spanning_tree_bound,
    spanning_tree_tour,
    tour_length,
    two_opt,
)

HEURISTICS = [
    nearest_neighbour_tour,
    spanning_tree_tour,
    lambda graph: two_opt(graph, list(graph)),
    lambda graph: kicked_tour(graph, kicks=30),
]


@st.composite
def maps(draw):
    """Cities of mixed types, some of them on the same spot."""
    places = draw(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6)), max_size=8))
    cities = {str(i) if i % 2 else i: place for i, place in enumerate(places)}
    return {u: {v: math.dist(cities[u], cities[v]) for v in cities if v != u} for u in cities}


@given(maps())
def test_every_heuristic_gives_a_tour_and_the_tree_bounds_hold(graph):
    optimum = tour_length(graph, held_karp_tour(graph))
    for heuristic in HEURISTICS:
        tour = heuristic(graph)
        assert tour[:1] == list(graph)[:1]
        assert check_tour(graph, tour, tour_length(graph, tour)) is None
    bound = spanning_tree_bound(graph)
    assert bound <= optimum + 1e-9
    assert tour_length(graph, spanning_tree_tour(graph)) <= 2 * bound + 1e-9


def test_nearest_neighbour_takes_the_nearest_city_left():
    line = [0, 1, -2, 5, -11]
    graph = {u: {v: abs(u - v) for v in line if v != u} for u in sorted(line, key=lambda x: x % 7)}
    assert nearest_neighbour_tour(graph) == [0, 1, -2, 5, -11]


def test_after_two_opt_no_reversal_helps():
    graph = load_map(25).flights
    start = list(graph)
    tour = two_opt(graph, start)
    assert start == list(graph)
    for i, j in combinations(range(26), 2):
        other = tour[:i] + tour[i:j][::-1] + tour[j:]
        assert tour_length(graph, other) >= tour_length(graph, tour)


def test_kicks_are_seeded_and_never_make_the_tour_longer():
    graph = load_map(60).flights
    lengths = [tour_length(graph, kicked_tour(graph, kicks)) for kicks in (0, 5, 20, 80, 320)]
    assert lengths == sorted(lengths, reverse=True)
    assert lengths[-1] < lengths[0]
    assert kicked_tour(graph, 20, seed=1) == kicked_tour(graph, 20, seed=1)
    assert kicked_tour(graph, 20, seed=1) != kicked_tour(graph, 20, seed=2)


@pytest.mark.parametrize("heuristic", HEURISTICS)
def test_missing_and_one_way_edges_are_refused(heuristic):
    with pytest.raises(InputError, match="a has none to c"):
        heuristic({"a": {"a": 0, "b": 1}, "b": {"a": 1, "c": 1}, "c": {"b": 1}})
    with pytest.raises(InputError, match="undirected"):
        heuristic({"a": {"b": 1}, "b": {"a": 2}})


def test_two_opt_refuses_what_is_not_a_tour():
    with pytest.raises(InputError, match="exactly once"):
        two_opt(load_map(2).flights, ["New York City", "New York City"])
