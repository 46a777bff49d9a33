from math import inf, nan

import pytest

from boggle.certificates import check_negative_cycle, check_shortest_paths

GRAPH = {"s": {"a": 5, "b": 1}, "a": {"c": 0}, "b": {"a": 2}, "c": {"a": 0}, "far": {"s": 1}}
DIST = {"s": 0, "a": 3, "b": 1, "c": 3}
PREV = {"s": None, "a": "b", "b": "s", "c": "a"}


def test_right_answers_pass():
    assert check_shortest_paths(GRAPH, "s", DIST, PREV) is None
    assert check_shortest_paths(GRAPH, "s", DIST | {"far": inf}, PREV | {"far": None}) is None


def test_rounding_is_allowed_for():
    graph = {0: {1: 0.1}, 1: {2: 0.2}, 2: {}}
    assert check_shortest_paths(graph, 0, {0: 0, 1: 0.1, 2: 0.3}, {1: 0, 2: 1}) is None


@pytest.mark.parametrize(
    ("dist", "prev", "complaint"),
    [
        ({"s": 1}, {}, "distance 0"),
        ({}, {"s": "far"}, "should have no prev"),
        ({"x": 1}, {}, "not a vertex"),
        ({"c": inf}, {}, "c has no distance"),
        ({"a": 5, "c": 5}, {"a": "s"}, "through b it is 3"),
        ({"a": 2, "c": 2}, {}, "through its prev b it is 3"),
        ({"c": nan}, {}, "c is at distance nan"),
        ({}, {"a": "s"}, "through its prev s it is 5"),
        ({}, {"a": "c"}, "in a circle"),
        ({}, {"c": None}, "no prev"),
        ({}, {"c": "b"}, "no path from the source ends b → c"),
        ({"far": 7}, {}, "far has a distance, but no prev"),
        ({}, {"far": "s"}, "but no distance"),
    ],
)
def test_wrong_answers_fail(dist, prev, complaint):
    assert complaint in check_shortest_paths(GRAPH, "s", DIST | dist, PREV | prev)


def test_negative_cycles():
    graph = {0: {1: 1, 2: 1}, 1: {0: -2}, 2: {0: -1}}
    assert check_negative_cycle(graph, [0, 1, 0]) is None
    assert "not negative" in check_negative_cycle(graph, [0, 2, 0])
    assert "ends where it starts" in check_negative_cycle(graph, [1, 0])
    assert "1 → 2 is not an edge" in check_negative_cycle(graph, [0, 1, 2, 0])
