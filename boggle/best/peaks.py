"""The local peaks that a search has met, and which of them to breed from next.

Most high peaks are one board with a letter or two changed. Only the best of those stays, so that
work goes to boards that are really different. Each child lowers its parent's rank, so the search
moves on from a peak that has nothing more to give, and comes to the lower ones in turn.
"""

import numpy as np

from boggle.best.space import Layout, Space

ALIKE = 0.15  # two peaks that differ in at most this share of the cells cannot both stay
FLOOR = 0.88  # a peak below this share of the best is not kept,
FEW = 30  # unless there are no more than this
TIRING = 0.004  # the share of a peak's score that each child takes off its rank


class Peaks:
    """Best first."""

    def __init__(self, cells: int) -> None:
        self.layouts = np.zeros((0, cells), np.uint8)
        self.scores = np.zeros(0, np.int64)
        self.ranks = np.zeros(0)

    def admit(self, space: Space, score: int, layout: Layout) -> None:
        """Keep a peak if it is higher than all that are like it. Those make way."""
        if len(self.scores) > FEW and score < FLOOR * self.scores[0]:
            return
        differences = (self.layouts[:, None] != space.images(layout)).sum(axis=2).min(axis=1)
        unlike = differences > ALIKE * space.cells
        if (self.scores[~unlike] < score).all():
            at = np.count_nonzero(self.scores[unlike] >= score)
            self.layouts = np.insert(self.layouts[unlike], at, list(layout), axis=0)
            self.scores = np.insert(self.scores[unlike], at, score)
            self.ranks = np.insert(self.ranks[unlike], at, score)

    def next_parent(self) -> tuple[float, Layout]:
        """The highest rank, and the peak that had it."""
        at = self.ranks.argmax()
        rank = self.ranks[at]
        self.ranks[at] -= TIRING * self.scores[at]
        return rank, self.layouts[at].tobytes()
