"""See whether an answer uses something that its exercise forbids, by watching what runs.

Each thing goes by a full name that is the same under any alias, and in any version of Python:
`builtins.list.sort`, `heapq.heappush`, `boggle.graphs.connectivity.components`.
"""

import dis
import inspect
import linecache
import pkgutil
import sys
import zlib
from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import accumulate
from types import (
    BuiltinFunctionType,
    CodeType,
    FrameType,
    FunctionType,
    MethodDescriptorType,
    MethodType,
    ModuleType,
)
from typing import Any

from boggle.classroom.checks.conventions.code import functions_in
from boggle.errors import InputError
from boggle.tracing.sources import with_inner

_C_FUNCTION = (BuiltinFunctionType, MethodDescriptorType)
_IMMUTABLE = 1 << 8  # among the flags of a class that is written in C
_LIBRARIES = {*sys.stdlib_module_names, "boggle"}
_INTERRUPTIONS = ("boggle.running.", "importlib._bootstrap", "_frozen_importlib")


def forbidden_names(title: str, things: Iterable[object]) -> dict[str, str]:
    """Map the full name of each module, class or function to what the instructor calls it."""
    names: dict[str, str] = {}
    for given in [things] if isinstance(things, str) else things:
        thing: Any = _imported(given) if isinstance(given, str) else given
        thing = inspect.unwrap(getattr(thing, "__func__", thing))
        if not isinstance(thing, (ModuleType, type, FunctionType, *_C_FUNCTION)):
            raise InputError(
                f"{title}: cannot forbid {given!r}. Name a built-in, or give the full name of a "
                "module, class or function. A function of this notebook needs no quotes"
            )
        in_notebook = isinstance(thing, type) and thing.__module__ == "__main__"
        methods = [f for f in vars(thing).values() if inspect.isfunction(f)] if in_notebook else []
        shown = given if isinstance(given, str) else getattr(thing, "__qualname__", thing.__name__)
        names |= dict.fromkeys(map(_full_name, methods) if methods else [_full_name(thing)], shown)
    return names


def _imported(name: str) -> object:
    for spelling in (f"builtins.{name}", name):
        with suppress(ImportError, AttributeError, ValueError):
            return pkgutil.resolve_name(spelling)
    return None


def _full_name(thing: Any) -> str:
    if isinstance(thing, FunctionType):
        return _name_of_code(thing.__code__, thing.__globals__)
    if isinstance(thing, ModuleType):
        return thing.__name__.lstrip("_")
    if module := getattr(thing, "__module__", None):
        return f"{module}.{thing.__qualname__}".lstrip("_")  # _heapq is the C half of heapq
    owner = getattr(thing, "__objclass__", None) or thing.__self__  # it is a method in C
    bases = (owner if isinstance(owner, type) else type(owner)).__mro__
    home = next((base for base in bases if thing.__name__ in vars(base)), bases[0])
    return f"{_full_name(home)}.{thing.__name__}"


def _name_of_code(code: CodeType, scope: Mapping[str, Any]) -> str:
    name = f"{scope.get('__name__')}.{code.co_qualname}".lstrip("_")
    if scope.get("__name__") != "__main__" or "<" in name:
        return name
    # A student's function may share its name with the notebook's, so the text tells them apart.
    lines = inspect.getblock(linecache.getlines(code.co_filename)[code.co_firstlineno - 1 :])
    text = "".join(line.partition("#")[0].strip() for line in lines)
    return f"{name} {zlib.crc32(text.encode(errors='replace'))}"


