"""Put a drawing on matplotlib axes. player.css gives the same parts the same looks in a page."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any

from matplotlib import patheffects, text
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import LineCollection, PathCollection, PolyCollection
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.patches import BoxStyle
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from boggle.viz.colours import BLACK, BLUE, VERMILION
from boggle.viz.outputs import Picture, PictureOrNone
from boggle.viz.shapes.drawing import LOOKS, Box, Drawing, Line, Text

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
    **{kind: {"weight": "bold"} for kind in ("heading", "face", "tag")},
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
        place = Affine2D().translate(*xy(self._shift)) + self.get_transform()
        (left, _), (right, _) = place.transform([(0, 0), (1, 0)])
        zoom = (right - left) / renderer.points_to_pixels(1)
        for artist in _artists(self.drawing, self._step, zoom):
            artist.set(figure=self.figure, transform=place)
            artist.draw(renderer)


def tint(look: str) -> tuple[float, ...]:
    """The colour that fills a vertex."""
    return tuple(1 - LOOKS[look].fill * (1 - x) for x in to_rgb(LOOKS[look].colour))


def blank_axes(size: complex) -> Axes:
    """Axes on a figure of their own, on which a pixel of a drawing is a point."""
    sheet = Figure(figsize=(size.real / 72, size.imag / 72))
    sheet.set_layout_engine("none")
    return sheet.add_axes((0, 0, 1, 1))


def frame(ax: Axes, low: complex, size: complex) -> None:
    """Show the pixels from `low` on, with y upwards."""
    (left, top), (right, bottom) = xy(low), xy(low + size)
    ax.set(xlim=(left, right), ylim=(bottom, top), aspect="equal")
    ax.set_axis_off()


def _artists(drawing: Drawing, step: int, zoom: float) -> Iterator[Artist]:
    """From the bottom up. `zoom` is how many points a pixel takes."""
    thin = drawing.thinness() * zoom
    for (kind, look), group in groupby(drawing.at(step), key=lambda each: (each[0].kind, each[1])):
        shapes, colour = [part.shape for part, _ in group], LOOKS[look].colour
        if boxes := [shape for shape in shapes if isinstance(shape, Box)]:
            paths = [outline(x).transformed(Affine2D().translate(*xy(x.centre))) for x in boxes]
            rim = 0 if kind == "square" else 1.8 * thin
            yield PathCollection(paths, fc=tint(look), ec=colour, lw=rim)
        if lines := [shape.shaft_and_head() for shape in shapes if isinstance(shape, Line)]:
            colour, width = _STROKES.get(kind, (colour, LOOKS[look].width))
            shafts = [list(map(xy, shaft)) for shaft, _ in lines]
            heads = [list(map(xy, head)) for _, head in lines if head]
            pen: dict[str, Any] = {"color": colour, "capstyle": "round", "joinstyle": "round"}
            yield LineCollection(shafts, linewidth=width * thin, **pen)
            yield PolyCollection(heads, linewidth=width * thin / 2, **pen)
        for label in shapes if kind != "spare" else ():
            if isinstance(label, Text):
                style = text_style(kind, look)
                yield text.Text(*xy(label.centre), label.text, size=label.size * zoom, **style)


def text_style(kind: str, look: str = "plain") -> dict[str, Any]:
    style = _CENTRED | _TEXT_STYLES.get(kind, {})
    if kind in ("weight", "tag"):
        bare = kind == "weight" and look == "plain"
        fill, rim = ("white", "none") if bare else (tint(look), LOOKS[look].colour)
        style["bbox"] = {"boxstyle": "round,pad=0.12", "fc": fill, "ec": rim}
    return style


def outline(box: Box) -> Path:
    """Round the point (0, 0)."""
    width, height = box.size.real, box.size.imag
    if width == height == 2 * box.corner:
        return Path.circle(radius=box.corner)
    rounded = BoxStyle.Round(pad=0, rounding_size=box.corner)
    return rounded(-width / 2, -height / 2, width, height, 1)


def xy(point: complex) -> tuple[float, float]:
    return point.real, -point.imag
