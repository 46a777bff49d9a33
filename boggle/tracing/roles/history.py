"""Follow each reading of a variable through the run, since a graph may be built or changed."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from boggle.tracing.roles.adjacency import readings
from boggle.tracing.roles.graph import Graph
from boggle.tracing.snapshots import Ref, Snapshot
from boggle.tracing.variables import Variable


def graphs_in(run: Sequence[Snapshot], variable: Variable, samples: int) -> Iterator[Graph]:
    """Each has every edge that it was seen to have. About `samples` of its changes are read."""
    times = _times_of_change(run, variable) if len(variable.distinct()) <= 3 else []
    times = times[: -1 : len(times) // samples + 1] + times[-1:]
    read = {t: {x.how: x for x in readings(run[t], variable.values[t])} for t in times}
    for how in dict.fromkeys(how for t in reversed(times) for how in read[t]):
        holders = {variable.values[t] for t in times if how in read[t]}
        versions = {t: read[t].get(how) for t in times if variable.values[t] in holders}
        if _is_a_graph(graph := _united(versions), [*filter(None, versions.values())]):
            yield graph


def _times_of_change(run: Sequence[Snapshot], variable: Variable) -> list[int]:
    """When the variable, or anything inside it, took a new value."""
    times, before, seen = [], None, None
    for t, value in enumerate(variable.values):
        if isinstance(value, Ref | tuple) and seen != (seen := (value, id(run[t].heap))):
            now = value, run[t].within(value)
            times += [t] * (now != before)
            before = now
    return times


def _united(versions: dict[int, Graph | None]) -> Graph:
    real = [x for x in versions.values() if x]
    fullest = max(reversed(real), key=lambda x: (len(x.triples), len(x.edges)))
    graph = Graph(fullest.form, fullest.how, {}, {}, fullest.shape, fullest.directed)
    for each in [fullest, *reversed(real)]:  # an edge keeps the weight that it first had
        graph.lookup |= each.lookup
        graph.edge_values |= each.edge_values
        graph.parallel |= each.parallel
        for u, row in each.edges.items():
            graph.edges.setdefault(u, {}).update(row)
    held: list[tuple[int, dict[Any, Any]]] = [
        (t, x.edges if x else {}) for t, x in versions.items()
    ]
    graph.versions = held[:1] + [now for was, now in pairwise(held) if now[1] != was[1]]
    sizes = [sum(map(len, edges.values())) for _, edges in graph.versions]
    is_given = not held[0][0] and sizes[0]
    graph.since = 0 if is_given else graph.versions[sizes.index(max(sizes))][0]
    return graph


def _is_a_graph(graph: Graph, versions: list[Graph]) -> bool:
    """Records are overwritten in place, and a queue of pairs both gains and loses."""
    if graph.form == "edges":
        is_steady = graph.triples in (versions[0].triples, versions[-1].triples)
        return is_steady and bool(graph.pairs) and len(graph.edges) < 2 * len(graph.triples)
    records = [x for x in versions if x.shape == "records" and len(x.edges) == len(graph.edges)]
    is_overwritten = len(records) > 1 and records[-2:] == versions[-2:] and graph.changes
    return bool(graph.pairs or graph.shape in ("closed", "networkx")) and not is_overwritten
