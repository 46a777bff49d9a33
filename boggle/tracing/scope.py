"""Which functions a recording follows, and which of their variables still mean something."""

import ast
import inspect
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from types import CodeType, FrameType, FunctionType
from typing import Any

from boggle.errors import InputError
from boggle.tracing.labels import parse, source_of, statements_in


class Scope:
    """A function, those named in `into`, and whatever they call in their own module or notebook.

    A function of one statement, such as a lambda, is a wrapper: what it calls is followed too.
    """

    def __init__(self, function: Callable[..., Any], into: Iterable[Callable[..., Any]]) -> None:
        root = _plain_function(function)
        roots = [root, *map(_plain_function, into)]
        if _is_wrapper(root.__code__):
            roots += _functions_named_by(root)
        self._modules = {id(root.__globals__) for root in roots}
        for found in roots:  # the list grows as it is read
            named = _functions_named_by(found)
            roots += [f for f in named if id(f.__globals__) in self._modules and f not in roots]
        codes = [code for root in roots for code in _with_inner(root.__code__)]
        self.labels = {
            statement.label
            for code in codes
            for statement in statements_in(code, labelled=True).values()
        }

    def __contains__(self, frame: FrameType) -> bool:
        return id(frame.f_globals) in self._modules


def _plain_function(function: Any) -> FunctionType:
    while isinstance(function, partial):
        function = function.func
    function = inspect.unwrap(getattr(function, "__func__", function))
    if not isinstance(function, FunctionType):
        raise InputError(f"only a Python function has steps to show, not {function!r}")
    if not source_of(function.__code__):
        raise InputError(
            f"the source of {function.__name__} cannot be read: define it in a file or in a cell"
        )
    return function


def _with_inner(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_inner(constant)


def _functions_named_by(function: FunctionType) -> list[FunctionType]:
    names = [name for code in _with_inner(function.__code__) for name in code.co_names]
    values = [function.__globals__.get(name) for name in names]
    values += [cell.cell_contents for cell in function.__closure__ or ()]
    return [inspect.unwrap(value) for value in values if isinstance(value, FunctionType)]


def definition(code: CodeType) -> ast.FunctionDef | None:
    """The `def` statement that made this code."""
    return _definitions(source_of(code)).get(code.co_firstlineno)


@lru_cache(maxsize=64)
def _definitions(source: str) -> dict[int, ast.FunctionDef]:
    return {
        (node.decorator_list[0] if node.decorator_list else node).lineno: node
        for node in ast.walk(parse(source))
        if isinstance(node, ast.FunctionDef)
    }


def _is_wrapper(code: CodeType) -> bool:
    node = definition(code)
    if node is None or code.co_name == "<lambda>":
        return True
    body = node.body[1:] if ast.get_docstring(node) else node.body
    return len(body) == 1 and isinstance(body[0], ast.Return | ast.Expr)


def loop_variables(code: CodeType) -> dict[str, set[int]]:
    """The names that only `for` sets, with the lines inside their loops.

    Outside those lines Python keeps the last value, which would light up the wrong vertex.
    """
    node = definition(code)
    inside: dict[str, set[int]] = {}
    targets: set[ast.AST] = set()
    assigned = set(code.co_varnames[: code.co_argcount + code.co_kwonlyargcount])
    for part in _own_nodes(node) if node else ():
        if isinstance(part, ast.For):
            lines = range(part.lineno, (part.body[-1].end_lineno or part.lineno) + 1)
            for name in ast.walk(part.target):
                if isinstance(name, ast.Name):
                    inside.setdefault(name.id, set()).update(lines)
                    targets.add(name)
        elif isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store) and part not in targets:
            assigned.add(part.id)
    return {name: lines for name, lines in inside.items() if name not in assigned}


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.FunctionDef | ast.comprehension):
            yield child
            yield from _own_nodes(child)
