"""The line that an edge follows: round any third vertex, and clear of its opposite."""

import cmath
import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

from boggle.viz.shapes.drawing import Box

_POINTS = 17  # along a curve
_BULGES = (0, 14, -14, 26, -26, 40, -40, 58, -58, 80, -80)  # pixels off the straight line


def route(start: Box, end: Box, others: Iterable[Box], *, paired: bool) -> list[complex]:
    """From centre to centre. A `paired` edge keeps to one side, and leaves its opposite room."""
    a, b = start.centre, end.centre
    if abs(b - a) < 1:
        return [a, b]
    along = (b - a) / abs(b - a)
    between = [box for box in others if 0 < ((box.centre - a) / along).real < abs(b - a)]
    least = min(abs(b - a) / 9, 16)
    best, fewest = [a, b], math.inf
    for bulge in [least + x for x in _BULGES if x >= 0] if paired else _BULGES:
        if abs(bulge) > abs(b - a) / 3:
            break
        control = (a + b) / 2 + 2j * bulge * along
        shares = [i / (_POINTS - 1) for i in range(_POINTS)] if bulge else [0, 1]
        points = [(1 - t) ** 2 * a + 2 * t * (1 - t) * control + t**2 * b for t in shares]
        near = (
            box
            for box in between
            if abs(((box.centre - a) / along).imag) < abs(bulge) + abs(box.size)
        )
        if (met := sum(touches(points, box) for box in near)) < fewest:
            best, fewest = points, met
        if not fewest:
            break
    return best


def loop(box: Box, neighbours: Iterable[complex]) -> list[complex]:
    """A circle on the side of a vertex that has the fewest edges."""
    taken = sorted(cmath.phase(point - box.centre) for point in neighbours) or [math.pi / 2]
    first, second = max(pairwise([*taken, taken[0] + math.tau]), key=lambda gap: gap[1] - gap[0])
    free = cmath.rect(1, (first + second) / 2)
    radius = max(box.size.imag * 0.4, 9)
    rim = trim([box.centre, box.centre + free * abs(box.size)], box)[0]
    turns = (cmath.rect(radius, math.tau * i / 24) for i in range(25))
    return [rim + free * (0.55 * radius - turn) for turn in turns]


def gap(point: complex, box: Box) -> float:
    """How far a point is outside a box with rounded corners; negative inside."""
    offset = point - box.centre
    x = abs(offset.real) - box.size.real / 2 + box.corner
    y = abs(offset.imag) - box.size.imag / 2 + box.corner
    return math.hypot(max(x, 0), max(y, 0)) + min(max(x, y), 0) - box.corner


def touches(points: Sequence[complex], box: Box) -> bool:
    spine = (box.size.real - box.size.imag) / 2  # a long vertex is a row of circles
    centres = [box.centre + spine * i / 2 for i in range(-2, 3)] if spine else [box.centre]
    reach = box.size.imag / 2 + min(6, box.size.imag / 4)
    return any(_distance(c, a, b) < reach for a, b in pairwise(points) for c in centres)


def _distance(point: complex, a: complex, b: complex) -> float:
    share = min(max(((point - a) / (b - a)).real, 0), 1)
    return abs(a + share * (b - a) - point)


def trim(points: Sequence[complex], box: Box) -> list[complex]:
    """Cut off the start of a line, where it is inside a box."""
    first = next((i for i, point in enumerate(points) if gap(point, box) > 1), 0)
    if not first:
        return list(points)
    inside, outside = points[first - 1], points[first]
    for _ in range(10):
        middle = (inside + outside) / 2
        inside, outside = (inside, middle) if gap(middle, box) > 1 else (middle, outside)
    return [outside, *points[first:]]


def between(points: Sequence[complex], start: Box, end: Box) -> tuple[complex, ...]:
    """The part of a line that is outside both its ends."""
    return tuple(trim(trim(points, start)[::-1], end)[::-1])


def point_along(points: Sequence[complex], share: float) -> complex:
    index, rest = divmod(share * (len(points) - 1), 1)
    return points[int(index)] * (1 - rest) + points[int(index) + 1] * rest
