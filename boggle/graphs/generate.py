"""Seeded graphs for experiments and exercises. Each is the same on every machine."""

import random
from collections.abc import Iterator

from boggle.errors import InputError
from boggle.formats.graphs.building import PlacedGraph, require_size

Square = tuple[int, int]


def random_graph(
    vertices: int,
    edges: int,
    seed: int,
    *,
    directed: bool = False,
    connected: bool = True,
    max_weight: int = 1,
) -> dict[int, dict[int, float]]:
    """Exactly `edges` edges on the vertices 0, 1, ..., with no self-loops. O(V + E) expected.

    Weights are whole numbers from 1 to `max_weight`. If `connected`, 0 reaches every vertex.

    >>> random_graph(3, 2, seed=1, max_weight=9)
    {0: {1: 2}, 1: {0: 2, 2: 8}, 2: {1: 8}}
    """
    require_size(vertices, edges)
    fewest = max(vertices - 1, 0) if connected else 0
    most = vertices * (vertices - 1) // (1 if directed else 2)
    if vertices < 0 or not fewest <= edges <= most:
        raise InputError(f"{vertices} vertices take from {fewest} to {most} edges, not {edges}")
    rng = random.Random(seed)

    def pairs() -> Iterator[tuple[int, int]]:
        if connected:  # first a tree: each vertex joins an earlier one
            order = [0, *rng.sample(range(1, vertices), vertices - 1)]
            yield from ((order[rng.randrange(i)], order[i]) for i in range(1, vertices))
        if edges > most // 2:  # random picks would mostly hit edges that are already there
            codes = rng.sample(range(vertices**2), vertices**2)
            yield from (divmod(code, vertices) for code in codes)
        while True:
            yield divmod(rng.randrange(vertices**2), vertices)

    graph: dict[int, dict[int, float]] = {v: {} for v in range(vertices)}
    candidates = pairs()
    for _ in range(edges):
        u, v = next((u, v) for u, v in candidates if u != v and v not in graph[u])
        graph[u][v] = rng.randint(1, max_weight)
        if not directed:
            graph[v][u] = graph[u][v]
    return graph


def maze(rows: int, cols: int, seed: int, *, loops: int = 0) -> dict[Square, dict[Square, float]]:
    """A maze on the squares (row, column), with an edge wherever there is no wall. O(V).

    One route joins any two squares, until `loops` more walls are knocked down.

    >>> maze(2, 2, seed=1)[0, 0]
    {(0, 1): 1, (1, 0): 1}
    """
    if rows < 1 or cols < 1:
        raise InputError(f"a maze needs at least one row and one column, not {rows} by {cols}")
    if not 0 <= loops <= (rows - 1) * (cols - 1):
        raise InputError(f"this maze has room for {(rows - 1) * (cols - 1)} loops, not {loops}")
    require_size(rows * cols, rows * cols - 1 + loops)
    rng = random.Random(seed)
    graph: dict[Square, dict[Square, float]] = {
        (r, c): {} for r in range(rows) for c in range(cols)
    }
    standing = []
    walls: list[tuple[Square, Square]] = [((0, 0), v) for v in ((0, 1), (1, 0)) if v in graph]
    while walls:  # tunnel outwards from the corner, through a random wall each time
        i = rng.randrange(len(walls))
        walls[i], walls[-1] = walls[-1], walls[i]
        u, v = walls.pop()
        if graph[v]:
            standing.append((u, v))
            continue
        graph[u][v] = graph[v][u] = 1
        r, c = v
        beside = ((r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c))
        walls += [(v, w) for w in beside if w in graph and not graph[w]]
    for u, v in rng.sample(standing, loops):
        graph[u][v] = graph[v][u] = 1
    passages = {u: dict.fromkeys(sorted(graph[u]), 1) for u in graph}
    return PlacedGraph(passages, {(r, c): (c, -r) for r, c in graph})
