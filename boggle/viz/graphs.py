"""Draw a graph, with some of its vertices and edges picked out."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from matplotlib.axes import Axes

from boggle.errors import InputError
from boggle.graphs import as_graph
from boggle.viz.graph_text import (
    Pair,
    edges_of,
    is_directed,
    is_weighted,
    listing,
    names_of,
    short,
    weights_of,
)
from boggle.viz.outputs import Picture, PictureOrNone
from boggle.viz.shapes.drawing import Drawing, Text
from boggle.viz.shapes.painting import blank_axes, frame, paint
from boggle.viz.shapes.sketch import (
    Labels,
    Sketch,
    best_sketch,
    credit_for,
    own_positions,
    positions,
)

MAX_VERTICES = 1000
MAX_EDGES = 5000
MAX_ARROWS = 500
_SIZES = (480 + 280j, 620 + 400j, 720 + 480j)


def draw_graph(
    graph: Any,
    *,
    pos: Mapping[Any, Sequence[float]] | None = None,
    directed: bool | None = None,
    edges: Iterable[Sequence[Any]] = (),
    vertices: Iterable[Hashable] = (),
    labels: Mapping[Any, object] | bool | None = None,
    weights: bool | None = None,
    notes: Mapping[Any, object] | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> PictureOrNone:
    """Draw anything that `as_graph` takes, highlighting `edges` and `vertices`.

    `pos` maps each vertex to (x, y), in place of the graph's own positions. `labels` maps vertices
    to text that replaces their names, and `notes` to text written beside them. `labels` and
    `weights` may be True or False; by default they are shown while they stay legible. Returns a
    Picture, or draws into `ax`.
    """
    if hasattr(graph, "is_directed") and directed is None:
        directed = graph.is_directed()
    if isinstance(graph, Mapping):
        _require_few(len(graph), "vertices", MAX_VERTICES)
    graph = as_graph(graph, directed=bool(directed) or isinstance(graph, Mapping))
    if not graph:
        raise InputError("there is nothing to draw: the graph has no vertices")
    if directed is None:
        directed = is_directed(graph)
    drawn = edges_of(graph, directed)
    _require_few(len(graph), "vertices", MAX_VERTICES)
    what, limit = ("directed edges", MAX_ARROWS) if directed else ("edges", MAX_EDGES)
    _require_few(len(drawn), what, limit)
    lit_edges = [_find_edge(edge, drawn, directed) for edge in edges]
    lit_vertices, notes = list(vertices), notes or {}
    for v in [*lit_vertices, *notes]:
        if v not in graph:
            raise InputError(f"{v!r} is not a vertex of the graph")

    texts = Labels(
        names_of(list(graph), labels),
        weights_of(drawn, weights),
        {v: short(note) for v, note in notes.items()},
    )
    sizes = [_size_in_points(ax)] if ax else _SIZES[len(graph) > 15 :]
    pos = pos or own_positions(graph, list(graph))
    points = positions(list(graph), list(drawn), pos, sizes[0].real / sizes[0].imag)
    font_size = 11 if len(graph) > 25 else 13 if ax or len(graph) > 12 else 14
    credit = credit_for(graph, pos)

    @cache
    def painted() -> tuple[Any, str]:
        pairs = list(drawn)
        sketch = best_sketch(points, pairs, texts, sizes, directed=directed, font_size=font_size)
        drawing = _drawing(sketch, lit_vertices, lit_edges)
        low, size = drawing.bounds()
        least = sizes[0] if ax else size
        room = complex(max(size.real, least.real), max(size.imag, least.imag))
        axes = ax or blank_axes(size, headroom=32 if title else 0)
        frame(axes, low + (size - room) / 2, room, sketch.scale)
        paint(axes, drawing, scale=sketch.scale)
        shortage = f"no room for {sketch.left_out} of the labels" if sketch.left_out else ""
        if footnote := "\n".join(filter(None, [shortage, credit])):
            place: dict[str, Any] = {"transform": axes.transAxes, "ha": "right", "va": "top"}
            axes.text(1, 0, footnote, size=9, color="#666666", parse_math=False, **place)
        if title:
            axes.set_title(title, parse_math=False)
        caption = [f"{title}." if title else "", *_describe(drawing, drawn, directed), footnote]
        return axes.figure, " ".join(filter(None, caption))

    if ax:
        painted()
        return None
    return Picture(lambda: painted()[0], lambda: painted()[1])


def _require_few(count: int, what: str, limit: int) -> None:
    if count > limit:
        raise InputError(
            f"{count:,} {what} are too many to draw (the limit is {limit:,}): draw a part "
            "of the graph, such as a spanning tree or the vertices near one vertex"
        )


def _find_edge(edge: Sequence[Any], drawn: Mapping[Pair, float], directed: bool) -> Pair:
    u, v = edge[:2]
    if (u, v) in drawn:
        return u, v
    if not directed and (v, u) in drawn:
        return v, u
    raise InputError(f"cannot highlight {_edge_name((u, v), directed)}: it is not in the graph")


def _size_in_points(ax: Axes) -> complex:
    box = ax.get_position(original=True).transformed(ax.figure.transSubfigure)
    width, height = box.width * 72 / ax.figure.dpi, box.height * 72 / ax.figure.dpi
    if ax.figure.get_constrained_layout():  # which will hand the margins over to the axes
        return complex(width * 1.25, height * 1.1)
    return complex(width, height)


def _drawing(sketch: Sketch, lit_vertices: list[Hashable], lit_edges: list[Pair]) -> Drawing:
    """In the step player's colours: grey is plain, a chosen edge blue, a vertex of note orange."""
    drawing = Drawing()
    for edge in sketch.lines:
        drawing.add(sketch.edge(edge), "faint" if sketch.crowded else "plain")
    for part in *map(sketch.vertex, sketch.boxes), *sketch.labels("name", "weight", "note"):
        drawing.add(part)
    for edge in lit_edges:
        drawing.show(0, sketch.edge(edge), "tree")
    for v in lit_vertices:
        drawing.show(0, sketch.vertex(v), "current")
    return drawing


def _describe(drawing: Drawing, weights: Mapping[Pair, float], directed: bool) -> Iterator[str]:
    """The picture's text is read from the parts that were painted, so the two cannot differ."""
    looks = dict(drawing.at(0))
    vertices: dict[Any, str] = {p.owner: looks[p] for p in drawing.numbers if p.kind == "vertex"}
    edges: dict[Any, str] = {p.owner: looks[p] for p in drawing.numbers if p.kind == "edge"}
    texts = weights_of(weights, is_weighted(weights))
    named = [f"{_edge_name(edge, directed)} {texts.get(edge, '')}".rstrip() for edge in edges]
    kind = "A directed" if directed else "An undirected"
    whole = f"{kind} graph with V = {len(vertices)} and E = {len(edges)}"
    yield f"{whole}: {listing(named)}." if named else f"{whole}."
    lists = {
        "Highlighted vertices": sorted(short(v) for v in vertices if vertices[v] == "current"),
        "Highlighted edges": sorted(_edge_name(e, directed) for e in edges if edges[e] == "tree"),
        "Notes": [
            f"{short(part.owner)}: {part.shape.text}"
            for part in looks
            if part.kind == "note" and isinstance(part.shape, Text)
        ],
    }
    yield from (f"{heading}: {listing(items)}." for heading, items in lists.items() if items)


def _edge_name(edge: Pair, directed: bool) -> str:
    return ("→" if directed else "–").join(map(short, edge))
