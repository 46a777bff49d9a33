"""Read the numbers back off a plot, so that changing its data changes its text."""

import hashlib
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import PathCollection, PolyCollection
from matplotlib.colors import to_hex
from matplotlib.container import BarContainer
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from boggle.viz.tables import format_number

_MOST_LISTED = 12
_Points = list[tuple[Any, float]]


def describe(sheet: Figure) -> Iterator[str]:
    """A line for each panel, and for each series in it. Drawings without axes give none."""
    names = _legend_names(sheet)
    for ax in sheet.axes:
        if not ax.axison or ax.get_label() == "<colorbar>":
            continue
        title = f"{ax.get_title()}: " if ax.get_title() else ""
        yield f"{title}{ax.get_ylabel() or 'y'} against {ax.get_xlabel() or 'x'}".replace("\n", " ")
        for kind, shade, points in _series(ax):
            if points:
                name = f"{names[shade]} " if shade in names else ""
                yield f"  {name}{kind}: {_list(points)}"


def _legend_names(sheet: Figure) -> dict[str, str]:
    names: dict[str, str] = {}
    for legend in filter(None, [*sheet.legends, *(ax.get_legend() for ax in sheet.axes)]):
        for handle, label in zip(legend.legend_handles, legend.get_texts(), strict=True):
            if isinstance(handle, Line2D | Patch):
                shade = handle.get_color() if isinstance(handle, Line2D) else handle.get_facecolor()
                # Two entries of one colour cannot be told apart, so neither is named.
                names[to_hex(shade)] = "" if to_hex(shade) in names else label.get_text()
    return {shade: name for shade, name in names.items() if name}


def _series(ax: Axes) -> Iterator[tuple[str, str, _Points]]:
    groups = [bars for bars in ax.containers if isinstance(bars, BarContainer) and len(bars)]
    for bars in groups:
        yield "bars", to_hex(bars[0].get_facecolor()), _bars(ax, bars)
    marks: _Points = []  # error bars and guides, which are too many to list one by one
    for line in ax.lines:
        points = _finite(line.get_xydata())
        if len(points) > 2 or line.get_marker() != "None":
            yield "line", to_hex(line.get_color()), points
        else:
            marks += points
    yield "marks", "", marks
    for collection in ax.collections:
        if isinstance(collection, PathCollection):
            yield "points", "", _finite(collection.get_offsets())
        elif isinstance(collection, PolyCollection):
            corners = {c for path in collection.get_paths() for c in _finite(path.vertices)}
            yield "band", "", sorted(corners)
    for shaded in [*ax.images, *ax.collections]:
        if (values := shaded.get_array()) is not None:
            yield "shades", "", _finite(list(enumerate(np.ma.filled(values.ravel() * 1.0, np.nan))))


def _bars(ax: Axes, bars: BarContainer) -> _Points:
    if bars.orientation == "horizontal":
        return [(_tick(ax.yaxis, bar.get_center()[1]), bar.get_width()) for bar in bars]
    return [(_tick(ax.xaxis, bar.get_center()[0]), bar.get_height()) for bar in bars]


def _tick(axis: Axis, position: float) -> str | float:
    """The name of the category at a position, or the position itself on an axis of numbers."""
    labels = axis.get_ticklabels()
    if axis.units is not None and 0 <= round(position) < len(labels):
        return labels[round(position)].get_text().replace("\n", " ")
    return position


def _finite(points: Any) -> _Points:
    pairs = np.asarray(points, dtype=float).reshape(-1, 2)
    return [(x, y) for x, y in pairs[np.isfinite(pairs).all(axis=1)].tolist()]


def _list(points: _Points) -> str:
    pairs = [f"{x if isinstance(x, str) else _number(x)} → {_number(y)}" for x, y in points]
    if len(pairs) <= _MOST_LISTED:
        return "; ".join(pairs)
    digest = hashlib.sha256(" ".join(pairs).encode()).hexdigest()[:6]
    return f"{len(pairs):,} values, from {pairs[0]} to {pairs[-1]} (digest {digest})"


def _number(value: float) -> str:
    return format_number(round(float(value), 12))  # a zero reached by arithmetic is not quite zero
