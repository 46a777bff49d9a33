"""Draw a graph, with some of its vertices and edges picked out."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, overload

import matplotlib.pyplot as plt
import numpy as np
from matplotlib import patheffects
from matplotlib.axes import Axes

from boggle.errors import InputError
from boggle.graphs import as_graph
from boggle.viz.colours import BLACK, BLUE, GREY, ORANGE
from boggle.viz.figures import Picture, figure
from boggle.viz.graph_text import edges_of, is_directed, listing, names_of, short, weights_of
from boggle.viz.layouts import Pair
from boggle.viz.sketch import Sketch

MAX_VERTICES = 1000
MAX_EDGES = 5000
MAX_ARROWS = 500
_INK, _EDGE, _VERTEX = "#1a1a1a", "#8c939b", "#f4f4f4"


@overload
def draw_graph(graph: Any, *, ax: None = ..., **options: Any) -> Picture: ...
@overload
def draw_graph(graph: Any, *, ax: Axes, **options: Any) -> None: ...
def draw_graph(  # type: ignore[misc]  # the overloads leave the other options to this signature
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
) -> Picture | None:
    """Draw anything that `as_graph` takes, highlighting `edges` and `vertices`.

    `pos` maps each vertex to (x, y). `labels` maps vertices to text that replaces their names,
    and `notes` to text written beside them. `labels` and `weights` may be True or False; by
    default they are shown while they stay legible. Returns a Picture, or draws into `ax`.
    """
    if hasattr(graph, "is_directed") and directed is None:
        directed = graph.is_directed()
    if isinstance(graph, Mapping):
        _require_small(len(graph), 0, directed=False)
    graph = as_graph(graph, directed=bool(directed) or isinstance(graph, Mapping))
    if not graph:
        raise InputError("there is nothing to draw: the graph has no vertices")
    if directed is None:
        directed = is_directed(graph)
    drawn = edges_of(graph, directed)
    _require_small(len(graph), len(drawn), directed=directed)
    lit_edges = [_find_edge(edge, drawn, directed) for edge in edges]
    lit_vertices, notes = list(vertices), notes or {}
    for v in [*lit_vertices, *notes]:
        if v not in graph:
            raise InputError(f"{v!r} is not a vertex of the graph")

    texts: dict[str, Mapping[Any, str]] = {
        "name": names_of(list(graph), labels),
        "weight": weights_of(drawn, weights),
        "note": {v: short(note) for v, note in notes.items()},
    }
    size = _size_in_points(ax) if ax else (620, 400) if len(graph) > 15 else (480, 280)
    sketch = Sketch(
        list(graph),
        list(drawn),
        directed=directed,
        size=size,
        pos=pos,
        names=texts["name"],
        weights=texts["weight"],
        notes=texts["note"],
    )
    axes = ax or _axes_for(sketch, title)
    sketch.frame(axes, np.array(size) if ax else sketch.size)
    _paint(sketch, axes, list(graph), list(drawn), lit_vertices, lit_edges)
    _write(sketch, axes, texts)
    if title:
        axes.set_title(title, parse_math=False)
    if ax:
        return None
    caption = [f"{title}." if title else "", _describe(graph, drawn, directed)]
    if lit_vertices:
        caption.append(f"Highlighted vertices: {listing(sorted(map(short, lit_vertices)))}.")
    if lit_edges:
        named = sorted(_edge_name(edge, directed) for edge in lit_edges)
        caption.append(f"Highlighted edges: {listing(named)}.")
    if notes:
        caption.append(f"Notes: {listing([f'{short(v)}: {short(n)}' for v, n in notes.items()])}.")
    return figure(axes, " ".join(filter(None, caption)))


def _require_small(vertices: int, edges: int, *, directed: bool) -> None:
    for count, limit, what in (
        (vertices, MAX_VERTICES, "vertices"),
        (edges, MAX_ARROWS, "directed edges") if directed else (edges, MAX_EDGES, "edges"),
    ):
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


def _size_in_points(ax: Axes) -> tuple[float, float]:
    box = ax.get_position(original=True).transformed(ax.figure.transSubfigure)
    width, height = box.width * 72 / ax.figure.dpi, box.height * 72 / ax.figure.dpi
    # A constrained layout will hand the margins over to the axes.
    return (width * 1.25, height * 1.1) if ax.figure.get_constrained_layout() else (width, height)


def _axes_for(sketch: Sketch, title: str | None) -> Axes:
    width, height = sketch.size / 72
    headroom = 0.45 if title else 0
    canvas = plt.figure(figsize=(width, height + headroom), layout="none")
    return canvas.add_axes((0, 0, 1, height / (height + headroom)))


def _paint(
    sketch: Sketch,
    ax: Axes,
    vertices: list[Hashable],
    edges: list[Pair],
    lit_vertices: list[Hashable],
    lit_edges: list[Pair],
) -> None:
    """In the step player's colours: grey is plain, a chosen edge blue, a vertex of note orange."""
    lit = set(lit_edges)
    crowded = len(edges) > 4 * len(vertices) > 40
    plain = [edge for edge in edges if edge not in lit]
    sketch.draw_edges(ax, plain, *(("#d5d9dd", 0.6) if crowded else (_EDGE, 1.7)))
    for artist in sketch.draw_edges(ax, lit_edges, BLUE, 4.5 if sketch.radius > 8 else 3.4):
        artist.set_zorder(2)
    outline = {"edgecolors": GREY, "linewidths": 1.8 if sketch.radius > 8 else 1.2}
    sketch.draw_vertices(ax, vertices, node_color=_VERTEX, **outline)
    if lit_vertices:
        outline["edgecolors"] = BLACK
        sketch.draw_vertices(ax, lit_vertices, node_color=ORANGE, **outline)


def _write(sketch: Sketch, ax: Axes, texts: Mapping[str, Mapping[Any, str]]) -> None:
    halo = [patheffects.withStroke(linewidth=3, foreground="white")]
    styles: dict[str, dict[str, Any]] = {
        "name": {"color": _INK, "path_effects": [] if sketch.names_inside else halo},
        "note": {"color": BLUE, "weight": "bold", "path_effects": halo},
        "weight": {"color": _INK, "bbox": {"boxstyle": "round,pad=0.12", "fc": "w", "ec": "none"}},
    }
    for kind, owners in texts.items():
        for owner, text in owners.items():
            sketch.draw_label(ax, kind, owner, text, **styles[kind])
    if sketch.left_out:
        warning = f"no room for {sketch.left_out} of the labels"
        ax.text(1, 0, warning, transform=ax.transAxes, ha="right", va="top", size=9, color=_EDGE)


def _describe(graph: Mapping[Any, Any], edges: Mapping[Pair, float], directed: bool) -> str:
    weighted = any(weight != 1 for weight in edges.values())
    named = [
        _edge_name(edge, directed) + (f" {short(weight)}" if weighted else "")
        for edge, weight in edges.items()
    ]
    kind = "A directed" if directed else "An undirected"
    text = f"{kind} graph with V = {len(graph)} and E = {len(edges)}"
    return f"{text}: {listing(named)}." if named else f"{text}."


def _edge_name(edge: Pair, directed: bool) -> str:
    return ("→" if directed else "–").join(map(short, edge))
