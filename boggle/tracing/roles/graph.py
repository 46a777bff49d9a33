"""A graph as a program holds it: its edges, and which values stand for its vertices."""

from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from sys import maxsize
from typing import Any, Literal, TypeAlias

from boggle.tracing.snapshots import Ref
from boggle.tracing.variables import MISSING, is_cell

Edge: TypeAlias = tuple[Any, Any]
Event: TypeAlias = tuple[int, Any]
Rows: TypeAlias = dict[Any, dict[Any, Any]]


@dataclass(eq=False)
class Graph:
    form: Literal["rows", "matrix", "edges", "grid"]
    how: tuple[Any, ...]  # tells this reading from the others; the last item is the weight's field
    edges: Rows  # all that it ever has
    lookup: dict[Any, Any]  # each value that stands for a vertex, and that vertex
    shape: Literal["networkx", "closed", "records", ""] = ""
    directed: bool = False  # its type says so
    edge_values: dict[Any, Edge] = field(default_factory=dict)  # each that stands for an edge
    parallel: dict[Edge, set[Any]] = field(default_factory=dict)  # `edges` has only the lightest
    versions: list[tuple[int, Rows]] = field(default_factory=list)  # each from its time on
    since: int = 0  # when it had been built

    @property
    def changes(self) -> bool:
        return len(self.versions) > 1

    def edges_at(self, t: int) -> Rows:
        after = bisect_right(self.versions, t, key=lambda version: version[0])
        return self.versions[max(after - 1, 0)][1] if self.changes else self.edges

    def add(self, u: Any, v: Any, weight: Any, holder: object = None) -> None:
        self.edges.setdefault(v, {})
        known = self.edges.setdefault(u, {}).get(v, weight)
        if known < weight or weight < known:
            self.parallel.setdefault((u, v), {known}).add(weight)
        self.edges[u][v] = min(known, weight)
        is_whole = isinstance(holder, Ref) or (self.form == "edges" and holder is not None)
        if is_whole and holder not in self.lookup:
            self.edge_values.setdefault(holder, (u, v))

    def turn(self, *, keep: bool) -> None:
        """Reverse each edge, or `keep` it too, unless one has an opposite of another weight."""
        if keep and any(self.edges[v].get(u, w) != w for u, v, w in self.triples):
            return
        for rows in self.edges, *(rows for _, rows in self.versions):
            listed = [(u, v, weight) for u in rows for v, weight in rows[u].items()]
            for u, v, _ in () if keep else listed:
                del rows[u][v]
            for u, v, weight in listed:
                rows[v][u] = weight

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
    def is_directed(self) -> bool:
        """Has some edge no equal edge back, be it only at the end of the run?"""
        both = self.edges, self.edges_at(maxsize)
        return self.directed or any(x[v].get(u) != x[u][v] for x in both for u in x for v in x[u])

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
    def arcs(self) -> frozenset[Edge]:
        return frozenset((u, v) for u, v, _ in self.triples)

    @cached_property
    def pairs(self) -> frozenset[frozenset[Any]]:
        return frozenset(frozenset((u, v)) for u, v, _ in self.triples if u != v)

    @cached_property
    def complete(self) -> bool:
        return 2 * len(self.pairs) == len(self.edges) * (len(self.edges) - 1)
