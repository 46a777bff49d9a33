"""Guess which moves are worth scoring.

Nearly every move from a good board is a loss. A rough model tells most of them without a search
for words: a board is worth a weight for each face in its place, plus a weight for each pair of
faces at their distance. The weights are learned from the moves that are scored, by least mean
squares. The model only puts moves in order, so every score is still a true one.

Gains are in units of a cell's share of the score, so that they suit any board.
"""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from boggle.fast.machine import compiled

RATE = 0.002  # of learning
_SIGHT = 4  # cells further apart than this make no pair
_SWAP_REACH = 2
_FADING = np.array([1, 0.6, 0.4])  # how much a pair counts at each distance
_DISTANCES = 3  # 1, 2, or more. Likewise a cell is 0, 1, or more cells from an edge.


class Guide(NamedTuple):
    pairs: Any
    places: Any
    upsets: Any  # what any change costs, since the old face was chosen


class Shape(NamedTuple):
    """Tables about the cells. `near`, `distance` and `strength` have a row for each cell."""

    place: Any
    near: Any
    distance: Any
    strength: Any
    moves: Any  # a cell, and what it swaps with: a later cell, or a spare face after the last cell
    slots: Any  # for each move, where a later cell is in the first one's row


def new_guide(faces: int) -> Guide:
    places = _DISTANCES**2
    return Guide(np.zeros((_DISTANCES, faces, faces)), np.zeros((places, faces)), np.zeros(places))


@lru_cache(maxsize=4)
def shape_of(rows: int, cols: int, faces: int) -> Shape:
    cells = np.arange(rows * cols)
    row, col = np.divmod(cells, cols)
    depths = np.minimum([row, col], [rows - 1 - row, cols - 1 - col]).clip(max=_DISTANCES - 1)
    place = depths.min(axis=0) * _DISTANCES + depths.max(axis=0)

    down, across = np.mgrid[-_SIGHT : _SIGHT + 1, -_SIGHT : _SIGHT + 1].reshape(2, -1)
    r, c, apart = row[:, None] + down, col[:, None] + across, np.maximum(abs(down), abs(across))
    real = (r >= 0) & (r < rows) & (c >= 0) & (c < cols) & (apart > 0)
    kept = np.argsort(~real, kind="stable")[:, : real.sum(axis=1).max()]
    near, apart = (np.take_along_axis(table * real, kept, 1) for table in (r * cols + c, apart))
    distance = apart.clip(1, _DISTANCES) - 1
    touching = (apart == 1).sum(axis=1)  # more words pass through a cell that touches many
    strength = (apart > 0) * touching[:, None] * touching[near] / 40 * _FADING[distance]

    one, slot = np.nonzero((apart > 0) & (apart <= _SWAP_REACH) & (near > cells[:, None]))
    changes = np.indices((len(cells), faces)).reshape(2, -1).T + np.array([0, len(cells)])
    moves = np.concatenate([changes, np.column_stack([one, near[one, slot]])])
    slots = np.concatenate([np.zeros(len(changes), int), slot])
    return Shape(*map(np.ascontiguousarray, (place, near, distance, strength, moves, slots)))


def guess(guide: Guide, shape: Shape, layout: bytes) -> Any:
    """The expected gain of each of the shape's moves, or minus infinity if it does nothing."""
    gains = np.empty(len(shape.moves))
    change = gains[: len(layout) * guide.places.shape[1]].reshape(len(layout), -1)
    change[:] = guide.places[shape.place]
    _guess(guide, shape, np.frombuffer(layout, np.uint8), change, gains)
    return gains


def learn(guide: Guide, shape: Shape, layout: bytes, moves: Any, errors: Any) -> None:
    """Move each weight that had a part in a guess, by a share of the error."""
    faces = np.frombuffer(layout + bytes(range(guide.places.shape[1])), np.uint8)
    _learn(guide, shape, faces.copy(), faces.copy(), moves, errors)


@compiled
def _guess(guide: Guide, shape: Shape, layout: Any, change: Any, gains: Any) -> None:
    for cell, old in enumerate(layout):
        worth = change[cell]  # of each face in this cell
        for slot, other in enumerate(shape.near[cell]):
            pairs = guide.pairs[shape.distance[cell, slot], layout[other]]
            strength = shape.strength[cell, slot]
            for face in range(len(worth)):
                worth[face] += pairs[face] * strength
        present = worth[old] - guide.upsets[shape.place[cell]]
        for face in range(len(worth)):
            worth[face] -= present
        worth[old] = -np.inf
    for move in range(change.size, len(gains)):
        one, other, slot = shape.moves[move, 0], shape.moves[move, 1], shape.slots[move]
        a, b, apart = layout[one], layout[other], guide.pairs[shape.distance[one, slot]]
        mutual = 2 * apart[a, b] - apart[a, a] - apart[b, b]  # each change has the other cell stay
        gains[move] = change[one, b] + change[other, a] + mutual * shape.strength[one, slot]


@compiled
def _learn(guide: Guide, shape: Shape, before: Any, after: Any, moves: Any, errors: Any) -> None:
    for at, error in enumerate(errors):
        one, other, step = moves[at, 0], moves[at, 1], RATE * min(max(error, -2.0), 2.0)
        after[one], after[other] = after[other], after[one]
        for cell in one, other:
            if cell < len(shape.place):
                guide.upsets[shape.place[cell]] += step
                _reward(guide, shape, after, cell, step)
                _reward(guide, shape, before, cell, -step)
        after[one], after[other] = after[other], after[one]


@compiled
def _reward(guide: Guide, shape: Shape, layout: Any, cell: int, step: float) -> None:
    face = layout[cell]
    guide.places[shape.place[cell], face] += step
    for slot, other in enumerate(shape.near[cell]):
        distance, share = shape.distance[cell, slot], step * shape.strength[cell, slot]
        guide.pairs[distance, face, layout[other]] += share
        guide.pairs[distance, layout[other], face] += share
