"""Shortest paths and spanning trees: against networkx and scipy, and as graphs grow."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from math import inf
from typing import Any

from boggle.graphs import bellman_ford, dijkstra, kruskal, prim, random_graph
from boggle.graphs.properties import edge_list
from boggle.lab.own_code import OwnCode
from boggle.lab.study import Plan, Study, Trial, grid
from boggle.tracing import count_steps

_Graph = dict[int, dict[int, float]]
_Function = Callable[..., Any]

_EDGES_PER_VERTEX = 5
_OURS: dict[object, _Function] = {
    "dijkstra": dijkstra,
    "bellman-ford": bellman_ford,
    "prim": prim,
    "kruskal": kruskal,
}


@lru_cache(maxsize=1)
def _graph(vertices: int, edges: int, seed: int) -> _Graph:
    """Connected, with weights from 1 to 1,000. Every contender gets one object for each vertex."""
    graph = random_graph(vertices, edges, seed, max_weight=1000)
    same = list(graph)
    return {u: {same[v]: weight for v, weight in graph[u].items()} for u in graph}


def _for_networkx(graph: _Graph) -> Any:
    import networkx as nx

    converted: Any = nx.Graph()
    converted.add_nodes_from(graph)
    converted.add_weighted_edges_from(edge_list(graph))
    return converted


def _for_scipy(graph: _Graph) -> Any:
    from scipy.sparse import csr_matrix

    rows, columns, weights = zip(*edge_list(graph, directed=True), strict=True)
    return csr_matrix((weights, (rows, columns)), shape=(len(graph), len(graph)), dtype=float)


def _finite(dist: Mapping[int, float]) -> list[tuple[int, float]]:
    return sorted((v, float(d)) for v, d in dist.items() if d != inf)


def _search(algorithm: str | OwnCode, graph: _Graph) -> Trial:
    if isinstance(algorithm, OwnCode):
        return algorithm.trial([(graph, 0)], lambda found: _finite(found[0][0]))
    search = _OURS[algorithm]
    return Trial(
        run=lambda: search(graph, 0),
        answer=lambda found: _finite(found[0]),
        counts=lambda _: {"steps": count_steps(search, graph, 0)[1].total()},
    )


def _shortest_paths(algorithm: str | OwnCode, vertices: int, seed: int) -> Trial:
    """The libraries get the graph in their own format before the clock starts."""
    import networkx as nx
    from scipy.sparse import csgraph

    graph = _graph(vertices, _EDGES_PER_VERTEX * vertices, seed)
    if algorithm == "networkx":
        theirs = _for_networkx(graph)
        return Trial(
            run=lambda: nx.dijkstra_predecessor_and_distance(theirs, 0),
            answer=lambda found: _finite(found[1]),
        )
    if algorithm == "networkx, dist only":
        theirs = _for_networkx(graph)
        return Trial(run=lambda: nx.single_source_dijkstra_path_length(theirs, 0), answer=_finite)
    if algorithm == "scipy":
        matrix = _for_scipy(graph)
        return Trial(
            run=lambda: csgraph.dijkstra(matrix, indices=[0], return_predecessors=True),
            answer=lambda found: _finite(dict(enumerate(found[0][0]))),
        )
    return _search(algorithm, graph)


def _worst_case(algorithm: str | OwnCode, vertices: int, seed: int) -> Trial:
    """A chain, with expensive short cuts from its start: every round improves each a little."""
    graph: _Graph = {v: {v + 1: 1} if v + 1 < vertices else {} for v in range(vertices)}
    graph[0] = {v: 2 * v for v in range(vertices - 1, 0, -1)}
    return _search(algorithm, graph)


def _span(algorithm: str | OwnCode, vertices: int, seed: int, edges: int | None = None) -> Trial:
    import networkx as nx
    from scipy.sparse import csgraph

    graph = _graph(vertices, edges or _EDGES_PER_VERTEX * vertices, seed)

    def weight(tree: Iterable[Any] | float) -> float:
        if not isinstance(tree, Iterable):
            return float(tree)
        return float(sum(graph[u][v] for u, v, *_ in tree))

    if algorithm in ("networkx prim", "networkx kruskal"):
        theirs, method = _for_networkx(graph), str(algorithm).split()[1]
        return Trial(lambda: list(nx.minimum_spanning_edges(theirs, method)), answer=weight)
    if algorithm == "scipy":
        matrix = _for_scipy(graph)
        return Trial(lambda: csgraph.minimum_spanning_tree(matrix), lambda t: float(t.sum()))
    if isinstance(algorithm, OwnCode):
        return algorithm.trial([(graph,)], lambda trees: weight(trees[0]))
    span = _OURS[algorithm]
    return Trial(run=lambda: list(span(graph)), answer=weight, counts=lambda _: _pops(span, graph))


def _pops(span: _Function, graph: _Graph) -> dict[str, int]:
    """How many edges passed through the priority queue."""
    steps = count_steps(span, graph)[1]
    return {"queued": steps["relax"] if span is prim else len(edge_list(graph))}


_SEARCHES = ["dijkstra", "bellman-ford", "networkx", "networkx, dist only", "scipy"]
_SPANS = ["prim", "kruskal", "networkx prim", "networkx kruskal", "scipy"]
_SMALL, _LARGE = [250, 500, 1000], [1250, 2500, 5000, 10_000, 20_000]
_study = partial(Study, contender="algorithm", grows="vertices")

STUDIES = [
    _study(
        name="shortest-paths",
        question="How fast are shortest paths found, with five edges for each vertex?",
        prepare=_shortest_paths,
        accepts=["dijkstra", "bellman-ford"],
        quick=Plan(grid(vertices=_SMALL, algorithm=_SEARCHES), repeats=2, budget=5),
        full=Plan(grid(vertices=_LARGE, algorithm=_SEARCHES), repeats=1, inputs=5),
    ),
    _study(
        name="shortest-paths-worst-case",
        question="How slow can Bellman-Ford be, on a graph that is built to trouble it?",
        prepare=_worst_case,
        accepts=["bellman-ford", "dijkstra"],
        quick=Plan(grid(vertices=[50, 100, 200], algorithm=_SEARCHES[:2]), repeats=2),
        full=Plan(grid(vertices=[125, 250, 500, 1000], algorithm=_SEARCHES[:2]), repeats=5),
    ),
    _study(
        name="spanning-trees",
        question="How fast is a minimum spanning tree found, with five edges for each vertex?",
        prepare=_span,
        accepts=["spanning-tree"],
        quick=Plan(grid(vertices=_SMALL, algorithm=_SPANS), repeats=2, budget=5),
        full=Plan(grid(vertices=_LARGE, algorithm=_SPANS), repeats=1, inputs=5),
    ),
    _study(
        name="spanning-density",
        question="Prim or Kruskal: which wins at which density?",
        prepare=_span,
        accepts=["spanning-tree"],
        grows="edges",
        quick=Plan(
            grid(vertices=[200], edges=[200, 2000, 19_900], algorithm=_SPANS[:2]), repeats=2
        ),
        full=Plan(
            grid(
                vertices=[800],
                edges=[800, 1600, 5000, 20_000, 80_000, 319_600],
                algorithm=_SPANS[:2],
            ),
            repeats=2,
            inputs=3,
        ),
    ),
]
