"""Runs an exercise's cell in the page. Export runs the same file, to learn which ones work.

It is packed at the top of library.zip, because the package around it needs nbconvert.
"""

import ast
import json
import linecache
import sys
import traceback
from collections.abc import Hashable
from contextlib import redirect_stderr, redirect_stdout
from html import escape
from io import StringIO
from types import ModuleType
from typing import Any

from boggle.classroom.feedback import Feedback
from boggle.classroom.notebooks.needs import Script
from boggle.errors import InputError
from boggle.viz.shapes import sketch

MAX_PRINTED = 20_000
_CELL, _EARLIER = "<your code>", "<earlier cells>"


class _FirstLines(StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, MAX_PRINTED - self.tell())])
        return len(text)


class _Layouts(dict[Hashable, list[complex]]):
    """The layouts that export made, by the shape of each graph. Notes which are asked for."""

    def __init__(self, given: dict[str, Any]) -> None:
        self._given = given
        self.wanted: list[str] = []

    def __contains__(self, shape: object) -> bool:
        self.wanted.append(json.dumps(shape))
        return self.wanted[-1] in self._given

    def __missing__(self, shape: Hashable) -> list[complex]:
        return [complex(x, y) for x, y in self._given[json.dumps(shape)]]


def answer(request: str) -> str:
    """JSON in and out: the arguments of `run`, and what it returns."""
    return json.dumps(run(**json.loads(request)))


def run(cells: list[str], step: bool, layouts: dict[str, Any]) -> dict[str, Any]:
    """Run the last cell afresh, after those earlier statements that it needs.

    With `step`, add a player of the checked code. `layouts` has positions for some graphs.
    """
    result: dict[str, Any] = {}
    printed = _FirstLines()
    sketch.LAYOUTS = known = _Layouts(layouts)
    sys.modules["__main__"] = module = ModuleType("__main__")
    try:
        code = _parse(cells[-1], _CELL)
        earlier = _parse(Script(cells).needed(cells[-1], before=len(cells) - 1), _EARLIER)
        _trim_imports(earlier, code)
        with redirect_stdout(_FirstLines()), redirect_stderr(_FirstLines()):
            _execute(earlier, _EARLIER, module)
        with redirect_stdout(printed), redirect_stderr(printed):
            value = _execute(code, _CELL, module)
            result |= _display(value)
        if step and result.get("steps"):
            with redirect_stdout(_FirstLines()):
                result["player"] = _player(value)
    except BaseException as error:  # sys.exit() too
        lacking = isinstance(error, ImportError | OSError | InputError)
        result |= {"error": _describe(error), "lacking": lacking}
    return result | {"printed": printed.getvalue(), "shapes": known.wanted}


def _parse(source: str, name: str) -> ast.Module:
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    return ast.parse(source, name)


def _trim_imports(earlier: ast.Module, code: ast.Module) -> None:
    """One line may import `step_through`, which a page has, and `figure`, which it has not."""
    nodes = [*ast.walk(earlier), *ast.walk(code)]
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    for line in earlier.body:
        if isinstance(line, ast.Import | ast.ImportFrom):
            wanted = [n for n in line.names if (n.asname or n.name).partition(".")[0] in used]
            line.names = wanted or line.names


def _execute(tree: ast.Module, name: str, module: ModuleType) -> Any:
    """The value of the last line, as in a notebook."""
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, name, "exec"), vars(module))
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), name, "eval"), vars(module))
    return None


def _display(value: Any) -> dict[str, Any]:
    if value is None:
        return {}
    shown: dict[str, Any] = {"text": repr(value)[:MAX_PRINTED]}
    if hasattr(type(value), "_repr_html_"):
        shown["html"] = value._repr_html_()
    if isinstance(value, Feedback):
        calls = [value.call, *(part.call for part in value.parts if not part.passed)]
        shown |= {"verdict": value.verdict, "steps": any(calls)}
    return shown


def _player(feedback: Feedback) -> str:
    try:
        return str(feedback.player().html)
    except InputError as error:
        return f"<p>There is no player: {escape(str(error))}.</p>"


def _describe(error: BaseException) -> str:
    frames = [
        f for f in traceback.extract_tb(error.__traceback__) if f.filename in (_CELL, _EARLIER)
    ]
    lines = [*traceback.format_list(frames[-3:]), *traceback.format_exception_only(error)]
    if isinstance(error, ModuleNotFoundError):
        lines.append(f"The page has no module {error.name}.")
    return "".join(lines).rstrip()[-MAX_PRINTED:]
