"""Check edges one at a time and collect them in a dict of dicts. Every reader ends here."""

import re
from decimal import Decimal
from numbers import Integral
from typing import Any

from boggle.errors import InputError
from boggle.formats.graphs.cells import is_count
from boggle.formats.text import Place

MAX_EDGES = 10_000_000
MAX_VERTICES = 10_000_000
MAX_WEIGHT = 1e300  # so that the sum of MAX_EDGES weights is still a finite float

Adjacency = dict[Any, dict[Any, float]]

# Also as pandas and numpy write whole numbers: 7.0, 7.000e+00. But 007 is a name.
_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,29})(\.0+|(\.[0-9]{1,20})?[eE]\+0[0-9])?")


class PlacedGraph(Adjacency):
    """A dict of dicts that knows where to draw each vertex (y upwards), and whom to credit."""

    def __init__(self, graph: Any = (), pos: Any = (), credit: str = "") -> None:
        super().__init__(graph)
        self.pos, self.credit = dict[Any, tuple[float, float]](pos), credit


def require_size(vertices: int, edges: int) -> None:
    """Refuse a graph past the limits, before it is built."""
    if vertices > MAX_VERTICES:
        raise InputError(f"{vertices:,} vertices are past the limit of {MAX_VERTICES:,}")
    if edges > MAX_EDGES:
        raise InputError(f"{edges:,} edges are past the limit of {MAX_EDGES:,}")


def whole_number(name: object) -> int | None:
    number = Decimal(name) if isinstance(name, str) and _NUMBER.fullmatch(name) else None
    return int(number) if number is not None and number == int(number) else None


def with_int_vertices(graph: Adjacency) -> Adjacency:
    """The graph with ints for names, if each name is a different int. This empties the old one."""
    ints = {name: whole_number(name) for name in graph}
    if None in ints.values() or len(set(ints.values())) < len(ints):
        return graph
    renamed = {ints[u]: {ints[v]: weight for v, weight in graph.pop(u).items()} for u in ints}
    pos = {ints[v]: xy for v, xy in getattr(graph, "pos", {}).items()}
    return PlacedGraph(renamed, pos) if pos else renamed


def _as_number(weight: Any) -> float:
    try:
        return int(weight) if isinstance(weight, Integral) else float(weight)
    except (TypeError, ValueError, OverflowError):
        cause = f"{weight!r} is" if isinstance(weight, str) else "is missing or"
        raise InputError(f"the weight {cause} not a number") from None


class GraphBuilder:
    """Of parallel edges the lightest is kept: no shortest path or lightest tree needs another."""

    def __init__(self, directed: bool, place: Place) -> None:
        self.directed, self.place, self.edges = directed, place, 0
        self.graph: Adjacency = {}
        self._heavier, self._first_parallel = 0, ""
        self._promised: tuple[range, int, int] | None = None  # vertices, edges, on which line
        self._or_twice = False

    def promise(self, vertices: range, edges: int, or_twice: bool = False) -> None:
        """Hold the edges to the counts on the line that has just been read."""
        require_size(vertices.stop - vertices.start, edges)
        self._promised, self._or_twice = (vertices, edges, self.place.line), or_twice

    def add_vertex(self, v: Any) -> dict[Any, float]:
        """Add `v` if it is new, and return its neighbours."""
        try:
            if (neighbours := self.graph.get(v)) is not None:
                return neighbours
        except TypeError:
            raise InputError(f"{v!r} cannot be a vertex: it is not hashable") from None
        if v is None or type(v).__name__ == "NAType" or v != v or v == "":  # NAType is pandas'
            raise InputError("a vertex is missing")
        require_size(len(self.graph) + 1, 0)
        return self.graph.setdefault(v, {})

    def add_edge(self, u: Any, v: Any, weight: Any = 1) -> None:
        if type(weight) not in (int, float):
            weight = _as_number(weight)
        if not abs(weight) <= MAX_WEIGHT:
            why = f"past the limit of {MAX_WEIGHT:g}" if weight == weight else ""
            raise InputError(f"the weight is {why or 'missing or not a number (NaN)'}")
        self.edges += 1
        require_size(0, self.edges)
        if self._promised:
            allowed = self._promised[0]
            for end in (u, v):
                if not is_count(end) or int(end) not in allowed:
                    raise InputError(f"the counts allow vertices in {allowed}, but not {end!r}")
            u, v = int(u), int(v)
        from_u, from_v = self.add_vertex(u), self.add_vertex(v)
        known = from_u.setdefault(v, weight)
        if known != weight:
            self._heavier += 1
            self._first_parallel = self._first_parallel or f"{u!r} and {v!r}"
            weight = from_u[v] = min(known, weight)
        if not self.directed:
            from_v[u] = weight

    def finish(self) -> Adjacency:
        """The graph, with a warning if any weight was left out."""
        if self._promised:
            vertices, edges, self.place.line = self._promised
            if self.edges != edges:
                differ = f"the counts promise {edges:,} edges, but {self.edges:,} follow"
                if not (self._or_twice and edges in (2 * self.edges, self.edges / 2)):
                    raise InputError(differ)
                self.place.warn(f"{differ}: took it that one of them counts each edge both ways")
            self.graph = {v: self.graph.get(v, {}) for v in vertices}
        if self._heavier:
            both_ways = "" if self.directed else " (the graph was read as undirected)"
            left = f"left out {self._heavier:,}, first between {self._first_parallel}{both_ways}"
            self.place.warn(f"kept the lightest of parallel edges and {left}", 0)
        return self.graph
