"""Tries as trees, and the 26-slot trie as the table of slots that it really is."""

from collections.abc import Iterable
from string import ascii_lowercase

from matplotlib.axes import Axes

from boggle.lexicons import SlotTrie
from boggle.viz.outputs import PictureOrNone
from boggle.viz.shapes.drawing import Box, Drawing, Part, Text, text_size
from boggle.viz.shapes.painting import present
from boggle.viz.shapes.trie_layout import PlacedNode, add_trie, trie_layout

_SLOT, _ROW = 27, 32  # pixels from one to the next


def draw_trie(
    lexicon: Iterable[str], *, highlight: str = "", title: str | None = None, ax: Axes | None = None
) -> PictureOrNone:
    """Draw a trie. Words are blue; the nodes that a look-up of `highlight` passes are orange."""
    layout = trie_layout(lexicon)
    passed = [prefix for prefix in layout if highlight and highlight.startswith(prefix)]
    nodes = [(prefix or "root") + "*" * node.is_word for prefix, node in layout.items()]
    text = f"{title or 'A trie'}: {len(nodes)} nodes (* marks a word): {' '.join(nodes)}."
    if passed:
        text += f" Highlighted: {' → '.join(prefix or 'root' for prefix in passed)}."
    if isinstance(lexicon, SlotTrie):
        return present(_slots(layout, passed), text, title, ax)
    return present(_tree(layout, passed), text, title, ax, zoom=1.15)


def _tree(layout: dict[str, PlacedNode], passed: list[str]) -> Drawing:
    """The look-up is a ring round each node, so that a word which it passes is still blue."""
    drawing = Drawing()
    boxes, edges = add_trie(drawing, layout)
    for prefix, box in boxes.items():
        if layout[prefix].is_word:
            drawing.add(Part("vertex", box, prefix), "tree")
        if prefix in passed:
            ring = Box(box.centre, box.size + 10 + 10j, box.corner + 5)
            drawing.add(Part("square", ring, prefix), "current")
            if prefix in edges:
                drawing.add(Part("edge", edges[prefix], prefix), "current")
    return drawing


def _slots(layout: dict[str, PlacedNode], passed: list[str]) -> Drawing:
    """A row for each node. A full slot holds the number of the child's row."""
    drawing, rows = Drawing(), {prefix: row for row, prefix in enumerate(layout)}
    for slot, letter in enumerate(ascii_lowercase):
        drawing.add(Part("name", Text(complex(slot * _SLOT, -0.9 * _ROW), letter)))
    for prefix, row in rows.items():
        kind, start = "note" if layout[prefix].is_word else "name", row * _ROW * 1j
        name = prefix or "root"
        drawing.add(Part(kind, Text(start - 2.2 * _SLOT - text_size(name).real / 2, name)))
        drawing.add(Part("number", Text(start - 1.2 * _SLOT, str(row))))
        for slot, letter in enumerate(ascii_lowercase):
            box, child = Box(start + slot * _SLOT, _SLOT * (1 + 1j)), prefix + letter
            look = "current" if child in passed else "tried" if child in rows else "faint"
            drawing.add(Part("vertex", box, child), look)
            if child in rows:
                drawing.add(Part("name", Text(box.centre, str(rows[child]), 13), child))
    return drawing