class Watch:
    """Inside `with`, collects in `used` what the answer, and not the key's own code, reaches."""

    def __init__(self, forbidden: Mapping[str, str], answer: object, *of_key: object) -> None:
        self.forbidden = forbidden
        self.used: dict[str, str] = {}  # each with the function that it was reached through, or ""
        self.known: dict[int, tuple[CodeType, str]] = {}  # this and the next only save time
        self.allowed: set[tuple[object, str]] = set()
        if not forbidden:
            return
        parts, shared = _parts(answer), functions_in(of_key)
        helpers = [function for function in functions_in(parts) if function not in shared]
        self.students, self.keys = _code_ids([*parts, *helpers]), _code_ids(of_key)
        names = (self._shown(_full_name(part)) for part in parts if _is_in_c(part))
        self.used = dict.fromkeys(filter(None, names), "")

    def __enter__(self) -> None:
        self.searched: set[int] = set()
        self.earlier: Any = sys.getprofile()
        if self.forbidden:
            sys.setprofile(self._on_event)

    def __exit__(self, *_error: object) -> None:
        if self.forbidden:
            sys.setprofile(self.earlier if callable(self.earlier) else None)
            if hasattr(self.earlier, "enable"):  # cProfile, before Python 3.12
                self.earlier.enable()

    def _on_event(self, frame: FrameType, event: str, function: Any) -> None:
        if event == "call":
            if id(code := frame.f_code) not in self.known:
                self.known[id(code)] = code, self._shown(_name_of_code(code, frame.f_globals))
            if shown := self.known[id(code)][1]:
                self._charge(shown, frame, through=frame.f_back)
        elif event == "c_call":
            if (function.__module__, function.__qualname__) not in self.allowed:
                self._on_c(function, frame)
        elif event == "return" and id(frame.f_code) not in self.searched:
            self.searched.add(id(frame.f_code))
            for thing in () if _in_library(frame) else _unseen(frame):
                self._on_c(thing, frame)

    def _on_c(self, thing: Any, frame: FrameType) -> None:
        if shown := self._shown(name := _full_name(thing)):
            # Every library uses the built-ins, and a student cannot know where.
            excused = name.startswith("builtins.") and _in_library(frame)
            if not excused or id(frame.f_code) in self.students:
                self._charge(shown, frame, through=frame)
        else:
            self.allowed.add((getattr(thing, "__module__", None), thing.__qualname__))

    def _shown(self, name: str) -> str:
        """What the instructor calls this name, or its class or module, if that is forbidden."""
        prefixes = accumulate(name.split("."), "{}.{}".format)
        return next(filter(None, map(self.forbidden.get, prefixes)), "")

    def _charge(self, shown: str, frame: FrameType | None, through: FrameType | None) -> None:
        """Look down the stack, to see whether it was the student or the key that asked."""
        via = ""
        while frame and id(frame.f_code) not in self.students:
            if id(frame.f_code) in self.keys or _module(frame).startswith(_INTERRUPTIONS):
                return
            via = frame.f_code.co_qualname if via or frame is through else ""
            frame = frame.f_back
        if frame:
            self.used.setdefault(shown, "" if "<" in via else via)  # some have no readable name


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def _in_library(frame: FrameType) -> bool:
    return _module(frame).split(".")[0] in _LIBRARIES or "-packages" in frame.f_code.co_filename


def _is_in_c(thing: object) -> bool:
    is_class = isinstance(thing, type) and thing.__flags__ & _IMMUTABLE
    return bool(is_class) or isinstance(thing, _C_FUNCTION)


def _parts(answer: object) -> list[Any]:
    """The answer and all that it is made of: what it wraps, its bases and its methods."""
    parts = list(answer) if isinstance(answer, tuple | list) else [answer]
    for part in parts:
        more = [inspect.getattr_static(part, "__wrapped__", None)]
        if isinstance(part, partial):
            more = [part.func, *part.args, *part.keywords.values()]
        elif isinstance(part, staticmethod | classmethod | MethodType):
            more = [part.__func__, getattr(part, "__self__", None)]
        elif isinstance(part, type):
            more = [] if _is_in_c(part) else [*part.__bases__, *vars(part).values()]
        elif not _is_in_c(type(part)):
            more.append(type(part))
        more = [each for each in more if callable(each) or isinstance(each, classmethod)]
        parts += [each for each in more if id(each) not in map(id, parts)]
    return parts


def _code_ids(functions: Iterable[object]) -> set[int]:
    codes = (function.__code__ for function in functions if isinstance(function, FunctionType))
    return {id(inner) for code in codes for inner in with_inner(code)}


def _unseen(frame: FrameType) -> Iterator[object]:
    """Python reports no call of a class in C, nor one made from C, as by `map(sorted, rows)`.

    So these count as soon as a function that fetches them has run.
    """
    scope = ChainMap(dict(frame.f_locals), frame.f_globals, frame.f_builtins)
    steps = list(dis.get_instructions(frame.f_code))
    calls = {_start(step) for step in steps if step.opname.startswith("CALL")}
    values: list[Any] = []
    for step in steps:
        if step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            owners = [value for value in values[-1:] if isinstance(value, ModuleType | type)]
            values = [vars(owner).get(step.argval) for owner in owners]
        elif any(load in step.opname for load in ("LOAD_GLOBAL", "LOAD_FAST", "LOAD_DEREF")):
            names = step.argval if isinstance(step.argval, tuple) else [step.argval]
            values = [scope.get(name) for name in names]
        else:
            values = [set] if step.opname == "BUILD_SET" else []
        for value in filter(callable, values):
            if not (isinstance(value, _C_FUNCTION) and _start(step) in calls):
                yield from filter(_is_in_c, _parts(value))


def _start(step: dis.Instruction) -> object:
    return step.positions and (step.positions.lineno, step.positions.col_offset)
