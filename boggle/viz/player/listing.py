"""The source that the player shows, a line at a time."""

import ast
import re
import textwrap
from collections.abc import Iterable
from types import CodeType

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from boggle.tracing.sources import definition, source_of

Line = tuple[str, int]  # a file, and a line number in it


def listing(codes: Iterable[CodeType]) -> dict[Line, tuple[str, str]]:
    """The text and the HTML of each line of these functions, less what a projector can spare."""
    lines: dict[Line, tuple[str, str]] = {}
    for code in codes:
        node, first = definition(code), code.co_firstlineno
        if node is None or (code.co_filename, first) in lines:  # an inner function is there already
            continue
        source = "\n".join(source_of(code).split("\n")[first - 1 : node.end_lineno])
        source = re.sub(r"[ \t]*#\s*step:.*", "", textwrap.dedent(source.expandtabs(4)))
        marked = highlight(source, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))
        spare = _docstring_lines(node)
        pairs = zip(source.split("\n"), marked.split("\n"), strict=False)
        for number, pair in enumerate(pairs, first):
            if number not in spare:
                lines[code.co_filename, number] = pair
    return lines


def _docstring_lines(function: ast.FunctionDef) -> set[int]:
    return {
        line
        for node in ast.walk(function)
        if isinstance(node, ast.FunctionDef) and ast.get_docstring(node)
        for line in range(node.body[0].lineno, (node.body[0].end_lineno or 0) + 1)
    }
