"""The search for the best board: against the published records, and their holder's search."""

import math
from functools import partial
from pathlib import Path
from typing import Any

import psutil

from boggle.best import Best, find_best
from boggle.lab.studies._hybrid_boggle import COMMIT, PEER, peer_program, word_source
from boggle.lab.study import Case, Plan, Row, Study, Trial, Unavailable, grid, once, study_words
from boggle.workers import open_executor

# ENABLE2K's records, from Dan Vanderkam's hybrid-boggle. All but the last are proven optimal.
_RECORDS = {"3x3": 545, "3x4": 1651, "4x4": 3625, "5x5": 10_406}
_RECORDS_5X5 = {
    "enable2k": _RECORDS["5x5"],
    "ospd5": 10_473,
    "twl06": 10_769,
    "naspa2023": 11_371,
    "yawl": 13_625,
    "sowpods": 14_488,
}
_METHODS = ("climb", "anneal")
_MOST_RUNS = 1000
_once = partial(once, budget=3600)


def _search(size: str, words: str | Path, seed: int, **options: Any) -> Best:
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
            **record,
        },
    )


def _race(searcher: str, size: str, words: str, target: int, seed: int) -> Trial:
    if searcher == PEER:
        return _peer(size, words, target, math.inf, seed)
    return _ours(size, words, seed, method=searcher, target=target, runs=_MOST_RUNS)


def _chase(searcher: str, size: str, words: str, target: int, limit: float, seed: int) -> Trial:
    """Search until `target` is scored, or for `limit` seconds."""
    if searcher == PEER:
        return _peer(size, words, target, limit, seed)
    source = word_source(words)
    _search("1x1", source, seed, runs=1, method=searcher, target=0)  # compiled off the clock
    return Trial(
        run=lambda: _search(size, source, seed, method=searcher, target=target, seconds=limit),
        counts=lambda best: {"score": best.score, "board": str(best.board), "scored": best.scored},
    )


def _peer(size: str, words: str, target: int, limit: float, seed: int) -> Trial:
    """Its hill climber, with its own defaults."""
    options = ["--size", size.replace("x", ""), "--random_seed", str(seed * _MOST_RUNS)]
    start = peer_program("hillclimb", [str(_MOST_RUNS), *options], words)

    def run() -> Row:
        with start() as peer:
            return _watch(peer, target, limit)

    return Trial(
        run=run,
        counts=lambda row: {"score": row["score"], "finished": row["finished"]},
        readings=lambda row: {"seconds": row["seconds"]},
    )


def _watch(peer: psutil.Popen, target: int, limit: float) -> Row:
    """The peer's CPU time from the start of its first climb until it first reports the target.

    It reports once a round, and may finish the round that it is in at the limit.
    """
    starts, best = [], 0
    for line in peer.stdout or ():
        seconds = sum(peer.cpu_times()[:2])
        if "starting hillclimb" in line:
            starts.append(seconds)
        elif "max(scores)=(" in line:
            best = max(best, int(line.partition("max(scores)=(")[2].partition(",")[0]))
            if best >= target or seconds - starts[0] >= limit:
                return {"score": best, "finished": len(starts) - 1, "seconds": seconds - starts[0]}
    raise Unavailable(f"{PEER}'s hill climber stopped before it reached {target}")


def _chases(lists: list[str], **factors: Any) -> list[Case]:
    """Each list comes with its own record as the target."""
    cases = grid(size=["5x5"], words=lists, **factors)
    return [{**case, "target": _RECORDS_5X5[case["words"]]} for case in cases]


def _small_chase(searchers: list[str]) -> Plan:
    """The target is soon reached, so the clock has no part in the counts."""
    cases = grid(size=["5x5"], words=["common"], searcher=searchers, limit=[600], seed=[0])
    return _once([{**case, "target": 2800} for case in cases])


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
                searcher=[*_METHODS, PEER],
                size=["4x4"],
                words=["enable2k"],
                target=[_RECORDS["4x4"]],
                seed=range(10),
            )
        ),
        contender="searcher",
        words=("common", "enable2k"),
        peers=COMMIT,
    ),
    Study(
        name="best-records",
        question="Does a fixed number of climbs from random starts reach the published records?",
        prepare=_ours,
        quick=_once(grid(size=["2x3", "3x3"], words=["common"], runs=[3])),
        full=_once(grid(size=_RECORDS, words=["enable2k"], runs=[60])),
        words=("common", "enable2k"),
    ),
    Study(
        name="best-5x5",
        question="How long does one core take to reach the 5×5 record of each of six word lists?",
        prepare=_chase,
        quick=_small_chase(["combine"]),
        full=_once(_chases(list(_RECORDS_5X5), searcher=["combine"], limit=[200], seed=range(3))),
        words=("common",),
        peers=COMMIT,
    ),
    Study(
        name="best-same-time",
        question="How high does each search get on a 5×5 board in one minute of one core?",
        prepare=_chase,
        quick=_small_chase(["combine", "climb"]),
        full=_once(
            _chases(["ospd5", "sowpods"], searcher=["combine", "climb", PEER], limit=[60], seed=[0])
        ),
        contender="searcher",
        words=("common",),
        peers=COMMIT,
    ),
]
