"""Count a function's labelled steps, or stop it after a number of lines."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, ParamSpec, TypeAlias, TypeVar

from boggle.tracing.labels import Position, Statement, statements_in

P = ParamSpec("P")
T = TypeVar("T")
Tracer: TypeAlias = Callable[[FrameType, str, Any], "Tracer | None"]


class OutOfLines(BaseException):
    """Like KeyboardInterrupt, this passes through a student's `except Exception`."""


@contextmanager
def tracing(tracer: Tracer) -> Iterator[None]:
    """Report each call made inside the block to `tracer`, then put back any debugger."""
    earlier = sys.gettrace()
    sys.settrace(tracer)
    try:
        yield
    finally:
        sys.settrace(earlier)


def count_steps(
    function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs
) -> tuple[T, Counter[str]]:
    """Call the function. Return its result, and how often each `# step:` label was reached.

    Labels in the functions that it calls count too. A generator counts only while it is being
    consumed, so wrap one: `count_steps(lambda: list(generate()))`.
    """
    counts: Counter[str] = Counter()
    known: dict[tuple[str, int, str], dict[int, Statement]] = {}

    def on_call(frame: FrameType, _event: str, _value: object) -> Tracer | None:
        code = frame.f_code
        key = code.co_filename, code.co_firstlineno, code.co_name
        if key not in known:
            known[key] = statements_in(code, labelled=True)
        if not known[key]:
            return None
        position = Position(known[key])

        def on_line(frame: FrameType, event: str, _value: object) -> Tracer:
            if event == "line" and position.advance(frame) and position.statement:
                counts[position.statement.label] += 1
            return on_line

        return frame.f_trace or on_line  # a generator resumes where it was

    with tracing(on_call):
        result = function(*args, **kwargs)
    return result, counts


@contextmanager
def line_budget(lines: int) -> Iterator[None]:
    """Raise OutOfLines once the functions called inside the block have run `lines` lines.

    Unlike a time limit, this gives the same verdict on a slow machine as on a fast one.
    """
    left = lines
    message = f"stopped after {lines:,} lines"

    def spend(frame: FrameType, event: str, _value: object) -> Tracer | None:
        nonlocal left
        if event == "line":
            left -= 1
            if left < 0:
                raise OutOfLines(message)
        elif event == "call" and frame.f_globals.get("__name__") in ("contextlib", __name__):
            return None  # leaving the block must not be cut short
        return spend

    with tracing(spend):
        yield
    if left < 0:  # a bare `except:` swallowed it
        raise OutOfLines(message)
