"""Any Python value in a few words, the same in every run."""

import re
from collections import deque
from collections.abc import Iterable, Mapping, Set
from enum import Enum
from itertools import islice
from numbers import Real

from boggle.board import Board
from boggle.viz.graph_text import short

MAX_ITEMS = 40
_MAX_SORTED = 5000


def brief(value: object, room: int = 60) -> str:
    """Like repr, but cut to about `room` letters, with sets in order and no addresses."""
    text = _spell(value, depth=3)
    return text if len(text) <= room else text[: room - 1] + "…"


def plain(value: object) -> str:
    """A value inside a sentence, where a word needs no quotation marks."""
    return short(value) if isinstance(value, str) and value else brief(value)


def is_collection(value: object) -> bool:
    return isinstance(value, list | deque | Set | Mapping)


def in_order(items: Iterable[object]) -> Iterable[object]:
    """A set's items sorted, because its own order changes from run to run."""
    if not isinstance(items, Set):
        return items
    if len(items) > _MAX_SORTED:
        return ()
    return sorted(items, key=lambda x: (0, x, "") if isinstance(x, Real) else (1, 0, brief(x)))


def _spell(value: object, depth: int) -> str:
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, Real | Board):
        return short(value)
    if isinstance(value, str):
        return repr(str(value[:200]))
    if isinstance(value, tuple | list | deque | Set | Mapping):
        left, right = "()" if isinstance(value, tuple) else "{}"
        left, right = "[]" if isinstance(value, list | deque) else (left, right)
        items = list(islice(in_order(value), 12 if depth else 0))
        parts = [_spell(item, depth - 1) for item in items]
        if isinstance(value, Mapping):
            parts = [
                f"{p}: {_spell(value[k], depth - 1)}" for p, k in zip(parts, items, strict=True)
            ]
        return left + ", ".join(parts + ["…"] * (len(value) > len(items))) + right
    try:
        text = repr(value)
    except Exception:  # an object that is still being built
        text = " at 0x0"
    return type(value).__name__ if re.search(r" at 0x\w", text) else " ".join(text[:200].split())
