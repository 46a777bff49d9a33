"""Runs an exercise's cell in the page. Export runs the same file, to learn which ones work."""

import builtins
import json
import random
import sys
import traceback
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from contextlib import ExitStack, chdir, contextmanager, redirect_stderr, redirect_stdout
from functools import wraps
from html import escape
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any

from boggle import classroom
from boggle.classroom.feedback import Feedback
from boggle.classroom.notebooks.cells import CHECKS, statements
from boggle.classroom.publishing.run_all import GapError, RunAll
from boggle.errors import InputError
from boggle.running.attempts import MAX_PRINTED, FirstLines
from boggle.viz.shapes import sketch

_CELL, _CHECK = "<your code>", "<the exercise's check>"
_CHECKS = [(classroom, name) for name in CHECKS] + [
    (classroom.Exercise, name) for name in ("check", "solution")
]
_RECURSION_LIMIT = sys.getrecursionlimit()
_verdicts: dict[object, Feedback] = {}  # the latest, for each exercise or each line that checks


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


def run(
    cells: list[str],
    step: bool,
    layouts: dict[str, Any],
    starter: str = "",
    answers: Sequence[int] = (),
    for_jupyter: Sequence[int] = (),
    slow: Collection[str] = (),
) -> dict[str, Any]:
    """Run all the cells afresh, and report on the last. If it has no check, use its `starter`'s.

    With `step`, add a player of the checked code. `layouts` has positions for some graphs.
    The cells at `answers` are the student's, and so are those `for_jupyter`, which cannot run here.
    A `slow` statement of the instructor's runs only if an answer depends on it.
    """
    result: dict[str, Any] = {"gaps": {}}
    sketch.LAYOUTS = known = _Layouts(layouts)
    with _afresh() as scope:
        notebook, printed = RunAll(scope, slow), FirstLines()
        for place, cell in enumerate(cells):
            is_last = place == len(cells) - 1
            try:
                with _printing(printed if is_last else FirstLines()):
                    if is_last:
                        _verdicts.clear()
                        result |= _display(notebook.answer(cell, _CELL))
                        _check_unless_checked(notebook, starter)
                    elif place in for_jupyter:
                        notebook.answer(cell, gaps={"It uses an exercise that needs Jupyter."})
                    else:
                        (notebook.answer if place in answers else notebook.given)(cell)
            except GapError as error:
                if error.gaps <= {*slow}:
                    rest = {*slow} - error.gaps
                    return run(cells, step, layouts, starter, answers, for_jupyter, rest)
                result["gaps"][place] = gap = min(error.gaps - {*slow})
                result |= {"error": f"This needs Jupyter. {gap}"} if is_last else {}
            except BaseException as error:  # sys.exit() too
                result |= {"error": _describe(error)} if is_last else {}
        result |= _report(list(_verdicts.values()), step)
    return result | {"printed": printed.getvalue(), "shapes": known.wanted}


@contextmanager
def _afresh() -> Iterator[dict[str, Any]]:
    """An answer must not pass thanks to what an earlier run left behind."""
    sys.modules["__main__"] = module = ModuleType("__main__")
    sys.setrecursionlimit(_RECURSION_LIMIT)
    random.seed()
    vars(builtins).pop("_", None)
    with TemporaryDirectory(ignore_cleanup_errors=True) as empty, chdir(empty), ExitStack() as undo:
        for owner, name in _CHECKS:
            undo.callback(setattr, owner, name, check := getattr(owner, name))
            setattr(owner, name, _watched(check))
        yield vars(module)


@contextmanager
def _printing(printed: FirstLines) -> Iterator[None]:
    with redirect_stdout(printed), redirect_stderr(printed):
        yield


def _watched(check: Callable[..., Feedback]) -> Callable[..., Feedback]:
    """A check that notes its verdict, wherever in the cell it is called."""

    @wraps(check)
    def watched(*arguments: Any, **options: Any) -> Feedback:
        feedback, caller = check(*arguments, **options), sys._getframe(1)
        if caller.f_code.co_filename in (_CELL, _CHECK):
            keys = [each for each in arguments[:1] if isinstance(each, classroom.Exercise)]
            _verdicts[keys[0] if keys else caller.f_lineno] = feedback
        return feedback

    return watched


def _check_unless_checked(notebook: RunAll, starter: str) -> None:
    if not _verdicts:
        checks = [statement.source for statement in statements(starter) if statement.check]
        notebook.answer("\n".join(checks), _CHECK)


def _display(value: Any) -> dict[str, Any]:
    if value is None or any(value is feedback for feedback in _verdicts.values()):
        return {}
    html = value._repr_html_() if hasattr(type(value), "_repr_html_") else None
    return {"text": repr(value)[:MAX_PRINTED], "html": html}


def _report(verdicts: list[Feedback], step: bool) -> dict[str, Any]:
    failures = [feedback for feedback in verdicts if not feedback.passed]
    playable = [
        feedback
        for feedback in failures or verdicts
        if feedback.call or any(part.call for part in feedback.parts if not part.passed)
    ]
    with _printing(FirstLines()):
        return {
            "verdicts": "".join(feedback._repr_html_() for feedback in verdicts),
            "failure": repr(failures[0]) if failures else "",
            "steps": bool(playable),
            "player": _player(playable[0]) if step and playable else "",
        }


def _player(feedback: Feedback) -> str:
    try:
        return str(feedback.player().html)
    except InputError as error:
        return f"<p>There is no player: {escape(str(error))}.</p>"


def _describe(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    in_cells = [frame for frame in frames if frame.filename.startswith("<")]
    lines = [*traceback.format_list(in_cells[-3:]), *traceback.format_exception_only(error)]
    return "".join(lines).rstrip()[-MAX_PRINTED:]
