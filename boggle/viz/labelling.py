"""Find room in a drawing for each label. All lengths are in points."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from boggle.viz.layouts import Points

FONT = "DejaVu Sans"  # comes with matplotlib, so text is as wide on every machine
_FORBIDDEN = 1000


@lru_cache(maxsize=4096)
def _width_at_one_point(text: str) -> float:
    font = FontProperties(family=FONT, size=100)
    return float(text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]) / 100


def text_size(text: str, font_size: float) -> Points:
    """The width and height of a label, with a little air around it."""
    lines = text.split("\n")
    width = max(map(_width_at_one_point, lines))
    return np.array([width * font_size + 3, len(lines) * font_size * 1.15])


class Room:
    """What is already drawn. A label never covers a vertex or another label, and avoids lines."""

    def __init__(self, centres: Points, radius: float, lines: Points) -> None:
        self._lines = lines  # points along every edge
        self._centres = centres
        self._halves = np.full(centres.shape, radius + 0.5)

    def place(self, size: Points, candidates: Sequence[Points] | Points) -> Points | None:
        """Take the freest of the candidate centres, the earlier the better; None if none is."""
        centres, half = np.array(candidates)[:, None], size / 2
        covered = (abs(centres - self._centres) < half + self._halves).all(axis=2).sum(axis=1)
        crossed = (abs(centres - self._lines) < half).all(axis=2).sum(axis=1)
        best = np.argmin(_FORBIDDEN * covered + crossed.clip(0, 99) + np.arange(len(centres)) / 5)
        if covered[best]:
            return None
        self._centres = np.vstack([self._centres, centres[best]])
        self._halves = np.vstack([self._halves, half])
        return np.asarray(centres[best, 0])

    def place_beside(self, size: Points, centre: Points, radius: float) -> Points | None:
        """Place a label next to a vertex: above it if possible."""
        sides = np.array([(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)])
        nudged = np.array([(1, 0.5), (-1, 0.5), (1, -0.5), (-1, -0.5), (0.5, 1), (-0.5, 1)])
        return self.place(size, centre + np.vstack([sides, nudged]) * (size / 2 + radius + 1))

    def bounds(self) -> tuple[Points, Points]:
        """The lower left and upper right corners of everything."""
        corners = np.vstack(
            [self._centres - self._halves, self._centres + self._halves, self._lines]
        )
        return corners.min(axis=0) - 5, corners.max(axis=0) + 5
