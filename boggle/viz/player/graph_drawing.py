"""The player's drawing of a graph, made once the whole run is known."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from boggle.errors import InputError
from boggle.viz.graph_text import (
    Graph,
    Pair,
    edges_of,
    is_directed,
    is_weighted,
    names_of,
    short,
    weights_of,
)
from boggle.viz.player.maze_drawing import draw_maze_search, squares_of
from boggle.viz.player.panels import State, edges_lit, of_kind
from boggle.viz.shapes.drawing import Box, Drawing, Part, Text, label_size, text_size
from boggle.viz.shapes.labelling import Room, around, overlap
from boggle.viz.shapes.sketch import Labels, Sketch, best_sketch, positions

MAX_VERTICES = 400
MAX_EDGES = 20_000
_MAX_LINES = 1200  # of more edges, only those in play are drawn
_MAX_NOTES = 30
_SIZES: Sequence[complex] = (460 + 280j, 560 + 350j, 660 + 430j)
_WIDE_SIZES = (520 + 260j, 620 + 310j, 680 + 400j)
_MAP = 780 + 540j


def require_drawable(count: int, what: Literal["vertices", "edges"]) -> None:
    if count > (limit := MAX_EDGES if what == "edges" else MAX_VERTICES):
        raise InputError(
            f"{count:,} {what} are too many to step through (the limit is {limit:,}): "
            "use a smaller graph, or count_steps for the totals alone"
        )


def graph_drawing(
    graph: Graph,
    states: Sequence[State],
    *,
    pos: Mapping[Any, Any] | None = None,
    directed: bool | None = None,
    credit: str = "",
) -> Drawing:
    """Draw the vertices, edges, notes and tags of each state."""
    drawing, captions = Drawing(len(states)), [credit]
    if len(graph) > MAX_VERTICES:
        reached = {key[1]: None for state in states for key in state if key[0] == "vertex"}
        require_drawable(len(reached) or len(graph), "vertices")
        captions.append(f"Of {len(graph):,} vertices, only those reached are drawn.")
        graph = {u: {v: w for v, w in graph[u].items() if v in reached} for u in reached}
    directed = is_directed(graph) if directed is None else directed
    edges = edges_of(graph, directed)
    squares = None if directed or is_weighted(edges) else squares_of(graph, pos)
    if squares:
        draw_maze_search(drawing, graph, squares, states)
    else:
        hidden = len(edges) > _MAX_LINES
        if hidden:
            captions.append(f"Of {len(edges):,} edges, only those in play are drawn.")
            edges = {e: edges[e] for state in states for e, _ in edges_lit(state, edges, directed)}
        shown = names_of(list(graph))
        labels = Labels(shown, {} if hidden else weights_of(edges), _longest_notes(states, graph))
        has_long_names = len(graph) <= 16 and any(len(name) > 6 for name in shown.values())
        sizes = _WIDE_SIZES if has_long_names else _SIZES[len(graph) > 12 :]
        sizes = (_MAP,) if len(graph) > 40 else sizes
        points = positions(list(graph), list(edges), pos, 2.3 if has_long_names else 1.6)
        sketch = best_sketch(points, list(edges), labels, sizes, directed=directed)
        _draw_lasting_parts(drawing, sketch, with_edges=not hidden)
        _draw_steps(drawing, sketch, states, weights_of(edges, is_weighted(edges)), directed)
    drawing.caption = " ".join(filter(None, captions))
    drawing.vertices = {v: number for number, v in enumerate(graph)}
    return drawing


def _longest_notes(states: Sequence[State], graph: Graph) -> dict[Any, str]:
    notes: dict[Any, str] = {}
    for state in states if len(graph) <= _MAX_NOTES else ():
        for v, text in of_kind(state, "note"):
            if v in graph and text_size(text).real > text_size(notes.get(v, "")).real:
                notes[v] = text
    return notes


def _draw_lasting_parts(drawing: Drawing, sketch: Sketch, with_edges: bool) -> None:
    for edge in sketch.lines if with_edges else ():
        drawing.add(sketch.edge(edge), "faint" if sketch.crowded else "plain")
    for part in *map(sketch.vertex, sketch.boxes), *sketch.labels("name", "weight"):
        drawing.add(part)
    for v, box in sketch.boxes.items():
        if ("name", v) not in sketch.spots:  # the page shows it once zooming has made room
            above = around(box, text_size(short(v)))[0]
            drawing.add(Part("spare", Text(above, short(v), pin=box.centre), v))
            drawing.zooms = True


def _draw_steps(
    drawing: Drawing,
    sketch: Sketch,
    states: Sequence[State],
    weights: Mapping[Pair, str],
    directed: bool,
) -> None:
    vertices = {v: sketch.vertex(v) for v in sketch.boxes}
    edges = {edge: sketch.edge(edge) for edge in sketch.lines}
    low, whole = drawing.bounds()
    within = Box(low + whole / 2, whole) if drawing.zooms else None  # a map has no room to spare
    for step, state in enumerate(states):
        for v, look in of_kind(state, "vertex"):
            if v in vertices:
                drawing.show(step, vertices[v], look)
        tags = {v: text for v, text in of_kind(state, "tag") if v in vertices}
        passing: list[Box] = []  # labels that are there for this step alone
        for edge, look in edges_lit(state, edges, directed):
            drawing.show(step, edges[edge], look)
            label = sketch.spots.get(("weight", edge))
            if look in ("current", "next", "rejected") and label:
                drawing.show(step, Part("weight", label, edge), look)
            elif look in ("current", "next", "rejected") and edge in weights and len(passing) < 4:
                size = text_size(weights[edge])
                spot = sketch.room.freest(size, sketch.weight_places(edge, size), others=passing)
                passing.append(spot)
                label = Text(spot.centre, weights[edge], pin=spot.centre)
                drawing.show(step, Part("weight", label, edge), look)
        notes = dict(of_kind(state, "note"))
        for v in notes:
            if label := sketch.spots.get(("note", v)):
                drawing.show(step, Part("note", label._replace(text=notes[v]), v))
        for v, text in tags.items():
            if ("name", v) not in sketch.spots:
                text += f": {short(v)}"
            if v in notes and ("note", v) not in sketch.spots:
                text += f" ({notes[v]})"
            look = str(state.get(("vertex", v), "plain"))
            drawing.show(step, tag(sketch.room, sketch.boxes[v], text, passing, within), look)


def tag(room: Room, box: Box, text: str, others: list[Box], within: Box | None = None) -> Part:
    """Names of variables, next to the box that they are at. It joins `others`."""
    label = Text(0, text, pin=box.centre)
    size = label_size("tag", label)
    places = around(box, size + (2 + 2j))
    if within:
        places = [at for at in places if overlap(Box(at, -size - 8j), within)] or places
    others.append(room.freest(size, places, others=others))
    return Part("tag", label._replace(centre=others[-1].centre))
