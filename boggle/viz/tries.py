"""Tries as trees, and the 26-slot trie as the table of slots that it really is."""

from collections.abc import Iterable
from string import ascii_lowercase

from matplotlib.axes import Axes

from boggle.lexicons import SlotTrie
from boggle.viz.outputs import PictureOrNone
from boggle.viz.player.tree_drawing import Tree
from boggle.viz.player.trie_drawing import add_trie, trie_tree
from boggle.viz.shapes.drawing import Box, Drawing, Part, Text, text_size
from boggle.viz.shapes.painting import present

_SLOT, _ROW = 27, 32  # pixels from one to the next


def draw_trie(
    lexicon: Iterable[str], *, highlight: str = "", title: str | None = None, ax: Axes | None = None
) -> PictureOrNone:
    """Draw a trie. Words are blue; the nodes that a look-up of `highlight` passes are orange."""
    tree = trie_tree(lexicon)
    passed = [prefix for prefix in tree.labels if highlight and highlight.startswith(prefix)]
    nodes = [(prefix or "root") + "*" * (prefix in tree.squares) for prefix in tree.labels]
    text = f"{title or 'A trie'}: {len(nodes)} nodes (* marks a word): {' '.join(nodes)}."
    if passed:
        text += f" Highlighted: {' → '.join(prefix or 'root' for prefix in passed)}."
    if isinstance(lexicon, SlotTrie):
        return present(_slots(tree, passed), text, title, ax)
    return present(_tree(tree, passed), text, title, ax, zoom=1.15)


def _tree(tree: Tree, passed: list[str]) -> Drawing:
    """The look-up is a ring round each node, so that a word which it passes is still blue."""
    drawing = Drawing()
    boxes, edges = add_trie(drawing, tree)
    for prefix, box in boxes.items():
        if prefix in tree.squares:
            drawing.add(Part("vertex", box, prefix), "tree")
        if prefix in passed:
            ring = Box(box.centre, box.size + 10 + 10j, box.corner + 5)
            drawing.add(Part("square", ring, prefix), "current")
            if prefix in edges:
                drawing.add(edges[prefix], "current")
    return drawing


def _slots(tree: Tree, passed: list[str]) -> Drawing:
    """A row for each node. A full slot holds the number of the child's row."""
    drawing, rows = Drawing(), {prefix: row for row, prefix in enumerate(tree.labels)}
    for slot, letter in enumerate(ascii_lowercase):
        drawing.add(Part("name", Text(complex(slot * _SLOT, -0.9 * _ROW), letter)))
    for prefix, row in rows.items():
        kind, start = "note" if prefix in tree.squares else "name", row * _ROW * 1j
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
