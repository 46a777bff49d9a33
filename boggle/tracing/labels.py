"""Read a function's source for its `# step:` comments, and tell when a statement starts."""

import ast
import dis
import io
import re
import tokenize
from functools import lru_cache
from types import CodeType, FrameType
from typing import NamedTuple

from boggle.tracing.sources import parse, source_of

_LABEL = re.compile(r"#\s*step:\s*([^#]*[^#\s])")
_EXITS = ast.Return | ast.Continue | ast.Break


class Statement(NamedTuple):
    label: str  # "" if it has none
    line: int  # where it begins
    node: ast.stmt | None = None
    guard: ast.expr | None = None  # the test of `if test: return`, or of a `continue` or a `break`

    @property
    def comes_last(self) -> bool:
        """A labelled assignment is shown once it is made, after the steps of what it calls."""
        return bool(self.label) and isinstance(self.node, ast.Assign | ast.AugAssign | ast.For)


class Statements(NamedTuple):
    """Those of one function."""

    by_line: dict[int, Statement]
    by_offset: dict[int, Statement]  # a block on its header's line, as in `for x in xs: t += x`
    withs: dict[int, int]  # for each line of a `with`, the instruction that enters it

    def labels(self) -> set[str]:
        return {each.label for each in [*self.by_line.values(), *self.by_offset.values()]} - {""}


def statements_in(code: CodeType, *, labelled: bool) -> Statements | None:
    """None if it has no statements, or if they must be `labelled` and none is."""
    # A comprehension or a lambda belongs to the statement around it.
    source = "" if code.co_name.startswith("<") else source_of(code)
    if not source or (labelled and not _LABEL.search(source)):
        return None
    known, special = statements_of(source)
    found = Statements({n: known[n] for _, _, n in code.co_lines() if n in known}, {}, {})
    for node in special:
        if node.lineno in found.by_line:
            _note_instructions(node, code, found)
    return found if found.by_line and (found.labels() or not labelled) else None


def _note_instructions(
    node: ast.For | ast.While | ast.If | ast.With, code: CodeType, found: Statements
) -> None:
    first = node.body[0]
    header = range(node.lineno, max(first.lineno, node.lineno + 1))
    places = [
        (each.offset, each.opname, at.lineno, at.col_offset or 0)
        for each in dis.get_instructions(code)
        if (at := each.positions) and at.lineno
    ]
    if isinstance(node, ast.With):
        entry = min(offset for offset, _, line, _ in places if line in header)
        found.withs.update(dict.fromkeys(header, entry))
    if first.lineno != node.lineno:
        return
    begins, ends = (first.lineno, first.col_offset), (first.end_lineno, first.end_col_offset)
    inside = [offset for offset, _, *at in places if begins <= tuple(at) < ends]
    if not inside and isinstance(node, ast.For):  # `pass` compiles to nothing
        turns = [
            i for i, (_, op, line, _) in enumerate(places) if op == "FOR_ITER" and line in header
        ]
        inside = [places[i + 1][0] for i in turns[-1:]]
    if inside:
        found.by_offset[min(inside)] = found.by_line[first.lineno]
        for line in range(first.lineno, (first.end_lineno or 0) + 1):
            found.by_line[line] = Statement("", first.lineno, node)


@lru_cache(maxsize=64)
def statements_of(
    source: str,
) -> tuple[dict[int, Statement], list[ast.For | ast.While | ast.If | ast.With]]:
    """The statement on each line, and those whose lines do not tell when they start."""
    nodes = [node for node in ast.walk(parse(source)) if isinstance(node, ast.stmt)]
    tokens = tokenize.generate_tokens(io.StringIO(source).readline) if nodes else ()
    labels = {
        token.start[0]: match[1]
        for token in tokens
        if token.type == tokenize.COMMENT and (match := _LABEL.search(token.string))
    }
    guards: dict[ast.stmt, ast.expr] = {
        node.body[0]: node.test
        for node in nodes
        if isinstance(node, ast.If) and isinstance(node.body[0], _EXITS)
    }
    statements: dict[int, Statement] = {}
    for node in nodes:
        lines = _own_lines(node)
        label = next((labels[line] for line in lines if line in labels), "")
        statements |= dict.fromkeys(lines, Statement(label, lines.start, node, guards.get(node)))
    return statements, [
        node
        for node in nodes
        if isinstance(node, ast.For | ast.While | ast.If | ast.With)
        and (isinstance(node, ast.With) or node.body[0].lineno == node.lineno)
    ]


def _own_lines(statement: ast.stmt) -> range:
    """The lines of a statement, without those of the block that it opens."""
    if isinstance(statement, ast.Match):
        return range(statement.lineno, statement.cases[0].pattern.lineno)
    body = getattr(statement, "body", None)
    last = body[0].lineno - 1 if body else statement.end_lineno or statement.lineno
    return range(statement.lineno, last + 1)


class Position:
    """Follows one call from statement to statement.

    Python reports a line again when a wrapped statement returns to it, when a `with` ends and,
    from 3.12, on each turn of a comprehension. Those repeats are not new steps.
    """

    def __init__(self, statements: Statements) -> None:
        self._statements = statements
        self._entered_at = 0
        self.statement: Statement | None = None

    def advance(self, frame: FrameType, event: str) -> bool:
        """Move to where the frame is. False unless a statement begins there."""
        by_line, by_offset, withs = self._statements
        line, offset, last = frame.f_lineno, frame.f_lasti, self.statement
        if event == "opcode" and offset in by_offset:
            statement: Statement | None = by_offset[offset]
        elif event == "line" and offset <= withs.get(line, offset):
            statement = by_line.get(line)
            if statement and last and statement.line == last.line and offset > self._entered_at:
                return False
        else:
            return False
        self.statement, self._entered_at = statement, offset
        return True
