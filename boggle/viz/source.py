"""Show the code that really runs."""

import inspect
import textwrap
from collections.abc import Callable
from typing import Any

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from boggle.viz.tables import Html

# Styles are inline, with a background of their own, so the listing reads in any theme.
_FORMATTER = HtmlFormatter(
    noclasses=True,
    cssstyles="color:#222;padding:0.6em 0.9em;border-radius:6px;overflow-x:auto",
    prestyles="color:#222;background:none;margin:0;font-size:1.05em;white-space:pre",
)


def show_source(*things: Callable[..., Any]) -> Html:
    """A listing of functions or classes, read from the library at this moment."""
    sources = [inspect.getsource(getattr(thing, "py_func", thing)) for thing in things]  # numba's
    text = "\n\n".join(map(textwrap.dedent, sources)).rstrip()
    return Html(highlight(text, PythonLexer(), _FORMATTER), text)
