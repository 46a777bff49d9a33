"""Find room in a drawing for each label."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import pairwise, product

from boggle.viz.shapes.drawing import Box

_CELL = 32  # things are filed by the squares of this size that they touch
_COVERS = 1000  # the cost of covering a vertex or a label; that of crossing a line is 6
_SIDES = (-1j, 1j, 1, -1, 1 - 1j, -1 - 1j, 1 + 1j, -1 + 1j)
_NUDGED = (1 - 0.5j, -1 - 0.5j, 1 + 0.5j, -1 + 0.5j, 0.5 - 1j, -0.5 - 1j, 0.5 + 1j, -0.5 + 1j)


class Room:
    """What is already drawn. A label never covers a vertex or another label, and avoids lines."""

    def __init__(self) -> None:
        self._boxes: defaultdict[tuple[int, int], list[Box]] = defaultdict(list)
        self._dots: defaultdict[tuple[int, int], list[tuple[complex, Hashable]]] = defaultdict(list)

    def take(self, box: Box) -> None:
        for cell in _cells(box):
            self._boxes[cell].append(box)

    def take_line(self, points: Sequence[complex], owner: Hashable) -> None:
        for start, end in pairwise(points):
            count = int(abs(end - start) / 5) + 1
            for dot in (start + (end - start) * i / count for i in range(count)):
                self._dots[int(dot.real // _CELL), int(dot.imag // _CELL)].append((dot, owner))

    def boxes_under(self, box: Box) -> set[Box]:
        near = (other for cell in _cells(box) for other in self._boxes.get(cell, ()))
        return {other for other in near if overlap(box, other)}

    def lines_under(self, box: Box) -> set[Hashable]:
        near = (dot for cell in _cells(box) for dot in self._dots.get(cell, ()))
        x, y, across, down = box.centre.real, box.centre.imag, box.size.real / 2, box.size.imag / 2
        return {owner for p, owner in near if abs(p.real - x) < across and abs(p.imag - y) < down}

    def freest(
        self,
        size: complex,
        centres: Iterable[complex],
        *,
        line: Hashable = None,
        others: Sequence[Box] = (),
    ) -> Box:
        """The best place, the earlier the better. It may lie on `line`, and avoids `others`."""
        best, least = Box(0, size), float("inf")
        for order, centre in enumerate(centres):
            if least <= order / 5:
                break
            box = Box(centre, size)
            covered = len(self.boxes_under(box)) + 99 * sum(overlap(box, each) for each in others)
            cost = _COVERS * covered + 6 * len(self.lines_under(box) - {line}) + order / 5
            if cost < least:
                best, least = box, cost
        return best

    def place(self, size: complex, centres: Iterable[complex], line: Hashable = None) -> Box | None:
        """Take the best place, or None if each would cover something."""
        box = self.freest(size, centres, line=line)
        if self.boxes_under(box):
            return None
        self.take(box)
        return box


def around(box: Box, size: complex) -> list[complex]:
    """Centres for a label next to a box, the one above it first."""
    reach = (box.size + size) / 2 + (1 + 1j)
    return [
        box.centre + complex(side.real * reach.real, side.imag * reach.imag)
        for side in (*_SIDES, *_NUDGED)
    ]


def overlap(one: Box, other: Box) -> bool:
    apart, reach = one.centre - other.centre, (one.size + other.size) / 2
    return abs(apart.real) < reach.real and abs(apart.imag) < reach.imag


def _cells(box: Box) -> Iterator[tuple[int, int]]:
    low, high = (box.centre - box.size / 2) / _CELL, (box.centre + box.size / 2) / _CELL
    columns = range(int(low.real // 1), int(high.real // 1) + 1)
    return product(columns, range(int(low.imag // 1), int(high.imag // 1) + 1))
