"""A graph that exists only as a function, such as `neighbours(state)`."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from boggle.tracing.calls import Invocation
from boggle.tracing.roles.assign import assign
from boggle.tracing.roles.evidence import Evidence
from boggle.tracing.roles.found import Roles
from boggle.tracing.roles.graph import Graph, Rows
from boggle.tracing.snapshots import Snapshot
from boggle.tracing.variables import Variable, is_number, members, parts

_MAX_STATES = 400


def discover(
    run: Sequence[Snapshot],
    variables: Sequence[Variable],
    calls: Sequence[Invocation],
    wanted: Mapping[str, str | None],
) -> Roles | None:
    """The run bears it out if each state but the first is one that the function gave earlier."""
    for code, place in product(dict.fromkeys(x.code for x in calls), (None, 0, 1)):
        versions = _versions([x for x in calls if x.code is code], place)
        edges = versions[-1][1] if versions else {}
        if sum(map(bool, edges.values())) > 1 and any(len(row) > 1 for row in edges.values()):
            graph = Graph("rows", (None,), edges, {v: v for v in edges}, directed=True)
            graph.versions = versions
            source = Variable(f"{code.co_name}()", None, None, [()] * len(run))
            return assign(Evidence(run, variables, source, graph, wanted))
    return None


def _versions(calls: Sequence[Invocation], place: int | None) -> list[tuple[int, Rows]]:
    """The graph after each result. A state is the arguments that vary. Empty if there is none."""
    names = [n for n in calls[0].arguments if len({x.arguments[n] for x in calls}) > 1]
    given = {x: tuple(x.arguments[name] for name in names) for x in calls}
    states = {x: state[0] if len(names) == 1 else state for x, state in given.items()}
    versions: list[tuple[int, Rows]] = [(0, {states[calls[0]]: {}})]
    results = [(t, call, result) for call in calls for t, result in call.results]
    for t, call, result in sorted(results, key=lambda each: each[0]):
        u, rows = states[call], dict(versions[-1][1])
        is_recursive = any(x.code is call.code for x in call.callers())
        if u not in rows or call.given.thaw(u) != u or is_recursive:
            return []
        for v, cost in _edges(call, result, place):
            if v != u:  # a move that changes nothing is clutter
                rows[u] = rows[u] | {v: min(cost, rows[u].get(v, cost))}
                rows.setdefault(v, {})
        if len(rows) > _MAX_STATES:
            return []
        versions.append((t, rows))
    return versions


def _edges(call: Invocation, result: Snapshot, place: int | None) -> Iterator[tuple[Any, Any]]:
    """Each item is a state, or has one at this place, perhaps paired with its cost."""
    items = members(result, result.outcome) or parts(result, result.outcome).items()
    for item in [result.outcome] if call.yields else items:
        fields = parts(result, item)
        if place is None:
            yield item, 1
        elif place in fields:
            cost = fields.get(1 - place)
            yield fields[place], cost if len(fields) == 2 and is_number(cost) else 1
