"""The player's drawing of a graph that is a maze."""

from collections.abc import Mapping, Sequence
from typing import Any

from boggle.viz.graph_text import Graph, edges_of
from boggle.viz.player.panels import State, edges_lit, of_kind
from boggle.viz.shapes.drawing import Drawing, Line, Part, Text, text_size
from boggle.viz.shapes.sketch import positions
from boggle.viz.shapes.walls import add_walls, floor, is_maze


def is_drawn_as_maze(graph: Graph, pos: Mapping[Any, Any] | None) -> bool:
    """Are its vertices squares that fill most of a small grid, and stand nowhere else?"""
    if not is_maze(graph):
        return False
    points = positions(list(graph), [], pos, 1) if pos else {}
    rows, cols = (max(each) - min(each) + 1 for each in zip(*graph, strict=True))
    is_in_place = all(point == complex(col, row) for (row, col), point in points.items())
    return is_in_place and rows * cols <= 2 * len(graph) and rows <= 24 and cols <= 36


def draw_maze_search(drawing: Drawing, graph: Graph, states: Sequence[State]) -> None:
    rows, cols = (sorted(set(each)) for each in zip(*graph, strict=True))
    side = min(max(min(480 / len(cols), 300 / len(rows)), 20), 52)
    boxes = {v: floor(v, side) for v in graph}
    for v, box in boxes.items():
        drawing.add(Part("square", box, v))
    add_walls(drawing, graph, side)
    for row in rows:
        left = complex((cols[0] - 0.5) * side - 15, row * side)
        drawing.add(Part("number", Text(left, str(row))))
    for col in cols[:: 1 + (side < 24)]:
        above = complex(col * side, (rows[0] - 0.5) * side - 13)
        drawing.add(Part("number", Text(above, str(col))))
    edges = edges_of(graph, directed=False)
    for step, state in enumerate(states):
        for v, look in of_kind(state, "vertex"):
            if v in boxes:
                drawing.show(step, Part("square", boxes[v], v), look)
        for (u, v), look in edges_lit(state, edges, directed=False):
            drawing.show(step, Part("edge", Line((boxes[u].centre, boxes[v].centre)), (u, v)), look)
        for v, text in of_kind(state, "note"):
            if v in boxes and text_size(text).real <= side:
                drawing.show(step, Part("note", Text(boxes[v].centre, text), v))
