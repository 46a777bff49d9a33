"""The memory that a search works in: tables about one board, and lists of paths.

It is one record of a fixed size. So compiled code reaches every part from one pointer, and no
board can make it grow.

A path is a trie node and two sets of cells: its options for the next step, and the cells that it
has not used. Writing paths is most of a search's work, so on a board of up to 32 cells the two
sets share one integer. The tests of `len(cells)` below are settled when compiling.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from boggle.board import Board
from boggle.fast.machine import ONE, Bits, inlined

Record: TypeAlias = Any

MAX_CELLS = 64
MAX_LETTERS = 32
MAX_PATHS = 2**17 + 72  # not a power of two, or the lists would compete for the same cache lines
MAX_FOUND = 2**20

_HALF = u64(32)


def new_workspace(letters: int, wide: bool) -> Record:
    """An array of one record, for an alphabet of `letters`. `wide` is for over 32 cells."""
    width = 2 if wide else 1
    paths = np.dtype([("node", u64, MAX_PATHS), ("cells", u64, (width, MAX_PATHS))], align=True)
    fields = [
        # For each cell:
        ("face", u64, MAX_CELLS),
        ("neighbours", u64, MAX_CELLS),
        ("elsewhere", u64, MAX_CELLS),  # all the other cells
        ("letter", u64, MAX_CELLS),  # the first letter of its face, as a set of one
        ("earlier_letters", u64, MAX_CELLS),  # those before that one in the alphabet
        ("letters_nearby", u64, MAX_CELLS),  # those of its neighbours
        # The cells for each letter, and for each set of letters, eight letters at a time:
        ("cells_of", u64, MAX_LETTERS),
        ("cells_showing", u64, (MAX_LETTERS // 8, 256)),
        # The search:
        ("queue", paths),  # paths with options left to try
        ("arrivals", paths),  # paths that have just taken their lowest option
        ("found", np.uint32, MAX_FOUND),  # the nodes of the words found, repeats included
        ("letters", np.int64),
    ]
    workspace = np.zeros(1, np.dtype(fields, align=True))
    workspace["elsewhere"] = ~(ONE << np.arange(MAX_CELLS, dtype=u64))
    workspace["letters"] = letters
    return workspace


def neighbour_sets(rows: int, cols: int) -> NDArray[np.uint64]:
    """For each cell of a board of this shape, the cells that touch it."""
    around = Board(rows, cols, ("a",) * (rows * cols)).neighbours
    return np.array([sum(1 << cell for cell in cells) for cells in around], u64)


@inlined
def write_path(paths: Record, at: Bits, node: Bits, options: Bits, free: Bits) -> None:
    paths.node[at] = node
    if len(paths.cells) == 1:
        paths.cells[0, at] = options | free << _HALF
    else:
        paths.cells[0, at], paths.cells[1, at] = options, free


@inlined
def read_path(paths: Record, at: Bits) -> tuple[Bits, Bits, Bits]:
    """A path's node, options and free cells. Use only the lowest option: the rest is shared."""
    cells = paths.cells[0, at]
    return paths.node[at], cells, cells >> _HALF if len(paths.cells) == 1 else paths.cells[1, at]


@inlined
def requeue(queue: Record, at: Bits, to: Bits) -> Bits:
    """Move a path up the queue, less its lowest option. Returns 1 if it has others, or else 0."""
    cells = queue.cells[0, at]
    others = cells & (cells - ONE)
    queue.node[to], queue.cells[0, to] = queue.node[at], others
    if len(queue.cells) == 1:
        return u64(np.uint32(others) != 0)
    queue.cells[1, to] = queue.cells[1, at]
    return u64(others != 0)
