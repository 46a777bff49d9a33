"""The player's one drawing of a graph, made by networkx once the whole run is known."""

from collections.abc import Mapping, Sequence
from typing import Any

from boggle.errors import InputError
from boggle.viz.graph_text import edges_of, is_directed, names_of, weights_of
from boggle.viz.player.panels import State
from boggle.viz.player.scene import Scene
from boggle.viz.sketch import Sketch

MAX_VERTICES = 400
MAX_EDGES = 800
_MAX_NOTES = 30


def graph_scene(
    graph: Mapping[Any, Any], pos: Mapping[Any, Any] | None, states: Sequence[State]
) -> Scene:
    """Draw the graph, and rewrite `states` to name the parts that were drawn."""
    used = {key: None for state in states for key in state}
    graph = _part_to_draw(graph, [key[1] for key in used if key[0] == "vertex"])
    directed = is_directed(graph)
    edges = edges_of(graph, directed)
    for state in states:  # an undirected edge is one line, whichever way it is followed
        for key in [key for key in state if key[0] == "edge"]:
            (u, v), look = key[1], state.pop(key)
            if (u, v) in edges or (v, u) in edges:
                state["edge", (u, v) if (u, v) in edges else (v, u)] = look
    crowded = len(edges) > MAX_EDGES or (len(graph) > 7 and len(edges) > 3.4 * len(graph))
    if crowded:  # an edge appears only while it plays a part
        edges = {key[1]: edges[key[1]] for state in states for key in state if key[0] == "edge"}
        _require(len(edges), MAX_EDGES, "edges")

    names, notes = names_of(list(graph)), _longest_notes(states, graph)
    weights = {} if crowded else weights_of(edges)
    inside = bool(notes) and not names  # a maze's squares hold their distances
    notes = notes if inside or len(graph) <= _MAX_NOTES else {}
    sketch = Sketch(
        list(graph),
        list(edges),
        directed=directed,
        size=(500, 350) if len(graph) > 12 else (460, 290),
        pos=pos,
        names=notes if inside else names,
        weights=weights,
        notes={} if inside else notes,
    )
    scene = Scene(*sketch.size)
    ax = scene.axes(0, sketch.size[0])
    sketch.frame(ax, sketch.size)
    for edge in edges:
        scene.add(("edge", edge), sketch.draw_edges(ax, [edge], "grey", 1), hidden=crowded)
    for edge, text in weights.items():
        scene.add(("weight", edge), [sketch.draw_label(ax, "weight", edge, text)])
    for v in graph:
        scene.add(("vertex", v), [sketch.draw_vertices(ax, [v])])
    for v, text in names.items():
        kind = "name" if sketch.names_inside else "beside"
        scene.add((kind, v), [sketch.draw_label(ax, "name", v, text)])
    for v in notes:
        if not inside:
            scene.add(("note", v), [sketch.draw_label(ax, "note", v, "", weight="bold")])
        elif sketch.names_inside:
            scene.add(("inside", v), [sketch.draw_label(ax, "name", v, "")])
    for state in states if inside else ():
        state |= {("inside", v): state.pop(("note", v)) for v in notes if ("note", v) in state}
    return scene


def _part_to_draw(graph: Mapping[Any, Any], reached: list[Any]) -> dict[Any, dict[Any, float]]:
    """The whole graph, or of a large one the vertices that the run reached."""
    vertices = dict.fromkeys(graph if len(graph) <= MAX_VERTICES else reached)
    _require(len(vertices) or len(graph), MAX_VERTICES, "vertices")
    return {
        u: {
            v: graph[u][v] if isinstance(graph[u], Mapping) else 1
            for v in graph[u]
            if v in vertices
        }
        for u in vertices
    }


def _longest_notes(states: Sequence[State], graph: Mapping[Any, Any]) -> dict[Any, str]:
    notes: dict[Any, str] = {}
    for state in states:
        for key, text in state.items():
            if key[0] == "note" and key[1] in graph and len(text) > len(notes.get(key[1], "")):
                notes[key[1]] = str(text)
    return notes


def _require(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(
            f"{count:,} {what} are too many to step through (the limit is {limit}): "
            "use a smaller graph, or count_steps for the totals alone"
        )
