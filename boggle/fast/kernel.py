"""The trie walker, rebuilt so that the processor seldom has to guess.

A processor runs far ahead of itself by guessing the outcome of each `if`, and loses the work of
dozens of instructions when it guesses wrong. "Does a word go this way?" cannot be guessed. So
this search is breadth-first, over lists of paths, and in place of

    if wanted: items.append(item)      it says      items[count] = item; count += wanted

An unwanted item is simply overwritten by the next. Sets of cells and of letters are the bits of
an integer, so that `&` finds at once all the cells that a path can go to next.
"""

from typing import TypeAlias

import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from boggle.fast.machine import ONE, ZERO, Bits, compiled, count_bits, inlined, lowest_bit
from boggle.fast.trie import (
    BLOCKED,
    CHILD_SHIFT,
    DEAD_END,
    FACE_SHIFT,
    POINTS_SHIFT,
    ROOT,
    UNKNOWN,
)
from boggle.fast.workspace import MAX_FOUND, MAX_PATHS, Record, read_path, requeue, write_path

Array: TypeAlias = NDArray[np.uint64]
Marks: TypeAlias = NDArray[np.uint8]

GAVE_UP = -1

_ONE_POINT = ONE << POINTS_SHIFT
_BYTE = u64(255)


@compiled
def score_boards(
    boards: Array,
    scores: NDArray[np.int64],
    neighbours: Array,
    trie: Array,
    workspace: Record,
    marks: Marks,
) -> None:
    """Fill `scores` with `score_board` of each row of faces."""
    for at in range(len(boards)):
        scores[at] = score_board(boards[at], neighbours, trie, workspace, marks)


@compiled
def score_text(
    face_of: Array, neighbours: Array, trie: Array, workspace: Record, marks: Marks, text: bytes
) -> int:
    """`score_board` for a letter a cell. It saves making an array in Python for each call."""
    faces = workspace[0].face[: len(text)]
    for cell, byte in enumerate(text):
        faces[cell] = face_of[byte]
    return score_board(faces, neighbours, trie, workspace, marks)


@compiled
def score_board(
    faces: Array, neighbours: Array, trie: Array, workspace: Record, marks: Marks
) -> int:
    """The score, or GAVE_UP. A word counts once: its node is marked with this board's number."""
    count = search(faces, neighbours, trie, workspace)
    if count == GAVE_UP:
        return GAVE_UP
    number, score = next_number(marks), ZERO
    for index in workspace[0].found[:count]:
        ones_if_new = (marks[index] - number) >> POINTS_SHIFT  # an older mark wraps round
        score += trie[index] >> POINTS_SHIFT & ones_if_new
        marks[index] = number
    return int(np.int64(score))


@inlined
def next_number(marks: Marks) -> Bits:
    """A number that is higher than every mark."""
    if marks[DEAD_END] == _BYTE:  # no word ends there, so it holds the last number given out
        marks[:] = 0
    marks[DEAD_END] += 1
    return u64(marks[DEAD_END])


@compiled
def search(faces: Array, neighbours: Array, trie: Array, workspace: Record) -> int:
    """Fill `found` and return its length, or GAVE_UP if the board needs more room than there is."""
    work = workspace[0]
    known, long_faces = read_faces(faces)
    if not known:
        return GAVE_UP
    lay_out(work, faces, neighbours)
    queued, found = _start(trie, work), ZERO
    while queued:
        if queued > MAX_PATHS // 2 or found + queued > MAX_FOUND:  # a round at most doubles it
            return GAVE_UP
        queued, arrived, found = _advance(trie, work, queued, found, long_faces)
        queued = _look_around(work, queued, arrived)
    return int(np.int64(found))


@inlined
def read_faces(faces: Array) -> tuple[bool, bool]:
    """Can the kernel take them all, and has any more than one letter?"""
    long_faces = False
    for face in faces:
        if face == UNKNOWN:
            return False, False
        long_faces |= face >> FACE_SHIFT != 0
    return True, long_faces


