"""The boards on which a finder and a player are tried."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import permutations
from typing import Any

from boggle.board import Board
from boggle.classroom.checks.inputs import fewer
from boggle.classroom.checks.kind import LEXICONS, MINIMUM, Groups
from boggle.lexicons import BinarySearchLexicon, LinearLexicon, SlotTrie, Trie


@dataclass(frozen=True)
class Puzzle:
    """A board, and the words to look for on it. A finder is given one word."""

    board: Board
    words: Any
    min_length: int = 1
    lexicon: Callable[[Any], Any] = Trie

    def smaller(self) -> Iterator["Puzzle"]:
        yield from (replace(self, words=words) for words in fewer(self.words) if words)
        rows = rows_of(self.board)
        for grid in [*fewer(rows), *zip(*map(fewer, rows), strict=True)]:  # shorter, or narrower
            if grid and grid[0]:
                yield replace(self, board=_from_rows(grid))
        if min(map(len, self.words)) > 2:
            yield replace(self, words=tuple(word[:-1] for word in self.words))
            yield replace(self, words=tuple(word[1:] for word in self.words))


def rows_of(board: Board) -> list[tuple[str, ...]]:
    return [board.faces[i : i + board.cols] for i in range(0, len(board.faces), board.cols or 1)]


def _from_rows(rows: Sequence[Sequence[str]]) -> Board:
    return Board(len(rows), len(rows[0]), tuple(face for row in rows for face in row))


def puzzle(board: str, words: str, min_length: int = 1) -> Puzzle:
    return Puzzle(Board.parse(board), tuple(words.split()), min_length)


def _every_way(text: str, words: str) -> list[Puzzle]:
    """The board turned and mirrored, so that no order of searching is lucky."""
    boards = [Board.parse(text)]
    boards.append(_from_rows(rows_of(boards[0])[::-1]))
    for _ in range(6):
        boards.append(_from_rows(list(zip(*reversed(rows_of(boards[-2])), strict=True))))
    return [Puzzle(board, tuple(words.split())) for board in dict.fromkeys(boards)]


def _single_steps() -> Iterator[Puzzle]:
    for a, t in permutations(range(4), 2):
        faces = tuple({a: "a", t: "t"}.get(cell, "x") for cell in range(4))
        yield Puzzle(Board(2, 2, faces), ("at",))


def _random_puzzles(words: int, boards: int, seed: int) -> Iterator[Puzzle]:
    """Of six cells, so that a player that never prunes can finish."""
    rng = random.Random(seed)
    for i in range(boards):
        faces = ["a", "a", "t", "t", "e", "e", "qu" if i % 3 == 0 else "s"]
        board = Board(2 + i % 2, 3 - i % 2, tuple(rng.choices(faces, k=6)))
        each = ("".join(rng.choices(faces, k=rng.randint(2, 5))) for _ in range(words))
        yield Puzzle(board, tuple(each))


@cache
def board_groups(*, many_words: bool) -> Groups:
    groups: Groups = {
        "One step in each direction": list(_single_steps()),
        "Words that turn a corner": _every_way("te/xa", "tea"),
        "A word that fills the board": _every_way("te/sa", "teas"),
        "Words that are not there": [puzzle("te/sa", w) for w in ("dog", "ten", "pea", "tie")],
        "No cell twice": [p for w in ("tat", "see", "state") for p in _every_way("te/sa", w)],
        "Boards that are not square": _every_way("cat/", "cat") + _every_way("str/mae", "stream"),
        "Cells that do not touch": _every_way("axt/", "at")
        + _every_way("xxa/txx", "at")
        + _every_way("axte/", "ate"),
        "False starts and dead ends": _every_way("txta/", "ta") + _every_way("etea/", "tea"),
        "A cell that a dead end has used": _every_way("eel/", "eel")
        + _every_way("fex/exl", "feel"),
        "Qu and other long faces": _every_way("qu i/t x", "quit")
        + _every_way("a qu/x a", "aqua")
        + [puzzle("qu a/t x", word) for word in ("qat", "qiat")]
        + _every_way("s ing/x x", "sing"),
        "Blocked cells": _every_way("a_t/", "at") + _every_way("a_/_t", "at"),
        "A long word": [puzzle("note/koob", "notebook")],
    }
    if not many_words:
        return groups | {"Random boards": list(_random_puzzles(1, 200, 0))}
    others = zip(
        _random_puzzles(25, 3, 1), (LinearLexicon, BinarySearchLexicon, SlotTrie), strict=True
    )
    return groups | {
        "A word that is also a prefix": _every_way("te/sa", "tea teas"),
        "A word that lies in two places": _every_way("ete/", "te") + _every_way("te/ea", "tea"),
        MINIMUM: [puzzle("te/sa", "at tea east", n) for n in (2, 3, 4, 5)]
        + [puzzle("qu i/t x", "quit", 4)],
        LEXICONS: [replace(case, lexicon=lexicon) for case, lexicon in others],
        "Random boards": list(_random_puzzles(25, 12, 0)),
    }
