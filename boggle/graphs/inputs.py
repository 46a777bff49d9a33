"""The first line of each algorithm: accept a graph however its owner holds it, or name the cure.

A graph that is already a mapping of mappings is returned as it is, so a lazy one stays lazy.
"""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from boggle.errors import InputError
from boggle.formats.graphs.objects import as_graph, has_weight, repeated_edges
from boggle.graphs.types import Graph, V

_LOOKED_AT = 50  # rows: all of a graph that was typed in, and a fair sample of any other


def checked(
    graph: Graph[V], *vertices: V, directed: bool | None = None, weights: bool = False
) -> Graph[V]:
    """The graph as a mapping that holds these vertices. O(1) if it was one. A sink may lack a row.

    `directed` says how to read a list of edges, and `weights` whether the algorithm needs them.
    """
    graph = _as_mapping(graph, directed, weights)
    for v in vertices:
        if v not in graph and v not in (graph := completed(graph)):
            raise InputError(f"{v!r} is not a vertex of the graph")
    return graph


def completed(graph: Graph[V], directed: bool | None = None, weights: bool = False) -> Graph[V]:
    """The same, with a row for every vertex, for an algorithm that reads them all. O(V + E)."""
    graph = _as_mapping(graph, directed, weights)
    if not isinstance(graph, dict) or not set().union(*graph.values()).difference(graph):
        return graph
    return graph | {v: {} for row in graph.values() for v in row if v not in graph}


def parallel_edges(graph: Any) -> dict[tuple[Any, Any], int]:
    """How often each repeated (u, v) is given. A graph that works out its rows repeats none."""
    return {} if _is_lookup(graph) and not isinstance(graph, dict) else repeated_edges(graph)


def _as_mapping(graph: Any, directed: bool | None, weights: bool) -> Graph[Any]:
    if isinstance(graph, dict) and not _makes_rows(graph):
        return graph if _is_ready(graph, weights) else _from_dict(graph, weights)
    if hasattr(graph, "is_directed"):
        return as_graph(graph, weight=None if weights else False)
    if type(graph).__module__ == "networkx.classes.coreviews":  # its `graph.adj`
        return _from_dict(graph, weights)
    if not _is_lookup(graph):
        if isinstance(graph, str) or not hasattr(graph, "__iter__"):
            return as_graph(graph)  # refuses, and says what it takes
        if directed is None:
            raise InputError(
                "a list of edges does not say which way they run: give as_graph(edges) if they "
                "run both ways, or as_graph(edges, directed=True)"
            )
        return as_graph(graph, directed, weight=None if weights else False)
    return graph if isinstance(graph, Mapping) and not _makes_rows(graph) else _Lookup(graph)


def _is_lookup(graph: object) -> bool:
    """Does `graph[u]` give the neighbours of u, ready for use?"""
    module = type(graph).__module__
    if module.startswith(("networkx", "pandas", "numpy")) or hasattr(graph, "is_directed"):
        return False
    return hasattr(graph, "__getitem__") and not isinstance(graph, list | tuple | str)


def _makes_rows(graph: object) -> bool:
    """A dict that works out its rows in `__missing__`, which `get` would pass by."""
    return hasattr(graph, "__missing__") and not hasattr(graph, "default_factory")


def _is_ready(graph: dict[Any, Any], weights: bool) -> bool:
    rows = list(islice(graph.values(), _LOOKED_AT))
    if not all(issubclass(kind, Mapping) for kind in set(map(type, rows))):
        return False
    first = next(iter(next(filter(None, rows), {}).values()), 1) if weights else 1
    return not isinstance(first, str | Mapping | None)


def _from_dict(graph: Mapping[Any, Any], weights: bool) -> Graph[Any]:
    """Rows that are lists of neighbours, or of (neighbour, weight), or that hold attributes."""
    u, row = next(((u, row) for u, row in graph.items() if row), (None, ()))
    is_list = hasattr(row, "__len__") and not isinstance(row, Mapping)
    if is_list and not has_weight(next(iter(row), None), u, graph):
        return {u: dict.fromkeys(row, 1) for u, row in graph.items()}
    return as_graph(graph, directed=True, weight=None if weights else False)


class _Lookup(Mapping[Any, Any]):
    """Anything that answers `graph[u]`, as a mapping."""

    def __init__(self, graph: Any) -> None:
        self.graph = graph

    def __getitem__(self, u: Any) -> Any:
        return self.graph[u]

    def __iter__(self) -> Iterator[Any]:
        yield from self.graph

    def __len__(self) -> int:
        return len(self.graph)
