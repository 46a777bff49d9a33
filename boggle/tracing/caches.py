"""Notice the calls that a decorator, such as `functools.cache`, answers for its function.

Such a call runs no line of the function, so a tracer never hears of it. While the run lasts, the
function's name stands for a spy, which passes each call on to the real decorator.
"""

import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from types import CodeType, FrameType, FunctionType
from typing import Any

from boggle.tracing.recording import MAX_DEPTH
from boggle.tracing.scope import filled_cells


class Spy:
    def __init__(self, undo: ExitStack) -> None:
        self._undo = undo
        self._hits: list[tuple[Any, ...]] = []
        self.awaited: CodeType | None = None  # its decorator has been called, and it has not

    def hits(self) -> Iterator[tuple[CodeType, dict[str, Any], Any, bool]]:
        """Each new one's function, arguments and result, and whether `functools` answered."""
        while self._hits:
            wrapper, function, args, kwargs, result = self._hits.pop(0)
            with suppress(TypeError):  # the decorator takes other arguments than its function
                bound = inspect.signature(function).bind(*args, **kwargs)
                bound.apply_defaults()
                yield function.__code__, bound.arguments, result, hasattr(wrapper, "cache_info")

    def entered(self, frame: FrameType) -> None:
        """Spy on this function's name, as a global, in a closure or in the class of `self`."""
        self.awaited, code, name = None, frame.f_code, frame.f_code.co_name
        values = frame.f_locals
        owner = type(values.get(code.co_varnames[0])) if code.co_argcount else object
        if function := _inside(wrapper := frame.f_globals.get(name), code):
            self._replace(partial(frame.f_globals.__setitem__, name), wrapper, function)
        elif function := _inside(wrapper := vars(owner).get(name), code):
            self._replace(partial(setattr, owner, name), wrapper, function)
        elif name in code.co_freevars and (function := _inside(wrapper := values.get(name), code)):
            cell = (function.__closure__ or ())[code.co_freevars.index(name)]
            self._replace(partial(setattr, cell, "cell_contents"), wrapper, function)

    def _replace(self, put: Callable[[Any], None], wrapper: Any, function: FunctionType) -> None:
        def spy(*args: Any, **kwargs: Any) -> Any:
            self.awaited = function.__code__
            try:
                result = wrapper(*args, **kwargs)
                if self.awaited:
                    self._hits.append((wrapper, function, args, kwargs, result))
                return result
            finally:
                self.awaited = None

        spy.__dict__ = vars(wrapper)  # so `fib.calls += 1` still counts
        for method in ("cache_info", "cache_clear"):
            if hasattr(wrapper, method):
                setattr(spy, method, getattr(wrapper, method))
        put(spy)
        self._undo.callback(put, wrapper)
        self._undo.callback(sys.setrecursionlimit, sys.getrecursionlimit())
        sys.setrecursionlimit(sys.getrecursionlimit() + MAX_DEPTH)  # the spy's own calls are free


def _inside(wrapper: Any, code: CodeType) -> FunctionType | None:
    """The function with this code, if a decorator has wrapped it and no spy is on it yet."""
    is_plain = isinstance(wrapper, FunctionType)
    if is_plain and wrapper.__code__ is not code and wrapper.__module__ != __name__:
        held = [cell.cell_contents for cell in filled_cells(wrapper)]
    else:
        held = [wrapper.__wrapped__] if type(wrapper).__name__ == "_lru_cache_wrapper" else []
    found = (x for x in held if isinstance(x, FunctionType) and x.__code__ is code)
    return None if code.co_flags & inspect.CO_GENERATOR else next(found, None)
