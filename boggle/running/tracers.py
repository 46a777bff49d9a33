"""The one place that calls `sys.settrace`, and the one way to stop code by counting its lines."""

import dis
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any, NoReturn, TypeAlias

Tracer: TypeAlias = Callable[[FrameType, str, Any], "Tracer | None"]
_OWN = ("contextlib", __name__)  # leaving a block must not be cut short


@contextmanager
def tracing(tracer: Tracer) -> Iterator[None]:
    """Report each call made inside the block to `tracer`, then put back any debugger."""

    def on_call(frame: FrameType, event: str, value: object) -> Tracer | None:
        is_reported = inside and frame.f_globals.get("__name__") not in _OWN
        return tracer(frame, event, value) if is_reported else None

    earlier, inside = sys.gettrace(), False
    if sys.version_info[:2] == (3, 12):  # it reports instructions only if a frame has asked before
        sys._getframe().f_trace_opcodes = True
    try:
        _settrace(on_call)
        inside = True
        yield
    finally:
        inside = False
        _settrace(earlier)


def _settrace(tracer: Any) -> None:
    """A debugger may wrap this in Python that prints a warning, which is no output of the block."""
    with redirect_stderr(io.StringIO()):
        sys.settrace(tracer)


def follow(frame: FrameType, tracer: Tracer, *, instructions: bool) -> Tracer:
    """Report the frame's lines to `tracer`, and if need be each instruction too."""
    if instructions:
        frame.f_trace = tracer  # Python 3.13 wants this first
        frame.f_trace_opcodes = True
    return tracer


@lru_cache(maxsize=1024)
def spins(code: CodeType) -> bool:
    """Has it a jump to itself? Python may report no line from inside `while True: pass`."""
    jumps = (each for each in dis.get_instructions(code) if each.opname.startswith("JUMP"))
    return any(jump.argval == jump.offset for jump in jumps)


@dataclass(slots=True)
class LineCounter:
    """Trace with `on_call`, to count the lines that run and to call `stop` past the budget."""

    budget: int
    stop: Callable[[], NoReturn]
    is_free: Callable[[FrameType], bool] = lambda _frame: False  # asked once for each call
    reached: set[tuple[CodeType, int]] | None = None  # gains each line that runs
    used: int = 0

    def on_call(self, frame: FrameType, _event: str, _value: object) -> Tracer | None:
        if self.is_free(frame):
            return None
        return follow(frame, self.on_line, instructions=spins(frame.f_code))

    def on_line(self, frame: FrameType, event: str, _value: object) -> Tracer:
        self.used += event in ("line", "opcode")
        if self.reached is not None:
            self.reached.add((frame.f_code, frame.f_lineno))
        if self.used > self.budget:
            self.stop()
        return self.on_line
