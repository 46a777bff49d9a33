"""One step of a player as an image."""

import io
import textwrap
from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from PIL import Image

from boggle.viz.colours import BLUE
from boggle.viz.figures import figure
from boggle.viz.outputs import Picture
from boggle.viz.shapes.drawing import LOOKS, Drawing
from boggle.viz.shapes.painting import blank_axes, frame, paint, tint, write

_THUMBNAIL_WIDTH = 440  # pixels
_SHELF_WIDTH = 760


def thumbnail(drawings: Sequence[Drawing], step: int) -> bytes:
    """A small PNG file of the drawings alone."""
    sheet = _painted(drawings, step)[0].figure
    assert isinstance(sheet, Figure)
    sheet.set_dpi(min(90, _THUMBNAIL_WIDTH / sheet.get_figwidth()))
    sheet.set_facecolor("white")
    pixels, size = FigureCanvasAgg(sheet).print_to_buffer()  # type: ignore[no-untyped-call]
    image, file = Image.frombytes("RGBA", size, pixels).convert("RGB"), io.BytesIO()
    image.quantize(64, Image.Quantize.FASTOCTREE).save(file, format="png", optimize=True)
    return file.getvalue()


def still(
    drawings: Sequence[Drawing],
    step: int,
    legend: Mapping[tuple[str, str], str],
    heading: str,
    lines: Sequence[str],
) -> Picture:
    """The drawings, with a heading above them, and their legend and some lines below."""
    ax, size = _painted(drawings, step)
    letters = max(int(size.real / 8), 56)
    write(ax, (0, 8), textwrap.fill(heading, letters), 15, ha="left", va="bottom")
    below = "\n".join(textwrap.fill(line, letters, subsequent_indent="    ") for line in lines)
    rows = -(-len(legend) // 3)
    write(ax, (0, -size.imag - 14 - 22 * rows), below, 13, ha="left", va="top", linespacing=1.4)
    if keys := [_key(kind, look) for kind, look in legend]:
        meanings = [meaning.replace("$", r"\$") for meaning in legend.values()]
        ax.legend(
            keys, meanings, loc="upper left", bbox_to_anchor=(0, 0), ncols=3, fontsize=12
        ).set_frame_on(False)
    return figure(ax, "\n".join([heading, *lines]))


def _key(kind: str, look: str) -> Line2D:
    if kind == "note":
        return Line2D([], [], color=BLUE, lw=0, marker="$12$", ms=13)
    if kind == "edge":
        return Line2D([], [], color=LOOKS[look].colour, lw=LOOKS[look].width)
    return Line2D([], [], color=LOOKS[look].colour, lw=0, marker="o", ms=12, mfc=tint(look))


def _painted(drawings: Sequence[Drawing], step: int) -> tuple[Axes, complex]:
    """The drawings from left to right, in as many rows as they need."""
    shifts, at, size = [], 0j, 1 + 1j
    for drawing in drawings:
        low, extent = drawing.bounds()
        if at.real and at.real + extent.real > _SHELF_WIDTH:
            at = complex(0, size.imag + 12)
        shifts.append(at - low)
        size = complex(max(size.real, (at + extent).real), max(size.imag, (at + extent).imag))
        at += extent.real + 16
    ax = blank_axes(size)
    frame(ax, 0, size)
    for drawing, shift in zip(drawings, shifts, strict=True):
        paint(ax, drawing, step, shift=shift)
    return ax, size
