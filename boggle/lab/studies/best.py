"""The search for the best board: against the record holder's, and one method against the other."""

import importlib.util
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import psutil

from boggle.best import Best, find_best
from boggle.dice import can_roll
from boggle.lab.study import Plan, Row, Study, Trial, Unavailable, grid, peer_path, study_words
from boggle.workers import open_executor

# ENABLE2K's records, from Dan Vanderkam's hybrid-boggle. All but the last are proven optimal.
_RECORDS = {"3x3": 545, "3x4": 1651, "4x4": 3625, "5x5": 10_406}
_METHODS = ("climb", "anneal")
_PEER = "hybrid-boggle"
_MOST_RUNS = 1000


def _search(size: str, words: str, seed: int, **options: Any) -> Best:
    """On one core, so that even a search that stops at a target always does the same work."""
    rows, cols = map(int, size.split("x"))
    with open_executor(workers=1) as executor:
        best = find_best(rows, cols, study_words(words), seed, executor=executor, **options)
    if best.interrupted:
        raise KeyboardInterrupt
    return best


def _ours(size: str, words: str, seed: int, **options: Any) -> Trial:
    _search("1x1", words, seed, runs=1)  # the trie is built and the scorer compiled off the clock
    record = {"record": _RECORDS[size]} if words == "enable2k" else {}
    return Trial(
        run=lambda: _search(size, words, seed, **options),
        counts=lambda best: {
            "score": best.score,
            "board": str(best.board),
            "scored": best.scored,
            "finished": best.runs,
            "on_best": sum(peak.runs for peak in best.peaks if peak.score == best.score),
            "rollable": can_roll(best.board, "duke5" if size == "5x5" else "duke4"),
            **record,
        },
    )


def _race(searcher: str, size: str, words: str, target: int, seed: int) -> Trial:
    if searcher != _PEER:
        return _ours(size, words, seed, method=searcher, target=target, runs=_MOST_RUNS)
    folder, module = peer_path(_PEER).resolve(), importlib.util.find_spec("cpp_boggle")
    if not module or not module.origin:
        raise Unavailable("build hybrid-boggle's module cpp_boggle, and put it on PYTHONPATH")
    # Its package is called boggle too, so it runs in a process of its own, with its own defaults.
    paths = os.pathsep.join([str(folder), str(Path(module.origin).resolve().parent)])
    command = [sys.executable, "-B", "-u", "-m", "boggle.hillclimb", str(_MOST_RUNS)]
    command += ["--size", size.replace("x", ""), "--random_seed", str(seed * _MOST_RUNS)]
    command += ["--dictionary", str(folder / "wordlists" / f"{words}.txt")]

    def run() -> Row:
        with (
            tempfile.TemporaryDirectory() as scratch,  # it writes logs where it runs
            subprocess.Popen(
                command,
                cwd=scratch,
                env=os.environ | {"PYTHONPATH": paths},
                stdout=subprocess.PIPE,
                text=True,
            ) as peer,
        ):
            try:
                return _watch(psutil.Process(peer.pid), peer.stdout or (), target)
            finally:
                peer.kill()

    return Trial(
        run=run,
        counts=lambda row: {"score": row["score"], "finished": row["finished"]},
        readings=lambda row: {"seconds": row["seconds"]},
    )


def _watch(peer: psutil.Process, lines: Iterable[str], target: int) -> Row:
    """The peer's CPU time from the start of its first climb until it first reports the target."""
    starts = []
    for line in lines:
        seconds = sum(peer.cpu_times()[:2])
        if "starting hillclimb" in line:
            starts.append(seconds)
        elif "max(scores)=(" in line:
            score = int(line.partition("max(scores)=(")[2].partition(",")[0])
            if score >= target:
                return {"score": score, "finished": len(starts) - 1, "seconds": seconds - starts[0]}
    raise Unavailable(f"{_PEER}'s hill climber stopped before it reached {target}")


def _one_run(method: str, size: str, words: str, seed: int) -> Trial:
    return _ours(size, words, seed, method=method, runs=1)


def _many_runs(size: str, words: str, runs: int, seed: int) -> Trial:
    return _ours(size, words, seed, runs=runs)


def _once(cases: Any) -> Plan:
    return Plan(cases, repeats=1, budget=3600, warm_up=False)


STUDIES = [
    Study(
        name="best-race",
        question="How long does one core take to find the best 4×4 board, from random starts?",
        prepare=_race,
        quick=_once(
            grid(searcher=_METHODS, size=["3x3"], words=["common"], target=[200], seed=[0])
        ),
        full=_once(
            grid(
                searcher=[*_METHODS, _PEER],
                size=["4x4"],
                words=["enable2k"],
                target=[_RECORDS["4x4"]],
                seed=range(10),
            )
        ),
        contender="searcher",
        words=("common", "enable2k"),
        peers={_PEER: "4347e8018fbb2495902cf06bba98ecfa516f4ae2"},
    ),
    Study(
        name="best-methods",
        question="How high does one run of hill climbing get, and one of annealing, at each size?",
        prepare=_one_run,
        quick=_once(grid(method=_METHODS, size=["2x3", "3x3"], words=["common"], seed=[0])),
        full=_once(grid(method=_METHODS, size=_RECORDS, words=["enable2k"], seed=range(12))),
        contender="method",
        words=("common", "enable2k"),
    ),
    Study(
        name="best-records",
        question="Does a fixed number of climbs from random starts reach the published records?",
        prepare=_many_runs,
        quick=_once(grid(size=["2x3", "3x3"], words=["common"], runs=[3])),
        full=_once(grid(size=_RECORDS, words=["enable2k"], runs=[60])),
        words=("common", "enable2k"),
    ),
]
