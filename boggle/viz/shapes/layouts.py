"""Choose where a graph's vertices go, the same way every time."""

import math
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from typing import Any, TypeAlias

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from boggle.viz.graph_text import Pair

Points: TypeAlias = NDArray[np.float64]  # a row (x, y) for each vertex

_SMALL = 40  # up to this many edges, several layouts are tried
_MAX_STRETCH = 1.6


def arrange(vertices: Sequence[Hashable], edges: Sequence[Pair], aspect: float) -> Points:
    """The clearest of a few layouts, in a box `aspect` times as wide as it is high."""
    if len(vertices) < 2:
        return np.zeros((len(vertices), 2))
    number = {v: i for i, v in enumerate(vertices)}
    graph: nx.Graph[int] = nx.empty_graph(len(vertices))
    graph.add_edges_from((number[u], number[v]) for u, v in edges if number[u] != number[v])
    # Edges that are never drawn hold the components together, in rows.
    parts = sorted(map(sorted, nx.connected_components(graph)), key=len, reverse=True)
    across = math.ceil(math.sqrt(len(parts) * aspect))
    graph.add_edges_from((a[-1], b[0]) for i, (a, b) in enumerate(pairwise(parts), 1) if i % across)
    graph.add_edges_from((a[-1], b[0]) for a, b in zip(parts, parts[across:], strict=False))
    ends = np.array(graph.edges)
    best, fewest = np.zeros(0), math.inf
    for layout in _candidates(graph):
        points = _laid_flat(np.array([layout[v] for v in graph], dtype=float), aspect)
        points /= np.median(np.linalg.norm(points[ends[:, 0]] - points[ends[:, 1]], axis=1))
        clutter = _clutter(points, ends) if len(ends) <= _SMALL else 0
        if clutter < fewest:
            best, fewest = points, clutter
        if not fewest:
            break
    return np.asarray(best - best.min(axis=0))


def _candidates(graph: "nx.Graph[int]") -> Iterator[Any]:
    if len(graph) > 4 and nx.density(graph) > 0.8:
        yield nx.circular_layout(graph)
    elif len(graph) > 400:
        yield nx.spring_layout(graph, seed=0)
    else:
        yield nx.kamada_kawai_layout(graph)
        for seed in range(8):
            yield nx.kamada_kawai_layout(graph, pos=nx.random_layout(graph, seed=seed))
        yield nx.circular_layout(graph)


def _laid_flat(points: Points, aspect: float) -> Points:
    """Turn the long side level, with the first vertex towards the top left, and stretch to fit."""
    points = points - points.mean(axis=0)
    points = points @ np.linalg.svd(points, full_matrices=False)[2].T
    points *= np.where(points[0] * (-1, 1) < 0, -1, 1)
    width, height = np.ptp(points, axis=0)
    points[:, 0] *= np.clip(aspect * height / width, 1 / _MAX_STRETCH, _MAX_STRETCH)
    return np.asarray(points)


def _clutter(points: Points, ends: NDArray[np.int_]) -> float:
    """Edges that cross and, much worse, vertices that lie on another's edge."""
    start, along = points[ends[:, 0]], points[ends[:, 1]] - points[ends[:, 0]]
    offset = points[:, None] - start
    share = np.clip((offset * along).sum(axis=2) / ((along**2).sum(axis=1) + 1e-12), 0, 1)
    distance = np.linalg.norm(offset - share[..., None] * along, axis=2)
    grazes = (distance < 0.25).sum() - 2 * len(ends)
    side = offset[..., 0] * along[:, 1] - offset[..., 1] * along[:, 0]
    straddles = side[ends[:, 0]] * side[ends[:, 1]] < -1e-9
    return float(5 * grazes + (straddles & straddles.T).sum() / 2)
