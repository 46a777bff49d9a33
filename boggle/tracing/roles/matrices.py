"""Read a square of numbers as a graph, whichever number stands for no edge."""

from collections.abc import Iterator
from math import inf
from typing import Any

from boggle.tracing.roles.graph import Graph
from boggle.tracing.snapshots import Snapshot
from boggle.tracing.variables import is_number, members

_STAND_INS = (999, 9999, 99_999, 999_999, 9_999_999, 99_999_999, 999_999_999, 10**7)  # for infinity


def from_matrix(snapshot: Snapshot, items: tuple[Any, ...]) -> Iterator[Graph]:
    rows = [members(snapshot, row) or () for row in items]
    if any(len(row) != len(rows) for row in rows):
        return
    cells = {x for u, row in enumerate(rows) for v, x in enumerate(row) if u != v}
    diagonal = {row[u] for u, row in enumerate(rows)}
    if not all(x is None or is_number(x) or type(x) is bool for x in cells | diagonal):
        return
    absent = {x for x in cells if x is None or x == inf or x >= 10**9 or x in _STAND_INS}
    absent = absent or ({-1} if -1 in cells and not {0, *range(-99, -1)} & cells else {0})
    if diagonal <= absent | {0} or cells <= {0, 1}:
        edges = {
            u: {v: x + 0 for v, x in enumerate(row) if x not in absent and (x or u != v)}
            for u, row in enumerate(rows)
        }
        yield Graph("matrix", "matrix", edges, {u: u for u in edges})
