"""The geometry of one graph's drawing: where its vertices, edges and labels go."""

import cmath
import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from importlib.util import find_spec
from itertools import combinations
from statistics import median
from typing import Any, NamedTuple

from boggle.errors import InputError
from boggle.viz.graph_text import Pair
from boggle.viz.shapes import routes
from boggle.viz.shapes.drawing import FONT_SIZE, Box, Line, Part, Text, label_size, text_size
from boggle.viz.shapes.labelling import Room, around, overlap

_ALONG = [0.5 + side * i / 25 for i in range(11) for side in (-1, 1)][1:]  # where a weight may sit
_MAX_ROUTED = 300_000  # vertices times edges: beyond it, edges are straight
_MAX_AVOIDED = 100  # among more vertices, a tag could not keep off the lines anyway

# Each layout made so far, by the shape of its graph. A page that has no networkx is given these.
LAYOUTS: dict[Hashable, list[complex]] = {}


class Labels(NamedTuple):
    names: Mapping[Any, str]
    weights: Mapping[Pair, str]
    notes: Mapping[Any, str]


class Sketch:
    """A graph in about `size` pixels. `spots[kind, owner]` is each label that found room.

    Names go inside the vertices if `inside` and they all fit, or else beside them.
    """

    def __init__(
        self,
        points: Mapping[Any, complex],
        edges: Sequence[Pair],
        labels: Labels,
        size: complex,
        *,
        directed: bool,
        inside: bool = True,
        font_size: float = FONT_SIZE,
    ) -> None:
        self._font_size = font_size
        xs, ys = [p.real for p in points.values()], [p.imag for p in points.values()]
        widest = max((text_size(name, font_size).real for name in labels.names.values()), default=0)
        width = max(size.real - max(60, widest), size.real / 2)
        height = max(size.imag - (70 if labels.notes else 44), size.imag / 2)
        spans = (width, max(xs) - min(xs)), (height, max(ys) - min(ys))
        self.scale = min((room / span for room, span in spans if span), default=1)
        if 1 < len(points) <= 4:  # a tiny graph stays small
            closest = min(abs(a - b) for a, b in combinations(points.values(), 2))
            self.scale = min(self.scale, (130 + widest) / closest) if closest else self.scale
        centres = {v: point * self.scale for v, point in points.items()}
        boxes = self._holding_names(centres, labels) if inside and labels.names else None
        self.names_inside = boxes is not None
        self.boxes = boxes or _dots(centres)
        self.crowded = len(edges) > max(40, 3.4 * len(points))  # so its edges are drawn faintly
        self.lines = self._route(edges, directed)
        self.room = Room()
        self.unclear = 0  # how many labels are close to a vertex that is not their own
        self.spots: dict[tuple[str, Any], Text] = {}
        self._place_labels(labels)
        self.left_out = sum(map(len, labels)) - len(self.spots)

    def _holding_names(
        self, centres: Mapping[Any, complex], labels: Labels
    ) -> dict[Any, Box] | None:
        """Circles, or for long names rounded boxes, in the largest type that leaves edges room."""
        for larger, clear in (3, 34), (0, 8):
            self._name_size = self._font_size + larger
            widths = {v: text_size(labels.names.get(v, ""), self._name_size).real for v in centres}
            height = max(1.75 * self._name_size, max(widths.values()) + 4)
            sizes = dict.fromkeys(centres, complex(height, height))
            if height > 2.8 * self._name_size:
                height, clear = 1.75 * self._name_size, clear + 8
                sizes = {v: complex(max(height, widths[v] + 12), height) for v in centres}
            boxes = {v: Box(centres[v], size, height / 2) for v, size in sizes.items()}
            padded = [Box(box.centre, box.size + clear * (1 + 1j)) for box in boxes.values()]
            if not any(overlap(*pair) for pair in combinations(padded, 2)):
                return boxes
        return None

    def _route(self, edges: Sequence[Pair], directed: bool) -> dict[Pair, Line]:
        boxes, present = self.boxes, set(edges)
        is_straight = self.crowded or len(boxes) * len(edges) > _MAX_ROUTED
        obstacles = {} if is_straight else boxes
        head = min(max(next(iter(boxes.values())).size.imag / 2, 8), 14) * directed
        lines = {}
        for u, v in edges:
            if u == v:
                ends = (end for edge in edges if u in edge for end in edge if end != u)
                points = routes.loop(boxes[u], (boxes[end].centre for end in ends))
            else:
                others = (box for w, box in obstacles.items() if w != u and w != v)
                points = routes.route(boxes[u], boxes[v], others, paired=(v, u) in present)
            if directed:
                points = routes.trim(points[::-1], boxes[v])[::-1]
            lines[u, v] = Line(tuple(points), head * (0.75 if u == v else 1))
        return lines

    def _place_labels(self, labels: Labels) -> None:
        for box in self.boxes.values():
            self.room.take(box)
        if not self.crowded and (len(self.boxes) <= _MAX_AVOIDED or any(labels)):
            for edge, line in self.lines.items():
                self.room.take_line(line.points, edge)
                if line.head:
                    self.room.take(Box(line.shaft_and_head()[0][-1], line.head * (0.6 + 0.6j)))
        shortest_first = sorted(labels.weights, key=self._length)
        for edge in shortest_first:
            label = Text(0, labels.weights[edge], self._font_size)
            size = label_size("weight", label) + 3
            if spot := self.room.place(size, self.weight_places(edge, size), edge):
                self.spots["weight", edge] = label._replace(centre=spot.centre)
        for v, box in self.boxes.items():
            texts = {"name": labels.names.get(v), "note": labels.notes.get(v)}
            if self.names_inside and (name := texts.pop("name")) is not None:
                self.spots["name", v] = Text(box.centre, name, self._name_size, box.centre)
            lines = {
                kind: Text(0, text, self._font_size, box.centre)
                for kind, text in texts.items()
                if text is not None
            }
            if lines and not self._place_beside(v, lines) and len(lines) > 1:
                for kind in lines:
                    self._place_beside(v, {kind: lines[kind]})

    def _place_beside(self, v: Hashable, lines: Mapping[str, Text]) -> bool:
        """Keep a vertex's labels together, and nearer to it than to any other vertex."""
        sizes = [label_size(kind, line) for kind, line in lines.items()]
        size = complex(max(each.real for each in sizes), sum(each.imag for each in sizes))
        box = self.boxes[v]
        near = [
            Box(other.centre, other.size + 8 + 8j)
            for other in self.boxes.values()
            if 0 < abs(other.centre - box.centre) < 2 * abs(size + box.size)
        ]
        places = around(box, size)
        clear = [at for at in places if not any(overlap(Box(at, size), other) for other in near)]
        spot = self.room.place(size, clear) if clear else None
        self.unclear += spot is None
        if not (spot := spot or self.room.place(size, places)):
            return False
        top = spot.centre - size.imag / 2 * 1j
        for (kind, line), each in zip(lines.items(), sizes, strict=True):
            self.spots[kind, v] = line._replace(centre=top + each.imag / 2 * 1j)
            top += each.imag * 1j
        return True

    def _length(self, edge: Pair) -> float:
        return abs(self.boxes[edge[0]].centre - self.boxes[edge[1]].centre)

    def weight_places(self, edge: Pair, size: complex) -> list[complex]:
        """On the edge, near its middle if possible, or else just beside its middle."""
        points = self.lines[edge].points
        middle = routes.point_along(points, 0.5)
        if edge[0] == edge[1]:
            return around(Box(middle, 4 + 4j), size)
        across = cmath.rect(1, cmath.phase(points[-1] - points[0]) + math.pi / 2)
        across *= (abs(across.real) * size.real + abs(across.imag) * size.imag) / 2 + 2
        on = [routes.point_along(points, share) for share in _ALONG]
        beside = [spot + side * across for spot in on[:5] for side in (1, -1)]
        visible = self._length(edge) - self.boxes[edge[0]].size.imag - self.lines[edge].head
        further = [middle + side * across * (1 + 7 / abs(across)) for side in (1, -1)]
        return (on + beside if visible > abs(size) + 12 else beside + on) + further

    def vertex(self, v: Hashable) -> Part:
        return Part("vertex", self.boxes[v], v)

    def edge(self, edge: Pair) -> Part:
        return Part("edge", self.lines[edge], edge)

    def labels(self, *kinds: str) -> Iterator[Part]:
        for (kind, owner), label in self.spots.items():
            if kind in kinds:
                outside = kind == "name" and not self.names_inside
                yield Part("beside" if outside else kind, label, owner)


