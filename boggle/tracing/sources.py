"""Find the text that a function or a class was compiled from."""

import ast
import inspect
import linecache
import sys
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType
from typing import Any

from boggle.errors import InputError

_TIMED = ("<timed exec>", "<timed eval>", "<magic-timeit>")


def source_of(code: CodeType) -> str:
    """The text of the file, or of the notebook cell, that holds this code."""
    return "".join(_lines_of(code, id(code)))


@lru_cache(maxsize=4096)
def _lines_of(code: CodeType, _identity: int) -> list[str]:
    """As first read: the file may be edited between a run and the drawing of it.

    Code that differs only in its comments is equal, so the cache also goes by identity.
    """
    if code.co_filename == "<string>":  # Python 3.13.0 keeps the text of `python -c` by this name
        return []
    if is_timed(code):
        return _timed_source(code).splitlines(keepends=True)
    return _read(code.co_filename)


def _read(filename: str) -> list[str]:
    linecache.checkcache(filename)  # it may have been edited, and imported again
    return linecache.getlines(filename)


def text_of(thing: Any) -> str:
    """The statement that made a function or a class, with its decorators. "" if it is lost."""
    if isinstance(thing, type):
        return next(_class_texts(thing), "")
    code = getattr(inspect.unwrap(thing), "__code__", None)
    lines = _lines_of(code, id(code))[code.co_firstlineno - 1 :] if code else []
    return "".join(inspect.getblock(lines))


def _class_texts(cls: type) -> Iterator[str]:
    """Python knows where a method was written, but not a class: so look round its methods."""
    members = (getattr(x, "fget", getattr(x, "__func__", x)) for x in vars(cls).values())
    codes = [inspect.unwrap(x).__code__ for x in members if inspect.isfunction(x)]
    places = [(_lines_of(code, id(code)), code.co_firstlineno) for code in codes]
    if file := getattr(sys.modules.get(cls.__module__), "__file__", None):
        places.append((_read(file), 0))
    else:  # the newest cell to name it
        places += [(_read(name), 0) for name in reversed(list(linecache.cache)) if "ipy" in name]
    for lines, line in places:
        for node in ast.walk(parse("".join(lines))):
            if isinstance(node, ast.ClassDef) and node.name == cls.__name__:
                first, last = _first_line(node), node.end_lineno or node.lineno
                if not line or first <= line <= last:
                    yield "".join(lines[first - 1 : last])


def definition(code: CodeType) -> ast.FunctionDef | None:
    """The `def` statement that made this code."""
    return _definitions(source_of(code)).get(code.co_firstlineno)


def own_nodes(node: ast.AST | None, without: type[ast.AST]) -> Iterator[ast.AST]:
    """All that a definition holds, less its inner functions and one other kind of node."""
    for child in ast.iter_child_nodes(node) if node else ():
        if not isinstance(child, ast.FunctionDef | without):
            yield child
            yield from own_nodes(child, without)


@lru_cache(maxsize=64)
def _definitions(source: str) -> dict[int, ast.FunctionDef]:
    nodes = ast.walk(parse(source))
    return {_first_line(node): node for node in nodes if isinstance(node, ast.FunctionDef)}


def _first_line(node: ast.FunctionDef | ast.ClassDef) -> int:
    return min(each.lineno for each in [node, *node.decorator_list])


def unreadable(code: CodeType) -> InputError:
    where = "in a cell without %%time" if is_timed(code) else "in a file or in a cell"
    return InputError(f"the source of {code.co_name} cannot be read: define it {where}")


def is_timed(code: CodeType) -> bool:
    return code.co_filename in _TIMED


@lru_cache(maxsize=64)
def parse(source: str) -> ast.Module:
    try:
        return ast.parse(source)
    except SyntaxError:  # the file was edited after it was imported
        return ast.parse("")


def with_inner(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from with_inner(constant)


def _timed_source(code: CodeType) -> str:
    """IPython keeps a `%%time` cell only as a string inside the call that ran it."""
    for name in reversed(list(linecache.cache)):
        entry = linecache.cache[name]
        cell = "".join(entry[2]) if len(entry) == 4 and len(entry[2]) < 3 else ""
        if cell.startswith("get_ipython().run_cell_magic('time'"):
            texts = [n.value for n in ast.walk(parse(cell)) if isinstance(n, ast.Constant)]
            source = str(texts[-1]).lstrip("\n")
            compiled = compile(parse(source), code.co_filename, "exec", dont_inherit=True)
            if _outline(code) in map(_outline, with_inner(compiled)):
                return source
    return ""


def _outline(code: CodeType) -> object:
    return code.co_name, code.co_names, code.co_varnames, set(code.co_positions())
