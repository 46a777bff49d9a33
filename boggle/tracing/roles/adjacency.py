"""Every way in which one value can be read as a graph."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations
from typing import Any, NamedTuple

from boggle.tracing.roles.graph import Graph
from boggle.tracing.roles.matrices import from_matrix
from boggle.tracing.roles.naming import names_of, shape_of, shared_fields, with_objects
from boggle.tracing.snapshots import Ref, Snapshot
from boggle.tracing.variables import MISSING, is_number, members, parts

_WHOLE = MISSING  # the field of a record that is the item itself


class _Item(NamedTuple):
    """One neighbour in a row, or one edge in a list."""

    owner: Any
    fields: dict[Any, Any]
    holder: Any

    def end(self, name: Any, lookup: Mapping[Any, Any]) -> Any:
        """The vertex that the field `name` stands for."""
        return lookup.get(self.fields[name], self.fields[name])


def readings(snapshot: Snapshot, value: Any) -> list[Graph]:
    contents = snapshot.open(value)
    if contents and len(contents.data) < contents.size:
        return []
    found: list[Graph] = []
    if is_networkx(snapshot, value):
        found = readings(snapshot, parts(snapshot, value)["_adj"])[:3]
        for graph in found:
            graph.sure, graph.directed = True, "Di" in value.type or None
    elif contents and contents.kind == "dict":
        found += _from_rows(snapshot, contents.data, keyed=True)
        found += _from_edges(snapshot, [_keyed_edge(*entry) for entry in contents.data.items()])
    elif contents and contents.kind == "object":  # one vertex, from which the rest are reached
        alike = [ref for ref in snapshot.heap if ref.type == value.type]
        found += _from_objects(snapshot, dict(enumerate(alike)), keyed=False)
    elif items := members(snapshot, value):
        found += from_matrix(snapshot, items)
        found += _from_rows(snapshot, dict(enumerate(items)), keyed=False)
        found += _from_edges(snapshot, [_Item(None, parts(snapshot, x), x) for x in items])
    return [with_objects(snapshot, graph) for graph in found if graph.pairs or graph.sure]


def is_networkx(snapshot: Snapshot, value: Any) -> bool:
    contents = snapshot.open(value)
    return bool(contents and contents.kind == "object" and [*contents.data] == ["_adj", "_node"])


def _from_rows(snapshot: Snapshot, rows: Mapping[Any, Any], *, keyed: bool) -> Iterator[Graph]:
    names = names_of(snapshot, rows)
    yield from _from_neighbours(snapshot, {names[k]: rows[k] for k in rows}, names, keyed, None)
    yield from _from_objects(snapshot, rows, keyed=keyed)


def _from_objects(snapshot: Snapshot, held: Mapping[Any, Any], *, keyed: bool) -> Iterator[Graph]:
    """Each vertex is an object or a record, and one of its fields holds its neighbours."""
    kinds = {contents and contents.kind for contents in map(snapshot.open, held.values())}
    if kinds not in ({"object"}, {"dict"}) or len(held) < 2:
        return
    names = names_of(snapshot, held if keyed else held.values())
    vertex = {ref: names[key if keyed else ref] for key, ref in held.items()}
    lookup = vertex | (names if keyed else {v: v for v in vertex.values() if type(v) is not int})
    fields = {v: parts(snapshot, ref) for ref, v in vertex.items()}
    for name in shared_fields(fields.values()):
        rows = {v: record[name] for v, record in fields.items()}
        if all(isinstance(row, Ref | tuple) and row not in vertex for row in rows.values()):
            by_number = {v if type(v) is int else i: v for i, v in enumerate(vertex.values())}
            for known in lookup, lookup | by_number:
                if found := list(_from_neighbours(snapshot, rows, known, False, name)):
                    yield from found
                    break


def _from_neighbours(
    snapshot: Snapshot, rows: Mapping[Any, Any], lookup: dict[Any, Any], keyed: bool, via: Any
) -> Iterator[Graph]:
    """Each row lists the neighbours of one vertex, in its field `via` if it is an object."""
    if (items := _items(snapshot, rows, lookup)) is None:
        return
    ends = _end_fields(items, lookup, keyed)
    own = [name for name in ends if all(item.end(name, lookup) == item.owner for item in items)]
    whole = _WHOLE in ends or not items
    form: Any = "rows" if via is None else "objects"
    for way in [(_WHOLE,)] if whole else _ways(items, ends, own, lookup):
        for weight in _weight_fields(items, [*way, *(own if len(ends) > 2 else ())], whole=whole):
            graph = Graph(form, (via, way, weight), {u: {} for u in rows}, dict(lookup))
            _fill(graph, items, way, weight)
            graph.sure = keyed and _stays_among(graph, rows)
            yield graph


def _items(
    snapshot: Snapshot, rows: Mapping[Any, Any], lookup: dict[Any, Any]
) -> list[_Item] | None:
    """The neighbours in all the rows, or None if some row cannot list any."""
    items: list[_Item] = []
    for u, row in rows.items():
        contents = snapshot.open(row)
        if contents and contents.kind == "dict":
            items += (_entry(snapshot, u, v, x) for v, x in contents.data.items())
        elif (listed := _listed(snapshot, row, lookup)) is not None:
            items += (_item(snapshot, u, x, lookup) for x in listed)
        else:
            return None
    return items


def _end_fields(items: list[_Item], lookup: dict[Any, Any], keyed: bool) -> list[Any]:
    """The fields that hold a vertex in every item, such as 0 in `("b", 2.5)`."""
    shapes = {shape_of(x) for x in lookup} if keyed else set()  # a sink need not have an entry

    def fits(x: Any) -> bool:
        return shape_of(x) in shapes or (type(x) not in (bool, float) and x in lookup)

    fields = shared_fields(item.fields for item in items)
    return [name for name in fields if all(fits(item.fields[name]) for item in items)]


def _ways(
    items: list[_Item], ends: list[Any], own: list[Any], lookup: dict[Any, Any]
) -> list[tuple[Any, ...]]:
    """Where to look for the neighbour: in a pair of fields that holds the owner too, or in one."""
    pairs: list[tuple[Any, ...]] = [
        (a, b)
        for a, b in combinations(ends, 2)
        if all(item.owner in (item.end(a, lookup), item.end(b, lookup)) for item in items)
    ]
    return pairs or [(name,) for name in ends if name not in own]


def _fill(graph: Graph, items: list[_Item], way: tuple[Any, ...], weight: Any) -> None:
    """Add an edge for each item, and then a name for each vertex that has no row."""
    owners = set(graph.edges)
    for item in items:
        ends = (item.end(name, graph.lookup) for name in way)
        v = next((end for end in ends if end != item.owner), item.owner)
        graph.add(item.owner, v, item.fields.get(weight, 1), item.holder)
    graph.lookup |= {v: v for v in graph.edges.keys() - owners}


def _stays_among(graph: Graph, rows: Mapping[Any, Any]) -> bool:
    """Do half of the neighbours have rows? With no neighbours, is some row a collection?"""
    targets = {v for row in graph.edges.values() for v in row}
    if not targets:
        return any(isinstance(row, Ref) for row in rows.values())
    return len(targets) <= 2 * len(targets & rows.keys())


def _listed(snapshot: Snapshot, row: Any, lookup: Mapping[Any, Any]) -> Iterable[Any] | None:
    if isinstance(row, str):
        return row if all(letter in lookup for letter in row) else None
    if row in lookup and row is not None:  # a vertex, and not a collection of them
        return None
    return () if row is None else row[:400] if isinstance(row, range) else members(snapshot, row)


def _item(snapshot: Snapshot, u: Any, x: Any, lookup: Mapping[Any, Any]) -> _Item:
    fields = {} if x in lookup else parts(snapshot, x)
    if len(fields) == 1 and next(iter(fields)) in lookup and x and getattr(x, "type", "") == "dict":
        return _entry(snapshot, u, *fields.popitem())
    return _Item(u, {_WHOLE: x} | fields, x)


def _entry(snapshot: Snapshot, u: Any, v: Any, x: Any) -> _Item:
    fields = parts(snapshot, x) if isinstance(x, Ref | tuple) else {"weight": x}
    several = [parts(snapshot, each).get("weight") for each in fields.values()]  # in a multigraph
    if several and all(map(is_number, several)):
        fields = {"weight": min(several)}  # type: ignore[type-var]
    return _Item(u, {_WHOLE: v} | fields, x if isinstance(x, Ref) else MISSING)


def _weight_fields(items: list[_Item], taken: list[Any], *, whole: bool = False) -> list[Any]:
    """The fields that may hold the weight, or [None]."""
    if whole and any(item.fields[_WHOLE] is item.holder for item in items):
        return [None]  # the parts of (row, column) are no weights
    names = dict.fromkeys(name for item in items for name in item.fields if name not in taken)
    numbers = [n for n in names if all(is_number(item.fields.get(n, 1)) for item in items)]
    return ["weight"] if "weight" in numbers and whole else numbers[:3] or [None]


def _keyed_edge(key: Any, weight: Any) -> _Item:
    ends = dict(enumerate(key)) if isinstance(key, tuple | frozenset) and len(key) == 2 else {}
    return _Item(None, ends | {"weight": weight}, None)


def _from_edges(snapshot: Snapshot, items: list[_Item]) -> Iterator[Graph]:
    fields = shared_fields(item.fields for item in items)
    if len(items) < 2 or any(len(item.fields) != len(fields) for item in items):
        return
    for a, b in combinations(fields if len(fields) <= 4 else (), 2):
        ends = dict.fromkeys(item.fields[name] for item in items for name in (a, b))
        shapes = set(map(shape_of, ends))
        if len(shapes) > 1 or shapes & {float, bool, type(None), "list", "dict"}:
            continue
        names = names_of(snapshot, sorted(ends) if shapes == {int} else ends)
        for weight in _weight_fields(items, [a, b]) if len(ends) < 2 * len(items) else ():
            graph = Graph("edges", (a, b, weight), {v: {} for v in names.values()}, dict(names))
            for _, record, holder in items:
                graph.add(names[record[a]], names[record[b]], record.get(weight, 1), holder)
            yield graph
