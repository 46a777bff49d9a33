"""Put a drawing on matplotlib axes. player.css gives the same parts the same looks in a page."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from matplotlib import patheffects
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.patches import BoxStyle
from matplotlib.path import Path
from matplotlib.transforms import IdentityTransform

from boggle.viz.colours import BLACK, BLUE, VERMILION
from boggle.viz.shapes.drawing import LOOKS, Box, Drawing, Line, Text

FONT = "DejaVu Sans"  # comes with matplotlib, so text is as wide on every machine
_HALO = [patheffects.withStroke(linewidth=3.5, foreground="white")]
_TEXT_STYLES: dict[str, dict[str, Any]] = {
    "number": {"color": "#555555"},
    "heading": {"weight": "bold"},
    "beside": {"path_effects": _HALO},
    "note": {"color": BLUE, "weight": "bold", "path_effects": _HALO},
    "warning": {"color": VERMILION, "weight": "bold", "path_effects": _HALO},
}


def tint(look: str) -> tuple[float, float, float]:
    """The colour that fills a vertex."""
    red, green, blue = (1 - LOOKS[look].fill * (1 - x) for x in to_rgb(LOOKS[look].colour))
    return red, green, blue


def blank_axes(size: complex, headroom: float = 0) -> Axes:
    """Axes on a figure of their own, on which a pixel of a drawing is a point."""
    sheet = Figure(figsize=(size.real / 72, (size.imag + headroom) / 72))
    sheet.set_layout_engine("none")
    return sheet.add_axes((0, 0, 1, size.imag / (size.imag + headroom)))


def frame(ax: Axes, low: complex, size: complex, scale: float = 1) -> None:
    """Show the pixels from `low` on. A unit of the axes is `scale` pixels, and y is upwards."""
    (left, top), (right, bottom) = _xy(low / scale), _xy((low + size) / scale)
    ax.set(xlim=(left, right), ylim=(bottom, top), aspect="equal")
    ax.set_axis_off()


def paint(ax: Axes, drawing: Drawing, step: int = 0, scale: float = 1, shift: complex = 0) -> None:
    """Vertices, arrowheads and type are sized in points, so they agree on axes of any size."""

    def xy(point: complex) -> tuple[float, float]:
        return _xy((point + shift) / scale)

    def stamp(paths: Sequence[Path], places: Iterable[complex], **style: Any) -> None:
        offsets = [xy(place) for place in places]
        stamps = PathCollection(paths, [1], offsets=offsets, offset_transform=ax.transData, **style)
        stamps.set(transform=IdentityTransform(), clip_on=False)
        ax.add_collection(stamps, autolim=False)

    thin = drawing.thinness()
    groups = groupby(drawing.at(step), key=lambda each: (each[0].kind, each[1]))
    for order, ((kind, look), group) in enumerate(groups):
        shapes, colour = [part.shape for part, _ in group], LOOKS[look].colour
        layer: dict[str, Any] = {"zorder": 1 + order / 100}
        if boxes := [shape for shape in shapes if isinstance(shape, Box)]:
            outline = {"edgecolor": colour, "linewidth": 0 if kind == "square" else 1.8 * thin}
            centres = (box.centre for box in boxes)
            stamp(list(map(_outline, boxes)), centres, facecolor=tint(look), **outline, **layer)
        if lines := [shape.shaft_and_head() for shape in shapes if isinstance(shape, Line)]:
            colour, width = (BLACK, 2.5) if kind == "wall" else (colour, LOOKS[look].width * thin)
            shafts = [list(map(xy, shaft)) for shaft, _ in lines]
            strokes = LineCollection(shafts, colors=colour, linewidths=width, **layer)
            strokes.set(capstyle="round", clip_on=False)
            ax.add_collection(strokes, autolim=False)
            if heads := [head for _, head in lines if head]:
                paths = [Path([_xy(p - h[0]) for p in (*h, h[0])], closed=True) for h in heads]
                stamp(paths, (h[0] for h in heads), color=colour, linewidth=width / 2, **layer)
        for label in shapes if kind != "spare" else ():
            if isinstance(label, Text):
                write(ax, xy(label.centre), label.text, label.size, **_style(kind, look), **layer)


def write(ax: Axes, xy: tuple[float, float], text: str, size: float, **style: Any) -> None:
    """Centred text, exactly as typed."""
    usual = {"ha": "center", "va": "center_baseline", "family": FONT, "color": BLACK}
    ax.text(*xy, text, size=size, parse_math=False).set(**usual | style)


def _style(kind: str, look: str) -> dict[str, Any]:
    if kind not in ("weight", "tag"):
        return _TEXT_STYLES.get(kind, {})
    bare = kind == "weight" and look == "plain"
    paper = {"fc": "white", "ec": "none"} if bare else {"fc": tint(look), "ec": LOOKS[look].colour}
    weight = "bold" if kind == "tag" else "normal"
    return {"bbox": {"boxstyle": "round,pad=0.12", **paper}, "weight": weight}


def _outline(box: Box) -> Path:
    width, height = box.size.real, box.size.imag
    if width == height == 2 * box.corner:
        return Path.circle(radius=box.corner)
    rounded = BoxStyle.Round(pad=0, rounding_size=box.corner)
    return rounded(-width / 2, -height / 2, width, height, 1)


def _xy(point: complex) -> tuple[float, float]:
    return point.real, -point.imag
