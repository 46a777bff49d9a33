import pytest

from boggle.certificates import check_components, check_cycle, check_topological_order

GRAPH = {"a": {"b": 1}, "b": {"a": 1, "c": 1}, "c": {}, "z": {}}
CHAIN = {"a": {"b": 1}, "b": {"c": 1}, "c": {}}


def test_right_answers_pass():
    assert check_cycle(GRAPH, "aba", directed=True) is None
    assert check_topological_order(CHAIN, "abc") is None
    assert check_components(GRAPH, ["z", "cba"]) is None
    assert check_components(GRAPH, ["ab", "z", "c"], strong=True) is None


@pytest.mark.parametrize(
    ("cycle", "cause"),
    [
        ("a", "at least one edge"),
        ("abc", "ends where it began"),
        ("abca", "no edge from 'c' to 'a'"),
        ("ababa", "twice"),
        ("aba", "There and back"),
    ],
)
def test_each_wrong_cycle_is_caught(cycle, cause):
    assert cause in check_cycle(GRAPH, cycle, directed=False)


@pytest.mark.parametrize(
    ("order", "cause"),
    [("ab", "0 times"), ("abcc", "2 times"), ("abcq", "not a vertex"), ("acb", "'b' to 'c'")],
)
def test_each_wrong_order_is_caught(order, cause):
    assert cause in check_topological_order(CHAIN, order)


@pytest.mark.parametrize(
    ("pieces", "strong", "cause"),
    [
        (["abc", "z", ""], False, "empty"),
        (["abc"], False, "'z' appears 0 times"),
        (["ab", "c", "z"], False, "An edge joins 'b' and 'c'"),
        (["abcz"], False, "from 'a' to 'z'"),
        (["abc", "z"], True, "from 'c' to 'a'"),
        (["a", "b", "c", "z"], True, "leads back"),
    ],
)
def test_each_wrong_division_is_caught(pieces, strong, cause):
    assert cause in check_components(GRAPH, pieces, strong=strong)