@inlined
def _start(trie: Array, work: Record) -> Bits:
    """Queue an empty path for each cell that begins a word, with that cell as its one option."""
    queued, cells = ZERO, cells_wanted(work, trie[ROOT])
    while cells:
        write_path(work.queue, queued, trie[ROOT], ONE << lowest_bit(cells), ~ZERO)
        queued += ONE
        cells &= cells - ONE
    return queued


@compiled
def _advance(
    trie: Array, work: Record, queued: Bits, found: Bits, long_faces: bool
) -> tuple[Bits, Bits, Bits]:
    """Move every path in the queue on to its lowest option, and note the words reached."""
    kept = arrived = ZERO
    for at in range(queued):
        node, options, free = read_path(work.queue, at)
        kept += requeue(work.queue, at, kept)
        cell = lowest_bit(options)
        index = _child(node, work.earlier_letters[cell])
        if long_faces and work.face[cell] >> FACE_SHIFT:  # rare, so it is guessed right
            index = _follow_rest(trie, index, work.face[cell])
        child = trie[index]
        work.found[found] = index
        found += u64(child >= _ONE_POINT)
        write_path(work.arrivals, arrived, child, options, free)
        arrived += u64(child & work.letters_nearby[cell] != 0)
    return kept, arrived, found


@compiled
def _look_around(work: Record, queued: Bits, arrived: Bits) -> Bits:
    """Queue each path that has just grown, if a free neighbour continues some word."""
    for at in range(arrived):
        node, taken, free = read_path(work.arrivals, at)
        cell = lowest_bit(taken)
        options = work.neighbours[cell] & free & cells_wanted(work, node)
        write_path(work.queue, queued, _without_points(node), options, free & work.elsewhere[cell])
        queued += u64(options != 0)
    return queued


@inlined
def _child(node: Bits, earlier_letters: Bits) -> Bits:
    """Where a child is: after one sibling for each earlier letter that the node has."""
    return (node >> CHILD_SHIFT) + count_bits(node & earlier_letters)


@inlined
def _without_points(node: Bits) -> Bits:
    return node & (_ONE_POINT - ONE)


@inlined
def _first_letter(face: Bits) -> Bits:
    return face % (ONE << FACE_SHIFT) - ONE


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
def cells_wanted(work: Record, node: Bits) -> Bits:
    """The cells whose first letter the node has a child for: a look-up for each eight letters."""
    cells = ZERO
    for group in range(len(work.cells_showing)):
        cells |= work.cells_showing[group, node >> u64(8 * group) & _BYTE]
    return cells


@compiled
def lay_out(work: Record, faces: Array, neighbours: Array) -> None:
    """Fill in the tables that describe this board."""
    work.cells_of[:] = 0
    for cell, face in enumerate(faces):
        work.face[cell], work.neighbours[cell] = face, neighbours[cell]
        work.letter[cell] = ZERO
        if face != BLOCKED:
            work.letter[cell] = ONE << _first_letter(face)
            work.cells_of[_first_letter(face)] |= ONE << u64(cell)
        work.earlier_letters[cell] = work.letter[cell] - ONE
    for cell, others in enumerate(neighbours):
        nearby = ZERO
        while others:
            nearby |= work.letter[lowest_bit(others)]
            others &= others - ONE
        work.letters_nearby[cell] = nearby
    for group, first in enumerate(range(0, work.letters, 8)):
        _tabulate(work.cells_showing[group], work.cells_of[first : min(first + 8, work.letters)])


@inlined
def _tabulate(cells_showing: Array, cells_of: Array) -> None:
    """The cells for every set of up to eight letters, given the cells of each letter."""
    size = ONE
    for cells in cells_of:  # the sets with this letter are the sets so far, plus this letter
        for letters in range(size):
            cells_showing[size + letters] = cells_showing[letters] | cells
        size += size
