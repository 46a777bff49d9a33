"""What a drawing of a graph shows: its edges, each once, and the text of its labels."""

from collections.abc import Hashable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any

from boggle.graphs.types import Graph
from boggle.viz.layouts import Pair

_MAX_LABELS = 40  # more weights or long names than this are clutter
_MAX_LISTED = 30
_MAX_LETTERS = 40


def is_directed(graph: Graph[Any]) -> bool:
    """Is there an edge with no equal edge back?"""
    return any(graph.get(v, {}).get(u) != w for u in graph for v, w in graph[u].items())


def edges_of(graph: Graph[Any], directed: bool) -> dict[Pair, float]:
    """The weight of each line to draw."""
    edges: dict[Pair, float] = {}
    for u in graph:
        for v, weight in graph[u].items():
            if directed or (v, u) not in edges:
                edges[u, v] = weight
    return edges


def names_of(
    vertices: Sequence[Hashable], labels: Mapping[Any, object] | bool | None = None
) -> dict[Any, str]:
    if isinstance(labels, Mapping):
        return {v: short(labels[v]) for v in vertices if v in labels}
    names = {v: short(v) for v in vertices}
    if labels is None:
        longest = max(map(len, names.values()))
        squares = all(isinstance(v, tuple) for v in vertices)  # a maze needs no names
        labels = len(names) <= (12 if squares else 100 if longest <= 2 else _MAX_LABELS)
    return names if labels else {}


def weights_of(edges: Mapping[Pair, float], show: bool | None = None) -> dict[Pair, str]:
    if show is None:
        show = len(edges) <= _MAX_LABELS and any(weight != 1 for weight in edges.values())
    return {edge: short(weight) for edge, weight in edges.items()} if show else {}


def short(value: object) -> str:
    """A vertex or a number as a person would write it: 3 for 3.0, and ∞."""
    if isinstance(value, Real) and not isinstance(value, Integral):
        number = float(value)
        text = f"{number:.0f}" if 1e4 <= abs(number) < 1e12 else f"{number:.4g}"
        return text.replace("inf", "∞")
    text = str(value)
    return text if len(text) <= _MAX_LETTERS else text[: _MAX_LETTERS - 1] + "…"


def listing(items: Sequence[str]) -> str:
    more = len(items) - _MAX_LISTED
    return ", ".join(items[:_MAX_LISTED]) + (f" and {more:,} more" if more > 0 else "")
