"""Put a drawing on matplotlib axes. player.css gives the same parts the same looks in a page."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from matplotlib import patheffects, text
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import Collection, LineCollection, PathCollection
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.patches import BoxStyle
from matplotlib.path import Path
from matplotlib.transforms import IdentityTransform, Transform

from boggle.viz.colours import BLACK, BLUE, VERMILION
from boggle.viz.outputs import Picture, PictureOrNone
from boggle.viz.shapes.drawing import LOOKS, Box, Drawing, Line, Text

_XY = tuple[float, float]
_CENTRED: dict[str, Any] = {
    "ha": "center",
    "va": "center_baseline",
    "family": "DejaVu Sans",  # comes with matplotlib, so text is as wide on every machine
    "color": BLACK,
    "parse_math": False,
}
_HALO = [patheffects.withStroke(linewidth=3.5, foreground="white")]
_TEXT_STYLES: dict[str, dict[str, Any]] = {
    "number": {"color": "#555555"},
    "heading": {"weight": "bold"},
    "face": {"weight": "bold"},
    "beside": {"path_effects": _HALO},
    "note": {"color": BLUE, "weight": "bold", "path_effects": _HALO},
    "warning": {"color": VERMILION, "weight": "bold", "path_effects": _HALO},
}
_STROKES = {"wall": (BLACK, 2.5), "route": (BLUE, 8)}  # a colour and a width, whatever the look


def present(
    drawing: Drawing,
    description: str,
    title: str | None,
    ax: Axes | None,
    zoom: float = 1,
    backdrop: Callable[[Axes], None] | None = None,
) -> PictureOrNone:
    """Fit a drawing into `ax`, or else give a Picture with `zoom` points to a pixel."""
    low, size = drawing.bounds(margin=8)

    def fill(axes: Axes) -> Any:
        if backdrop:
            backdrop(axes)
        axes.add_artist(Fitted(drawing))
        frame(axes, low, size)
        if title:
            axes.set_title(title, parse_math=False)
        return axes.figure

    if ax:
        fill(ax)
        return None
    return Picture(lambda: fill(blank_axes(size * zoom)), lambda: description)


class Fitted(Artist):
    """A drawing whose type and lines scale with its axes, whose size is known only when drawn."""

    zorder = 2

    def __init__(self, drawing: Drawing, step: int = 0, shift: complex = 0) -> None:
        super().__init__()
        self.drawing, self._step, self._shift = drawing, step, shift

    def draw(self, renderer: RendererBase) -> None:
        place = self.get_transform()
        (left, _), (right, _) = place.transform([(0, 0), (1, 0)])
        zoom = (right - left) / renderer.points_to_pixels(1)
        for artist in _artists(
            self.drawing, self._step, lambda p: _xy(p + self._shift), place, zoom
        ):
            artist.set_figure(self.figure)
            artist.draw(renderer)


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

    def xy(point: complex) -> _XY:
        return _xy((point + shift) / scale)

    for artist in _artists(drawing, step, xy, ax.transData, zoom=1):
        if isinstance(artist, Collection):
            ax.add_collection(artist, autolim=False)
        else:
            ax.add_artist(artist)


def _artists(
    drawing: Drawing, step: int, xy: Callable[[complex], _XY], place: Transform, zoom: float
) -> Iterator[Artist]:
    """From the bottom up. `zoom` is how many points a pixel of a box, a head or a letter takes."""

    def stamps(paths: Sequence[Path], points: Iterable[complex], **style: Any) -> Artist:
        where: dict[str, Any] = {"offsets": list(map(xy, points)), "offset_transform": place}
        return PathCollection(paths, [zoom**2], transform=IdentityTransform(), **where, **style)

    thin = drawing.thinness() * zoom
    groups = groupby(drawing.at(step), key=lambda each: (each[0].kind, each[1]))
    for order, ((kind, look), group) in enumerate(groups):
        shapes, colour = [part.shape for part, _ in group], LOOKS[look].colour
        layer: dict[str, Any] = {"zorder": 1 + order / 100, "clip_on": False}
        if boxes := [shape for shape in shapes if isinstance(shape, Box)]:
            outline = {"edgecolor": colour, "linewidth": 0 if kind == "square" else 1.8 * thin}
            paths, centres = list(map(_outline, boxes)), (box.centre for box in boxes)
            yield stamps(paths, centres, facecolor=tint(look), **outline, **layer)
        if lines := [shape.shaft_and_head() for shape in shapes if isinstance(shape, Line)]:
            colour, width = _STROKES.get(kind, (colour, LOOKS[look].width))
            shafts = [list(map(xy, shaft)) for shaft, _ in lines]
            pen = {"color": colour, "capstyle": "round", "joinstyle": "round", **layer}
            yield LineCollection(shafts, linewidth=width * thin, transform=place, **pen)
            if heads := [head for _, head in lines if head]:
                paths = [Path([_xy(p - h[0]) for p in (*h, h[0])], closed=True) for h in heads]
                yield stamps(paths, (h[0] for h in heads), linewidth=width * thin / 2, **pen)
        for label in shapes if kind != "spare" else ():
            if isinstance(label, Text):
                style: dict[str, Any] = _CENTRED | _style(kind, look) | layer | {"transform": place}
                yield text.Text(*xy(label.centre), label.text, size=label.size * zoom, **style)


def write(ax: Axes, xy: _XY, words: str, size: float, **style: Any) -> None:
    ax.text(*xy, words, size=size, **_CENTRED | style)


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


def _xy(point: complex) -> _XY:
    return point.real, -point.imag
