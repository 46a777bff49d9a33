"""A maze with its walls, a path through it, and the order in which a search met its squares."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any, overload

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import LinearSegmentedColormap, ListedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from boggle.errors import InputError
from boggle.graphs import as_graph
from boggle.viz.colours import BLACK, BLUE, ORANGE, SILVER
from boggle.viz.figures import figure
from boggle.viz.outputs import Picture
from boggle.viz.shapes.walls import Square, is_maze, walls

MAX_SIDE = 200
# From light to dark, so that the order shows in grey too, and never as dark as a wall.
_EARLY_TO_LATE = LinearSegmentedColormap.from_list("order", ["#FCF6C5", "#A9DDB5", "#4FA8D8"])


@overload
def draw_maze(maze: Any, path: Any = ..., *, ax: None = ..., **options: Any) -> Picture: ...
@overload
def draw_maze(maze: Any, path: Any = ..., *, ax: Axes, **options: Any) -> None: ...
def draw_maze(  # type: ignore[misc]  # the overloads leave the other options to this signature
    maze: Any,
    path: Iterable[Square] | None = None,
    *,
    order: Iterable[Square] = (),
    title: str | None = None,
    ax: Axes | None = None,
) -> Picture | None:
    """Draw a graph on (row, column) squares, with a wall wherever there is no edge.

    `path` is drawn as a line that ends at an orange dot. `order` lists squares as a search met
    them, and shades them from light to dark. Returns a Picture, or draws into `ax`.
    """
    graph = as_graph(maze)
    if not graph or not is_maze(graph):
        raise InputError(
            "a maze is a graph on (row, column) squares whose edges join squares that share a "
            "side: for any other graph, use draw_graph"
        )
    route, met = _squares(path or (), graph), list(dict.fromkeys(_squares(order, graph)))
    for here, there in pairwise(route):
        if there not in graph[here]:
            raise InputError(f"the path cannot step from {here} to {there}: there is no edge")
    rows, cols = (range(min(each), max(each) + 1) for each in zip(*graph, strict=True))
    if max(len(rows), len(cols)) > MAX_SIDE:
        raise InputError(f"a maze is drawn with at most {MAX_SIDE} rows and columns")
    inches = min(0.5, 9 / len(cols), 6 / len(rows))
    size = len(cols) * inches + (1.4 if met else 0.2), len(rows) * inches + 0.5
    axes = ax or Figure(figsize=size, layout="constrained").add_subplot()
    box = axes.get_position(original=True).transformed(axes.figure.transSubfigure)
    side = min(box.width / len(cols), box.height / len(rows)) * 72 / axes.figure.dpi
    shaded = _shade(axes, graph, met, rows, cols)
    runs = [[(end.real, end.imag) for end in wall] for wall in walls(graph)]
    width = min(max(side / 9, 0.6), 2.5)
    axes.add_collection(LineCollection(runs, colors=BLACK, lw=width, capstyle="projecting"))
    xs, ys = [col for _, col in route], [row for row, _ in route]
    (line,) = axes.plot(xs, ys, color=BLUE, lw=min(max(side / 2.6, 1.5), 6), solid_capstyle="round")
    dots = {"edgecolors": BLACK, "s": min(max(side, 8), 15) ** 2, "zorder": 3, "clip_on": False}
    if route:
        axes.scatter([xs[0], xs[-1]], [ys[0], ys[-1]], c=["white", ORANGE], **dots)  # type: ignore[arg-type]
    axes.set(xlim=(cols[0] - 0.7, cols[-1] + 0.7), ylim=(rows[-1] + 0.7, rows[0] - 0.7), aspect=1)
    axes.set_axis_off()
    if title:
        axes.set_title(title, parse_math=False)
    text = f"{title}: a" if title else "A"
    length = sum(abs(x1 - x0) + abs(y1 - y0) for (x0, y0), (x1, y1) in runs)
    text += f" {len(rows)}×{len(cols)} maze with {length:,.0f} pieces of wall."
    if shaded:
        text += f" {shaded:,} squares are shaded, from {met[0]} to {met[-1]}."
    if drawn := [(int(y), int(x)) for x, y in np.asarray(line.get_xydata())]:
        text += f" The path takes {len(drawn) - 1:,} steps, from {drawn[0]} to {drawn[-1]}."
    return None if ax else figure(axes, text)


def _squares(squares: Iterable[Any], graph: Any) -> list[Square]:
    found = [tuple(square) if isinstance(square, list) else square for square in squares]
    for square in found:
        if square not in graph:
            raise InputError(f"{square!r} is not a square of the maze")
    return found


def _shade(ax: Axes, graph: Any, met: list[Square], rows: range, cols: range) -> int:
    """Fill in the squares that are missing, and shade those met. Returns how many are shaded."""
    corners = np.arange(cols[0] - 0.5, cols[-1] + 1), np.arange(rows[0] - 0.5, rows[-1] + 1)
    solid = [[np.nan if (row, col) in graph else 1 for col in cols] for row in rows]
    ax.pcolormesh(*corners, solid, cmap=ListedColormap([SILVER]), vmin=0, vmax=1, lw=0)
    when = np.full((len(rows), len(cols)), np.nan)
    for number, (row, col) in enumerate(met, 1):
        when[row - rows[0], col - cols[0]] = number
    if met:
        shades = ax.pcolormesh(*corners, when, cmap=_EARLY_TO_LATE, lw=0, rasterized=True)
        key = ax.inset_axes((1.02, 0.15, 0.03, 0.7), label="<colorbar>")
        ticks = MaxNLocator(4, integer=True)
        ax.figure.colorbar(shades, cax=key, ticks=ticks, label="order met")
    return int(np.isfinite(when).sum())
