"""Run All, as far as a page can. It has no IPython, few libraries, and little time."""

import ast
import builtins
import re
import sys
from collections.abc import Collection, Iterator, Set
from contextlib import suppress
from textwrap import dedent
from typing import Any

from boggle.classroom.notebooks.cells import Statement, statements
from boggle.classroom.publishing.gaps import Gaps
from boggle.running.cells import run_source

_TIMED = re.compile(r"(?m)^(\s*(?:[\w, ]+= *)?)%%?time\b[ \t]*")
_MAGIC = re.compile(r"(?m)^\s*(\w+ *= *)?[%!][%\w]")
_POSTPONED = "from __future__ import annotations"


class GapError(Exception):
    """An answer cannot run here as it would in Jupyter."""

    def __init__(self, gaps: Set[str]) -> None:
        super().__init__(min(gaps))
        self.gaps = gaps


class RunAll:
    """Runs cells in order. A `slow` statement is left out, and is itself the name of that gap."""

    def __init__(self, scope: dict[str, Any], slow: Collection[str]) -> None:
        self._scope, self._slow, self._gaps = scope, slow, Gaps()
        self._postponed = False  # are annotations never evaluated?

    def given(self, cell: str) -> None:
        """Run whatever can be run of an instructor's cell. An error ends it, as in Jupyter."""
        for statement in _one_import_each(statements(_as_python(cell))):
            gaps = self._gaps.behind(statement)
            if not gaps and statement.source in self._slow:
                gaps = {statement.source}
            try:
                if not gaps:
                    self.statement(statement.source)
            except BaseException as error:  # sys.exit() too
                if not (gaps := _lack(error)):
                    break
            self._gaps.add(statement, gaps)

    def statement(self, source: str) -> None:
        """Run one of the instructor's. Export times these, and never an answer."""
        self._run(source)

    def answer(self, cell: str, file: str = "", gaps: Set[str] = frozenset()) -> Any:
        """Run a student's cell whole, and give its value. Or run none of it, if it has `gaps`."""
        cell = _as_python(cell)
        found = statements(cell)
        if _MAGIC.search(cell) and not _is_python(cell):
            gaps |= {"The page has no commands that start with % or !."}
        for statement in found:
            gaps |= self._gaps.behind(statement)
            self._gaps.add(statement, set())
        try:
            if not gaps:
                self._require_annotations(found)
                return self._run(cell, file)
        except BaseException as error:
            if not (gaps := _lack(error)):
                raise
        for statement in found:
            self._gaps.add(statement, gaps)
        raise GapError(gaps)

    def _run(self, source: str, file: str = "") -> Any:
        self._postponed |= _POSTPONED in source
        if self._postponed and sys.version_info < (3, 14):
            source = f"{_POSTPONED}\n{source}"
        value = run_source(source, self._scope, file)
        if value is not None:
            vars(builtins)["_"] = value
        return value

    def _require_annotations(self, cell: tuple[Statement, ...]) -> None:
        """The page's Python puts annotations off, but Jupyter's may be older, and fail on them."""
        known = {*self._scope, *dir(builtins)}
        for statement in cell:
            if self._postponed or statement.source == _POSTPONED or "*" in known:
                return
            is_definition = isinstance(statement.node, ast.FunctionDef | ast.ClassDef)
            if is_definition and (unknown := statement.names.reads - known):
                raise NameError(
                    f"name {min(unknown)!r} is not defined, on line {statement.node.lineno}. "
                    "If it is in an annotation, import it or put the annotation in quotes."
                )
            known |= statement.names.binds


def _lack(error: BaseException) -> set[str]:
    """What the page lacks, if this error may be one that Jupyter would not raise."""
    if isinstance(error, ModuleNotFoundError):
        return {f"The page has no module {error.name}."}
    no_thread = type(error) is RuntimeError and "thread" in str(error)
    no_file = any(isinstance(cause, OSError) for cause in _causes(error))
    if no_thread or no_file or isinstance(error, ImportError):
        return {f"In the page, it meets {type(error).__name__}: {error}"}
    return set()


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__context__


def _is_python(cell: str) -> bool:
    with suppress(SyntaxError):
        return bool(ast.parse(cell))
    return False


def _as_python(cell: str) -> str:
    return cell if _is_python(cell) else _TIMED.sub(r"\1", dedent(cell))


def _one_import_each(cell: tuple[Statement, ...]) -> Iterator[Statement]:
    """One line may import `step_through`, which a page has, and `figure`, which it has not."""
    for statement in cell:
        match statement.node:
            case ast.Import(names):
                yield from (statements(ast.unparse(ast.Import([name])))[0] for name in names)
            case ast.ImportFrom(module, names, level):
                lines = (ast.unparse(ast.ImportFrom(module, [name], level)) for name in names)
                yield from (statements(line)[0] for line in lines)
            case _:
                yield statement
