"""The calls that a lesson makes: step through a function, and set outputs side by side."""

import base64
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from html import escape
from typing import Any

from boggle.errors import InputError, InputWarning
from boggle.tracing.recording import record
from boggle.tracing.scope import Scope
from boggle.viz.figures import Picture
from boggle.viz.player.page import page, panel_texts
from boggle.viz.player.story import Story
from boggle.viz.tables import Html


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
    **kwargs: Any,
) -> Html:
    """Run `function(*args, **kwargs)` and return a player of its steps.

    A step is a line with a `# step: label` comment, or any line if the function has none. A graph
    or a Board among the arguments is drawn: a graph at `pos`, a board beside the `trie` of some
    words. `watch` names more variables to show, and `only` the labels to stop at. `say` gives a
    label its sentence: `{"relax": "{v} is {dist[v]} away."}`. Calls within the function's own
    module or notebook are followed, and so are the functions listed in `into`.
    """
    scope = Scope(function, into)
    watched, wanted = _names(watch), None if only is None else _names(only)
    if unknown := [label for label in [*(wanted or ()), *(say or ())] if label not in scope.labels]:
        known = ", ".join(sorted(scope.labels)) or "none"
        raise InputError(f"no step is labelled {unknown[0]!r}; the labels are: {known}")
    story = Story(watched, say or {}, pos, trie)
    limit = record(partial(function, *args, **kwargs), scope, story.observe, wanted)
    if not story.steps:
        raise InputError("there are no steps to show: write the function with def")
    if missing := [name for name in watched if name not in story.names_met]:
        message = f"no step has a variable named {', '.join(missing)} to watch"
        warnings.warn(message, InputWarning, stacklevel=2)
    notice = limit and (
        f"Stopped after {limit}. Unless the function never ends, give it a smaller input, "
        "or name the labels to stop at with only=[…]."
    )
    title = title or next(iter(story.codes)).co_name
    text = _in_words(story, title, notice or "")
    return Html(page(story, title, notice or ""), text)


def _names(names: str | Iterable[str]) -> list[str]:
    return names.replace(",", " ").split() if isinstance(names, str) else list(names)


def _in_words(story: Story, title: str, notice: str) -> str:
    counts = ", ".join(f"{label} {count}" for label, count in story.counts.items() if label)
    heading = f"Step player: {title}, {len(story.steps) - 1} steps" + f" ({counts})" * bool(counts)
    lines = [f"{heading}. {notice}".strip()]
    for number in story.key_steps():
        step = story.steps[number]
        lines += [f"Step {number}. {step.sentence}", *(f"    {text}" for text in panel_texts(step))]
    return "\n".join(lines)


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
