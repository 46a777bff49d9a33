"""The trie walker, rebuilt so that the processor never has to guess.

A processor runs far ahead of itself by guessing the outcome of each `if`, and loses the work of
dozens of instructions when it guesses wrong. "Does a word go this way?" cannot be guessed. So
this search is breadth-first, over lists of paths, and in place of

    if wanted: items.append(item)      it says      items[count] = item; count += wanted

An unwanted item is simply overwritten by the next. Sets of cells and of letters are bits of an
integer, so one `&` finds all the cells that a path can go to next.

Numba turns a mix of signed and unsigned integers into floats, and checks signed indexes for
being negative. Hence everything here is a uint64.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from boggle.fast.machine import compiled, count_bits, inlined, lowest_bit

Bits: TypeAlias = Any  # a uint64
Array: TypeAlias = NDArray[np.uint64]
Record: TypeAlias = Any  # laid out by `new_workspace`

MAX_CELLS = 64
MAX_PATHS = 2**17 + 72  # not a power of two, or the lists would compete for the same cache lines
MAX_FOUND = 2**20
GAVE_UP = -1

# A node of the trie (see trie.py), and the two nodes that every trie has.
LETTERS, CHILD_SHIFT, POINTS_SHIFT = 32, u64(32), u64(56)
DEAD_END, ROOT = u64(0), u64(1)

# A face is its letters' numbers, each plus one, in six bits apiece and first letter lowest.
FACE_SHIFT, MAX_FACE_LETTERS = u64(6), 10
BLOCKED, UNKNOWN = u64(0), u64(2**63)

ZERO, ONE, BYTE, HALF = u64(0), u64(1), u64(255), u64(32)
ONE_POINT = ONE << POINTS_SHIFT


def new_workspace(cells: int) -> NDArray[np.void]:
    """All that one thread writes to, of a fixed size. As one record it needs only one pointer."""
    width = 1 if cells <= 32 else 2  # integers needed for two sets of cells
    paths = np.dtype([("node", u64, MAX_PATHS), ("cells", u64, (width, MAX_PATHS))], align=True)
    fields = [
        ("face", u64, MAX_CELLS),
        ("neighbours", u64, MAX_CELLS),
        ("earlier_letters", u64, MAX_CELLS),  # those before the cell's own in the alphabet
        ("letters_nearby", u64, MAX_CELLS),  # those on the cell's neighbours
        ("cells_of", u64, LETTERS),  # for each letter
        ("cells_showing", u64, (4, 256)),  # for each set of letters, eight letters at a time
        ("found", np.uint32, MAX_FOUND),  # the nodes of the words found, repeats included
        ("queue", paths),  # paths, each with the cells that it has yet to try next
        ("arrivals", paths),  # paths that have just grown, each with its new cell
    ]
    return np.zeros(1, np.dtype(fields, align=True))


@inlined
def _write(paths: Record, at: Bits, node: Bits, cells: Bits, free: Bits) -> None:
    """A path is its node, some cells and the cells still free. Fewer writes make it faster."""
    paths.node[at] = node
    if len(paths.cells) == 1:  # settled when compiling
        paths.cells[0, at] = cells | free << HALF
    else:
        paths.cells[0, at], paths.cells[1, at] = cells, free


@inlined
def _read(paths: Record, at: Bits) -> tuple[Bits, Bits, Bits]:
    if len(paths.cells) == 1:
        return paths.node[at], u64(np.uint32(paths.cells[0, at])), paths.cells[0, at] >> HALF
    return paths.node[at], paths.cells[0, at], paths.cells[1, at]


@inlined
def _first_letter(face: Bits) -> Bits:
    return (face & u64(63)) - ONE


@inlined
def _without_points(node: Bits) -> Bits:
    return node & (ONE_POINT - ONE)


@inlined
def _child(node: Bits, earlier_letters: Bits) -> Bits:
    """Where a child is: after one sibling for each earlier letter that the node has."""
    return (node >> CHILD_SHIFT) + count_bits(node & earlier_letters)


@inlined
def _follow_rest(trie: Array, index: Bits, face: Bits) -> Bits:
    """Follow the letters after the first, for a face such as Qu."""
    while face >> FACE_SHIFT:
        face >>= FACE_SHIFT
        letter = ONE << _first_letter(face)
        if not trie[index] & letter:
            return DEAD_END
        index = _child(_without_points(trie[index]), letter - ONE)
    return index


@inlined
def _cells_wanted(work: Record, node: Bits) -> Bits:
    """The cells whose first letter the node has a child for."""
    cells = ZERO
    for group in range(4):
        cells |= work.cells_showing[group, node >> u64(8 * group) & BYTE]
    return cells


@inlined
def _advance(trie: Array, work: Record, queued: Bits, found: Bits, long_faces: Bits) -> Any:
    """Move every path in the queue on to one of its options, and note the words reached."""
    kept = arrived = ZERO
    for at in range(queued):
        node, options, free = _read(work.queue, at)
        cell, others = lowest_bit(options), options & (options - ONE)
        _write(work.queue, kept, node, others, free)
        kept += u64(others != 0)

        index = _child(node, work.earlier_letters[cell])
        if long_faces >> cell & ONE:  # rare, so it is guessed right
            index = _follow_rest(trie, index, work.face[cell])
        child = trie[index]
        work.found[found] = index
        found += u64(child >= ONE_POINT)
        _write(work.arrivals, arrived, child, options, free)
        arrived += u64(child & work.letters_nearby[cell] != 0)
    return kept, arrived, found


@inlined
def _look_around(work: Record, queued: Bits, arrived: Bits) -> Bits:
    """Queue each path that has just grown, if it has a free neighbour that continues a word."""
    for at in range(arrived):
        node, options, free = _read(work.arrivals, at)
        cell = lowest_bit(options)
        options = work.neighbours[cell] & free & _cells_wanted(work, node)
        _write(work.queue, queued, _without_points(node), options, free & ~(ONE << cell))
        queued += u64(options != 0)
    return queued


@inlined
def _lay_out(work: Record, faces: Array, neighbours: Array) -> Bits:
    """Fill in the tables that describe this board. Returns the cells with several letters."""
    long_faces = ZERO
    cells_of = work.cells_of
    cells_of[:] = 0
    for cell in range(u64(len(faces))):
        work.face[cell], work.neighbours[cell] = faces[cell], neighbours[cell]
        work.earlier_letters[cell] = ~ZERO
        if faces[cell] != BLOCKED:
            letter = _first_letter(faces[cell])
            work.earlier_letters[cell] = (ONE << letter) - ONE
            cells_of[letter] |= ONE << cell
            long_faces |= u64(faces[cell] >> FACE_SHIFT != 0) << cell
    for cell in range(len(faces)):
        letters, others = ZERO, neighbours[cell]
        while others:
            letters |= work.earlier_letters[lowest_bit(others)] + ONE
            others &= others - ONE
        work.letters_nearby[cell] = letters
    for group in range(4):
        for bit in range(8):  # the sets with this letter are the sets so far, plus this letter
            size, cells = ONE << u64(bit), cells_of[8 * group + bit]
            for letters in range(size):
                work.cells_showing[group, size + letters] = (
                    work.cells_showing[group, letters] | cells
                )
    return long_faces


@compiled
def search(trie: Array, faces: Array, neighbours: Array, workspace: NDArray[np.void]) -> int:
    """Fill `found` and return its length, or GAVE_UP if the board needs more room than there is."""
    work = workspace[0]
    for face in faces:
        if face == UNKNOWN:
            return GAVE_UP
    long_faces = _lay_out(work, faces, neighbours)
    queued = found = ZERO
    starts = _cells_wanted(work, trie[ROOT])
    for cell in range(u64(len(faces))):
        _write(work.queue, queued, trie[ROOT], ONE << cell, ~ZERO)
        queued += starts >> cell & ONE
    while queued:
        if queued > MAX_PATHS // 2 or found + queued > MAX_FOUND:
            return GAVE_UP
        if long_faces:
            queued, arrived, found = _advance(trie, work, queued, found, long_faces)
        else:  # compiled apart, without the test for long faces
            queued, arrived, found = _advance(trie, work, queued, found, ZERO)
        queued = _look_around(work, queued, arrived)
    return np.int64(found)


@compiled
def score_board(
    trie: Array, faces: Array, neighbours: Array, workspace: NDArray[np.void], paid: Any
) -> int:
    """The score, or GAVE_UP. `paid` has a byte for each node, all zero before and after."""
    count = search(trie, faces, neighbours, workspace)
    if count == GAVE_UP:
        return GAVE_UP
    found, score = workspace[0].found, ZERO
    for at in range(u64(count)):
        points = trie[found[at]] >> POINTS_SHIFT
        score += points - paid[found[at]]  # nothing, for a word found before
        paid[found[at]] = points
    for at in range(u64(count)):
        paid[found[at]] = 0
    return np.int64(score)


@compiled
def score_boards(
    trie: Array, boards: Array, neighbours: Array, workspace: NDArray[np.void], paid: Any
) -> NDArray[np.int64]:
    """`score_board` for each row of faces."""
    scores = np.empty(len(boards), np.int64)
    for at in range(len(boards)):
        scores[at] = score_board(trie, boards[at], neighbours, workspace, paid)
    return scores
