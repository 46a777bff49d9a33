"""A graph as a program holds it: its edges, and which values stand for its vertices."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any, Literal, TypeAlias

from boggle.tracing.snapshots import Ref
from boggle.tracing.variables import MISSING, is_cell

Edge: TypeAlias = tuple[Any, Any]


@dataclass(eq=False)
class Graph:
    form: Literal["rows", "objects", "matrix", "edges", "grid"]
    how: Hashable  # tells this reading of a value from the others
    edges: dict[Any, dict[Any, Any]]
    lookup: dict[Any, Any]  # each value that stands for a vertex, and that vertex
    sure: bool = False  # its shape alone shows that it is a graph
    directed: bool | None = None  # None: if some edge has no equal edge back
    edge_values: dict[Any, Edge] = field(default_factory=dict)  # each that stands for an edge
    parallel: bool = False  # of several edges between two vertices, it has only the lightest

    def add(self, u: Any, v: Any, weight: Any, holder: object = None) -> None:
        self.edges.setdefault(v, {})
        known = self.edges.setdefault(u, {}).get(v, weight)
        self.parallel |= known < weight or weight < known
        self.edges[u][v] = min(known, weight)
        is_whole = isinstance(holder, Ref) or (self.form == "edges" and holder is not None)
        if is_whole and holder not in self.lookup:
            self.edge_values.setdefault(holder, (u, v))

    def run_both_ways(self) -> None:
        """Unless some edge has an opposite of another weight."""
        if all(self.edges[v].get(u, weight) == weight for u, v, weight in self.triples):
            for u, v in [(u, v) for u, row in self.edges.items() for v in row]:
                self.edges[v][u] = self.edges[u][v]

    def vertex(self, x: Any) -> Any:
        """The vertex that a value stands for, or MISSING. True and 1.0 are not the vertex 1."""
        v = self.lookup.get(x, MISSING)
        return MISSING if type(x) in (bool, float) and type(v) is not type(x) else v

    def leads(self, u: Any, v: Any) -> bool:
        """Can a walk go from u to v? A list of edges does not say which way they run."""
        return v in self.edges.get(u, ()) or (self.form == "edges" and u in self.edges.get(v, ()))

    def joins(self, u: Any, v: Any) -> bool:
        return self.leads(u, v) or self.leads(v, u)

    def weight(self, u: Any, v: Any) -> Any:
        return self.edges[u][v] if v in self.edges[u] else self.edges[v][u]

    def legs(self, walk: list[Any]) -> list[Edge]:
        """The edges of a walk. One through all of a complete graph is a tour, so it closes."""
        is_tour = self.complete and len(walk) == len(set(walk)) == len(self.edges) > 2
        return list(pairwise(walk + walk[:is_tour]))

    @cached_property
    def gridded(self) -> bool:
        """Is each vertex a row and a column?"""
        return all(map(is_cell, self.edges))

    @cached_property
    def weighted(self) -> bool:
        return any(weight != 1 for *_, weight in self.triples)

    @cached_property
    def objects(self) -> dict[Any, Ref]:
        return {v: x for x, v in self.lookup.items() if isinstance(x, Ref)}

    @cached_property
    def numbered(self) -> bool:
        """Do integers stand for vertices? Then a count or a weight can look like one."""
        return any(type(x) is int for x in self.lookup)

    @cached_property
    def triples(self) -> frozenset[tuple[Any, Any, Any]]:
        return frozenset((u, v, w) for u, row in self.edges.items() for v, w in row.items())

    @cached_property
    def pairs(self) -> frozenset[frozenset[Any]]:
        return frozenset(frozenset((u, v)) for u, v, _ in self.triples if u != v)

    @cached_property
    def complete(self) -> bool:
        return 2 * len(self.pairs) == len(self.edges) * (len(self.edges) - 1)
