"""Show the code that really runs."""

import textwrap
from collections.abc import Callable
from typing import Any

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from boggle.errors import InputError
from boggle.tracing.sources import text_of
from boggle.viz.outputs import Html

# Styles are inline, with a background of their own, so the listing reads in any theme.
_FORMATTER = HtmlFormatter(
    noclasses=True,
    cssstyles="color:#222;padding:0.6em 0.9em;border-radius:6px;overflow-x:auto",
    prestyles="color:#222;background:none;margin:0;font-size:1.05em;white-space:pre",
)


def show_source(*things: Callable[..., Any]) -> Html:
    """A listing of functions or classes, read from their file or cell."""
    text = "\n\n".join(textwrap.dedent(_source(thing)) for thing in things).rstrip()
    return Html(highlight(text, PythonLexer(), _FORMATTER), text)


def _source(thing: Any) -> str:
    if text := text_of(getattr(thing, "py_func", thing)):  # numba's
        return text
    raise InputError(
        f"the source of {getattr(thing, '__name__', thing)!r} cannot be read: show_source "
        "takes a function or a class that is written in Python, in a file or in a cell"
    )
