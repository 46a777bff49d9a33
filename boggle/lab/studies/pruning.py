"""What pruning saves, depth by depth."""

from collections import Counter
from functools import cache

from boggle.board import Board
from boggle.boardpaths import paths_by_length
from boggle.dice import roll
from boggle.lab.study import Study, Trial, grid, once, study_words
from boggle.lexicons import HashLexicon, Status
from boggle.players import board_first


class _Tally(HashLexicon):
    """A lexicon that notes how many cells lie behind each question put to it."""

    def __init__(self, word_list: str) -> None:
        super().__init__(study_words(word_list))
        self.seen: Counter[tuple[int, Status]] = Counter()

    def status(self, text: str) -> Status:
        status = super().status(text)
        self.seen[len(text) - text.count("q"), status] += 1  # every q on these dice is a qu
        return status


@cache
def _tally(side: int, boards: int, word_list: str, seed: int) -> Counter[tuple[int, Status]]:
    tally = _Tally(word_list)
    for board in roll("duke4", boards, seed):
        board_first(Board(side, side, board.faces[: side**2]), tally)
    return tally.seen


@cache
def _paths(side: int) -> dict[int, int]:
    return paths_by_length(Board.parse("a" * side**2))


def _prune(side: int, boards: int, depth: int, word_list: str, seed: int) -> Trial:
    """Only the counts matter: of all the paths of one length, how many were looked up?"""
    seen = _tally(side, boards, word_list, seed)
    looked_up = sum(seen[depth, status] for status in Status)
    counts = {
        "paths": _paths(side)[depth] * boards,
        "looked_up": looked_up,
        "pruned": seen[depth, Status.NEITHER],
    }
    return Trial(run=lambda: counts, counts=dict)


STUDIES = [
    Study(
        name="pruning",
        question="At each depth, how many of a board's paths does board-first look up?",
        prepare=_prune,
        quick=once(grid(side=[3], boards=[10], depth=range(1, 10))),
        full=once(grid(side=[4], boards=[500], depth=range(1, 17))),
        words=("default",),
    ),
]
