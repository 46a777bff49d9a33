"""Steps of a player as images: one, a strip of several, or a film of them all."""

import io
import textwrap
from collections.abc import Mapping, Sequence
from typing import cast

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from PIL import Image

from boggle.viz.colours import BLUE
from boggle.viz.outputs import Picture
from boggle.viz.shapes.drawing import LOOKS, Drawing
from boggle.viz.shapes.painting import Fitted, blank_axes, frame, tint, write

_THUMBNAIL_WIDTH = 440  # pixels
_SHELF_WIDTH = 760
_STRIP_WIDTH = 1000  # about that of a notebook on GitHub
_LINE = 20


class Stills:
    """Each step has a heading above its drawings, and lines below. All get the same room."""

    def __init__(
        self,
        drawings: Sequence[Drawing],
        legend: Mapping[tuple[str, str], str],
        texts: Mapping[int, Sequence[str]],
    ) -> None:
        self._legend, self._texts = legend, texts
        self._shifts, self._size = _shelved(drawings)
        width = max(self._size.real, 460)
        self._above = {step: _wrapped(texts[step][:1], width / 8.5) for step in texts}
        self._below = {step: _wrapped(texts[step][1:], width / 7.5) for step in texts}
        self._top, bottom = (
            _LINE * max(map(len, rows.values())) + 12 for rows in (self._above, self._below)
        )
        self._room = complex(width + 24, self._top + self._size.imag + bottom + 12)

    def strip(self) -> Picture:
        text = "\n".join(line for lines in self._texts.values() for line in lines)
        return Picture(lambda: self._sheet(list(self._texts)), lambda: text)

    def film(self, seconds: float) -> bytes:
        """A GIF file, which rests on the last step before it starts again."""
        first, *rest = (_image(self._sheet([step]), 90, 128) for step in self._texts)
        times, file = [1000 * seconds] * len(rest) + [3000 * seconds], io.BytesIO()
        first.save(file, "gif", save_all=True, append_images=rest, duration=times, loop=0)
        return file.getvalue()

    def _sheet(self, steps: Sequence[int]) -> Figure:
        width, height = self._room.real, self._room.imag
        columns = min(len(steps), max(2, int(_STRIP_WIDTH / width)))
        longest = max(map(len, self._legend.values()), default=0)
        across = max(1, int(columns * width / (7 * longest + 60)))
        bottom = height * -(-len(steps) // columns)
        size = complex(columns * width, bottom + _LINE * -(-len(self._legend) // across) + 12)
        ax = blank_axes(size)
        frame(ax, -12 - 12j, size)
        for i, step in enumerate(steps):
            x, y = width * (i % columns), height * (i // columns) + self._top
            write(ax, (x, 10 - y), "\n".join(self._above[step]), 15, ha="left", va="bottom")
            _paint(ax, self._shifts, step, complex(x, y))
            below = "\n".join(self._below[step])
            write(ax, (x, -y - self._size.imag - 6), below, 13, ha="left", va="top")
        if keys := [_key(kind, look) for kind, look in self._legend]:
            meanings = [meaning.replace("$", r"\$") for meaning in self._legend.values()]
            ax.legend(keys, meanings, loc="lower left", ncols=across, fontsize=12, frameon=False)
        return cast(Figure, ax.figure)


def thumbnail(drawings: Sequence[Drawing], step: int) -> bytes:
    """A small PNG file of the drawings alone."""
    shifts, size = _shelved(drawings)
    ax, file = blank_axes(size), io.BytesIO()
    frame(ax, 0, size)
    _paint(ax, shifts, step, 0)
    dpi = min(90, 72 * _THUMBNAIL_WIDTH / size.real)
    _image(cast(Figure, ax.figure), dpi, 64).save(file, format="png", optimize=True)
    return file.getvalue()


def _image(sheet: Figure, dpi: float, colours: int) -> Image.Image:
    sheet.set(dpi=dpi, facecolor="white")
    pixels, size = FigureCanvasAgg(sheet).print_to_buffer()  # type: ignore[no-untyped-call]
    image = Image.frombytes("RGBA", size, pixels).convert("RGB")
    return image.quantize(colours, Image.Quantize.FASTOCTREE)


def _wrapped(lines: Sequence[str], letters: float) -> list[str]:
    return [row for x in lines for row in textwrap.wrap(x, int(letters), subsequent_indent="    ")]


def _key(kind: str, look: str) -> Line2D:
    if kind == "note":
        return Line2D([], [], color=BLUE, lw=0, marker="$12$", ms=13)
    if kind == "edge":
        return Line2D([], [], color=LOOKS[look].colour, lw=LOOKS[look].width)
    return Line2D([], [], color=LOOKS[look].colour, lw=0, marker="o", ms=12, mfc=tint(look))


def _paint(ax: Axes, shifts: Mapping[Drawing, complex], step: int, corner: complex) -> None:
    for drawing, shift in shifts.items():
        ax.add_artist(Fitted(drawing, step, corner + shift))


def _shelved(drawings: Sequence[Drawing]) -> tuple[dict[Drawing, complex], complex]:
    """How to shift the drawings into rows, from left to right, and the size of the whole."""
    shifts, at, size = {}, 0j, 1 + 1j
    for drawing in drawings:
        low, extent = drawing.bounds()
        if at.real and at.real + extent.real > _SHELF_WIDTH:
            at = complex(0, size.imag + 12)
        shifts[drawing] = at - low
        size = complex(max(size.real, (at + extent).real), max(size.imag, (at + extent).imag))
        at += extent.real + 16
    return shifts, size
