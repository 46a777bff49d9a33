"""Where the nodes of a trie go."""

from collections.abc import Iterable
from typing import NamedTuple

from boggle.errors import InputError
from boggle.lexicons import CompressedTrie, SlotTrie, Trie
from boggle.viz.shapes.drawing import Box, Drawing, Line, Part, Text, text_size

MAX_DRAWN_NODES = 150


class PlacedNode(NamedTuple):
    x: float  # leaves are one unit apart
    y: float  # minus the length of the prefix, so the root is on top
    label: str  # the letters on the edge from the parent
    parent: str | None  # the parent's prefix
    is_word: bool


def trie_layout(lexicon: Iterable[str]) -> dict[str, PlacedNode]:
    """Where each node goes, by its prefix, parents first. Plain words are put in a Trie."""
    trie = lexicon if isinstance(lexicon, Trie | SlotTrie | CompressedTrie) else Trie(lexicon)
    if (count := trie.node_count()) > MAX_DRAWN_NODES:
        raise InputError(
            f"a trie of {count:,} nodes is too large to draw (the limit is {MAX_DRAWN_NODES}): "
            "build one from a few words, such as those with one prefix"
        )
    words = set(trie)
    prefixes = sorted(trie.prefixes())
    parents = {
        p: max((q for q in prefixes if q < p and p.startswith(q)), default=None) for p in prefixes
    }
    leaves = [prefix for prefix in prefixes if prefix not in parents.values()]
    layout = {}
    for prefix, parent in parents.items():
        below = [x for x, leaf in enumerate(leaves) if leaf.startswith(prefix)]
        x, label = (below[0] + below[-1]) / 2, prefix.removeprefix(parent or "")
        layout[prefix] = PlacedNode(x, -len(prefix), label, parent, prefix in words)
    return layout


def add_trie(
    drawing: Drawing, layout: dict[str, PlacedNode]
) -> tuple[dict[str, Box], dict[str, Line]]:
    """Add plain nodes, of which a word's is square. Returns each, and the edge down to it."""
    across = max(text_size(node.label, 17).real for node in layout.values()) + 34
    boxes, edges = {}, {}
    for prefix, node in layout.items():
        centre, label = complex(node.x * across, -node.y * 48), node.label or "root"
        size = complex(max(28, text_size(label, 17).real + 10), 28)
        boxes[prefix] = Box(centre, size, 4 if node.is_word else 14)
        drawing.add(Part("vertex", boxes[prefix], prefix))
        drawing.add(Part("name", Text(centre, label, 17), prefix))
        if node.parent is not None:
            edges[prefix] = Line((boxes[node.parent].centre, centre))
            drawing.add(Part("edge", edges[prefix], prefix))
    return boxes, edges
