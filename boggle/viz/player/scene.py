"""One matplotlib drawing whose parts can be restyled: as SVG for the player, as PNG for stills."""

import io
from collections.abc import Iterable, Mapping
from html import escape
from typing import Any, NamedTuple
from xml.etree import ElementTree

import numpy as np
from matplotlib import patheffects, rc_context
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.text import Text
from PIL import Image

from boggle.viz.colours import BLACK, BLUE, GREEN, GREY, ORANGE, PURPLE, SKY, VERMILION
from boggle.viz.player.panels import Key, State

_SVG = "{http://www.w3.org/2000/svg}"
_STILL_WIDTH = 440  # pixels


class Look(NamedTuple):
    colour: str
    fill: float  # how much of the colour a vertex is filled with
    width: float  # of an edge, in points


LOOKS = {
    "plain": Look(GREY, 0.06, 1.5),
    "tried": Look(GREY, 0.4, 3),
    "waiting": Look(SKY, 0.5, 2.5),
    "done": Look(GREEN, 0.42, 4),
    "tree": Look(BLUE, 0.3, 4),
    "current": Look(ORANGE, 0.7, 5.5),
    "next": Look(PURPLE, 0.55, 5.5),
    "setback": Look(VERMILION, 0.6, 5.5),
}


class Scene:
    """A part is a vertex, an edge or a text. An edge is "plain", or hidden, until it has a look."""

    def __init__(self, width: float, height: float) -> None:
        self.size = width, height
        self._figure = Figure(figsize=(width / 72, height / 72), dpi=72)
        self._figure.set_layout_engine("none")
        self._parts: list[tuple[Key, Any]] = []
        self._hidden: set[Key] = set()

    def axes(self, left: float, width: float) -> Axes:
        return self._figure.add_axes((left / self.size[0], 0, width / self.size[0], 1))

    def add(self, key: Key, artists: Iterable[Any], *, hidden: bool = False) -> None:
        for artist in filter(None, artists):
            artist.set_gid(f"part{len(self._parts)}")
            self._parts.append((key, artist))
        if hidden:
            self._hidden.add(key)

    def svg(self, numbers: Mapping[Key, int]) -> str:
        """matplotlib's shapes without their styles, each part marked with its number."""
        texts = [artist for _, artist in self._parts if isinstance(artist, Text)]
        for text in texts:
            text.set_visible(False)  # the browser sets these, so that they can change
        drawn = self._save(format="svg")
        for text in texts:
            text.set_visible(True)
        by_id = {node.get("id"): node for node in ElementTree.fromstring(drawn).iter()}
        elements = []
        for key, artist in sorted(self._parts, key=lambda part: part[1].get_zorder()):
            number = f' data-part="{numbers[key]}"' if key in numbers else ""
            marks = f'class="{key[0]}{" optional" * (key in self._hidden)}"{number}'
            if isinstance(artist, Text):
                elements.append(self._text(artist, marks))
            elif artist.get_gid() in by_id:
                elements.append(f"<g {marks}>{_shapes(by_id[artist.get_gid()], by_id)}</g>")
        width, height = self.size
        return f'<svg viewBox="0 0 {width:.0f} {height:.0f}" role="img">{"".join(elements)}</svg>'

    def _text(self, text: Text, marks: str) -> str:
        x, y = text.get_transform().transform(text.get_position())
        place = f'x="{x:.1f}" y="{self.size[1] - y:.1f}" font-size="{text.get_fontsize()}"'
        return f"<text {marks} {place}>{escape(text.get_text())}</text>"

    def png(self, state: State) -> bytes:
        """A still of one state."""
        for key, artist in self._parts:
            _restyle(key[0], artist, state.get(key))
            artist.set_visible(key in state or key not in self._hidden)
        dpi = 72 * _STILL_WIDTH / max(self.size[0], _STILL_WIDTH * 0.8)
        drawn, small = io.BytesIO(self._save(format="png", dpi=dpi)), io.BytesIO()
        image = Image.open(drawn).convert("RGB").quantize(64, Image.Quantize.MEDIANCUT)
        image.save(small, format="png", optimize=True)
        return small.getvalue()

    def _save(self, **how: Any) -> bytes:
        file = io.BytesIO()
        # Whatever the user's settings, nothing may move or crop the parts.
        with rc_context({"figure.constrained_layout.use": False, "savefig.bbox": None}):
            self._figure.savefig(file, facecolor="white", **how)
        return file.getvalue()


def _shapes(group: ElementTree.Element, by_id: Mapping[str | None, ElementTree.Element]) -> str:
    paths, shift = list(group.iter(f"{_SVG}path")), ""
    for use in group.iter(f"{_SVG}use"):  # a marker is defined once, then moved into place
        paths = [by_id[use.attrib["{http://www.w3.org/1999/xlink}href"].lstrip("#")]]
        shift = f' transform="translate({use.get("x")} {use.get("y")})"'
    shapes = []
    for path in paths:
        words = path.get("d", "").split()
        outline = " ".join(w if w.isalpha() else f"{float(w):.1f}" for w in words)
        kind = "solid" if outline.endswith("z") else "line"
        shapes.append(f'<path class="{kind}" d="{outline}"{shift}/>')
    return "".join(shapes)


def _restyle(kind: str, artist: Any, value: Any) -> None:
    """What player.css does to a part in the browser."""
    if isinstance(artist, Text):
        if kind in ("note", "inside", "warning"):
            artist.set_text(value or "")
        artist.set_color({"note": BLUE, "warning": VERMILION, "number": "#555555"}.get(kind, BLACK))
        if kind in ("weight", "note", "beside", "warning"):
            halo = patheffects.withStroke(linewidth=9 if kind == "weight" else 4, foreground="w")
            artist.set_path_effects([halo])
    elif kind == "vertex":
        look = LOOKS[value or "plain"]
        fill = 1 - look.fill * (1 - np.array(to_rgb(look.colour)))
        artist.set(facecolor=fill, edgecolor=look.colour, linewidth=2)
    elif kind == "edge":
        look = LOOKS[value or "plain"]
        thinner = 0.7 if isinstance(artist, Patch) else 1  # an arrowhead grows with its line
        artist.set(color=look.colour, linewidth=look.width * thinner)
