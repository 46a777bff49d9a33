"""Count a function's labelled steps, or stop it after a number of lines."""

import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import NoReturn, ParamSpec, TypeVar

from boggle.errors import InputWarning
from boggle.running.tracers import LineCounter, Tracer, follow, tracing
from boggle.tracing.labels import Position, Statements, statements_in
from boggle.tracing.sources import is_timed, source_of, unreadable

P = ParamSpec("P")
T = TypeVar("T")


class OutOfLines(BaseException):
    """Like KeyboardInterrupt, this passes through a student's `except Exception`."""


def count_steps(
    function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs
) -> tuple[T, Counter[str]]:
    """Call the function. Return its result, and how often each `# step:` label was reached.

    Labels in the functions that it calls count too. A generator counts only while it is being
    consumed, so wrap one: `count_steps(lambda: list(generate()))`.

    >>> from boggle.graphs import bfs
    >>> (dist, prev), steps = count_steps(bfs, {"a": ["b", "c"], "b": ["c"]}, "a")
    >>> steps["look"], steps["discover"]
    (3, 2)
    """
    counts: Counter[str] = Counter()
    known: dict[int, tuple[CodeType, Statements | None]] = {}

    def on_call(frame: FrameType, _event: str, _value: object) -> Tracer | None:
        code = frame.f_code
        if id(code) not in known:
            known[id(code)] = code, statements_in(code, labelled=True)
        statements = known[id(code)][1]
        if statements is None:
            return None
        position = Position(statements)

        def on_line(frame: FrameType, event: str, _value: object) -> Tracer:
            if position.advance(frame, event) and position.statement and position.statement.label:
                counts[position.statement.label] += 1
            return on_line

        tracer = frame.f_trace or on_line  # a generator resumes where it was
        return follow(frame, tracer, instructions=bool(statements.by_offset))

    with tracing(on_call):
        result = function(*args, **kwargs)
    for code, _ in known.values():
        mattered = is_timed(code) or code is getattr(function, "__code__", None)
        if mattered and not code.co_name.startswith("<") and not source_of(code):
            warnings.warn(f"{unreadable(code)}, or its steps go uncounted", InputWarning, 2)
    return result, counts


@contextmanager
def line_budget(lines: int) -> Iterator[None]:
    """Raise OutOfLines once the functions called inside the block have run `lines` lines.

    Unlike a time limit, this gives the same verdict on a slow machine as on a fast one.

    >>> def forever():
    ...     while True:
    ...         pass
    >>> try:
    ...     with line_budget(1000):
    ...         forever()
    ... except OutOfLines as stop:
    ...     print(stop)
    stopped after 1,000 lines
    """

    def stop() -> NoReturn:
        raise OutOfLines(f"stopped after {lines:,} lines")

    counter = LineCounter(lines, stop, is_free=lambda frame: frame.f_globals is globals())
    with tracing(counter.on_call):
        yield
    if counter.used > lines:  # a bare `except:` swallowed it
        stop()
