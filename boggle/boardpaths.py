"""How many paths a board has, without walking them."""

from collections import Counter

from boggle.board import Board, as_board
from boggle.running.path_budget import TooManyPaths

__all__ = ["count_paths", "paths_by_length"]

MAX_EXHAUSTIVE_CELLS = 16


def require_small(board: Board, job: str) -> None:
    """Refuse a job that covers every path, on a board that may have too many."""
    if len(board.cells) > MAX_EXHAUSTIVE_CELLS:
        raise TooManyPaths(
            f"{job} takes at most {MAX_EXHAUSTIVE_CELLS} cells, not {len(board.cells):,}: "
            "a 4×4 board has 12 million paths, and a 5×5 board has 115 billion"
        )


def paths_by_length(board: Board | str) -> dict[int, int]:
    """How many paths have one cell, two cells, and so on.

    >>> paths_by_length("ab/cd")
    {1: 4, 2: 12, 3: 24, 4: 24}
    """
    board = as_board(board)
    require_small(board, "counting paths")
    bit = {cell: 1 << place for place, cell in enumerate(board.cells)}
    totals: dict[int, int] = {}
    # Paths that end on the same cell, and have used the same cells, have the same future.
    ways = Counter((cell, bit[cell]) for cell in board.cells)
    while ways:
        totals[len(totals) + 1] = ways.total()
        shorter, ways = ways, Counter()
        for (cell, used), count in shorter.items():
            for neighbour in board.neighbours[cell]:
                if not used & bit[neighbour]:
                    ways[neighbour, used | bit[neighbour]] += count
    return totals


def count_paths(board: Board | str) -> int:
    """How many paths use no cell twice.

    >>> count_paths("abc/def/ghi")
    10305
    """
    return sum(paths_by_length(board).values())
