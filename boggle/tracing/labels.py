"""Read a function's source for its `# step:` comments, and tell when a statement starts."""

import ast
import io
import linecache
import re
import tokenize
from collections.abc import Mapping
from functools import lru_cache
from types import CodeType, FrameType
from typing import NamedTuple

_LABEL = re.compile(r"#\s*step:\s*([^#]*[^#\s])")


class Statement(NamedTuple):
    label: str  # "" if it has none
    line: int  # where it begins


def source_of(code: CodeType) -> str:
    """The text of the file, or of the notebook cell, that holds this code."""
    if code.co_filename == "<string>":  # Python 3.13.0 keeps the text of `python -c` by this name
        return ""
    return "".join(linecache.getlines(code.co_filename))


@lru_cache(maxsize=64)
def parse(source: str) -> ast.Module:
    try:
        return ast.parse(source)
    except SyntaxError:  # the file was edited after it was imported
        return ast.parse("")


def statements_in(code: CodeType, *, labelled: bool) -> dict[int, Statement]:
    """For each line of one function, its statement: all of them, or those with a label."""
    source = source_of(code)
    # A comprehension or a lambda belongs to the statement around it.
    if code.co_name.startswith("<") or (labelled and not _LABEL.search(source)):
        return {}
    known = _statements(source)
    own = {line: known[line] for _, _, line in code.co_lines() if line in known}
    return {line: found for line, found in own.items() if found.label or not labelled}


@lru_cache(maxsize=64)
def _statements(source: str) -> dict[int, Statement]:
    nodes = [node for node in ast.walk(parse(source)) if isinstance(node, ast.stmt)]
    tokens = tokenize.generate_tokens(io.StringIO(source).readline) if nodes else ()
    labels = {
        token.start[0]: match[1]
        for token in tokens
        if token.type == tokenize.COMMENT and (match := _LABEL.search(token.string))
    }
    statements = {}
    for lines in map(_own_lines, nodes):
        label = next((labels[line] for line in lines if line in labels), "")
        statements.update(dict.fromkeys(lines, Statement(label, lines.start)))
    return statements


def _own_lines(statement: ast.stmt) -> range:
    """The lines of a statement, without those of the block that it opens."""
    if isinstance(statement, ast.Match):
        return range(statement.lineno, statement.cases[0].pattern.lineno)
    body = getattr(statement, "body", None)
    last = body[0].lineno - 1 if body else statement.end_lineno or statement.lineno
    return range(statement.lineno, last + 1)


class Position:
    """Follows one call from statement to statement.

    Python reports a line again when a wrapped statement returns to it or, from 3.12, on each
    turn of a comprehension. Those repeats are not new steps.
    """

    def __init__(self, statements: Mapping[int, Statement]) -> None:
        self._statements = statements
        self._entered_at = 0
        self.statement: Statement | None = None

    def advance(self, frame: FrameType) -> bool:
        """Move to the frame's line. False if that only continues the same statement."""
        statement = self._statements.get(frame.f_lineno)
        if statement and statement == self.statement and frame.f_lasti > self._entered_at:
            return False
        self.statement, self._entered_at = statement, frame.f_lasti
        return True
