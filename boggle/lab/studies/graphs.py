"""How searches and the algorithms built on them grow."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from math import inf
from typing import Any

from boggle.certificates import check_topological_order
from boggle.errors import InputError
from boggle.graphs import (
    bfs,
    components,
    dfs_stack,
    find_cycle,
    random_graph,
    strong_components,
    topological_order,
)
from boggle.lab.own_code import OwnCode
from boggle.lab.study import Plan, Study, Trial, grid
from boggle.tracing import count_steps

_Graph = dict[int, dict[int, float]]
_Function = Callable[..., Any]

_EDGES_PER_VERTEX = 4

_PROPERTIES: dict[str, _Function] = {
    "components": components,
    "strong components": strong_components,
    "topological order": topological_order,
    "find cycle": partial(find_cycle, directed=True),
}


@lru_cache(maxsize=1)
def _graph(vertices: int, edges: int, seed: int) -> _Graph:
    return random_graph(vertices, edges, seed)


def _looks(function: _Function, *arguments: object) -> dict[str, int]:
    _, steps = count_steps(function, *arguments)
    return {"looks": steps["look"]}


def _traversal(search: str | OwnCode, vertices: int, seed: int) -> Trial:
    """Every search must reach the same vertices."""
    graph = _graph(vertices, _EDGES_PER_VERTEX * vertices, seed)
    if search == "dfs":
        return Trial(lambda: dfs_stack(graph, 0), sorted, lambda _: _looks(dfs_stack, graph, 0))
    if search == "networkx":
        import networkx as nx

        theirs: Any = nx.from_dict_of_lists({u: list(graph[u]) for u in graph})
        return Trial(lambda: nx.single_source_shortest_path_length(theirs, 0), sorted)
    if isinstance(search, OwnCode):
        return search.trial([(graph, 0)], lambda found: _reached(found[0]))
    return Trial(lambda: bfs(graph, 0), _reached, lambda _: _looks(bfs, graph, 0))


def _reached(found: Any) -> list[int]:
    """Breadth-first search gives `dist` and `prev`, and depth-first search only `prev`."""
    reached = found if isinstance(found, Mapping) else found[0]
    return sorted(v for v, value in reached.items() if value != inf)


def _property(algorithm: str | OwnCode, vertices: int, seed: int) -> Trial:
    """On a DAG, where a search for a cycle cannot stop early."""
    both_ways = _graph(vertices, _EDGES_PER_VERTEX * vertices, seed)
    dag = {u: {v: weight for v, weight in both_ways[u].items() if u < v} for u in both_ways}
    if isinstance(algorithm, OwnCode):
        return algorithm.trial([(dag,)], lambda orders: _require_order(dag, orders[0]))
    function = _PROPERTIES[algorithm]
    return Trial(run=lambda: function(dag), counts=lambda _: _looks(function, dag))


def _require_order(dag: _Graph, order: list[int]) -> None:
    """A DAG has many topological orders, so one is checked and not compared."""
    if fault := check_topological_order(dag, order):
        raise InputError(f"it is not a topological order. {fault}")


def _doubled(first: int, count: int) -> list[int]:
    return [first * 2**i for i in range(count)]


_SEARCHES = ["bfs", "dfs", "networkx"]

STUDIES = [
    Study(
        name="traversal",
        question="Do breadth-first and depth-first search take time in step with V + E?",
        prepare=_traversal,
        accepts=["bfs", "dfs"],
        contender="search",
        grows="vertices",
        quick=Plan(grid(vertices=_doubled(500, 4), search=_SEARCHES), repeats=3, budget=5),
        full=Plan(grid(vertices=_doubled(1000, 6), search=_SEARCHES), repeats=2, inputs=3),
    ),
    Study(
        name="graph-properties",
        question="Do components, cycles and topological order take time in step with V + E?",
        prepare=_property,
        accepts=["topological-order"],
        contender="algorithm",
        agree=False,
        quick=Plan(grid(vertices=_doubled(250, 3), algorithm=_PROPERTIES), repeats=2),
        full=Plan(grid(vertices=_doubled(500, 6), algorithm=_PROPERTIES), repeats=2, inputs=3),
    ),
]
