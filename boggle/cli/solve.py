"""`boggle solve`: every word on a board, and the score."""

import argparse
import os
import re
import textwrap
import warnings
from itertools import groupby

from boggle.board import Board
from boggle.cli._shared import Commands, add_command, as_listed, chosen_words, report
from boggle.errors import InputError, InputWarning
from boggle.lexicons import LEXICONS
from boggle.players import PLAYERS
from boggle.rules import RULES, Rules, get_rules
from boggle.running.watchdog import OutOfTime, time_limit
from boggle.solver import Solution, solve

# "board.txt" has nine characters, and a full stop is a blocked cell: it would pass for 3×3.
_FILE_NAME = re.compile(
    r"^(/|~|[a-z]:)|\\|^[\w-]{2,}\.\w{3}$|\w\.(txt|text|csv|tsv|gz|brd|board|dat|json|xlsx?)$",
    re.IGNORECASE,
)


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "solve", "find every word on a board", _run, words=True)
    parser.add_argument(
        "board", metavar="BOARD", help="text such as pers/latg/sine/ters, or a file"
    )
    parser.add_argument("--rules", choices=RULES, default="classic", help="how to score")
    parser.add_argument("--min-length", type=int, metavar="N", help="the shortest word that counts")
    parser.add_argument("--player", choices=PLAYERS, help="how to search (default: the quickest)")
    parser.add_argument("--lexicon", choices=LEXICONS, help="how to store words (default: trie)")
    parser.add_argument(
        "--seconds",
        type=float,
        metavar="N",
        help="stop a search after this long (default: 60, and 1 more for every 500 cells)",
    )


def _run(args: argparse.Namespace) -> None:
    rules = get_rules(args.rules, args.min_length)
    given = _board(args.board, rules, args.encoding)
    board = Board(given.rows, given.cols, tuple(as_listed(args, face) for face in given.faces))
    seconds = 60 + len(board.faces) // 500 if args.seconds is None else args.seconds
    if not 0 < seconds <= 1e6:
        raise InputError(f"--seconds must be above 0 and at most a million, not {seconds:g}")
    words = chosen_words(args)
    try:
        with time_limit(seconds):
            solution = solve(board, words, rules=rules, player=args.player, lexicon=args.lexicon)
    except OutOfTime:
        raise InputError(
            f"the search had not finished after {seconds:g} s: "
            "allow more with --seconds, or choose a faster --player or --lexicon"
        ) from None
    fields = {"score": solution.score, "words": solution.words, "board": str(board)}
    report(args, fields, _summary(board, solution))


def _board(text: str, rules: Rules, encoding: str | None) -> Board:
    if os.path.exists(text):  # noqa: PTH110 (Path's raises on text that is too long for a name)
        return Board.read(text, rules, encoding=encoding)
    if "\n" not in text and _FILE_NAME.search(text):
        raise InputError(f"{text}: no such file; if this is a board, write _ for a blocked cell")
    try:
        board = Board.parse(text, rules)
    except InputError as error:
        raise InputError(f"{text[:60]!r} is neither a file nor a board: {error}") from None
    folder, _, name = text.rpartition("/")
    if name and folder.strip("./") and os.path.isdir(folder):  # noqa: PTH112
        warnings.warn(f"{text}: no such file, so read as a board", InputWarning, stacklevel=1)
    return board


def _summary(board: Board, solution: Solution) -> str:
    """The board as it was understood, the words from the longest down, and the total."""
    lines = [f"{board.rows}×{board.cols} board" + f" {board}" * (0 < len(board.faces) <= 100)]
    for length, words in groupby(sorted(solution.words, key=len, reverse=True), key=len):
        lines += textwrap.wrap(
            " ".join(words),
            width=80,
            initial_indent=f"{length:3}: ",
            subsequent_indent=" " * 5,
            break_long_words=False,
            break_on_hyphens=False,
        )
    return "\n".join([*lines, f"words: {len(solution.words):,}, score: {solution.score:,}"])
