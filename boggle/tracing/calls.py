"""Every call that a run made, whether or not a step fell inside it."""

import dis
import inspect
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from math import inf
from types import CodeType, FrameType
from typing import Any

from boggle.tracing.caches import Spy
from boggle.tracing.labels import Statement
from boggle.tracing.recording import Call, Moment
from boggle.tracing.snapshots import Camera, Snapshot

MAX_CALLS = 5000


@dataclass(eq=False)
class Invocation:
    """One call. A time is the number of the first snapshot of the run that follows the event."""

    code: CodeType
    caller: "Invocation | None"
    began: int
    given: Snapshot  # its arguments, as they were then
    results: list[tuple[int, Snapshot]] = field(default_factory=list)  # returned, or yielded
    ended: float = inf
    raised: str = ""
    lines: list[int] = field(default_factory=list)  # none, if a decorator answered for it
    is_cached: bool = False  # that decorator was one of the caches of functools

    @property
    def arguments(self) -> dict[str, Any]:
        return self.given.calls[0].arguments

    @property
    def yields(self) -> bool:
        return bool(self.code.co_flags & inspect.CO_GENERATOR)

    def callers(self) -> Iterator["Invocation"]:
        call = self
        while call.caller:
            yield (call := call.caller)


class CallLog(ExitStack):
    """Listens to a recording. Leaving its `with` block takes the spies off the caches."""

    def __init__(self, now: Callable[[], int], camera: Camera) -> None:
        super().__init__()
        self._now, self._camera = now, camera
        self._stack: list[Invocation] = []
        self._spy = Spy(self)
        self._errors: dict[Invocation, tuple[str, int]] = {}  # the last, and the lines run by then
        self._calls: list[Invocation] = []
        self.numbered: dict[int, Invocation] = {}  # as in `Call`

    @property
    def calls(self) -> list[Invocation]:
        """As they began. None, if there were too many to keep."""
        return self._calls if len(self._calls) <= MAX_CALLS else []

    def listen(self, frame: FrameType, event: str, value: Any, number: int) -> None:
        if len(self._calls) > MAX_CALLS:
            return
        for code, arguments, result, is_cached in self._spy.hits():
            hit = self._begin(code, arguments)
            hit.ended, hit.is_cached = hit.began, is_cached
            hit.results.append((hit.began, self._copy(code, {}, result)))
        if event == "call" and self._spy.awaited in (None, frame.f_code):  # else it is a wrapper
            self._spy.entered(frame)
            if number not in self.numbered:  # a generator comes back
                names, rest, keywords, values = inspect.getargvalues(frame)
                arguments = {x: values[x] for x in [*names, rest, keywords] if x}
                self.numbered[number] = self._begin(frame.f_code, arguments)
            self._stack.append(self.numbered[number])
        elif event == "line" and number in self.numbered:
            self.numbered[number].lines.append(frame.f_lineno)
        elif event == "exception" and (call := self.numbered.get(number)):
            self._errors[call] = value[0].__name__, len(call.lines)
        elif event == "return" and number in self.numbered:
            self._leave(self._stack.pop(), frame, value)

    def _begin(self, code: CodeType, arguments: dict[str, Any]) -> Invocation:
        caller = self._stack[-1] if self._stack else None
        self._calls.append(Invocation(code, caller, self._now(), self._copy(code, arguments, None)))
        return self._calls[-1]

    def _leave(self, call: Invocation, frame: FrameType, value: Any) -> None:
        """Python reports a return, a yield and an exception alike. The instruction tells which."""
        instruction = dis.opname[frame.f_code.co_code[frame.f_lasti]]
        returns = instruction.startswith("RETURN")
        error, lines = self._errors.get(call, ("", -1))
        is_thrown_out = lines == len(call.lines) and error != "StopIteration"
        yields = instruction in ("YIELD_VALUE", "RESUME") and not is_thrown_out
        if yields or (returns and not call.yields):
            call.results.append((self._now(), self._copy(call.code, {}, value)))
        if not yields:
            call.ended = self._now()
            call.raised = "" if returns or error == "GeneratorExit" else error

    def _copy(self, code: CodeType, arguments: dict[str, Any], outcome: Any) -> Snapshot:
        calls = [Call(code, arguments, {})]
        return self._camera.take(Moment("between", Statement("", 0), calls, outcome, {}))
