"""Four ways to find every word on a board. Each takes a board, a lexicon and a minimum length."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from boggle.board import Board, as_board
from boggle.boardpaths import require_small
from boggle.finder import find_word
from boggle.lexicons import Lexicon, Status, Trie
from boggle.lexicons.inputs import as_lexicon, as_trie
from boggle.lexicons.trie import END, Node
from boggle.running.path_budget import path_budget
from boggle.wordlists import Words

__all__ = ["PLAYERS", "Player", "board_first", "lexicon_first", "trie_walker", "unpruned"]

Player = Callable[[Board, Any, int], set[str]]


def lexicon_first(board: Board | str, lexicon: Lexicon | Words, min_length: int = 3) -> set[str]:
    """Look for each word of the lexicon on the board.

    >>> lexicon_first("ca/ts", ["cat", "dog"])
    {'cat'}
    """
    board, lexicon = as_board(board), as_lexicon(lexicon)
    found: set[str] = set()
    for word in lexicon:
        if len(word) >= min_length and find_word(board, word):
            found.add(word)  # step: keep
    return found


def unpruned(board: Board | str, lexicon: Lexicon | Words, min_length: int = 3) -> set[str]:
    """Look up every path of the board in the lexicon.

    >>> unpruned("ca/ts", ["cat", "dog"])
    {'cat'}
    """
    board, lexicon = as_board(board), as_lexicon(lexicon)
    require_small(board, "the unpruned player")
    found: set[str] = set()
    path: list[int] = []

    def extend(cell: int, before: str) -> None:
        prefix = before + board.faces[cell]
        status = lexicon.status(prefix)  # step: lookup
        if status is Status.WORD and len(prefix) >= min_length:
            found.add(prefix)  # step: keep
        path.append(cell)  # step: choose
        for neighbour in board.neighbours[cell]:
            if neighbour not in path:
                extend(neighbour, prefix)
        path.pop()  # step: backtrack

    for cell in board.cells:
        extend(cell, "")
    return found


def board_first(board: Board | str, lexicon: Lexicon | Words, min_length: int = 3) -> set[str]:
    """Follow each path of the board for as long as some word starts that way.

    >>> board_first("ca/ts", ["cat", "dog"])
    {'cat'}
    """
    board, lexicon = as_board(board), as_lexicon(lexicon)
    budget = path_budget(board)
    found: set[str] = set()
    path: list[int] = []

    def extend(cell: int, before: str) -> None:
        prefix = before + board.faces[cell]
        status = lexicon.status(prefix)  # step: lookup
        if status is Status.NEITHER:
            return  # step: prune
        next(budget)
        if status is Status.WORD and len(prefix) >= min_length:
            found.add(prefix)  # step: keep
        path.append(cell)  # step: choose
        for neighbour in board.neighbours[cell]:
            if neighbour not in path:
                extend(neighbour, prefix)
        path.pop()  # step: backtrack

    for cell in board.cells:
        extend(cell, "")
    return found


@dataclass(slots=True, eq=False, repr=False)
class _Die:
    first: str  # the face's first letter, hidden while the die is on the path
    rest: str  # its other letters: the u of qu
    neighbours: list["_Die"]


def _set_out(board: Board) -> list[_Die]:
    dice = [_Die(face[:1], face[1:], []) for face in board.faces]
    for die, cells in zip(dice, board.neighbours, strict=True):
        die.neighbours = [dice[cell] for cell in cells]
    return dice


def trie_walker(board: Board | str, lexicon: Trie | Words, min_length: int = 3) -> set[str]:
    """Move through the board and down the trie together, so that no prefix is read twice.

    >>> trie_walker("ca/ts", Trie(["cat", "dog"]))
    {'cat'}
    """
    board, lexicon = as_board(board), as_trie(lexicon)
    dice, budget = _set_out(board), path_budget(board)
    found: set[str] = set()
    for start in [dice[cell] for cell in board.cells]:
        if start.first in lexicon.root:
            walk_from(start, lexicon.root[start.first], found, budget)
    for each in dice:
        each.neighbours.clear()  # dice that point at each other are slow for Python to free
    return {word for word in found if len(word) >= min_length}


def walk_from(die: _Die, node: Node, found: set[str], budget: Iterator[None]) -> None:
    """Go on from a die, whose first letter has led to this node."""
    next(budget)  # step: descend
    if die.rest:
        for letter in die.rest:
            node = node.get(letter, {})
    if END in node:
        found.add(node[END])  # step: keep
        if len(node) == 1:
            return  # no longer word starts with this one
    letter, die.first = die.first, "in use"
    for other in die.neighbours:
        if other.first in node:  # one test: is the die free, and does a word go this way?
            walk_from(other, node[other.first], found, budget)
    die.first = letter  # step: backtrack


PLAYERS: dict[str, Player] = {
    "lexicon-first": lexicon_first,
    "board-first": board_first,
    "unpruned": unpruned,
    "trie-walker": trie_walker,
}
