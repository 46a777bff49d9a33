"""Tries as trees, and the 26-slot trie as the table of slots that it really is."""

from collections.abc import Iterable
from string import ascii_lowercase
from typing import Any, overload

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import same_color
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.text import Text

from boggle.lexicons import SlotTrie
from boggle.viz.colours import BLACK, BLUE, GREY, ORANGE
from boggle.viz.figures import Picture, figure
from boggle.viz.shapes.trie_layout import PlacedNode, trie_layout

_Marks = dict[str, tuple[Any, Any]]  # the colours drawn to show a word, and a look-up, by prefix


@overload
def draw_trie(
    lexicon: Iterable[str], *, highlight: str = ..., title: str | None = ..., ax: None = ...
) -> Picture: ...
@overload
def draw_trie(
    lexicon: Iterable[str], *, highlight: str = ..., title: str | None = ..., ax: Axes
) -> None: ...
def draw_trie(
    lexicon: Iterable[str], *, highlight: str = "", title: str | None = None, ax: Axes | None = None
) -> Picture | None:
    """Draw a trie. Words are blue; the nodes that a look-up of `highlight` passes are orange."""
    layout = trie_layout(lexicon)
    passed = [prefix for prefix in layout if highlight and highlight.startswith(prefix)]
    if isinstance(lexicon, SlotTrie):
        size, draw = (11.0, 0.42 * len(layout) + 0.9), _draw_slots
    else:
        width, height = _extent(layout)
        size, draw = (max(4.0, 0.95 * width + 1.2), 0.72 * height + 1.1), _draw_tree
    axes = ax or Figure(figsize=size, layout="constrained").add_subplot()
    marks = draw(layout, passed, axes)
    axes.set_axis_off()
    if title:
        axes.set_title(title, parse_math=False)
    return None if ax else figure(axes, _describe(marks, title))


def _extent(layout: dict[str, PlacedNode]) -> tuple[float, float]:
    return max(node.x for node in layout.values()), max(map(len, layout))


def _draw_tree(layout: dict[str, PlacedNode], passed: list[str], ax: Axes) -> _Marks:
    marks: _Marks = {}
    for prefix, node in layout.items():
        is_lit = prefix in passed
        if node.parent is not None:
            above = layout[node.parent]
            edge = [(above.x, above.y), (node.x, node.y)]
            shade, weight = (ORANGE, 5) if is_lit else (GREY, 1.5)
            ax.add_collection(LineCollection([edge], colors=shade, linewidths=weight))
        box = {
            "boxstyle": "round,pad=0.3,rounding_size=0.6",
            "facecolor": BLUE if node.is_word else "white",
            "edgecolor": ORANGE if is_lit else GREY,
            "linewidth": 4 if is_lit else 1.5,
        }
        ink = "white" if node.is_word else BLACK
        label = write(ax, node.x, node.y, node.label or "root", color=ink, size=19, bbox=box)
        if patch := label.get_bbox_patch():
            marks[prefix] = patch.get_facecolor(), patch.get_edgecolor()
    width, height = _extent(layout)
    ax.set(xlim=(-0.6, width + 0.6), ylim=(-height - 0.45, 0.45))
    return marks


def _draw_slots(layout: dict[str, PlacedNode], passed: list[str], ax: Axes) -> _Marks:
    """A row for each node. A full slot holds the number of the child's row."""
    marks: _Marks = {}
    rows = {prefix: row for row, prefix in enumerate(layout)}
    for slot, letter in enumerate(ascii_lowercase):
        write(ax, slot, -0.9, letter)
    dividers = [[(s - 0.5, r - 0.4), (s - 0.5, r + 0.4)] for r in rows.values() for s in range(26)]
    ax.add_collection(LineCollection(dividers, colors="#CCCCCC", linewidths=1))
    for prefix, node in layout.items():
        row = rows[prefix]
        ax.add_patch(Rectangle((-0.5, row - 0.4), 26, 0.8, fill=False, edgecolor=GREY))
        write(ax, -1.2, row, str(row))
        name = {"color": BLUE, "weight": "bold"} if node.is_word else {}
        ink = write(ax, -2, row, prefix or "root", ha="right", **name).get_color()
        marks[prefix] = ink, ORANGE if passed else GREY  # the root has no slot of its own
        if node.parent is not None:
            x, y = ascii_lowercase.index(node.label), rows[node.parent]
            shade = ORANGE if prefix in passed else "#CCCCCC"
            full = Rectangle((x - 0.5, y - 0.4), 1, 0.8, facecolor=shade, edgecolor=BLACK)
            marks[prefix] = ink, ax.add_patch(full).get_facecolor()
            write(ax, x, y, str(row), size=13)
    ax.set(xlim=(-5, 25.7), ylim=(len(rows) - 0.4, -1.4))
    return marks


def write(ax: Axes, x: float, y: float, text: str, **style: object) -> Text:
    """Centred text, shown as typed, in letters of equal width."""
    usual = {"ha": "center", "va": "center", "family": "DejaVu Sans Mono", "size": 15}
    label = ax.text(x, y, text, parse_math=False)
    label.set(**usual | style)
    return label


def _describe(marks: _Marks, title: str | None) -> str:
    nodes = [(p or "root") + "*" * bool(same_color(word, BLUE)) for p, (word, _) in marks.items()]
    passed = [prefix for prefix, (_, lit) in marks.items() if same_color(lit, ORANGE)]
    text = f"{title or 'A trie'}: {len(nodes)} nodes (* marks a word): {' '.join(nodes)}."
    if passed:
        text += f" Highlighted: {' → '.join(prefix or 'root' for prefix in passed)}."
    return text
