"""What each worksheet asks, and how its key is recorded from the running algorithm."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from boggle.classroom.worksheets.puzzles import SOURCE, Puzzle
from boggle.graphs import bfs, dijkstra, kruskal, prim, search_tree
from boggle.graphs.types import Edge
from boggle.tracing.recording import Moment, record
from boggle.tracing.scope import Scope

Row: TypeAlias = dict[str, str]
_Variables: TypeAlias = Mapping[str, Any]


@dataclass(frozen=True)
class Task:
    title: str
    instructions: str
    algorithm: Callable[..., Any]
    new_row: str  # the step label that starts a row
    row: Callable[[_Variables], Row]  # the row, from the algorithm's variables
    is_search: bool


def _edge(u: str, v: str) -> str:
    return "–".join(sorted([u, v]))


def _bfs_row(state: _Variables) -> Row:
    u = state["u"]
    return {
        "Visit": u,
        "dist": str(state["dist"][u]),
        "Newly found": " ".join(v for v, before in state["prev"].items() if before == u) or "none",
        "Queue afterwards": " ".join(state["queue"]) or "empty",
    }


def _dijkstra_row(state: _Variables) -> Row:
    dist, prev = state["dist"], state["prev"]
    known = {v: f"{dist[v]} {prev[v] or ''}".strip() if v in dist else "∞" for v in state["graph"]}
    return {"Settle": state["u"], **known}


def _prim_row(state: _Variables) -> Row:
    u, v, weight = state["tree"][-1]
    return {
        "Edge": _edge(u, v),
        "Weight": str(weight),
        "Vertices in the tree": " ".join(sorted(state["done"])),
    }


def _kruskal_row(state: _Variables) -> Row:
    edge = u, v, weight = state["u"], state["v"], state["weight"]
    trees: dict[str, str] = {}
    for vertex in state["graph"]:
        root = state["forest"].find(vertex)
        trees[root] = trees.get(root, "") + vertex
    return {
        "Edge": _edge(u, v),
        "Weight": str(weight),
        "Keep or skip": "keep" if edge in state["tree"] else "skip",
        "Trees afterwards": "/".join(trees.values()),
    }


TASKS = {
    "bfs": Task(
        "Breadth-first search",
        f"Start at {SOURCE}. Fill in a row for each vertex that leaves the queue. "
        "Look at its neighbours in alphabetical order, and write the queue front first.",
        bfs,
        new_row="visit",
        row=_bfs_row,
        is_search=True,
    ),
    "dijkstra": Task(
        "Dijkstra's algorithm",
        f"Start at {SOURCE}. Fill in a row for each vertex that is settled. Relax its edges, "
        "then write dist and prev under every vertex, or ∞. There are no ties.",
        dijkstra,
        new_row="settle",
        row=_dijkstra_row,
        is_search=True,
    ),
    "prim": Task(
        "Prim's algorithm",
        f"Start at {SOURCE}. Fill in a row for each edge that joins the tree. There are no ties.",
        prim,
        new_row="accept",
        row=_prim_row,
        is_search=False,
    ),
    "kruskal": Task(
        "Kruskal's algorithm",
        "Fill in a row for each edge that is considered, and stop when one tree is left: "
        "you may not need every row. There are no ties.",
        kruskal,
        new_row="pop",
        row=_kruskal_row,
        is_search=False,
    ),
}


def trace(task: Task, graph: Puzzle) -> tuple[list[Row], list[Edge[str]]]:
    """Run the library's own algorithm. Return the rows of the key, and the tree it builds."""
    rows: list[Row] = []

    def observe(moment: Moment) -> None:
        if moment.kind != "step":
            return
        if moment.statement.label == task.new_row:
            rows.append({})
        if rows and moment.statement.label in (task.new_row, "discover", "relax", "accept"):
            rows[-1] = task.row(moment.variables())  # a row shows the state when its work is done

    arguments = (graph, SOURCE) if task.is_search else (graph,)
    record(lambda: task.algorithm(*arguments), Scope(task.algorithm, ()), observe)
    result = task.algorithm(*arguments)
    return rows, search_tree(graph, result[1]) if task.is_search else result
