"""Ways to make a new board from good ones. Good boards often share whole rows.

Each way changes `grid`, and may take from `other`. The caller turns both at random, so a way need
only work on rows, and from the top. The caller fills each HOLE with a random face.
"""

from random import Random
from typing import Any

import numpy as np

from boggle.best.space import pick

HOLE = 255


def _take_top(grid: Any, other: Any, random: Random) -> None:
    rows = 1 + pick(random, (len(grid) + 1) // 2)
    grid[:rows] = other[:rows]


def _take_corner(grid: Any, other: Any, random: Random) -> None:
    rows, cols = (2 + pick(random, side - 2) for side in grid.shape)
    grid[:rows, :cols] = other[:rows, :cols]


def _take_strip(grid: Any, other: Any, random: Random) -> None:
    strip = _strip(grid, random)
    first = pick(random, len(grid) - len(strip) + 1)
    strip[:] = other[first : first + len(strip)]


def _mirror_strip(grid: Any, other: Any, random: Random) -> None:
    strip = _strip(grid, random)
    strip[:] = strip[:, ::-1].copy()


def _slide_strip(grid: Any, other: Any, random: Random) -> None:
    strip = _strip(grid, random)
    strip[:] = np.roll(strip, 1 + pick(random, 2), axis=1)


def _clear_top(grid: Any, other: Any, random: Random) -> None:
    grid[: 1 + pick(random, 2)] = HOLE


def _clear_patch(grid: Any, other: Any, random: Random) -> None:
    first = pick(random, max(grid.shape[1] - 2, 1))
    grid[:2, first : first + 3] = HOLE


def _clear_ragged_top(grid: Any, other: Any, random: Random) -> None:
    for column in grid.T:
        column[: 1 + pick(random, 3)] = HOLE


def _strip(grid: Any, random: Random) -> Any:
    """A view of some consecutive rows: at most half of them."""
    rows = 1 + pick(random, len(grid) // 2)
    first = pick(random, len(grid) - rows + 1)
    return grid[first : first + rows]


WAYS = (
    *(_take_corner, _take_strip, _mirror_strip, _slide_strip),
    *(_take_top, _clear_top, _clear_patch, _clear_ragged_top) * 2,  # these have more outcomes
)
