"""What passes `check` also runs in the benchmarks and in the step player, unchanged."""

from dataclasses import replace

import pytest

from boggle import Board
from boggle.lab import run_study
from boggle.lab.studies import find_study
from boggle.lexicons import Trie
from boggle.players import board_first
from boggle.viz import step_through
from tests.classroom import solutions as s

BOARD = Board.parse("te/sa")
GRAPH = {"a": {"b": 9, "c": 1}, "b": {"a": 9, "c": 2}, "c": {"a": 1, "b": 2}}


@pytest.mark.parametrize(
    ("name", "solutions"),
    [
        ("lexicon-build", [s.TrieLexicon, s.BisectLexicon]),
        ("lexicon-iteration", [s.TrieLexicon, s.SetLexicon]),
        ("lexicon-lookup", [s.SortedLexicon, s.TrieLexicon, s.SetLexicon]),
        ("player-lexicons", [s.SortedLexicon, s.TrieLexicon]),
        ("finder", [s.grid_finder, s.marking_finder, s.queue_finder]),
        ("players", [s.marking_player, s.generator_player]),
        ("traversal", [s.queue_bfs, s.layer_bfs]),
        ("shortest-paths", [s.heap_dijkstra, s.scanning_dijkstra]),
        ("spanning-trees", [s.lazy_prim, s.labelling_kruskal]),
    ],
)
def test_a_solution_is_timed_beside_ours_and_agrees(name, solutions):
    study = find_study(name)
    first_case = replace(study.quick, cases=study.quick.cases[:1], repeats=1, warm_up=False)
    extra = {solution.__name__: solution for solution in solutions}
    rows = run_study(replace(study, quick=first_case), extra=extra)
    assert list(rows[study.contender][1:]) == list(extra)
    assert set(rows["status"]) == {"ok"}
    assert rows["checksum"].nunique(dropna=False) == 1


@pytest.mark.parametrize(
    ("function", "arguments", "result"),
    [
        (s.marking_finder, (BOARD, "tea"), "[0, 1, 3]"),
        (s.marking_player, (BOARD, Trie(["tea"]), 3), "tea"),
        (s.queue_bfs, (GRAPH, "a"), "'b': 1"),
        (s.heap_dijkstra, (GRAPH, "a"), "'b': 3"),
        (s.lazy_prim, (GRAPH,), "('c', 'b')"),
        (s.SortedLexicon(["at", "tea"]).status, ("te",), "PREFIX"),
        (board_first, (BOARD, s.TrieLexicon(["tea"])), "tea"),
    ],
)
def test_a_solution_can_be_stepped_through_to_its_result(function, arguments, result):
    _, returns, last_step = repr(step_through(function, *arguments)).rpartition(" returns ")
    assert returns
    assert result in last_step.splitlines()[0]
