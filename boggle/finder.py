"""Where one word lies on a board."""

from boggle.board import Board, as_board
from boggle.formats.boards import board_letters
from boggle.running.path_budget import path_budget

__all__ = ["find_word"]


def find_word(board: Board | str, word: str) -> list[int] | None:
    """The cells of a path that spells `word`, or None if there is none.

    >>> find_word("ca/ts", "cast")
    [0, 1, 3, 2]
    """
    board, word = as_board(board), board_letters(word)
    path: list[int] = []
    budget = path_budget(board)

    def extend(cell: int, index: int) -> bool:
        """Can word[index:] be spelt from this cell on? If not, leave the path as it was."""
        face = board.faces[cell]  # step: try
        if not word.startswith(face, index):
            return False  # step: mismatch
        if cell in path:
            return False  # step: used
        next(budget)
        path.append(cell)  # step: choose
        if index + len(face) == len(word):
            return True  # step: found
        for neighbour in board.neighbours[cell]:
            if extend(neighbour, index + len(face)):
                return True
        path.pop()  # step: backtrack
        return False

    for cell in board.cells:
        if extend(cell, 0):
            return path
    return None
