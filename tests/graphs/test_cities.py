from itertools import permutations

import pytest

from boggle.errors import InputError
from boggle.graphs import bfs, load_map
from boggle.graphs.properties import is_complete, is_undirected


def test_the_map_has_a_hundred_cities_at_their_real_distances():
    usa = load_map()
    assert len(usa.flights) == len(usa.pos) == 100
    assert is_complete(usa.flights)
    assert usa.flights["New York City"]["Los Angeles"] == pytest.approx(3940, abs=10)
    assert usa.pos["Seattle"][0] < usa.pos["Miami"][0]
    assert usa.pos["Seattle"][1] > usa.pos["Miami"][1]


@pytest.mark.parametrize("count", [1, 2, 12, 100])
def test_the_roads_are_few_and_join_every_city(count):
    roads = load_map(count).roads
    assert is_undirected(roads)
    assert len(bfs(roads, "New York City")[0]) == count
    assert sum(map(len, roads.values())) < 6 * count


def test_no_detour_is_shorter_than_a_flight():
    km = load_map().flights
    assert all(km[a][c] <= km[a][b] + km[b][c] for a, b, c in permutations(km, 3))


@pytest.mark.parametrize("count", [0, 101])
def test_a_count_outside_the_map_is_refused(count):
    with pytest.raises(InputError, match="from 1 to 100"):
        load_map(count)
