"""Listing every high-scoring board, with a proof that none is missed: ours and the peer's."""

import re

from boggle.best import canonical, prove_best
from boggle.lab.studies._hybrid_boggle import COMMIT, PEER, peer_program
from boggle.lab.study import Plan, Row, Study, Trial, Unavailable, grid, once, study_words

_CLASSES = "bdfgjqvwxz aeiou lnrsy chkmpt"  # the peer's README gives these for 3x3


def _ours(size: str, words: str, at_least: int) -> Row:
    rows, cols = map(int, size.split("x"))
    proof = prove_best(rows, cols, study_words(words), at_least=at_least, workers=1)
    if not proof.proved:
        raise KeyboardInterrupt
    boards = {(score, str(board)) for score, board in proof.boards}
    return {"boards": boards, "work": {"racks": proof.racks, "scored": proof.scored}}


def _list_boards(prover: str, size: str, words: str, at_least: int, seed: int) -> Trial:
    """On one core, from the list of words to the list of boards. Compiling is not timed."""
    if prover == PEER:
        options = ["--size", size.replace("x", ""), "--random_seed", str(seed)]
        start = peer_program("break_all", [_CLASSES, str(at_least), *options], words)
    else:
        study_words(words)
        prove_best(2, 2, ["tea"], at_least=1)

    def run_peer() -> Row:
        boards = set()
        with start() as peer:
            for line in peer.stdout or ():
                if found := re.match(r"Unable to break board: (\w+) (\d+)", line):
                    boards.add((int(found[2]), str(canonical(found[1]))))
                elif line.startswith("Broke "):
                    return {"boards": boards, "time": {"seconds": sum(peer.cpu_times()[:2])}}
        raise Unavailable(f"{PEER}'s break_all stopped before its end")

    def counts(result: Row) -> Row:
        scores = [score for score, _ in result["boards"]]
        listed = {"boards": len(scores), "total_score": sum(scores), "best": max(scores, default=0)}
        return {**listed, **result.get("work", {})}

    return Trial(
        run=run_peer if prover == PEER else lambda: _ours(size, words, at_least),
        answer=lambda result: sorted(result["boards"]),
        counts=counts,
        readings=lambda result: result.get("time", {}),
    )


def _plan(size: str, words: str, at_least: int, provers: list[str]) -> Plan:
    cases = grid(size=[size], words=[words], at_least=[at_least], prover=provers)
    return once(cases, budget=2 * 3600)


STUDIES = [
    Study(
        name="proof",
        question="How long does one core take to list every 3×3 board of 500 points or more?",
        prepare=_list_boards,
        quick=_plan("2x4", "common", 140, ["ours"]),
        full=_plan("3x3", "enable2k", 500, ["ours", PEER]),
        contender="prover",
        words=("common", "enable2k"),
        peers=COMMIT,
    )
]
