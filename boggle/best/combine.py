"""A search that combines good boards: a genetic algorithm in which every child is climbed."""

from random import Random
from typing import Any

import numpy as np

from boggle.best.children import HOLE, WAYS
from boggle.best.methods import Run
from boggle.best.peaks import Peaks
from boggle.best.space import Layout, Scored, Space, pick
from boggle.fast.guide import Shape, guess, learn, new_guide, shape_of

FOUNDERS = 100  # climbs from random boards
BROOD = 6  # children made at a time, of which the best is climbed
MATES = 100  # a child's second parent is one of this many best peaks
PATIENCE = 4000  # a run ends after this many climbs with no new best
NOISE = 0.5  # added to the guide's guesses, so that it also learns of moves that it doubts


class Combine(Run):
    """Climb from some random boards, and then from the children of the peaks."""

    regrowing: Any  # which moves are allowed while a child's holes are settled, or None
    guesses: Any  # the guide's, for each move from here
    corrections: Any  # to those
    plan: Any  # the moves that are left to try from here, in order

    def __init__(self, space: Space, random: Random) -> None:
        super().__init__(space, random)
        self.guide = new_guide(len(space.faces))
        self.peaks = Peaks(space.cells)
        self.ends: set[Scored] = set()  # the signature of each board that a climb has ended on
        self.climbs = self.climbs_at_best = 0
        self.rank = 0.0  # that of this climb's parent
        self._begin(space, self.best)

    def step(self, space: Space) -> None:
        """Score some more moves, the most hopeful first, and make the best if it is a gain."""
        (score, layout), shape = self.here, _shape(space)
        if len(self.plan):
            moves = shape.moves[self.plan]
            scores = space.try_moves(self.here, moves)
            tried, self.plan = self.plan[: len(scores)], self.plan[len(scores) :]
            self.scored += len(scores)
            errors = (scores - score) * space.cells / max(score, 1) - self.guesses[tried]
            learn(self.guide, shape, layout, moves, errors)
            self.corrections[tried] = errors
            if scores[best := scores.argmax()] > score:
                self._move_to(space, (int(scores[best]), space.after(layout, *moves[best])))
        elif self.regrowing is not None:
            self.regrowing = None
            self._move_to(space, self.here)
        else:
            self._reach_peak(space)

    def _begin(self, space: Space, start: Scored, holes: Any = None) -> None:
        """Start a climb. The cells that were `holes` are settled before any others."""
        moves = _shape(space).moves
        spare_faces = np.ones(len(space.faces), bool)
        self.regrowing = None if holes is None else np.append(holes, spare_faces)[moves].all(axis=1)
        bits = np.random.PCG64(pick(self.random, 2**32)).random_raw(len(moves))
        self.corrections = NOISE * (bits / 2.0**64)  # until a move's true gain is seen
        self._move_to(space, start)

    def _move_to(self, space: Space, board: Scored) -> None:
        self.here, (score, layout) = board, board
        if score > self.best[0]:
            self.best, self.climbs_at_best = (score, space.canonical(layout)), self.climbs
        if _signature(board) in self.ends:
            self.plan, self.regrowing = (), None
            return
        self.guesses = guess(self.guide, _shape(space), layout)
        hopes = self.guesses + self.corrections
        if self.regrowing is not None:
            hopes[~self.regrowing] = -np.inf
        self.plan = _highest(hopes, int(self._effort() * space.cells))

    def _effort(self) -> float:
        """How many moves to try for each cell: the better the board, the more."""
        if self.climbs < FOUNDERS:
            return 5
        if self.regrowing is not None:
            return 2.4
        if self.here[0] >= 0.985 * self.best[0]:
            return 10
        standing = self.here[0] / max(self.rank, 1)
        return 1.1 if standing < 0.8 else 2.4 if standing < 0.9 else 5

    def _reach_peak(self, space: Space) -> None:
        if _signature(self.here) not in self.ends:
            self.ends.add(_signature(self.here))
            self.peaks.admit(space, *self.here)
        self.climbs += 1
        self.finished = self.climbs > self.climbs_at_best + PATIENCE
        if not self.finished:
            children = self._children(space) if self.climbs >= FOUNDERS else {}
            self.scored += len(children)
            start = max(space.score([*children])) if children else space.random_start(self.random)
            self._begin(space, start, children.get(start[1]))

    def _children(self, space: Space) -> dict[Layout, Any]:
        """Some children of one peak, each with the cells that were filled at random, if any."""
        (self.rank, parent), way = self.peaks.next_parent(), self._one_of(WAYS)
        children: dict[Layout, Any] = {}
        for _ in range(BROOD):
            mate = self._one_of(self.peaks.layouts[:MATES]).tobytes()
            first, other = (self._one_of(space.images(one)) for one in (parent, mate))
            child, order = first.copy(), self._one_of([(0, 1), (1, 0)])
            grids = (one.reshape(space.rows, space.cols).transpose(order) for one in (child, other))
            way(*grids, self.random)
            if (holes := child == HOLE).any():  # a score would tell little until they are settled
                child[holes] = [self._one_of(other) for _ in range(holes.sum())]
                return {child.tobytes(): holes}
            if min((child != first).sum(), (child != other).sum()) > 2:
                children[child.tobytes()] = None
        return children

    def _one_of(self, choices: Any) -> Any:
        return choices[pick(self.random, len(choices))]


def _shape(space: Space) -> Shape:
    return shape_of(space.rows, space.cols, len(space.faces))


def _signature(board: Scored) -> Scored:
    """The same for all turns of a board, and seldom for two that differ."""
    return board[0], bytes(sorted(board[1]))


def _highest(values: Any, count: int) -> Any:
    """Where the highest finite values are, in order. Ties fall the same way on every machine."""
    bar = np.partition(values, -count)[-count] if count < len(values) else -np.inf
    [places] = np.nonzero((values >= bar) & (values > -np.inf))
    return places[np.argsort(-values[places], kind="stable")][:count]
