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


def listing(codes: Iterable[CodeType]) -> dict[Line, str]:
    """Each line of these functions as HTML, less their docstrings and the labels of steps."""
    lines: dict[Line, str] = {}
    for code in codes:
        node, first = definition(code), code.co_firstlineno
        if node is None or (code.co_filename, first) in lines:  # an inner function is there already
            continue
        source = "\n".join(source_of(code).split("\n")[first - 1 : node.end_lineno])
        source = re.sub(r"[ \t]*#\s*step:.*", "", textwrap.dedent(source.expandtabs(4)))
        marked = highlight(source, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))
        functions = (x for x in ast.walk(node) if isinstance(x, ast.FunctionDef))
        docstrings = [x.body[0] for x in functions if ast.get_docstring(x)]
        pairs = zip(source.split("\n"), marked.split("\n"), strict=False)
        for number, (text, html) in enumerate(pairs, first):
            if not any(x.lineno <= number <= (x.end_lineno or 0) for x in docstrings):
                lines[code.co_filename, number] = _row(text, html)
    return lines


def _row(text: str, html: str) -> str:
    indent = len(text) - len(text.lstrip())
    html = re.sub(r'^(<span class="\w+">)? +', r"\1", html)  # the page indents by less when narrow
    begins = ' class="def"' * text.startswith("def ")
    return f'<div{begins} style="--indent:{indent}ch">{html or " "}</div>'
