"""Rows of chips: a queue, a heap, the call stack, or any variable."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from types import NoneType
from typing import Any, TypeAlias

from boggle.tracing.recording import Call
from boggle.viz.player.values import MAX_ITEMS, brief, in_order, is_collection

Chip: TypeAlias = tuple[str, str]  # its text, and its look
Key: TypeAlias = tuple[Any, ...]  # a part of the page: its kind, then whose it is
State: TypeAlias = dict[Key, str | list[Chip]]


def chips(items: Iterable[Chip], count: int, limit: int = MAX_ITEMS) -> list[Chip]:
    """The first few of `count` chips."""
    shown = list(islice(items, limit))
    return shown + [(f"… {count - len(shown):,} more", "aside")] * (count > len(shown))


def stack_chips(items: Sequence[Any], name: Callable[[Any], str], limit: int = 12) -> list[Chip]:
    """The top few items of a stack, with the top last."""
    below = len(items) - limit
    top = [(name(item), "") for item in list(items)[-limit:]]
    return [(f"{below:,} more …", "aside")] * (below > 0) + top


def call_stack(calls: Sequence[Call], name: Callable[[object], str] = brief) -> list[Chip]:
    def written(call: Call) -> str:
        small = (str, int, float, tuple, NoneType)  # anything else goes by its parameter's name
        given = [name(x) if isinstance(x, small) else key for key, x in call.arguments.items()]
        return f"{call.code.co_name}({', '.join(given)})"

    shown = stack_chips(calls, written, limit=9)
    shown[-1] = shown[-1][0], "current"
    return shown


def variable(value: Any) -> list[Chip]:
    """A chip for each item of a collection, or else the value."""
    if not is_collection(value):
        return [(brief(value), "value")]
    if isinstance(value, Mapping):
        texts = (f"{brief(key, 20)}: {brief(item, 30)}" for key, item in value.items())
    else:
        texts = (brief(item, 30) for item in in_order(value))
    return chips(((text, "") for text in texts), len(value), limit=24)
