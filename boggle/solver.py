"""Solve a board in one call: choose a player and a lexicon, and score what is found."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from boggle.board import Board, as_board
from boggle.errors import InputError
from boggle.formats.boards import board_letters
from boggle.lexicons import LEXICONS, Lexicon, Trie
from boggle.players import PLAYERS, Player, board_first, lexicon_first, trie_walker
from boggle.rules import Rules, get_rules
from boggle.running.path_budget import TooManyPaths
from boggle.wordlists import Words, as_words

T = TypeVar("T")


@dataclass(frozen=True)
class Solution:
    """Every word on a board, sorted, and their total score.

    >>> solution = solve("ca/ts", ["cat", "cast", "dog"])
    >>> solution.score, solution.words
    (2, ['cast', 'cat'])
    """

    score: int
    words: list[str]


def solve(
    board: Board | str,
    words: Words,
    *,
    rules: str | Rules = "classic",
    min_length: int | None = None,
    player: str | Player | None = None,
    lexicon: str | Callable[[list[str]], Lexicon] | None = None,
) -> Solution:
    """Find and score the words. `words` may also be the name or the file of a word list.

    `player` and `lexicon` are names, or your own function and class. Given one or both, exactly
    those run; a lexicon alone is played board-first. Given neither, the quickest way is taken.

    >>> solve("ca/ts", ["cat", "cast", "dog"])
    Solution(score=2, words=['cast', 'cat'])
    >>> solve("ca/ts", ["cat", "cast", "dog"], rules="big", lexicon="hash-set")
    Solution(score=1, words=['cast'])
    """
    rules = get_rules(rules, min_length)
    board = as_board(board, rules)
    listed = as_words(words)
    # A board has one sigma, and words have two. They are played as it spells them.
    spelt = {board_letters(word): word for word in listed} if "σ" in "".join(board.faces) else {}
    listed = list(spelt) or listed
    if player is None and lexicon is None:
        found = _quickest(board, listed, rules.min_length)
    else:
        play = _named(player or board_first, PLAYERS, "player")
        built = _named(lexicon or Trie, LEXICONS, "lexicon")(listed)
        if play is trie_walker and not isinstance(built, Trie):
            raise InputError("the trie walker needs the lexicon 'trie': try board-first")
        found = play(board, built, rules.min_length)
    found = {spelt.get(word, word) for word in found}
    return Solution(rules.score(found), sorted(found))


def _quickest(board: Board, words: list[str], min_length: int) -> set[str]:
    letters = Counter("".join(board.faces))
    words = list(filter(set(letters).issuperset, words))  # building the trie is most of the work
    if len(letters) > 2:
        with suppress(TooManyPaths):
            return trie_walker(board, Trie(words), min_length)
    # Very many paths spell the same few words, and lexicon-first stops at one path for each.
    # It is slow only on a word that is nearly there, so rule out those that we can.
    faces = tuple(set(board.faces) - {""})
    possible = [word for word in words if word.endswith(faces) and Counter(word) <= letters]
    return lexicon_first(board, Trie(possible), min_length)


def _named(choice: str | T, known: Mapping[str, T], kind: str) -> T:
    if not isinstance(choice, str):
        return choice
    if choice not in known:
        raise InputError(f"there is no {kind} called {choice!r}: choose {', '.join(known)}")
    return known[choice]
