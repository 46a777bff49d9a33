"""What a graph is: `graph[u][v]` is the weight of the edge from u to v.

Every vertex is a key of the outer mapping, and an undirected edge is stored in both directions.
A vertex is any hashable value but None, which `prev` uses for "no vertex".
"""

from collections.abc import Hashable, Mapping
from typing import TypeAlias, TypeVar

from boggle.errors import InputError

V = TypeVar("V", bound=Hashable)

Graph: TypeAlias = Mapping[V, Mapping[V, float]]
Edge: TypeAlias = tuple[V, V, float]


def require_vertex(graph: Graph[V], vertex: V) -> None:
    """Refuse a search that starts or ends outside the graph."""
    if vertex not in graph:
        raise InputError(f"{vertex!r} is not a vertex of the graph")
