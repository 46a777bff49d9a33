"""Decide what a player shows: a graph, other structures, and which variables beside them."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from boggle.board import Board
from boggle.tracing.roles import Roles, find_roles
from boggle.tracing.snapshots import Ref
from boggle.tracing.variables import MISSING, Variable, without_aliases
from boggle.viz.player.graph_drawing import graph_drawing, require_drawable
from boggle.viz.player.graph_panels import GraphPanels
from boggle.viz.player.graph_view import GraphView
from boggle.viz.player.story import Story
from boggle.viz.player.structures import draw_structures
from boggle.viz.shapes.drawing import Drawing

_MAX_PANELS = 8  # beside a drawing
_NO_PICTURE = "no variable holds a graph, a board, linked objects or a list that the code indexes"


@dataclass
class Picture:
    words: list[dict[str, Any]]  # more names for the sentence of each step
    drawings: list[Drawing]
    legend: Mapping[tuple[str, str], str]
    drawn: set[str]  # the variables that need no panel
    notice: str = ""
    hints: dict[str, str] = field(default_factory=dict)
    leaves: dict[int, tuple[str, Any]] = field(default_factory=dict)
    roles: Roles | None = None


def draw(
    story: Story,
    variables: Sequence[Variable],
    wanted: Mapping[str, str | None],
    watch: Sequence[str],
    pos: Mapping[Any, Any] | None,
    trie: Iterable[str] | None,
) -> Picture:
    """Fill in the story's states, and return what goes with them."""
    on_board = any(isinstance(x, Board) for variable in variables for x in variable.distinct())
    found = "" if on_board and not wanted else find_roles(story.run, variables, wanted)
    if isinstance(found, Roles):
        return _draw_graph(story, found, watch, pos)
    views = draw_structures([story.run[t] for t in story.times], story.states, trie=trie)
    notice = "" if views.drawings or watch else f"Nothing is drawn: {found or _NO_PICTURE}."
    return Picture(views.words, views.drawings, views.legend, views.drawn, notice)


def _draw_graph(
    story: Story, roles: Roles, watch: Sequence[str], pos: Mapping[Any, Any] | None
) -> Picture:
    graph = roles.graph
    require_drawable(0, len(graph.pairs))
    view = GraphView(roles, labelled=is_labelled(story))
    panels = GraphPanels(roles, watch)
    words = []
    for t, state in zip(story.times, story.states, strict=True):
        state |= view.state(t) | panels.state(t)
        named = dict(zip(("tail", "head"), roles.edge_in_hand(t) or (), strict=False))
        if roles.current and roles.current.at[t] is not MISSING:
            named["current"] = roles.current.at[t]
        words.append(named)
    story.known = panels.known
    if pos:  # it may go by the vertex objects
        by_id = {id(story.camera.original(ref)): v for v, ref in graph.objects.items()}
        pos = {by_id.get(id(key), key): place for key, place in pos.items()}
    held = next(x for x in roles.evidence.source.distinct() if isinstance(x, Ref | tuple))
    source = story.camera.original(held) if isinstance(held, Ref) else None
    drawing = graph_drawing(
        graph.edges, story.states, pos=pos, directed=graph.directed, source=source
    )
    if roles.dist:
        view.legend["note", ""] = roles.dist.name
    drawn = panels.drawn() | {x.name for x in view.tagged} | {x.name for x in panels.rows}
    drawn |= {name for x in view.tagged for name in x.variable.halves}
    notice = " ".join(roles.notes)
    return Picture(
        words, [drawing], view.legend, drawn, notice, panels.hints, _leaves(story, roles), roles
    )


def _leaves(story: Story, roles: Roles) -> dict[int, tuple[str, Any]]:
    """The steps by which a vertex has just left the frontier, or been entered by the recursion."""
    if roles.frontier:
        name, events = roles.frontier.name, roles.frontier.departures
    elif (current := roles.current) and roles.recursive:
        depths = [len(current.calls(t)) for t in range(len(story.run))]
        deeper = [t for t, (a, b) in enumerate(pairwise(depths), 1) if b > a > 0]
        name, events = "calls", [(t, current.at[t]) for t in deeper if current.at[t] is not MISSING]
    else:
        return {}
    return {bisect_left(story.times, t): (name, v) for t, v in reversed(events)}


def is_labelled(story: Story) -> bool:
    return any(story.run[t].statement.label for t in story.times)


def unasked(story: Story, variables: Sequence[Variable], picture: Picture) -> list[Variable]:
    """With nothing to watch: what the drawing leaves out.

    Labelled steps on a graph or a board need none of it, since their sentences tell it.
    """
    roles = picture.roles
    if is_labelled(story) and (roles or any(picture.words)):
        return []
    # An object that was given, or is partly drawn, is shown attribute by attribute.
    opened = {x.owner for x in variables if x.owner and (x.owner.given or x.name in picture.drawn)}
    changes = {}
    for each in roles.evidence.variables if roles else without_aliases(variables):
        if each.name in picture.drawn or each in opened or each.owner not in (None, *opened):
            continue
        values = [(t, each.values[t]) for t in story.times if each.values[t] is not MISSING]
        held = [(x, story.run[t].open(x)) for t, x in values]
        kinds = {contents and contents.kind for _, contents in held}
        count = sum(a[0] != b[0] or a[1] is not b[1] for a, b in pairwise(held))
        if count:
            is_telling = True
        elif kinds == {None}:  # a number or a word: the one sought, say
            is_telling = each.given or bool(each.code and not roles)
        else:
            is_input = each.given or each.owner
            is_telling = bool(each.code and not (is_input and picture.drawings))
        if is_telling and kinds != {"other"} and each.name != "_":
            changes[each] = 3 if each.given and not roles else min(count, 3)
    main = {
        story.run[0].calls[0].code,
        *(x.variable.code for x in (roles.walkers if roles else ())),
    }
    best = sorted(changes, key=lambda x: (x.code not in main, -changes[x]))
    return [x for x in changes if x in best[:_MAX_PANELS] or not picture.drawings]
