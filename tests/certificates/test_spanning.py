from itertools import combinations

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from boggle.certificates import check_spanning_forest
from boggle.graphs import as_graph

GRAPH = as_graph([("a", "b", 1), ("b", "c", 2), ("a", "c", 3), ("x", "y", 1)])


@pytest.mark.parametrize(
    ("edges", "complaint"),
    [
        ([("a", "x", 1)], "not an edge"),
        ([("?", "a", 1)], "not an edge"),
        ([("a", "b", 0)], "weighs 1, not 0"),
        ([("a", "b", 1), ("b", "a", 1)], "closes a cycle"),
        ([("a", "b", 1), ("b", "c", 2)], "x and y are joined in the graph"),
        ([("a", "b", 1), ("a", "c", 3), ("x", "y", 1)], "not minimal: b – c weighs 2"),
    ],
)
def test_wrong_answers_fail(edges, complaint):
    assert complaint in check_spanning_forest(GRAPH, edges)


@given(st.lists(st.integers(0, 3), min_size=6, max_size=6))
def test_exactly_the_lightest_spanning_trees_pass(weights):
    edges = [(*pair, w) for pair, w in zip(combinations(range(4), 2), weights, strict=True)]
    trees = [t for t in combinations(edges, 3) if len(nx.Graph([e[:2] for e in t])) == 4]
    lightest = min(sum(w for _, _, w in tree) for tree in trees)
    for chosen in combinations(edges, 3):
        right = chosen in trees and sum(w for _, _, w in chosen) == lightest
        assert (check_spanning_forest(as_graph(edges), chosen) is None) == right
