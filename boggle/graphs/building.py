"""Check edges one at a time and collect them in a dict of dicts. Every reader ends here."""

import math
import warnings
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

from boggle.errors import InputError, InputWarning

MAX_EDGES = 10_000_000
MAX_VERTICES = 10_000_000
MAX_WEIGHT = 1e300  # so that the sum of MAX_EDGES weights is still a finite float


def require_size(vertices: int, edges: int) -> None:
    """Refuse a graph past the limits, before it is built."""
    if vertices > MAX_VERTICES:
        raise InputError(f"{vertices:,} vertices are past the limit of {MAX_VERTICES:,}")
    if edges > MAX_EDGES:
        raise InputError(f"{edges:,} edges are past the limit of {MAX_EDGES:,}")


def is_missing(value: object) -> bool:
    """None, empty text, or one of the values that numpy and pandas use for an empty cell."""
    try:
        return bool(value is None or value != value or value == "")
    except TypeError:  # pandas.NA refuses to be true or false
        return True


def _as_number(weight: object) -> float:
    if not isinstance(weight, Real | Decimal | str | None):
        raise InputError(f"the weight {weight!r} is missing or not a number")
    if weight is None or weight == "":
        raise InputError("the weight is missing")
    try:
        return int(weight) if isinstance(weight, Integral) else float(weight)
    except (ValueError, OverflowError):
        raise InputError(f"the weight {weight!r} is not a number") from None


class GraphBuilder:
    """Of parallel edges the lightest is kept: no shortest path or lightest tree needs another."""

    def __init__(self, directed: bool) -> None:
        self.directed = directed
        self.graph: dict[Any, dict[Any, float]] = {}
        self.edges = 0
        self._heavier = 0
        self._first_parallel = ""

    def add_vertex(self, v: Any) -> dict[Any, float]:
        """Add `v` if it is new, and return its neighbours."""
        try:
            neighbours = self.graph.get(v)
        except TypeError:
            raise InputError(f"{v!r} cannot be a vertex: it is not hashable") from None
        if neighbours is None:
            if is_missing(v):
                raise InputError("a vertex is missing")
            require_size(len(self.graph) + 1, 0)
            neighbours = self.graph[v] = {}
        return neighbours

    def add_edge(self, u: Any, v: Any, weight: Any) -> None:
        if type(weight) not in (int, float):
            weight = _as_number(weight)
        if not abs(weight) <= MAX_WEIGHT:
            if isinstance(weight, float) and math.isnan(weight):
                raise InputError("the weight is missing or not a number (NaN)")
            raise InputError(f"the weight is past the limit of {MAX_WEIGHT:g}")
        self.edges += 1
        require_size(0, self.edges)
        from_u, from_v = self.add_vertex(u), self.add_vertex(v)
        known = from_u.setdefault(v, weight)
        if known != weight:
            self._heavier += 1
            self._first_parallel = self._first_parallel or f"{u!r} and {v!r}"
            weight = from_u[v] = min(known, weight)
        if not self.directed:
            from_v[u] = weight

    def finish(self, name: str) -> dict[Any, dict[Any, float]]:
        """The graph, with a warning if any weight was left out. `name` says where it came from."""
        if self._heavier:
            warnings.warn(
                f"{name}: kept the lightest of parallel edges and left out {self._heavier:,}, "
                f"first between {self._first_parallel}"
                + ("" if self.directed else " (the graph was read as undirected)"),
                InputWarning,
                stacklevel=3,
            )
        return self.graph
