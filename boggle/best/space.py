"""All the boards of one size, as a graph: two are joined if one small move turns one to the other.

The graph is far too large to store, so a board's neighbours are made when they are needed.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, product
from random import Random
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
from numpy.typing import NDArray

from boggle.board import Board

if TYPE_CHECKING:
    from boggle.fast import Scorer

Layout: TypeAlias = bytes  # a board during a search: for each cell, an index into the faces


def canonical(board: Board) -> Board:
    """The first in alphabetical order of the board's turns and reflections, which score alike."""
    images = _symmetries(board.rows, board.cols)
    faces = min(tuple(board.faces[cell] for cell in image) for image in images.tolist())
    return Board(board.rows, board.cols, faces)


@lru_cache(maxsize=8)
def _symmetries(rows: int, cols: int) -> NDArray[np.intp]:
    """Each way to lay a board back in its tray, as an order of cells: 8 for a square, or 4."""
    cells = np.arange(rows * cols).reshape(rows, cols)
    images = [cells, cells[::-1], cells[:, ::-1], cells[::-1, ::-1]]
    if rows == cols:
        images += [image.T for image in images]
    return np.array([image.ravel() for image in images])


@lru_cache(maxsize=8)
def _moves(cells: int, faces: int) -> NDArray[np.intp]:
    """Every move, as (cell, other), in a fixed jumbled order.

    Imagine one of each face lying after the last cell. Then both kinds of move are swaps: with
    another cell, or with one of those spare faces.
    """
    moves = [*combinations(range(cells), 2), *product(range(cells), range(cells, cells + faces))]
    random = Random(0)
    return np.array(sorted(moves, key=lambda _: random.random()))


class Space:
    """The boards of one shape over some faces, given in alphabetical order, and their scores."""

    def __init__(self, rows: int, cols: int, faces: Sequence[str], scorer: "Scorer") -> None:
        self.cells = rows * cols
        self.moves = _moves(self.cells, len(faces))
        self.scored = 0
        self._shape, self._faces, self._scorer = (rows, cols), faces, scorer

    def random_layout(self, random: Random) -> Layout:
        # Python promises that `random()` never changes. It makes no such promise for `choice`.
        return bytes(int(random.random() * len(self._faces)) for _ in range(self.cells))

    def score(self, layout: Layout) -> int:
        return self._scores(np.frombuffer(layout, np.uint8))[0]

    def neighbours(self, layout: Layout, first: int, count: int) -> list[tuple[int, Layout]]:
        """The scores and layouts after each of `count` moves, from the `first` round the list."""
        cell, other = self.moves.take(np.arange(first, first + count), axis=0, mode="wrap").T
        before = np.frombuffer(layout + bytes(range(len(self._faces))), np.uint8)
        changes = before[cell] != before[other]
        cell, other = cell[changes], other[changes]
        after, each = np.tile(before, (len(cell), 1)), np.arange(len(cell))
        after[each, cell], after[each, other] = before[other], before[cell]
        after = after[:, : self.cells]
        return list(zip(self._scores(after), map(np.ndarray.tobytes, after), strict=True))

    def canonical(self, layout: Layout) -> Layout:
        images = np.frombuffer(layout, np.uint8)[_symmetries(*self._shape)]
        return min(map(np.ndarray.tobytes, images))

    def board(self, layout: Layout) -> Board:
        return Board(*self._shape, tuple(self._faces[index] for index in layout))

    def _scores(self, layouts: NDArray[np.uint8]) -> list[int]:
        grids = layouts.reshape(-1, *self._shape)
        self.scored += len(grids)
        scores: list[int] = self._scorer.score_grids(grids, self._faces).tolist()
        return scores
