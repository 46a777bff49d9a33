from math import inf

import pytest

from boggle.errors import InputError
from boggle.graphs import bfs, dijkstra, kruskal
from boggle.lab import run_study


def every_vertex(graph, source):
    dist, prev = dijkstra(graph, source)
    return {v: float(dist.get(v, inf)) for v in graph}, prev


def without_weights(graph):
    return {(v, u) for u, v, _ in kruskal(graph)}


@pytest.mark.parametrize(
    ("study", "mine"), [("shortest-paths", every_vertex), ("spanning-trees", without_weights)]
)
def test_a_students_function_is_timed_beside_ours(study, mine):
    rows = run_study(study, extra={"mine": mine})
    assert set(rows[rows.algorithm == "mine"].status) == {"ok"}
    assert rows.groupby("vertices").checksum.nunique().eq(1).all()


def test_wrong_distances_are_not_timed():
    with pytest.raises(InputError, match="mine"):
        run_study("shortest-paths", extra={"mine": bfs})