def best_sketch(
    points: Mapping[Any, complex],
    edges: Sequence[Pair],
    labels: Labels,
    sizes: Sequence[complex],
    **options: Any,
) -> Sketch:
    """The smallest of `sizes` in which every label has clear room, or else the least faulty."""
    tried = []
    for inside in True, False:
        for size in sizes:
            sketch = Sketch(points, edges, labels, size, inside=inside, **options)
            faults = 10 * sketch.left_out + sketch.unclear + _doubtful_weights(sketch)
            if not faults and (sketch.names_inside or not inside or not labels.names):
                return sketch
            tried.append((faults + (not sketch.names_inside) / 2, sketch))
        if not labels.names:
            break
    return min(tried, key=lambda each: each[0])[1]


def _doubtful_weights(sketch: Sketch) -> int:
    """How many weights lie on an edge that is not their own."""
    return sum(
        bool(sketch.room.lines_under(Box(label.centre, label_size(kind, label) * 0.8)) - {owner})
        for (kind, owner), label in sketch.spots.items()
        if kind == "weight"
    )


def _dots(centres: Mapping[Any, complex]) -> dict[Any, Box]:
    points = list(centres.values())
    sample = points[:: len(points) // 60 + 1]
    gaps = [min((abs(p - q) for q in points if q != p), default=99) for p in sample]
    radius = min(max(median(gaps) * 0.22, 3.5), 9)
    return {v: Box(centre, radius * (2 + 2j), radius) for v, centre in centres.items()}


def positions(
    vertices: Sequence[Hashable],
    edges: Sequence[Pair],
    pos: Mapping[Any, Sequence[float]] | None,
    aspect: float,
) -> dict[Any, complex]:
    """A point for each vertex: from `pos`, or by networkx, or without networkx on a circle."""
    if pos:
        return {v: _given(v, pos) for v in vertices}
    number = {v: i for i, v in enumerate(vertices)}
    shape = len(vertices), tuple((number[u], number[v]) for u, v in edges), aspect
    if shape not in LAYOUTS and find_spec("networkx") and find_spec("scipy"):
        from boggle.viz.shapes.layouts import arrange

        LAYOUTS[shape] = [complex(x, -y) for x, y in arrange(vertices, edges, aspect).tolist()]
    if shape in LAYOUTS:
        return dict(zip(vertices, LAYOUTS[shape], strict=True))
    turns = (math.tau * i / len(vertices) for i in range(len(vertices)))
    circle = (-complex(aspect * math.cos(turn), math.sin(turn)) for turn in turns)
    return dict(zip(vertices, circle, strict=True))


def own_positions(source: object, vertices: Sequence[Hashable]) -> Any:
    """The positions that a graph carries, if they cover every vertex."""
    pos = getattr(source, "pos", None)
    return pos if isinstance(pos, Mapping) and all(v in pos for v in vertices) else None


def credit_for(*sources: object) -> str:
    """The line of credit that a graph or its positions carry."""
    credits = (getattr(source, "credit", "") for source in sources)
    return next((credit for credit in credits if credit and isinstance(credit, str)), "")


def _given(v: Hashable, pos: Mapping[Any, Sequence[float]]) -> complex:
    try:
        x, y = pos[v]
        if cmath.isfinite(point := complex(float(x), -float(y))):
            return point
    except (LookupError, TypeError, ValueError):
        pass
    raise InputError(f"pos needs two numbers, (x, y), for the vertex {v!r}")
