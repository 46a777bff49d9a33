"""The calls that a lesson makes: step through a function, and set outputs side by side."""

import base64
import re
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from html import escape
from typing import Any

from boggle.errors import InputError, InputWarning
from boggle.tracing.recording import record
from boggle.tracing.rehearsal import spreads
from boggle.tracing.roles import ROLES
from boggle.tracing.roles.sizes import most_vertices
from boggle.tracing.scope import Scope
from boggle.tracing.variables import variables_of
from boggle.viz.outputs import Html, Picture
from boggle.viz.player.graph_drawing import MAX_VERTICES, require_drawable
from boggle.viz.player.page import Player
from boggle.viz.player.story import Story, in_words, key_steps
from boggle.viz.player.telling import draw, unasked
from boggle.viz.player.values import brief, plain

_MAX_BETWEEN = 2000  # unlabelled statements recorded only to learn what each variable is
_STOPPED = (
    "Stopped after {}. Unless the function never ends, give it a smaller input, "
    "or name the labels to stop at with only=[…]."
)


def step_through(
    function: Callable[..., Any],
    /,
    *args: Any,
    watch: str | Iterable[str] = (),
    say: Mapping[str, str] | None = None,
    only: str | Iterable[str] | None = None,
    into: Iterable[Callable[..., Any]] = (),
    pos: Mapping[Any, Sequence[float]] | None = None,
    trie: Iterable[str] | None = None,
    title: str | None = None,
    roles: Mapping[str, str | None] | None = None,
    **kwargs: Any,
) -> Player:
    """Run `function(*args, **kwargs)` and return a player of its steps.

    A step is a line with a `# step: label` comment, or any line if the function has none. What
    the variables hold is drawn: a graph at `pos`, a board beside the `trie` of some words, lists
    and linked objects. `player.roles` tells which variable was taken for what, and `roles`
    corrects that. `watch` names more variables to show, and `only` the labels to stop at. `say`
    gives a label its sentence: `{"relax": "{v} is {dist[v]} away."}`. Calls within the function's
    own module or notebook are followed, and so are the functions and classes listed in `into`.
    """
    call, roles = partial(function, *args, **kwargs), dict(roles or {})
    scope = Scope(call, into)
    watched, wanted = _names(watch), None if only is None else _names(only)
    if unknown := [label for label in [*(wanted or ()), *(say or ())] if label not in scope.labels]:
        known = ", ".join(sorted(scope.labels)) or "none"
        raise InputError(f"no step is labelled {unknown[0]!r}; the labels are: {known}")
    if unknown := [role for role in roles if role not in ROLES]:
        raise InputError(f"there is no role {unknown[0]!r}; the roles are: {', '.join(ROLES)}")
    for name in filter(None, [*watched, *roles.values()]):
        scope.globals.setdefault(str(name).partition(".")[0], scope.namespace)
    vertices = 0
    if roles.get("graph", "") is not None:
        used = [home[name] for name, home in scope.globals.items() if name in home]
        given = [getattr(function, "__self__", None), *args, *kwargs.values(), *used]
        vertices = most_vertices(given, MAX_VERTICES)
        if vertices > MAX_VERTICES and spreads(call, scope, wanted, MAX_VERTICES):
            require_drawable(vertices, 0)

    story = Story(say or {})
    limit = record(call, scope, story.observe, wanted, _MAX_BETWEEN)
    if not story.run:
        raise InputError("there are no steps to show: write the function with def")
    variables = variables_of(story.run)
    names = {x.name for x in variables}
    _require_variables(roles, names)
    picture = draw(story, variables, roles, watched, pos, trie)
    found = picture.roles
    shown = [x for name in watched for x in variables if x.name == name]
    story.add_panels(
        shown if watched else unasked(story, variables, picture),
        with_calls=any(picture.words) and not found,
        name=plain if found else brief,
    )
    absent = [name for name in watched if name not in names and name not in picture.drawn]
    if missing := [name for name in absent if name[0] != "." or not story.add_attribute(name)]:
        message = f"no step has a variable named {', '.join(missing)} to watch"
        warnings.warn(message, InputWarning, stacklevel=2)

    steps = story.steps(picture.words, picture.leaves, on_graph=bool(found))
    notice = picture.notice if found or not limit else ""
    if vertices > MAX_VERTICES and not found:
        notice = f"{vertices:,} vertices are too many to draw."
    notice = f"{_STOPPED.format(limit)} {notice}".strip() if limit else notice
    codes = {
        c.code: None for t in story.times for c in (story.run[t].calls[0], story.run[t].calls[-1])
    }
    title = title or (
        function.__name__ if isinstance(function, type) else next(iter(codes)).co_name
    )
    return Player(
        steps,
        codes,
        title=title,
        text=in_words(story, steps, title, notice),
        key_steps=key_steps(steps),
        notice=notice,
        drawings=picture.drawings,
        legend=picture.legend,
        hints={"calls": "newest last", **picture.hints},
        graph=found.graph.edges if found else None,
        roles=found.names() if found else {},
    )


def _require_variables(roles: Mapping[str, str | None], names: set[str]) -> None:
    """Each must begin with a variable, as `self.pq` and `edge[0]` do, or with a dot."""
    for role, name in roles.items():
        if name is not None and not isinstance(name, str):
            raise InputError(f"roles[{role!r}] takes the name of a variable, in quotation marks")
        if name and name[0] != "." and names.isdisjoint(re.findall(r"\w+", name)[:1]):
            known = ", ".join(sorted(x for x in names if "." not in x))
            raise InputError(f"roles[{role!r}] names {name!r}, but the variables are: {known}")


def _names(names: str | Iterable[str]) -> list[str]:
    return names.replace(",", " ").split() if isinstance(names, str) else list(names)


def side_by_side(*outputs: Html | Picture) -> Html:
    """Players, pictures or tables in a row. Players there get a button that plays them all."""
    columns = []
    for output in outputs:
        if isinstance(output, Picture):
            png, alt = base64.b64encode(output.png).decode(), escape(output.text)
            html = f'<img src="data:image/png;base64,{png}" alt="{alt}" style="max-width:100%">'
        elif isinstance(output, Html):
            html = output.html
        else:
            raise InputError(f"side_by_side takes players, pictures and tables, not {output!r}")
        columns.append(f'<div style="flex:1 1 300px;min-width:0">{html}</div>')
    style = "display:flex;flex-wrap:wrap;gap:12px"
    row = f'<div class="boggle-row" style="{style}">{"".join(columns)}</div>'
    return Html(row, "\n\n".join(output.text for output in outputs))
