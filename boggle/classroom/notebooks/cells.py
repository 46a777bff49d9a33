"""A cell's code as statements."""

import ast
import re
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from textwrap import dedent

from boggle.classroom.notebooks.names import Names, names_in

CHECKS = ("check", "check_answer", "check_function")
_TIMED = re.compile(r"(?m)^(\s*)%(?:%(?:time|timeit|capture)\b.*|time[ \t]+)")
_MAGIC = re.compile(r"(?m)^([ \t]*)(?:(?:\w+ *= *)?[%!][%\w].*|\?.*|[\w.]+\?+[ \t]*)$")


@dataclass(frozen=True, eq=False)
class Statement:
    source: str
    node: ast.stmt
    names: Names

    @property
    def check(self) -> ast.Call | None:
        """The call, if this statement only checks an answer and shows the feedback."""
        call = self.node.value if isinstance(self.node, ast.Expr) else None
        while isinstance(call, ast.Call):
            match call:
                case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) if name in CHECKS:
                    return call
                case ast.Call(ast.Attribute(ast.Name(), "solution"), [_]):
                    return call
                case ast.Call(ast.Name("print" | "display"), [inner]):
                    call = inner
                case ast.Call(ast.Attribute(inner, "player")):
                    call = inner
                case _:
                    break
        return None

    @property
    def blank(self) -> bool:
        """Does it still have a gap for the student to fill?"""
        nodes = list(ast.walk(self.node))
        # The dots in `tuple[int, ...]` are no gap.
        types = [n.slice for n in nodes if isinstance(n, ast.Subscript)]
        harmless = {part for each in types for part in getattr(each, "elts", ())}
        return any(
            getattr(node, "value", None) is ... or getattr(node, "id", "") == "NotImplementedError"
            for node in nodes
            if node not in harmless
        )


@lru_cache(maxsize=2000)
def parse(source: str) -> tuple[Statement, ...]:
    """A cell's statements, without IPython's magics. Raises SyntaxError."""
    try:
        return _parse(source)
    except SyntaxError:
        source = _TIMED.sub(r"\1", dedent(source))
        return () if source.lstrip().startswith("%%") else _parse(_MAGIC.sub(r"\1pass", source))


def _parse(source: str) -> tuple[Statement, ...]:
    try:
        with warnings.catch_warnings(action="ignore"):
            nodes = ast.parse(source).body
        return tuple(Statement(_text(source, node), node, names_in(node)) for node in nodes)
    except (ValueError, RecursionError, MemoryError) as error:  # a null byte, or endless brackets
        raise SyntaxError(f"Python cannot read this ({type(error).__name__})") from error


def _text(source: str, node: ast.stmt) -> str:
    marks = [f"@{ast.unparse(mark)}\n" for mark in getattr(node, "decorator_list", [])]
    return "".join(marks) + (ast.get_source_segment(source, node) or "")


def statements(source: str) -> tuple[Statement, ...]:
    """As `parse`, but a cell with a syntax error does nothing."""
    try:
        return parse(source)
    except SyntaxError:
        return ()


def bound_by(found: Iterable[Statement]) -> set[str]:
    return {name for statement in found for name in statement.names.binds}
