"""The shape of a graph, written out again because importing boggle.graphs loads its algorithms."""

from collections.abc import Hashable, Mapping, Set
from typing import TypeAlias, TypeVar

from boggle.errors import InputError
from boggle.formats.graphs.objects import as_graph

V = TypeVar("V", bound=Hashable)
Graph: TypeAlias = Mapping[V, Mapping[V, float]]


def adjacency(graph: Graph[V], directed: bool | None = None, weights: bool = False) -> Graph[V]:
    """A mapping of mappings with a row for each vertex. `directed` is for a list of edges."""
    if isinstance(graph, dict):
        if all(map(_holds_weights, graph.values())):
            return graph | {v: {} for row in graph.values() for v in row if v not in graph}
        directed = True
    elif type(graph).__module__ == "networkx.classes.coreviews":  # its `graph.adj`
        directed = True
    elif isinstance(graph, Mapping) and not isinstance(graph, Set):  # `graph.edges` is both
        return graph  # a lazy graph stays lazy
    if directed is None and not hasattr(graph, "is_directed"):
        raise InputError(
            "give as_graph(edges), or as_graph(edges, directed=True) if they run one way"
        )
    return as_graph(graph, bool(directed), weight=None if weights else False)


def _holds_weights(row: object) -> bool:
    return isinstance(row, Mapping) and not isinstance(next(iter(row.values()), 1), Mapping | str)
