"""The one search that every player with second thoughts uses."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

_Position = TypeVar("_Position")


def backtrack(
    start: _Position, successors: Callable[[_Position], Iterable[_Position]]
) -> Iterator[_Position]:
    """Every position reachable from the start, depth first. The caller decides when to stop."""
    stack = [iter([start])]
    while stack:
        position = next(stack[-1], None)
        if position is None:
            stack.pop()  # step: take-back
        else:
            yield position
            stack.append(iter(successors(position)))  # step: go-on
