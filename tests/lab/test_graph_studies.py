import pytest

from boggle.errors import InputError
from boggle.graphs import bfs
from boggle.lab import run_study


def test_a_student_s_bfs_joins_the_race():
    frame = run_study("traversal", extra={"mine": lambda graph, source: bfs(graph, source)})
    assert set(frame["search"][frame["status"] == "ok"]) == {"bfs", "dfs", "networkx", "mine"}


def test_a_bfs_that_stops_early_is_not_timed_as_if_it_were_right():
    with pytest.raises(InputError, match="mine"):
        run_study("traversal", extra={"mine": lambda graph, source: ({source: 0}, {source: None})})
