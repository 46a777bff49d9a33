"""Which functions a recording follows, and which of their variables still mean something."""

import ast
import dis
import inspect
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from types import CellType, CodeType, FrameType, FunctionType
from typing import Any

from boggle.errors import InputError
from boggle.tracing.labels import statements_in
from boggle.tracing.sources import definition, own_nodes, source_of, unreadable, with_inner


class Scope:
    """A function, those named in `into`, and whatever they call in their own module or notebook.

    A class stands for its constructor, and in `into` for all its methods. A function of one
    statement, such as a lambda, is a wrapper: what it calls is followed too.
    """

    def __init__(self, function: Callable[..., Any], into: Iterable[Callable[..., Any]]) -> None:
        root = _plain_function(function)
        roots = [root]
        for each in into:
            roots += _methods(each).values() if isinstance(each, type) else [_plain_function(each)]
        classes = _classes_of(function)
        if _is_wrapper(root.__code__):
            roots += _functions_named_by(root, classes)
        self._modules = {id(root.__globals__) for root in roots}
        for found in roots:  # the list grows as it is read
            named = _functions_named_by(found, classes)
            roots += [f for f in named if id(f.__globals__) in self._modules and f not in roots]
        self.namespace = root.__globals__
        self.labels: set[str] = set()
        self.globals: dict[str, dict[str, Any]] = {}  # each name, and the module that has it
        for found in reversed(roots):
            for code in with_inner(found.__code__):
                statements = statements_in(code, labelled=True)
                self.labels |= statements.labels() if statements else set()
                self.globals |= dict.fromkeys(_global_names(code), found.__globals__)

    def __contains__(self, frame: FrameType) -> bool:
        return id(frame.f_globals) in self._modules


def _plain_function(function: Any) -> FunctionType:
    while isinstance(function, partial):
        function = function.func
    given = function
    if isinstance(function, type):
        function = _methods(function).get("__init__")
    function = inspect.unwrap(getattr(function, "__func__", function))
    if not isinstance(function, FunctionType):
        function = _methods(type(function)).get("__call__")
    if not isinstance(function, FunctionType):
        raise InputError(f"only a Python function has steps to show, not {given!r}")
    if not source_of(function.__code__):
        raise unreadable(function.__code__)
    return function


def _classes_of(function: Any) -> list[type]:
    """The classes whose methods a call may reach through `self` or through an argument."""
    if isinstance(function, partial):
        given = [*function.args, *function.keywords.values()]
        return [*_classes_of(function.func), *map(type, given)]
    owner = getattr(function, "__self__", function)
    return [owner if isinstance(owner, type) else type(owner)]


def _methods(cls: type) -> dict[str, FunctionType]:
    members = {name: x for base in reversed(cls.__mro__) for name, x in vars(base).items()}
    plain = {n: x.__func__ if isinstance(x, staticmethod) else x for n, x in members.items()}
    return {name: inspect.unwrap(x) for name, x in plain.items() if isinstance(x, FunctionType)}


def _functions_named_by(function: FunctionType, classes: list[type]) -> list[FunctionType]:
    """Also adds to `classes` those that it names, or whose instances it names."""
    names = [name for code in with_inner(function.__code__) for name in code.co_names]
    values = [function.__globals__.get(name) for name in names]
    values += [cell.cell_contents for cell in filled_cells(function)]
    values += [vars(x).get(name) for x in values if inspect.ismodule(x) for name in names]
    kinds = dict.fromkeys(x if isinstance(x, type) else type(x) for x in values)
    classes += [cls for cls in kinds if cls not in classes]
    values += [_methods(x).get("__init__") for x in values if isinstance(x, type)]
    values += [x for cls in classes for name, x in _methods(cls).items() if name in names]
    functions = [inspect.unwrap(x) for x in values if isinstance(x, FunctionType)]
    return [x for x in dict.fromkeys(functions) if isinstance(x, FunctionType)]


def filled_cells(function: FunctionType) -> Iterator[CellType]:
    """The variables that it takes from the functions around it."""
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # not yet set
            cell.cell_contents  # noqa: B018
            yield cell


def _global_names(code: CodeType) -> list[str]:
    return [each.argval for each in dis.get_instructions(code) if each.opname.endswith("_GLOBAL")]


def _is_wrapper(code: CodeType) -> bool:
    node = definition(code)
    if node is None or code.co_name == "<lambda>":
        return True
    body = node.body[1:] if ast.get_docstring(node) else node.body
    return len(body) == 1 and isinstance(body[0], ast.Return | ast.Expr)


def loop_variables(code: CodeType) -> dict[str, list[range]]:
    """The names that only `for` sets, with the lines inside their loops.

    Outside those lines Python keeps the last value, which would light up the wrong vertex.
    """
    inside: dict[str, list[range]] = {}
    targets: set[ast.AST] = set()
    assigned = set(code.co_varnames[: code.co_argcount + code.co_kwonlyargcount])
    for part in own_nodes(definition(code), without=ast.comprehension):
        if isinstance(part, ast.For):
            lines = range(part.lineno, (part.body[-1].end_lineno or part.lineno) + 1)
            for name in ast.walk(part.target):
                if isinstance(name, ast.Name):
                    inside.setdefault(name.id, []).append(lines)
                    targets.add(name)
        elif isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store) and part not in targets:
            assigned.add(part.id)
    return {name: lines for name, lines in inside.items() if name not in assigned}
