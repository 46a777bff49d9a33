import subprocess
import sys

import pytest

from boggle.bananagrams import Grid, Move, Outcome
from boggle.lab.studies import bananagrams, find_study

PEER = """
import sys
for hand in sys.stdin:
    print({"cat": "0.5 cat", "dog": "0.25 gdo"}.get(hand.strip(), "2"), flush=True)
"""


def test_a_peer_is_timed_by_its_own_clock_and_its_grids_are_checked(monkeypatch):
    start = subprocess.Popen
    monkeypatch.setattr(bananagrams, "peer_path", lambda name: name)
    monkeypatch.setattr(bananagrams, "_peer", bananagrams.cache(bananagrams._peer.__wrapped__))
    monkeypatch.setattr(bananagrams, "deal", lambda size, seed: ["cat", "dog", "zzz"][seed])
    monkeypatch.setattr(
        subprocess, "Popen", lambda _, **kw: start([sys.executable, "-c", PEER], **kw)
    )
    trials = [find_study("bananagrams-hands").prepare("rust solver", "common", n) for n in range(3)]
    assert [trial.readings(trial.run()) for trial in trials] == [
        {"seconds": 0.5, "outcome": "solved"},
        {"seconds": 0.25, "outcome": "illegal"},
        {"seconds": 2.0, "outcome": "gave up"},
    ]


@pytest.mark.parametrize(
    "wrong",
    [
        Outcome("solved", Grid("cat").play(Move("tca"))),
        Outcome("impossible", stuck="c"),
        Outcome("impossible", prices={"c": 1, "a": 1, "t": 1}),
    ],
    ids=["grid", "stuck tile", "prices"],
)
def test_a_wrong_answer_of_ours_stops_the_study(monkeypatch, wrong):
    monkeypatch.setattr(bananagrams, "deal", lambda size, seed: "cat")
    trial = find_study("bananagrams-hands").prepare("grid or proof", "common", 0)
    with pytest.raises(AssertionError, match="a wrong answer for cat"):
        trial.readings(wrong)
