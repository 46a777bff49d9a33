"""Read the `# step:` comments in a function's source, and tell when a labelled statement starts."""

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


class Label(NamedTuple):
    name: str
    line: int  # where its statement begins


def labels_in(code: CodeType) -> dict[int, Label]:
    """The label of each labelled line of one function, not counting functions inside it."""
    if code.co_name.startswith("<"):  # a comprehension or lambda belongs to the line around it
        return {}
    # linecache also holds the cells of a notebook.
    labels = _labels_in_file("".join(linecache.getlines(code.co_filename)))
    return {line: labels[line] for _, _, line in code.co_lines() if line in labels}


@lru_cache(maxsize=256)
def _labels_in_file(text: str) -> dict[int, Label]:
    if not _LABEL.search(text):
        return {}
    try:
        statements = [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.stmt)]
    except SyntaxError:  # the file was edited after it was imported
        return {}
    labels = {}
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        if token.type == tokenize.COMMENT and (match := _LABEL.search(token.string)):
            for lines in map(_own_lines, statements):
                if token.start[0] in lines:
                    labels.update(dict.fromkeys(lines, Label(match[1], lines[0])))
    return labels


def _own_lines(statement: ast.stmt) -> range:
    """The lines of a statement, without those of the block that it opens."""
    body = getattr(statement, "body", None)
    last = body[0].lineno - 1 if body else statement.end_lineno or statement.lineno
    return range(statement.lineno, last + 1)


class Position:
    """Follows one call from line to line.

    Python reports a line again when a wrapped statement returns to it or, from 3.12, on each
    turn of a comprehension. Those repeats are not new steps.
    """

    def __init__(self, labels: Mapping[int, Label]) -> None:
        self._labels = labels
        self._entered_at = 0
        self.label: Label | None = None

    def advance(self, frame: FrameType) -> bool:
        """Move to the frame's line. False if that only continues the same labelled statement."""
        label = self._labels.get(frame.f_lineno)
        if label and label == self.label and frame.f_lasti > self._entered_at:
            return False
        self.label, self._entered_at = label, frame.f_lasti
        return True
