"""What the finder and the players cost, by lexicon, by board and by word list."""

import random
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from boggle.board import Board
from boggle.boardpaths import count_paths
from boggle.dice import roll
from boggle.finder import find_word
from boggle.lab.study import Case, Plan, Row, Study, Trial, grid
from boggle.lexicons import LEXICONS, Lexicon
from boggle.players import PLAYERS, Player, board_first
from boggle.tracing import count_steps
from boggle.wordlists import load_words

_Build = Callable[[Iterable[str]], Lexicon]
_MOST_TRACED = 300_000  # word and cell pairs: tracing more would take longer than the study


_words = cache(load_words)


@cache
def _sample(size: int, seed: int) -> list[str]:
    """Words of the default list. A smaller sample is part of a larger one."""
    return sorted(random.Random(seed).sample(_words("default"), len(_words("default")))[:size])


@lru_cache(maxsize=len(LEXICONS) + 1)
def _lexicon(lexicon: str | _Build, size: int, seed: int) -> Lexicon:
    build = LEXICONS[lexicon] if isinstance(lexicon, str) else lexicon
    return build(_sample(size, seed))


def _boards(side: int, count: int, seed: int) -> list[Board]:
    """Squares of any size, filled from rolls of the 4×4 dice."""
    faces = [face for board in roll("duke4", count * side**2, seed) for face in board.faces]
    cells = side**2
    return [Board(side, side, tuple(faces[i * cells : (i + 1) * cells])) for i in range(count)]


@cache
def _steps(player: str, side: int, size: int, count: int, seed: int) -> Row:
    """Cells tried, which are the same whatever the lexicon."""
    boards = _boards(side, count, seed)
    if player == "unpruned":
        return {"steps": sum(map(count_paths, boards))}
    if player == "lexicon-first" and size * side**2 * count > _MOST_TRACED:
        return {}
    trie = _lexicon("trie", size, seed)
    label = {"lexicon-first": "try", "board-first": "lookup", "trie-walker": "descend"}[player]
    return {"steps": sum(count_steps(PLAYERS[player], b, trie, 3)[1][label] for b in boards)}


def _play(
    player: str | Player, lexicon: str | _Build, side: int, size: int, boards: int, seed: int
) -> Trial:
    """Solve `boards` boards of one side, with `size` words. Building the lexicon is not timed."""
    play = PLAYERS[player] if isinstance(player, str) else player
    rolled, built = _boards(side, boards, seed), _lexicon(lexicon, size, seed)
    steps = _steps(player, side, size, boards, seed) if isinstance(player, str) else {}
    return Trial(
        run=lambda: [play(board, built, 3) for board in rolled],
        answer=lambda found: [set(words) for words in found],
        counts=lambda found: {"found": sum(len(set(words)) for words in found), **steps},
    )


def _cases(lexicons: Iterable[str], sides: list[int], sizes: list[int], boards: int) -> list[Case]:
    """Every pairing that can run: the walker needs a trie, and the unpruned player a tiny board."""
    return [
        case
        for case in grid(size=sizes, lexicon=lexicons, side=sides, boards=[boards], player=PLAYERS)
        if case["player"] != "trie-walker" or case["lexicon"] == "trie"
        if case["player"] != "unpruned" or case["side"] <= 3
    ]


def _find(finder: str | Callable[[Board, str], object], side: int, words: str, seed: int) -> Trial:
    """Look for 200 words that are on the board, or for 200 that are not."""
    find = find_word if isinstance(finder, str) else finder
    [board] = _boards(side, 1, seed)
    present = board_first(board, _common())
    pool = sorted(present if words == "present" else set(_common()) - present)
    sought = random.Random(seed).choices(pool, k=200)

    def run() -> list[bool]:
        return [bool(find(board, word)) for word in sought]

    def counts(found: list[bool]) -> Row:
        steps = {"steps": count_steps(run)[1]["try"]} if find is find_word else {}
        return {"sought": len(found), "found": sum(found), **steps}

    return Trial(run=run, answer=lambda found: found, counts=counts)


@cache
def _common() -> Lexicon:
    return LEXICONS["hash-set"](_words("common"))


STUDIES = [
    Study(
        name="finder",
        question="What does it cost to look for one word, as the board grows?",
        prepare=_find,
        contender="finder",
        quick=Plan(grid(finder=["backtracking"], side=[4, 8], words=["present", "absent"])),
        full=Plan(
            grid(finder=["backtracking"], side=[4, 8, 16, 32], words=["present", "absent"]),
            repeats=5,
        ),
        words=("common",),
    ),
    Study(
        name="players",
        question="Which player is fastest, with each lexicon, as boards and word lists grow?",
        prepare=_play,
        contender="player",
        grows="size",
        quick=Plan(_cases(["trie"], [3, 4], [30, 300, 3000], boards=2), repeats=2),
        full=Plan(
            [
                # Every lexicon, on one board: lexicon-first takes a second over it.
                *_cases(LEXICONS, [3], [100, 1000], boards=1),
                *_cases(LEXICONS, [4, 5], [100, 1000, 10_000, 100_000], boards=1),
                # The trie alone, as the word list grows and then as the board does.
                *_cases(["trie"], [4], [1, 3, 10, 30, 100, 300, 1000], boards=100),
                *_cases(["trie"], [4], [3000, 10_000, 30_000, 100_000], boards=3),
                *_cases(["trie"], [2, 4, 8, 16, 32], [1000], boards=4),
            ],
            repeats=3,
            budget=7,
            warm_up=False,
        ),
        words=("default",),
    ),
    Study(
        name="player-lexicons",
        question="How much does the lexicon matter to each player?",
        prepare=_play,
        contender="lexicon",
        quick=Plan(
            grid(
                player=["lexicon-first", "board-first"],
                lexicon=LEXICONS,
                side=[4, 5],
                size=[500],
                boards=[2],
            ),
            repeats=2,
        ),
        full=Plan(
            grid(
                player=["board-first"],
                lexicon=[name for name in LEXICONS if name != "linear"],
                side=[4, 5],
                size=[100_000],
                boards=[20],
            ),
            repeats=5,
        ),
        words=("default",),
    ),
]
