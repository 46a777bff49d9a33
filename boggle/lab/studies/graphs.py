"""Ways to store a graph, and how searches and the algorithms built on them grow."""

import random
import tracemalloc
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from math import inf
from typing import Any

from boggle.certificates import check_topological_order
from boggle.errors import InputError
from boggle.graphs import (
    AdjacencyMatrix,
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
_EDGE_TESTS = 2_000

_REPRESENTATIONS: dict[str, _Function] = {
    "plain lists": lambda graph: {u: list(graph[u]) for u in graph},
    "dict of dicts": lambda graph: {u: dict(graph[u]) for u in graph},
    "matrix": AdjacencyMatrix,
}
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
    """Edges looked along, and matrix entries scanned to find them."""
    _, steps = count_steps(function, *arguments)
    return {"looks": steps["scan"] or steps["look"]}


def _stored(representation: str, graph: _Graph) -> tuple[Any, dict[str, float]]:
    """The graph in that form, and the memory that it takes, not counting the vertices."""
    tracemalloc.start()
    try:
        stored = _REPRESENTATIONS[representation](graph)
        return stored, {"megabytes": tracemalloc.get_traced_memory()[0] / 1e6}
    finally:
        tracemalloc.stop()


def _search_stored(representation: str, graph: _Graph) -> Trial:
    stored, memory = _stored(representation, graph)
    return Trial(
        run=lambda: bfs(stored, 0),
        answer=lambda found: sorted(found[0].items()),
        counts=lambda _: _looks(bfs, stored, 0),
        readings=lambda _: memory,
    )


def _by_density(representation: str, task: str, vertices: int, density: float, seed: int) -> Trial:
    graph = _graph(vertices, round(density * vertices * (vertices - 1) / 2), seed)
    if task == "search":
        return _search_stored(representation, graph)
    stored, memory = _stored(representation, graph)
    rng = random.Random(seed + 1)  # the graph's own seed would pick its edges again
    pairs = [(rng.randrange(vertices), rng.randrange(vertices)) for _ in range(_EDGE_TESTS)]
    return Trial(
        run=lambda: sum(v in stored[u] for u, v in pairs),
        answer=lambda hits: hits,
        counts=lambda _: {"tests": _EDGE_TESTS},
        readings=lambda _: memory,
    )


def _by_size(representation: str, vertices: int, seed: int) -> Trial:
    return _search_stored(representation, _graph(vertices, _EDGES_PER_VERTEX * vertices, seed))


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


def _at_densities(size: int, densities: list[float], inputs: int) -> Plan:
    cases = grid(vertices=[size], density=densities, task=_TASKS, representation=_REPRESENTATIONS)
    return Plan(cases, repeats=2, inputs=inputs)


_TASKS = ["search", "edge test"]
_SEARCHES = ["bfs", "dfs", "networkx"]

STUDIES = [
    Study(
        name="graph-density",
        question="Adjacency list or matrix: which is smaller and faster, at which density?",
        prepare=_by_density,
        contender="representation",
        quick=_at_densities(100, [0.03, 0.3, 1], inputs=1),
        full=_at_densities(600, [0.005, 0.01, 0.03, 0.1, 0.3, 0.6, 1], inputs=3),
    ),
    Study(
        name="graph-size",
        question="As a sparse graph doubles, how do a list and a matrix grow in space and time?",
        prepare=_by_size,
        contender="representation",
        quick=Plan(grid(vertices=_doubled(50, 3), representation=_REPRESENTATIONS), repeats=2),
        full=Plan(
            grid(vertices=_doubled(125, 5), representation=_REPRESENTATIONS), repeats=2, inputs=3
        ),
    ),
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
