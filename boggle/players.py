"""Four ways to find every word on a board. Each takes a board, a lexicon and a minimum length."""

from collections.abc import Callable, Sequence
from typing import Any

from boggle.board import Board
from boggle.boardpaths import require_small
from boggle.budget import path_budget
from boggle.finder import find_word
from boggle.lexicons import Lexicon, Status, Trie
from boggle.lexicons.trie import END

__all__ = ["PLAYERS", "Player", "board_first", "lexicon_first", "trie_walker", "unpruned"]

Player = Callable[[Board, Any, int], set[str]]


def lexicon_first(board: Board, lexicon: Lexicon, min_length: int = 3) -> set[str]:
    """Look for each word of the lexicon on the board."""
    found: set[str] = set()
    for word in lexicon:
        if len(word) >= min_length and find_word(board, word):
            found.add(word)  # step: keep
    return found


def unpruned(board: Board, lexicon: Lexicon, min_length: int = 3) -> set[str]:
    """Look up every path of the board in the lexicon."""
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


def board_first(board: Board, lexicon: Lexicon, min_length: int = 3) -> set[str]:
    """Follow each path of the board for as long as some word starts that way."""
    spend = path_budget(board)
    found: set[str] = set()
    path: list[int] = []

    def extend(cell: int, before: str) -> None:
        prefix = before + board.faces[cell]
        status = lexicon.status(prefix)  # step: lookup
        if status is Status.NEITHER:
            return  # step: prune
        spend()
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


def trie_walker(board: Board, lexicon: Trie, min_length: int = 3) -> set[str]:
    """Move through the board and down the trie together, so that no prefix is read twice."""
    spend = path_budget(board)
    found: set[str] = set()
    neighbours = board.neighbours
    first: list[str | None] = [face[:1] for face in board.faces]  # None while a cell is in use
    rest = [face[1:] for face in board.faces]

    def walk(node: dict[Any, Any], cells: Sequence[int]) -> None:
        spend()
        for cell in cells:
            if first[cell] in node:  # one test: is the cell free, and does a word go this way?
                letter = first[cell]
                child = node[letter]  # step: descend
                if rest[cell]:
                    for later in rest[cell]:
                        child = child.get(later, {})
                if END in child and len(child[END]) >= min_length:
                    found.add(child[END])  # step: keep
                first[cell] = None
                walk(child, neighbours[cell])
                first[cell] = letter  # step: backtrack

    walk(lexicon.root, board.cells)
    return found


PLAYERS: dict[str, Player] = {
    "lexicon-first": lexicon_first,
    "board-first": board_first,
    "unpruned": unpruned,
    "trie-walker": trie_walker,
}
