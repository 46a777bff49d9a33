"""Charge the steps that hide inside one line, such as those of `queue.pop(0)` or `x in items`.

A tracer sees only lines. So for this count a function runs from a rewritten syntax tree, in which
`x in items` is `x in searched(items)`, and `searched` spends a step for each item of a list.
"""

import ast
import bisect
import builtins
import copy
import gc
import heapq
import sys
from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping, Set, ValuesView
from contextlib import contextmanager
from functools import lru_cache, partial
from types import BuiltinMethodType, CodeType, FunctionType, MethodDescriptorType
from typing import Any

from boggle.running.attempts import spend
from boggle.tracing.sources import source_of, with_inner

_HOOK = "__work__"
_SEQUENCES = (list, tuple, deque, str)
_CONTAINERS = (*_SEQUENCES, set, frozenset, dict)
# These go through their first argument.
_FUNCTIONS = {list, tuple, set, frozenset, dict, deque, Counter, sorted, sum, any, all, copy.copy}
_FUNCTIONS |= {heapq.heapify, bisect.insort_left, bisect.insort_right}
# Methods that go through their own container, and those that go through their first argument.
_OF_SEQUENCES = {"count", "index", "remove", "reverse", "sort", "find", "__contains__"}
_OF_ANY = {"copy", "union", "difference", "symmetric_difference"}
_OF_ARGUMENTS = {"extend", "extendleft", "update", "union", "join", "fromkeys"}
_METHODS = _OF_SEQUENCES | _OF_ANY | _OF_ARGUMENTS | {"pop", "insert"}


@contextmanager
def charging(ran: Mapping[str, CodeType]) -> Iterator[None]:
    """Inside the block, the functions that an `Attempt` has `called` pay for their hidden steps."""
    codes = [code for name, code in ran.items() if _is_charged(name, code)]
    holders = gc.get_referrers(*codes) if codes else []
    functions = {f: f.__code__ for f in holders if isinstance(f, FunctionType)}
    setattr(builtins, _HOOK, sys.modules[__name__])
    try:
        for function, code in functions.items():
            function.__code__ = _rewritten(source_of(code), code.co_filename).get(_key(code), code)
        yield
    finally:
        for function, code in functions.items():
            function.__code__ = code


def _is_charged(name: str, code: CodeType) -> bool:
    package = name.partition(".")[0]
    is_library = package in sys.stdlib_module_names or "-packages" in code.co_filename
    return package == "boggle" or not is_library


def _key(code: CodeType) -> object:
    """What a function and its rewritten form have in common, and an edited one has not."""
    names = frozenset(code.co_names) - {_HOOK, "priced", "searched", "walked", "shifted"}
    return code.co_qualname, code.co_firstlineno, code.co_varnames, code.co_freevars, names


@lru_cache(maxsize=32)
def _rewritten(source: str, file: str) -> dict[object, CodeType]:
    try:
        tree = ast.fix_missing_locations(_Rewriter().visit(ast.parse(source)))
        module = compile(tree, file, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except SyntaxError:  # the file was edited after it was imported
        return {}
    codes = list(with_inner(module))
    uses = Counter(map(_key, codes))  # two lambdas on one line cannot be told apart
    return {_key(code): code for code in codes if uses[_key(code)] == 1}


def _through(hook: Callable[..., Any], node: ast.expr) -> ast.expr:
    function = ast.Attribute(ast.Name(_HOOK, ast.Load()), hook.__name__, ast.Load())
    return ast.copy_location(ast.Call(function, [node], []), node)


class _Rewriter(ast.NodeTransformer):
    def visit(self, node: Any) -> Any:
        if isinstance(node, ast.pattern):  # it may hold no call
            return node
        match self.generic_visit(node):
            case ast.Call():
                node.func = _through(priced, node.func)
            case ast.Attribute(ctx=ast.Load()) if node.attr in _METHODS:  # as in `key=items.count`
                return _through(priced, node)
            case ast.Compare(ops=[*_, ast.In() | ast.NotIn()]):
                node.comparators[-1] = _through(searched, node.comparators[-1])
            case ast.BinOp() | ast.Subscript(slice=ast.Slice(), ctx=ast.Load()):
                return _through(walked, node)  # a new container costs its length
            case ast.AugAssign() | ast.Starred(ctx=ast.Load()):
                node.value = _through(walked, node.value)
            case ast.Dict():
                pairs = zip(node.keys, node.values, strict=True)
                node.values = [value if key else _through(walked, value) for key, value in pairs]
            case ast.Subscript(ctx=ast.Del()) | ast.Subscript(slice=ast.Slice()):
                node.value = _through(shifted, node.value)
        return node


def walked(value: Any) -> Any:
    """Spend a step for each item: at once, or for an iterator as they are taken."""
    if isinstance(value, Iterator) and type(value).__module__ in ("builtins", "itertools"):
        return _one_by_one(value)
    if isinstance(value, (*_CONTAINERS, range, Set, ValuesView)):
        spend(len(value))
    return value


def _one_by_one(items: Iterator[Any]) -> Iterator[Any]:
    for item in items:
        spend(1)
        yield item


def searched(value: Any) -> Any:
    return walked(value) if isinstance(value, (*_SEQUENCES, ValuesView, Iterator)) else value


class shifted:  # it is used as the functions beside it are
    """Stands for `items` in `del items[i]` and `items[i:j] = others`."""

    def __init__(self, items: Any) -> None:
        self.items = items

    def __getitem__(self, where: Any) -> Any:
        return self.items[where]

    def __setitem__(self, where: Any, others: Any) -> None:
        before = len(self.items)
        self.items[where] = walked(others)
        spend(_tail(self.items, where) * (len(self.items) != before))

    def __delitem__(self, where: Any) -> None:
        spend(_tail(self.items, where))
        del self.items[where]


def _tail(items: object, where: Any) -> int:
    """How many items of a list move when one is put in or taken out there."""
    if not isinstance(items, list):
        return 0
    return len(range(len(items))[getattr(where, "start", where) :])


def priced(function: Any) -> Any:
    """The function itself, or one that first pays for what it goes through."""
    if isinstance(function, partial):
        return partial(priced(function.func), *function.args, **function.keywords)
    if isinstance(function, MethodDescriptorType):  # such as `list.pop`
        return lambda owner, *rest, **named: priced(function.__get__(owner))(*rest, **named)
    if isinstance(function, BuiltinMethodType | type | FunctionType) and function in _FUNCTIONS:
        return lambda *given, **named: function(*map(walked, given[:1]), *given[1:], **named)
    if function is min or function is max:
        return lambda one, *rest, **named: function(one if rest else walked(one), *rest, **named)
    if function is filter:
        return lambda test, items: filter(test, _one_by_one(iter(items)))
    if isinstance(function, BuiltinMethodType) and function.__name__ in _METHODS:
        return partial(_call_method, function)
    return function


def _call_method(method: Any, /, *given: Any, **named: Any) -> Any:
    owner, name = method.__self__, method.__name__
    if name in ("pop", "insert"):
        spend(_tail(owner, given[0]) if given else 0)
    elif name in _OF_ANY:
        walked(owner)
    elif name not in _OF_ARGUMENTS:
        searched(owner)
    if name in _OF_ARGUMENTS and given:
        return method(walked(given[0]), *given[1:], **named)
    return method(*given, **named)
