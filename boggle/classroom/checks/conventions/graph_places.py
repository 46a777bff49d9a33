"""Where a graph algorithm may leave its answer."""

import re
from collections import deque
from collections.abc import Mapping
from numbers import Real
from typing import Any

from boggle.classroom.checks.conventions.code import squeezed
from boggle.classroom.checks.kind import RETURNED
from boggle.running.reprs import fields

_PREV = re.compile(r"(.*\.)?(prev.*|pred.*|parents?|pi?|camefrom|edgeto)")
_DIST = re.compile(r"(.*\.)?(d|.*dist.*|costs?|levels?|depths?)")


def places(
    instance: object, kept: dict[str, Any], objects: dict[Any, Any], graph: object, value: Any
) -> dict[str, Any]:
    """What was returned, and failing that every variable that may hold the answer, by name."""
    found = {RETURNED: value}
    if value is None or isinstance(value, bool) or value is graph or _is_record(value):
        found |= kept
        for holder in (instance, value):
            found |= {f"self.{name}": item for name, item in fields(holder).items()}
        attributes = {v: fields(vertex) for v, vertex in objects.items()}
        for name in dict.fromkeys(name for each in attributes.values() for name in each):
            found[f".{name}"] = {v: each.get(name) for v, each in attributes.items()}
    if objects:
        names = {id(vertex): v for v, vertex in objects.items()}
        found = {place: _named(item, names, 3) for place, item in found.items()}
    # Predecessors that stand beside the distances are part of the answer, and must be right too.
    dist = next((place for place in found if _DIST.fullmatch(squeezed(place))), None)
    prev = next((place for place in found if _PREV.fullmatch(squeezed(place))), None)
    if dist and prev and isinstance(links := found[prev], list | dict):
        items = links.values() if isinstance(links, dict) else links
        if not any(map(_is_record, items)):
            found[f"{dist}, {prev}"] = found[dist], found[prev]
    return found


def _is_record(value: object) -> bool:
    return not isinstance(value, Mapping | tuple | list | set | str | Real) and bool(fields(value))


def _named(value: Any, names: dict[int, Any], depth: int) -> Any:
    if id(value) in names or depth == 0:
        return names.get(id(value), value)
    if isinstance(value, Mapping):
        return {_named(k, names, 0): _named(item, names, depth - 1) for k, item in value.items()}
    if isinstance(value, list | tuple | deque):
        items = [_named(item, names, depth - 1) for item in value]
        return tuple(items) if isinstance(value, tuple) else items
    return value
