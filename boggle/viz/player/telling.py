"""Draw what a player shows: a graph, other structures, and the variables beside them."""

from collections.abc import Sequence
from itertools import pairwise

from boggle.tracing.recursion import CallTree
from boggle.tracing.roles import Roles
from boggle.tracing.variables import MISSING, Variable, without_aliases
from boggle.viz.player.call_drawing import draw_calls
from boggle.viz.player.graph_drawing import MAX_VERTICES, graph_drawing
from boggle.viz.player.graph_panels import GraphPanels
from boggle.viz.player.graph_view import GraphView
from boggle.viz.player.page import Page
from boggle.viz.player.panels import State
from boggle.viz.player.plan import Plan
from boggle.viz.player.questions import questions
from boggle.viz.player.story import Story, in_words, key_steps
from boggle.viz.player.structures import draw_structures
from boggle.viz.player.values import brief, plain
from boggle.viz.player.views import Views
from boggle.viz.shapes.drawing import Drawing

_NO_PICTURE = "no variable holds a graph, a board, linked objects or a list that the code indexes"
_ORDERS = {"front": "front first", "top": "top first", "least": "least first", "": "next out first"}
_STOPPED = (
    "Stopped after {}. Unless the function never ends, give it a smaller input, "
    "or name the labels to stop at with only=[…]."
)


def tell(story: Story, plan: Plan) -> Page:
    """Fill in the story's states, and make a page of them."""
    roles, views = plan.roles, Views(story.states)
    if roles:
        _draw_graph(story, plan, roles, views)
    else:
        draw_structures(views, [story.run[t] for t in story.times], plan.trie)
    _add_panels(story, plan, views)
    _draw_recursion(story, plan, views)
    steps = story.steps(views.words, views.leaves)
    stacks = (story.run[t].calls for t in story.times)
    notice = _STOPPED.format(story.limit) if story.limit else ""
    notes = notice, *story.notes.values(), _about_the_drawing(story, plan, views)
    notice = " ".join(filter(None, notes))
    either = ", or " if roles else " / "
    return Page(
        steps,
        dict.fromkeys(call.code for calls in stacks for call in (calls[0], calls[-1])),
        title=plan.title,
        text=in_words(story, steps, plan.title, notice),
        key_steps=key_steps(steps),
        notice=notice,
        drawings=views.drawings,
        legend={key: either.join(meanings) for key, meanings in views.meanings.items()},
        hints=views.hints,
    )


def _about_the_drawing(story: Story, plan: Plan, views: Views) -> str:
    if plan.roles:
        return " ".join(plan.roles.notes)
    if plan.vertices_given > MAX_VERTICES:
        return f"{plan.vertices_given:,} vertices are too many to draw."
    if views.drawings or plan.watch or story.limit:
        return ""
    return f"Nothing is drawn: {plan.why_no_graph or _NO_PICTURE}."


def _draw_graph(story: Story, plan: Plan, roles: Roles, views: Views) -> None:
    graph = roles.graph
    view = GraphView(roles, views)
    panels = GraphPanels(roles, plan.watch)
    for t, state in zip(story.times, story.states, strict=True):
        state |= view.state(t) | panels.state(t)
    story.known = panels.known
    drawing = graph_drawing(
        graph.edges,
        story.states,
        pos=plan.pos,
        directed=graph.is_directed,
        credit=plan.credit,
        versions=[roles.edges_at(t) for t in story.times],
    )
    if roles.evidence.source.name.endswith("()"):
        _hide_undiscovered(drawing, story.states)
    views.drawings.append(drawing)
    if roles.dist:
        views.mean("", roles.dist.name, "note")
    views.drawn = panels.drawn() | {x.name for x in view.tagged} | {x.name for x in panels.rows}
    views.drawn |= {name for x in view.tagged for name in x.variable.halves}
    if frontier := roles.frontier:
        views.hints[frontier.name] = _ORDERS[frontier.order]
    views.leaves = questions(story, roles)


def _hide_undiscovered(drawing: Drawing, states: Sequence[State]) -> None:
    """A vertex is faint while it is not in the graph. A function's should not be seen at all."""
    for part, number in drawing.numbers.items():
        own = states if part.kind in ("vertex", "name", "spare") else []
        if any(faint := [state.get(("vertex", part.owner)) == "faint" for state in own]):
            usual = drawing.usual.pop(number)
            for frame, is_faint in zip(drawing.frames, faint, strict=True):
                frame.setdefault(number, usual)
                if is_faint:
                    del frame[number]


def _draw_recursion(story: Story, plan: Plan, views: Views) -> None:
    """Beside another drawing, a chain of calls adds nothing, and labels tell their own story."""
    calls = CallTree(story.log.calls)
    is_wanted = "calls" in plan.watch or not views.drawings
    branches = any(len(below) > 1 and x.code in calls.codes for x, below in calls.children.items())
    if calls.parent and (is_wanted or (branches and not story.labels)):
        draw_calls(views, calls, story)


def _add_panels(story: Story, plan: Plan, views: Views) -> None:
    watched = [x for name in plan.watch for x in plan.variables if x.name == name]
    story.add_panels(
        watched if set(plan.watch) - {"calls"} else _unasked(story, plan, views),
        with_calls=any(views.words),
        name=plain if plan.roles else brief,
    )
    for name in plan.watch:
        if name not in views.drawn:
            story.add_attribute(name)


def _unasked(story: Story, plan: Plan, views: Views) -> list[Variable]:
    """With nothing to watch: all that changes and is not drawn, and some of what stays."""
    roles, variables = plan.roles, plan.variables
    # An object that was given, or is partly drawn, is shown attribute by attribute.
    opened = {x.owner for x in variables if x.owner and (x.owner.given or x.name in views.drawn)}
    wanted = []
    for each in roles.evidence.variables if roles else without_aliases(variables):
        if each.name in views.drawn or each in opened or each.owner not in (None, *opened):
            continue
        values = [(t, each.values[t]) for t in story.times if each.values[t] is not MISSING]
        held = [(x, story.run[t].open(x)) for t, x in values]
        kinds = {contents and contents.kind for _, contents in held}
        if any(a[0] != b[0] or a[1] is not b[1] for a, b in pairwise(held)):
            is_telling = True
        elif story.labels and (roles or any(views.words)):  # the picture and its sentences suffice
            is_telling = False
        elif kinds == {None}:  # a number or a word: the one sought, say
            is_telling = each.given or bool(each.code and not roles)
        else:
            is_input = each.given or each.owner
            is_telling = bool(each.code and not (is_input and views.drawings))
        if is_telling and kinds != {"other"} and each.name != "_":
            wanted.append(each)
    return wanted
