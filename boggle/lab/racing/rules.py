"""What one race is: its contenders, its inputs and its limits."""

import dis
import hashlib
import inspect
import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, TypeAlias

from boggle.tracing.sources import source_of, with_inner

Function: TypeAlias = Callable[..., Any]
MEASURES = ("seconds", "steps", "bytes")


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The arguments of `race`. `levels` are those of the second factor, or else [None]."""

    contenders: Mapping[str, Function]
    inputs: Function
    sizes: Sequence[int] | None
    seconds: float
    prepare: Mapping[str, Function]
    answer: Function | Literal[False] | None
    measure: str
    factor: str | None
    levels: Sequence[Any]
    unit: str
    task: str
    seed: int
    progress: bool | None
    one_round: bool
    newcomers: Sequence[str] = ()  # if one of these disagrees, the others are taken to be right

    def checksums(self) -> dict[str, str]:
        """For each contender, and for the inputs: a digest of the code that makes it up."""
        parts = {name: [code, self.prepare.get(name)] for name, code in self.contenders.items()}
        return {
            name: code_digest(code) for name, code in ({"inputs": [self.inputs]} | parts).items()
        }


def code_digest(code: object) -> str:
    lines = (re.sub(r"\s*#.*", "", line).rstrip() for line in "\n".join(_texts(code)).split("\n"))
    return hashlib.sha256("\n".join(filter(None, lines)).encode()).hexdigest()[:12]


def _texts(start: object) -> list[str]:
    """The source of the reader's own functions that this reaches, and the names of others."""
    texts, seen, waiting = set(), {}, [start]
    while waiting:
        if id(thing := waiting.pop()) in seen:
            continue
        seen[id(thing)] = thing
        if isinstance(thing, partial):
            waiting += [thing.func, *thing.args, *thing.keywords.values()]
        elif isinstance(thing, list | tuple | dict) and len(thing) < 50:  # longer ones are data
            waiting += thing.values() if isinstance(thing, dict) else thing
        elif callable(thing) and _is_installed(getattr(thing, "__module__", None)):
            texts.add(getattr(thing, "__name__", ""))
        elif inspect.isfunction(thing):
            code = thing.__code__
            last = max(end or 0 for c in with_inner(code) for _, end, _, _ in c.co_positions())
            texts.add("\n".join(source_of(code).split("\n")[code.co_firstlineno - 1 : last]))
            waiting += _used_by(thing)
        elif isinstance(thing, type):
            waiting += [*thing.__bases__, *vars(thing).values()]
        elif callable(thing):  # a method, a decorated function, or an object that can be called
            waiting += [getattr(thing, "__func__", getattr(thing, "__wrapped__", type(thing)))]
    return sorted(texts)


def _used_by(function: Any) -> Iterator[object]:
    for code in with_inner(function.__code__):
        # Not co_names, which has the names of attributes as well.
        loads = (i for i in dis.get_instructions(code) if i.opname in ("LOAD_GLOBAL", "LOAD_NAME"))
        yield from (function.__globals__.get(load.argval) for load in loads)
    yield from inspect.getclosurevars(function).nonlocals.values()
    yield from function.__defaults__ or ()


def _is_installed(module: str | None) -> bool:
    """A run's provenance has the versions of libraries, so their code is not read."""
    file, package = getattr(sys.modules.get(module or ""), "__file__", ""), f"{module}.".split(".")
    return package[0] in {"boggle", *sys.stdlib_module_names} or "site-packages" in (file or "")
