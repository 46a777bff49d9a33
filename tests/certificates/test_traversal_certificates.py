import pytest

from boggle.certificates import check_bfs, check_dfs

# A triangle s, a, b with a tail b, c; z is out of reach.
GRAPH = {
    "s": {"a": 1, "b": 1},
    "a": {"s": 1, "b": 1},
    "b": {"s": 1, "a": 1, "c": 1},
    "c": {"b": 1},
    "z": {},
}
DIST = {"s": 0, "a": 1, "b": 1, "c": 2}
PREV = {"s": None, "a": "s", "b": "s", "c": "b"}


def test_right_answers_pass_whichever_way_they_break_ties():
    assert check_bfs(GRAPH, "s", DIST, PREV) is None
    assert check_dfs(GRAPH, "s", {"s": None, "a": "s", "b": "a", "c": "b"}) is None
    assert check_dfs(GRAPH, "s", {"s": None, "b": "s", "c": "b", "a": "b"}) is None


@pytest.mark.parametrize(
    ("dist", "prev", "cause"),
    [
        ({}, {}, "The source 's' is not in prev"),
        (DIST, {**PREV, "s": "a"}, "comes from nowhere"),
        ({**DIST, "z": 1}, PREV, "'z' is in dist but not prev"),
        ({**DIST, "q": 1}, {**PREV, "q": "s"}, "'q' is not a vertex"),
        ({**DIST, "z": 1}, {**PREV, "z": "s"}, "not a reached vertex with an edge to 'z'"),
        ({**DIST, "z": 0}, {**PREV, "z": None}, "not a reached vertex with an edge to 'z'"),
        ({"s": 0}, {"s": None}, "'a' is missing"),
        ({v: d + 1 for v, d in DIST.items()}, PREV, "The source is 0 edges"),
        ({**DIST, "c": 1}, PREV, "one edge past 'b'"),
        ({**DIST, "b": 2, "c": 3}, {**PREV, "b": "a"}, "through 's' it is 1"),
    ],
)
def test_each_wrong_bfs_is_caught(dist, prev, cause):
    assert cause in check_bfs(GRAPH, "s", dist, prev)


@pytest.mark.parametrize(
    ("prev", "cause"),
    [
        (PREV, "left 'a' while its neighbour 'b' was new"),
        ({"s": None, "a": "b", "b": "a", "c": "b"}, "before 'b' itself was reached"),
        ({"s": None, "a": "s", "b": "a"}, "'c' is missing"),
    ],
)
def test_each_wrong_dfs_is_caught(prev, cause):
    assert cause in check_dfs(GRAPH, "s", prev)
