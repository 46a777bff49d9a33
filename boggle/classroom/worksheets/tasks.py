"""What each worksheet asks, and the rows of its key.

A key follows its sheet's own rule for ties, so that exactly one answer is right.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TypeAlias

from boggle.classroom.worksheets.puzzles import Puzzle
from boggle.graphs import bfs, edge_list, search_tree
from boggle.graphs.types import Edge

Row: TypeAlias = dict[str, str]
Trace: TypeAlias = tuple[list[Row], list[Edge[str]]]  # the rows of the key, and the tree

_MAX_LETTERS = 70  # in a row of a table, at full size


@dataclass(frozen=True)
class Task:
    title: str
    instructions: str
    ties: str
    trace: Callable[[Puzzle, str], Trace]  # the vertices must be in the sheet's order


def _edge(u: str, v: str, weight: float) -> Row:
    return {"Edge": f"{u}–{v}", "Weight": f"{weight:.10g}"}


def _listed(graph: Puzzle, vertices: Iterable[str]) -> str:
    return (", " if any(" " in v for v in graph) else " ").join(vertices)


def _bfs(graph: Puzzle, source: str) -> Trace:
    dist, prev = bfs(graph, source)
    order, rows = list(dist), []
    for done, u in enumerate(order, 1):
        found = [v for v in order if prev[v] == u]
        queue = [v for v in order[done:] if prev[v] in order[:done]]
        rows.append(
            {
                "Visit": u,
                "dist": str(dist[u]),
                "Newly found": _listed(graph, found) or "none",
                "Queue afterwards": _listed(graph, queue) or "empty",
            }
        )
    return rows, search_tree(graph, prev)


def _settling(graph: Puzzle, source: str) -> Iterator[tuple[str, Row, dict[str, str | None]]]:
    """Each vertex that Dijkstra's algorithm settles, with dist and prev after its relaxations."""
    dist, prev = {source: 0.0}, dict[str, str | None]({source: None})
    settled = []
    while waiting := [v for v in graph if v in dist and v not in settled]:
        settled.append(u := min(waiting, key=dist.__getitem__))
        for v, weight in graph[u].items():
            if v not in dist or round(dist[u] + weight, 9) < dist[v]:
                dist[v], prev[v] = round(dist[u] + weight, 9), u
        yield u, {v: f"{dist[v]:.10g}" if v in dist else "∞" for v in graph}, prev


def _dijkstra(graph: Puzzle, source: str) -> Trace:
    rows = []
    for u, dist, prev in _settling(graph, source):
        known = {v: f"{dist[v]} ({prev[v]})" if prev.get(v) else dist[v] for v in graph}
        rows.append({"Settle": u, **known})
    return rows, search_tree(graph, prev)


def _dijkstra_in_brief(graph: Puzzle, source: str) -> Trace:
    rows = []
    for u, dist, prev in _settling(graph, source):
        better = ", ".join(f"{v} at {dist[v]}" for v in graph if prev.get(v) == u)
        before = prev[u] or "none"
        rows.append({"Settle": u, "dist": dist[u], "prev": before, "Improved": better or "none"})
    return rows, search_tree(graph, prev)


def _by_weight(graph: Puzzle) -> list[Edge[str]]:
    place = list(graph).index
    edges = [edge for edge in edge_list(graph, directed=True) if place(edge[0]) < place(edge[1])]
    return sorted(edges, key=lambda edge: (edge[2], place(edge[0]), place(edge[1])))


def _prim(graph: Puzzle, source: str) -> Trace:
    inside, tree, rows = {source}, [], []
    while leaving := [e for e in _by_weight(graph) if (e[0] in inside) != (e[1] in inside)]:
        u, v, weight = leaving[0]
        tree.append((u, v, weight) if u in inside else (v, u, weight))
        inside |= {u, v}
        vertices = _listed(graph, (w for w in graph if w in inside))
        rows.append(_edge(u, v, weight) | {"Vertices in the tree": vertices})
    return rows, tree


def _kruskal(graph: Puzzle, _source: str) -> Trace:
    root, tree, rows = {v: v for v in graph}, [], []
    are_letters = all(len(v) == 1 and v.isalpha() for v in graph)
    for u, v, weight in _by_weight(graph):
        if keep := root[u] != root[v]:
            tree.append((u, v, weight))
            root = {w: root[u] if r == root[v] else r for w, r in root.items()}
        trees = [[w for w in graph if root[w] == r] for r in dict.fromkeys(root.values())]
        groups = ["".join(each) if are_letters else _listed(graph, each) for each in trees]
        choice, forest = "keep" if keep else "skip", ("/" if are_letters else " / ").join(groups)
        rows.append(_edge(u, v, weight) | {"Keep or skip": choice, "Trees afterwards": forest})
        if len(trees) == 1:
            break
    return rows, tree


_EDGE_TIES = "Of edges that weigh the same, take the first in {order} order."
_SETTLE = (
    "Start at {source}. Fill in a row for each vertex that is settled. Relax its edges, then write"
)
TASKS = {
    "bfs": Task(
        "Breadth-first search",
        "Start at {source}. Fill in a row for each vertex that leaves the queue. "
        "Look at its neighbours in {order} order, and write the queue front first.",
        "",
        _bfs,
    ),
    "dijkstra": Task(
        "Dijkstra's algorithm",
        f"{_SETTLE} under every vertex its dist, with its prev in brackets, or ∞.",
        "Settle vertices that are equally near in {order} order. An equal route changes nothing.",
        _dijkstra,
    ),
    "prim": Task(
        "Prim's algorithm",
        "Start at {source}. Fill in a row for each edge that joins the tree.",
        _EDGE_TIES,
        _prim,
    ),
    "kruskal": Task(
        "Kruskal's algorithm",
        "Fill in a row for each edge that is considered, and stop when one tree is left: "
        "you may not need every row.",
        _EDGE_TIES,
        _kruskal,
    ),
}


def task_for(algorithm: str, graph: Puzzle, source: str) -> Task:
    """Where a column for each vertex would not fit, Dijkstra's sheet lists only what changes."""
    task = TASKS[algorithm]
    if algorithm == "dijkstra":
        rows, _ = task.trace(graph, source)
        widest = (max(len(v), *(len(row[v]) for row in rows)) for v in rows[0])
        if sum(width + 1 for width in widest) > _MAX_LETTERS:
            instructions = f"{_SETTLE} each vertex whose dist improves, with its new dist."
            return replace(task, instructions=instructions, trace=_dijkstra_in_brief)
    return task
