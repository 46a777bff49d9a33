"""The geometry of one graph's drawing, and the networkx calls that put its parts on axes."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import networkx as nx
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch
from matplotlib.path import Path
from matplotlib.text import Text

from boggle.errors import InputError
from boggle.viz.labelling import FONT, Room, text_size
from boggle.viz.layouts import Pair, Points, arrange

_BEND = 0.2  # of an edge whose opposite is drawn too
_ALONG = (0.5, 0.42, 0.58, 0.34, 0.66, 0.27, 0.73, 0.2, 0.8)  # where a weight may sit


class Sketch:
    """Fits a graph into `size` (width and height in points) and finds room for its labels.

    A name goes inside its vertex if all names fit, or else beside it. A note always goes beside
    it. `spots[kind, owner]` is the centre of each name, note and weight that found room.
    """

    def __init__(
        self,
        vertices: Sequence[Hashable],
        edges: Sequence[Pair],
        *,
        directed: bool,
        size: tuple[float, float],
        pos: Mapping[Any, Sequence[float]] | None,
        names: Mapping[Any, str],
        weights: Mapping[Pair, str],
        notes: Mapping[Any, str],
    ) -> None:
        self.directed = directed
        self._graph: nx.Graph[Any] = nx.DiGraph() if directed else nx.Graph()
        self._graph.add_nodes_from(vertices)
        self._graph.add_edges_from(edges)
        points = _given(vertices, pos) if pos else arrange(vertices, edges, size[0] / size[1])
        loops = any(u == v for u, v in edges)
        margin = min(min(size) / 5, 55 if loops else 40 if notes else 22)
        self._scale = float(min((np.array(size) - 2 * margin) / (np.ptp(points, axis=0) + 1e-9)))
        if not pos:
            self._scale = min(self._scale, 135)  # a tiny graph stays small
        self._at = dict(zip(vertices, points * self._scale, strict=True))
        self._size_vertices(points * self._scale, names, 0.24 if weights or directed else 0.32)
        self._routes = {edge: self._route(*edge) for edge in edges}
        self._place_labels(names, weights, notes)

    def _size_vertices(self, centres: Points, names: Mapping[Any, str], share: float) -> None:
        """Take the largest type at which a radius is at most `share` of a usual gap."""
        apart = np.linalg.norm(centres[:, None] - centres, axis=2) + np.eye(len(centres)) * 1e3
        nearest = apart.min(axis=1)
        for self.font_size in (17, 15, 13, 11, 9) if names else ():
            widest = max(np.hypot(*text_size(name, self.font_size)) for name in names.values())
            self.radius = max(self.font_size, widest / 2)
            allowed = np.median(nearest) * (share if self.font_size > 11 else share + 0.08)
            if self.radius <= min(30, nearest.min() * 0.45, allowed):
                self.names_inside = True
                return
        self.names_inside = False
        self.radius = float(np.clip(np.median(nearest) * 0.27, 3, 9))
        self.font_size = 13 if len(centres) <= 25 else 10

    def _route(self, u: Hashable, v: Hashable) -> Points:
        """Points along an edge: 101 of them, so that number 50 is halfway."""
        t = np.linspace(0, 1, 101)[:, None]
        start, end = self._at[u], self._at[v]
        if u == v:  # a circle on the side that has the fewest edges
            others = [self._at[w] - start for w in nx.all_neighbors(self._graph, u) if w != u]
            taken = np.sort([np.arctan2(y, x) for x, y in others] or [-np.pi / 2])
            gaps = np.diff(taken, append=taken[0] + 2 * np.pi)
            free = taken[gaps.argmax()] + gaps.max() / 2
            turn = free + (0.5 - t) * 1.5 * np.pi
            reach = max(self.radius, 10)
            centre = start + np.array([np.cos(free), np.sin(free)]) * (self.radius + reach * 0.42)
            return np.asarray(centre + np.hstack([np.cos(turn), np.sin(turn)]) * reach * 0.8)
        dx, dy = end - start
        control = (start + end) / 2 + self._bend(u, v) * np.array([dy, -dx])
        return np.asarray((1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end)

    def _bend(self, u: Hashable, v: Hashable) -> float:
        return _BEND if self.directed and self._graph.has_edge(v, u) else 0

    def _place_labels(
        self, names: Mapping[Any, str], weights: Mapping[Pair, str], notes: Mapping[Any, str]
    ) -> None:
        lines = np.vstack([np.zeros((0, 2)), *(r[::4] for r in self._routes.values())])
        room = Room(np.array(list(self._at.values())), self.radius, lines)
        spots: dict[tuple[str, Any], Points | None] = {}
        for (u, v), weight in weights.items():
            route, size = self._routes[u, v], text_size(weight, self._font_size("weight"))
            on = route[[round(100 * share) for share in _ALONG]]
            away = route[50] - self._at[u] if u == v else (route[51] - route[49])[::-1] * (1, -1)
            away = away / (np.linalg.norm(away) + 1e-9) * (size / 2 + 4)
            spot = None if u == v else room.place(size, on)
            spots["weight", (u, v)] = (
                room.place(size, [*on + away, *on - away]) if spot is None else spot
            )
        for kind, texts in ("name", names), ("note", notes):
            for v, text in texts.items():
                if kind == "name" and self.names_inside:
                    spots[kind, v] = self._at[v]
                else:
                    size = text_size(text, self._font_size(kind))
                    spots[kind, v] = room.place_beside(size, self._at[v], self.radius)
        self.spots = {key: spot for key, spot in spots.items() if spot is not None}
        self.left_out = len(spots) - len(self.spots)
        self._low, self._high = room.bounds()
        self.size = self._high - self._low

    def _font_size(self, kind: str) -> float:
        return self.font_size if kind == "name" else max(self.font_size - 2, 10)

    def frame(self, ax: Axes, size: Points) -> None:
        """Centre the drawing in axes of `size` points. Their coordinates are those of `pos`."""
        middle, half = (self._low + self._high) / 2, np.maximum(size, self.size) / 2
        low, high = (middle - half) / self._scale, (middle + half) / self._scale
        ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect="equal")
        ax.set_axis_off()

    def draw_vertices(self, ax: Axes, vertices: Sequence[Hashable], **style: Any) -> Artist:
        pos = {v: self._at[v] / self._scale for v in vertices}
        dots = nx.draw_networkx_nodes(
            self._graph, pos, vertices, node_size=(2 * self.radius) ** 2, ax=ax, **style
        )
        dots.set(zorder=3, clip_on=False)
        return dots

    def draw_edges(self, ax: Axes, edges: Sequence[Pair], colour: str, width: float) -> list[Any]:
        artists: list[Any] = []
        head = float(np.clip(self.radius * 1.3, 10, 20))
        for u, v in edges:
            if u == v:
                loop = FancyArrowPatch(
                    path=Path(self._routes[u, v] / self._scale),
                    arrowstyle="-|>" if self.directed else "-",
                    mutation_scale=head * 0.7,
                    color=colour,
                    linewidth=width,
                )
                artists.append(ax.add_patch(loop))
        for bend in 0, _BEND:
            group = [(u, v) for u, v in edges if u != v and self._bend(u, v) == bend]
            if not group:
                continue
            arrows: dict[str, Any] = {
                "arrowsize": head,
                "connectionstyle": f"arc3,rad={bend}",
                "node_size": np.pi * self.radius**2,  # keeps arrowheads clear of the vertices
                "min_target_margin": self.radius + 1,
            }
            drawn = nx.draw_networkx_edges(
                self._graph,
                {v: self._at[v] / self._scale for edge in group for v in edge},
                group,
                width=width,
                edge_color=colour,
                ax=ax,
                **(arrows if self.directed else {}),
            )
            artists += drawn if isinstance(drawn, list) else [drawn]
        return artists

    def draw_label(self, ax: Axes, kind: str, owner: Any, text: str, **style: Any) -> Text | None:
        """Write a name, note or weight in its spot, exactly as typed."""
        if (kind, owner) not in self.spots:
            return None
        x, y = self.spots[kind, owner] / self._scale
        font: dict[str, Any] = {"family": FONT, "size": self._font_size(kind), "parse_math": False}
        return ax.text(x, y, text, ha="center", va="center_baseline", zorder=4, **font, **style)


def _given(vertices: Sequence[Hashable], pos: Mapping[Any, Sequence[float]]) -> Points:
    points = np.zeros((len(vertices), 2))
    for i, v in enumerate(vertices):
        try:
            x, y = pos[v]
            points[i] = x, y
        except (KeyError, TypeError, ValueError):
            points[i] = np.nan
        if not np.isfinite(points[i]).all():
            raise InputError(f"pos needs two numbers, (x, y), for the vertex {v!r}")
    return points
