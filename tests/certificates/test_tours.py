import pytest

from boggle.certificates import check_tour

GRAPH = {"a": {"b": 1}, "b": {"c": 2}, "c": {"a": 3}}


def test_a_tour_passes_from_any_start():
    assert check_tour(GRAPH, "abc", 6) is None
    assert check_tour(GRAPH, "cab", 6) is None


@pytest.mark.parametrize(
    ("tour", "length", "complaint"),
    [
        ("abx", 6, "x is not a vertex"),
        ("abca", 6, "a twice"),
        ("ab", 1, "misses c"),
        ("acb", 6, "a → c is not an edge"),
        ("abc", 3, "is 6, not 3"),
    ],
)
def test_wrong_answers_fail(tour, length, complaint):
    assert complaint in check_tour(GRAPH, tour, length)
