"""Follow each variable through a run as a table, or as a group, where it can be read as one."""

from collections.abc import Iterator, Sequence
from typing import Any

from boggle.tracing.roles.graph import Graph
from boggle.tracing.roles.groups import Entries, Group
from boggle.tracing.roles.tables import Row, Table
from boggle.tracing.snapshots import Ref, Snapshot
from boggle.tracing.variables import MISSING, Variable, members, over_time, parts


def tables_of(run: Sequence[Snapshot], variables: Sequence[Variable], graph: Graph) -> list[Table]:
    found = list(_split(run, [graph.objects] * len(run), ".{}", None, graph))  # their attributes
    for variable in variables:
        rows = over_time(run, variable, lambda snapshot, x: _row(snapshot, x, graph))
        if rows and _is_table(run, variable, rows, graph):
            table = Table(variable.name, variable, rows, graph)
            found += [table, *_columns(run, table, graph)]
    return found


def _row(snapshot: Snapshot, value: Any, graph: Graph) -> Row | None:
    contents = snapshot.open(value)
    if contents is None or len(contents.data) < contents.size:
        return None
    if contents.kind == "dict":
        row = {graph.lookup.get(key, MISSING): x for key, x in contents.data.items()}
        strays = row.pop(MISSING, MISSING) is not MISSING
        return None if strays and 2 * len(row) <= contents.size else row
    if contents.kind == "list" and graph.gridded:
        lines = [members(snapshot, line) or () for line in contents.data]
        cells = {(r, c): x for r, line in enumerate(lines) for c, x in enumerate(line)}
        return {v: cells[v] for v in graph.edges} if cells.keys() >= graph.edges.keys() else None
    if contents.kind == "list" and graph.numbered:
        return {graph.lookup[i]: x for i, x in enumerate(contents.data) if i in graph.lookup}
    return None


def _is_table(
    run: Sequence[Snapshot], variable: Variable, rows: Sequence[Row | None], graph: Graph
) -> bool:
    """A list has a place for every vertex, once it has been filled. A row of a matrix is none."""
    held = ((run[t].open(x), rows[t]) for t, x in enumerate(variable.values))
    lists = list({id(row): row for c, row in held if c and c.kind == "list" and row}.values())
    short = [row for row in lists if len(row) < len(graph.edges)]
    filling = all(len(set(row.values())) == 1 or [*row] == [*row.values()] for row in short)
    is_used = not short or len(lists) > len(short) + 1
    return any(rows) and (not lists or (len(lists[-1]) == len(graph.edges) and filling and is_used))


def _columns(run: Sequence[Snapshot], table: Table, graph: Graph) -> Iterator[Table]:
    """A table of records, such as `best[v] = (cost, parent)`, is a table for each field."""
    records = {}
    for t, v, _, x in table.changes:
        if isinstance(x, Ref | tuple) and x not in graph.lookup and x not in graph.edge_values:
            records[v, x] = parts(run[t], x)
    keys = {key for fields in records.values() for key in fields}
    # A row of a matrix, a path, or a dict of neighbours has no fields.
    is_short = 1 < len(keys) <= (3 if graph.numbered else 5)
    is_uniform = is_short and all(fields.keys() == keys for fields in records.values())
    if records and (is_uniform if 0 in keys else keys.isdisjoint(graph.lookup)):
        is_object = any(getattr(run[-1].open(x), "kind", "") == "object" for _, x in records)
        spelling = f"{table.name}[·]" + (".{}" if is_object else "[{!r}]")
        yield from _split(run, table.rows, spelling, table.variable, graph)


def _split(
    run: Sequence[Snapshot], rows: Sequence[Row | None], name: str, source: Any, graph: Graph
) -> Iterator[Table]:
    columns: dict[Any, list[Row | None]] = {}
    for t, (snapshot, row) in enumerate(zip(run, rows, strict=True)):
        same = t and row is rows[t - 1] and snapshot.heap is run[t - 1].heap
        now: dict[Any, Row] = {}
        for v, record in {}.items() if same else (row or {}).items():
            for field, x in parts(snapshot, record).items():
                now.setdefault(field, {})[v] = x
        for field in now:
            columns.setdefault(field, [None] * t)
        for field, column in columns.items():
            unchanged = same or (t and now.get(field) == column[-1])
            column.append(column[-1] if unchanged else now.get(field))
    return (Table(name.format(field), source, column, graph) for field, column in columns.items())


def groups_of(
    run: Sequence[Snapshot], variables: Sequence[Variable], tables: Sequence[Table], graph: Graph
) -> Iterator[Group]:
    by_variable = {table.variable: table for table in reversed(tables)}
    for variable in variables:
        table = by_variable.get(variable)
        loses_keys = table and any(change.new is MISSING for change in table.changes)
        is_place = any(x in graph.lookup or isinstance(x, tuple) for x in variable.distinct())
        entries = None if is_place else over_time(run, variable, _keys if loses_keys else _entries)
        if entries and any(entries):
            group = Group(run, variable, entries, graph)
            if not table or group.kind == "dict" or () not in group.vertex_parts or group.is_route:
                yield group


def _keys(snapshot: Snapshot, value: Any) -> Entries | None:
    return _entries(snapshot, value) or tuple(parts(snapshot, value))


def _entries(snapshot: Snapshot, value: Any) -> Entries | None:
    """Its items, less the Nones that pad an array."""
    items = members(snapshot, value)
    return items if items is None or None not in items else tuple(x for x in items if x is not None)
