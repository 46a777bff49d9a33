"""A run seen variable by variable: the value that each had in every snapshot."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from types import CodeType
from typing import Any, TypeGuard, TypeVar

from boggle.tracing.snapshots import Ref, Snapshot

T = TypeVar("T")
Cell = tuple[int, int]  # a row and a column
MISSING: Any = object()  # the variable, or the entry, does not exist
_MAX_ATTRIBUTES = 30


@dataclass(eq=False)
class Variable:
    name: str  # "d", or "self.pq"
    code: CodeType | None  # whose local it is; None for a global
    owner: "Variable | None"  # the variable whose attribute it is
    values: list[Any]  # in a recursion, those of the newest call
    given: bool = False  # it holds an argument of the outermost call
    halves: tuple[str, ...] = ()  # the two variables, if it is a row and a column

    def among(self, variables: Mapping[str, Any]) -> Any:
        """The value that its name has among these variables."""
        pair = tuple(variables.get(name) for name in self.halves)
        return pair or variables.get(self.name, MISSING)

    def distinct(self) -> list[Any]:
        return [x for x in dict.fromkeys(self.values) if x is not MISSING]

    def owners(self) -> Iterator["Variable"]:
        if self.owner:
            yield self.owner
            yield from self.owner.owners()


def variables_of(run: Sequence[Snapshot]) -> list[Variable]:
    """Locals, globals and their attributes, those of outer calls first, then as they appeared."""
    found: dict[tuple[int, str], Variable] = {}
    depths: dict[int, int] = {id(None): 1}

    def note(name: str, code: CodeType | None, owner: Variable | None, value: Any) -> None:
        if (id(code), name) not in found:
            found[id(code), name] = Variable(name, code, owner, [MISSING] * len(run))
        variable = found[id(code), name]
        variable.values[t] = value
        variable.given |= code is run[0].calls[0].code and name in run[0].calls[0].arguments
        contents = snapshot.open(value)
        if contents and contents.kind == "object" and name.count(".") < 2:
            for attribute, x in list(contents.data.items())[:_MAX_ATTRIBUTES]:
                note(f"{name}.{attribute}", code, variable, x)

    for t, snapshot in enumerate(run):  # noqa: B007
        outer: set[str] = set()
        for call in {id(call.code): call for call in snapshot.calls}.values():
            for name, value in call.variables.items():
                if name not in call.code.co_freevars or name not in outer:
                    note(name, call.code, None, value)
            outer.update(call.variables)
            depths.setdefault(id(call.code), len(snapshot.calls))
        for name, value in snapshot.globals.items():
            note(name, None, None, value)
    steps = [t for t, snapshot in enumerate(run) if snapshot.kind != "between"]
    shown = [x for x in found.values() if any(x.values[t] is not MISSING for t in steps)]
    return sorted(shown, key=lambda x: (depths[id(x.code)], x.code is None))


def without_aliases(variables: Sequence[Variable]) -> list[Variable]:
    """Drop each variable that only ever holds the same object as an earlier one."""
    kept: list[Variable] = []
    for variable in variables:
        times = [t for t, x in enumerate(variable.values) if x is not MISSING and x is not None]
        is_object = times and isinstance(variable.values[times[0]], Ref)
        if not is_object or not any(
            all(other.values[t] is variable.values[t] for t in times) for other in kept
        ):
            kept.append(variable)
    return kept


def over_time(
    run: Sequence[Snapshot], variable: Variable, read: Callable[[Snapshot, Any], T | None]
) -> list[T | None] | None:
    """What `read` makes of the variable in each snapshot, or None if it fails on any object.

    Equal readings in a row are one object. An object is followed after its variable has gone.
    """
    readings: list[T | None] = []
    value, heap, reading = MISSING, None, None
    for snapshot, now in zip(run, variable.values, strict=True):
        now = value if now is MISSING and snapshot.open(value) else now
        if now is not value or snapshot.heap is not heap:
            value, heap = now, snapshot.heap
            new = read(snapshot, now) if isinstance(now, Ref | tuple | frozenset) else None
            if new is None and now is not MISSING and now is not None:
                return None
            reading = reading if new == reading else new
        readings.append(reading)
    return readings


def is_number(x: object) -> bool:
    return type(x) in (int, float) or (isinstance(x, Real | Decimal) and not isinstance(x, bool))


def is_cell(x: object) -> TypeGuard[Cell]:
    return isinstance(x, tuple) and len(x) == 2 and type(x[0]) is type(x[1]) is int


def parts(snapshot: Snapshot, value: Any) -> dict[Any, Any]:
    """A record's fields: a tuple's or a list's by position, a dict's or an object's by name."""
    contents = snapshot.open(value)
    if contents and contents.kind in ("object", "dict"):
        return dict(contents.data)
    if contents and contents.kind == "list":
        return dict(enumerate(contents.data))
    return dict(enumerate(value)) if isinstance(value, tuple) else {}


def members(snapshot: Snapshot, value: Any) -> tuple[Any, ...] | None:
    """The items of a collection, be it built in or made of linked nodes. None if it is not one."""
    if isinstance(value, tuple | frozenset):
        return tuple(value)
    contents = snapshot.open(value)
    if contents is None or contents.kind in ("dict", "other"):
        return None
    if contents.kind != "object":
        return contents.data if len(contents.data) == contents.size else None
    held = [x for x in contents.data.values() if isinstance(x, Ref)]
    if not held and all(x is None or x == 0 for x in contents.data.values()):
        return ()
    chains = [_chain(snapshot, x) for x in (value, *held)]
    if any(inner.kind != "object" for inner in map(snapshot.open, held) if inner):
        return None
    return max((chain for chain in chains if chain is not None), key=len, default=None)


def _chain(snapshot: Snapshot, first: Ref) -> tuple[Any, ...] | None:
    """What each node holds, from this one to the end of a linked list."""
    fields = parts(snapshot, first)
    links = [name for name, x in fields.items() if isinstance(x, Ref) and x.type == first.type]
    links = links or [name for name, x in fields.items() if x is None][-1:]
    rest = [name for name in fields if name not in links]
    if not links or not rest or len(fields) > 4:
        return None
    node: Any = first
    items: dict[Ref, Any] = {}
    while isinstance(node, Ref) and node not in items:
        fields = parts(snapshot, node)
        items[node] = fields.get(rest[0]) if len(rest) == 1 else node
        node = fields.get(links[0])
    return tuple(item for item in items.values() if item is not None)  # None is a sentinel's
