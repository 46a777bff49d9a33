"""Score the boards that are one move from a given board, without searching each from scratch.

A move changes one cell or two. One survey of the given board keeps every path that spells the
start of a word. After a move, a path that avoids the changed cells is as it was. So only those
that step into a changed cell are followed again, which on 5×5 is about a fifth of the work.

A word that the survey found is kept if it can do without each changed cell. With one such cell
that is exact. With two, a word might need the one or else the other, so the sum is an upper
bound, and a board that seems to be a gain is then scored in full.
"""

import numpy as np
from numpy import uint64 as u64
from numpy.typing import NDArray

from boggle.fast.kernel import (
    GAVE_UP,
    Array,
    Marks,
    _advance,
    _look_around,
    _start,
    _without_points,
    lay_out,
    next_number,
    read_faces,
    score_board,
)
from boggle.fast.machine import ONE, ZERO, Bits, compiled, inlined, lowest_bit
from boggle.fast.trie import POINTS_SHIFT, ROOT
from boggle.fast.workspace import MAX_CELLS, MAX_FOUND, MAX_PATHS, Record, read_path, write_path

Numbers = NDArray[np.int64]

MAX_ENDING = 2**12 + 8  # paths that end in one cell; those round two cells must fit in the queue
_MAX_WORDS = 2**17
_GROUP = 4  # moves are tried this many at a time, so that the best of a few gains is chosen


def new_survey(nodes: int) -> tuple[Record, Array]:
    """An array of one record, and beside it the cells that each node's word can do without."""
    fields = [
        ("node", u64, (MAX_CELLS, MAX_ENDING)),  # the paths that could go on, by their last cell
        ("free", u64, (MAX_CELLS, MAX_ENDING)),
        ("ending", u64, MAX_CELLS),  # how many
        ("word", np.uint32, _MAX_WORDS),  # the nodes of the words found
        ("spare", u64, max(_MAX_WORDS, MAX_PATHS)),  # copied here in a row, so that a sum is quick
        ("points", u64, _MAX_WORDS),
        ("words", u64),
    ]
    return np.zeros(1, np.dtype(fields, align=True)), np.zeros(nodes, u64)


@compiled
def try_moves(
    faces: Array,
    moves: Numbers,
    score: int,
    scores: Numbers,
    neighbours: Array,
    trie: Array,
    workspace: Record,
    marks: Marks,
    surveys: Record,
    spare: Array,
) -> int:
    """Fill `scores` until some move beats `score`. Returns how many were tried, or GAVE_UP.

    `faces` is the board and then some spare faces. A move swaps a cell with a later one of those.
    """
    work, survey, board = workspace[0], surveys[0], faces[: len(neighbours)]
    known, long_faces = read_faces(faces)
    if not known:
        return GAVE_UP
    lay_out(work, board, neighbours)
    if not _survey(trie, work, survey, spare, long_faces):
        return GAVE_UP
    best = score
    for at in range(len(moves)):
        if best > score and at % _GROUP == 0:
            return at
        cell, other = moves[at, 0], moves[at, 1]
        changed = ONE << u64(cell) | (ONE << u64(other) if other < len(board) else ZERO)
        faces[cell], faces[other] = faces[other], faces[cell]
        lay_out(work, board, neighbours)
        scores[at] = _bound(trie, work, marks, survey, spare, changed, long_faces)
        if scores[at] > score and other < len(board):
            scores[at] = score_board(board, neighbours, trie, workspace, marks)
        faces[cell], faces[other] = faces[other], faces[cell]
        if scores[at] == GAVE_UP:
            return GAVE_UP
        best = max(best, scores[at])
    return len(moves)


@compiled
def _survey(trie: Array, work: Record, survey: Record, spare: Array, long_faces: bool) -> bool:
    """Search the board that is laid out, and keep its paths. False if there is no room."""
    for index in survey.word[: survey.words]:
        spare[index] = ZERO
    survey.ending[:] = 0
    survey.words = ZERO
    work.letters_nearby[:] = ~ZERO  # any letter may come to be nearby, so drop no path
    queued = _start(trie, work)
    while queued:
        if queued > MAX_PATHS // 2 or survey.words + queued > _MAX_WORDS:
            return False
        queued, arrived, _ = _advance(trie, work, queued, ZERO, long_faces)
        if not _keep(work, survey, spare, arrived):
            return False
        queued = _look_around(work, queued, arrived)
    for at, index in enumerate(survey.word[: survey.words]):
        survey.spare[at], survey.points[at] = spare[index], trie[index] >> POINTS_SHIFT
    return True


@inlined
def _keep(work: Record, survey: Record, spare: Array, arrived: Bits) -> bool:
    """File the paths that have just grown. Those that spell words are in `found`, in order."""
    found, words = ZERO, survey.words
    for at in range(arrived):
        node, taken, free = read_path(work.arrivals, at)
        cell = lowest_bit(taken)
        free, place = free & work.elsewhere[cell], survey.ending[cell]
        if place == MAX_ENDING:
            return False
        survey.node[cell, place], survey.free[cell, place] = _without_points(node), free
        survey.ending[cell] = place + u64(np.uint32(node) != 0)  # it has a child
        survey.spare[found] = free
        found += u64(node >> POINTS_SHIFT != 0)
    for at, index in enumerate(work.found[:found]):
        survey.word[words] = index
        words += u64(spare[index] == 0)
        spare[index] |= survey.spare[at]
    survey.words = words
    return True


@compiled
def _bound(
    trie: Array,
    work: Record,
    marks: Marks,
    survey: Record,
    spare: Array,
    changed: Bits,
    long_faces: bool,
) -> int:
    """The points for the old words that are kept, and for new ones through the changed cells."""
    queued, found, score = _step_in(trie, work, survey, changed), ZERO, ZERO
    while queued:
        if queued > MAX_PATHS // 2 or found + queued > MAX_FOUND:
            return GAVE_UP
        queued, arrived, found = _advance(trie, work, queued, found, long_faces)
        queued = _look_around(work, queued, arrived)
    for at in range(survey.words):
        score += survey.points[at] * u64(survey.spare[at] & changed == changed)
    number = next_number(marks)
    for index in work.found[:found]:
        is_new = (marks[index] != number) & (spare[index] & changed != changed)
        score += (trie[index] >> POINTS_SHIFT) * u64(is_new)
        marks[index] = number
    return int(np.int64(score))


@inlined
def _step_in(trie: Array, work: Record, survey: Record, changed: Bits) -> Bits:
    """Queue each path that has avoided the changed cells, and can go on to one of them."""
    queued, cells = ZERO, changed
    while cells:
        cell = lowest_bit(cells)
        letter, around = work.letter[cell], work.neighbours[cell] & ~changed
        write_path(work.queue, queued, trie[ROOT], ONE << cell, ~ZERO)
        queued += u64(trie[ROOT] & letter != 0)
        while around:
            last = lowest_bit(around)
            for at in range(survey.ending[last]):
                node, free = survey.node[last, at], survey.free[last, at]
                write_path(work.queue, queued, node, ONE << cell, free)
                queued += u64((node & letter != 0) & (free & changed == changed))
            around &= around - ONE
        cells &= cells - ONE
    return queued
