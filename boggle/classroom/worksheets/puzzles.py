"""Graphs that are worth tracing by hand: no edges cross, and nothing ties."""

import random
from itertools import product
from typing import Any, TypeAlias

from boggle.errors import InputError
from boggle.graphs import bfs, dijkstra, edge_list, is_connected, kruskal
from boggle.graphs.types import Graph
from boggle.tracing import count_steps

Puzzle: TypeAlias = dict[str, dict[str, float]]
Positions: TypeAlias = dict[str, tuple[int, int]]

SOURCE = "A"
SPANNING = ("prim", "kruskal")
MAX_VERTICES = 15
_NAMES, _COLUMNS, _ROWS, _EDGES = "ABCDEFGH", 4, 2, 12


def make_puzzle(seed: int) -> tuple[Puzzle, Positions]:
    """One graph serves all four algorithms, so a class can compare their trees."""
    rng = random.Random(seed)
    while True:
        graph, positions = _candidate(rng)
        if is_connected(graph) and _has_no_ties(graph) and _has_surprises(graph):
            return graph, positions


def own_puzzle(graph: Graph[Any], algorithm: str) -> tuple[Puzzle, str]:
    """Someone's own graph with its vertices as text and in order, and the name of that order."""
    if not 2 <= len(graph) <= MAX_VERTICES:
        raise InputError(f"a worksheet needs 2 to {MAX_VERTICES} vertices, not {len(graph)}")
    if len(set(map(str, graph))) < len(graph):
        raise InputError("two vertices of this graph are written alike")
    edges = edge_list(graph, directed=True)
    if algorithm == "dijkstra" and any(weight < 0 for _, _, weight in edges):
        raise InputError("Dijkstra's algorithm cannot be traced with a negative weight")
    if algorithm in SPANNING:
        if any(graph[v].get(u) != weight for u, v, weight in edges) or not is_connected(graph):
            raise InputError("a spanning tree needs a graph that is undirected and connected")
        graph = {u: {v: w for v, w in graph[u].items() if v != u} for u in graph}
    numbered = all(isinstance(v, int | float) for v in graph)
    order = sorted(graph, key=lambda v: v if numbered else (str(v).casefold(), str(v)))
    puzzle = {str(u): {str(v): graph[u][v] for v in order if v in graph[u]} for u in order}
    return puzzle, "numerical" if numbered else "alphabetical"


def _candidate(rng: random.Random) -> tuple[Puzzle, Positions]:
    """Part of a grid with one diagonal in each square. No two edges weigh the same."""
    places = list(product(range(_COLUMNS), range(_ROWS)))
    name = dict(zip(places, rng.sample(_NAMES, len(_NAMES)), strict=True))
    links = [((x, y), to) for x, y in places for to in [(x + 1, y), (x, y + 1)] if to in name]
    for x, y in product(range(_COLUMNS - 1), range(_ROWS - 1)):
        links.append(rng.choice([((x, y), (x + 1, y + 1)), ((x + 1, y), (x, y + 1))]))
    graph: Puzzle = {v: {} for v in _NAMES}
    weights = rng.sample(range(1, 20), _EDGES)
    for (a, b), weight in zip(rng.sample(links, _EDGES), weights, strict=True):
        graph[name[a]][name[b]] = graph[name[b]][name[a]] = weight
    alphabetical = {u: dict(sorted(graph[u].items())) for u in graph}
    return alphabetical, {v: place for place, v in name.items()}


def _has_no_ties(graph: Puzzle) -> bool:
    """No two vertices are equally far, and no two routes offer a vertex the same distance."""
    dist, _ = dijkstra(graph, SOURCE)
    offers = [(v, dist[u] + weight) for u, v, weight in edge_list(graph, directed=True)]
    return len(set(dist.values())) == len(dist) and len(set(offers)) == len(offers)


def _has_surprises(graph: Puzzle) -> bool:
    """BFS goes three edges deep, Dijkstra changes its mind twice, and Kruskal skips two edges."""
    return (
        max(bfs(graph, SOURCE)[0].values()) >= 3
        and count_steps(dijkstra, graph, SOURCE)[1]["stale"] >= 2
        and count_steps(kruskal, graph)[1]["reject"] >= 2
    )
