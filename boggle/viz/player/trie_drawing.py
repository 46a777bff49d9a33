"""The trie of some words, laid out like any other tree."""

from collections.abc import Iterable
from typing import Any

from boggle.errors import InputError
from boggle.lexicons import CompressedTrie, SlotTrie, Trie
from boggle.viz.player.tree_drawing import Arc, Tree, draw_trees
from boggle.viz.shapes.drawing import Drawing, text_size

MAX_DRAWN_NODES = 150


def trie_tree(lexicon: Iterable[str]) -> Tree:
    """Each node goes by its prefix, parents first, and a word's is square."""
    trie = lexicon if isinstance(lexicon, Trie | SlotTrie | CompressedTrie) else Trie(lexicon)
    if (count := trie.node_count()) > MAX_DRAWN_NODES:
        raise InputError(
            f"a trie of {count:,} nodes is too large to draw (the limit is {MAX_DRAWN_NODES}): "
            "build one from a few words, such as those with one prefix"
        )
    tree = Tree({"": "root"}, squares=set(trie))
    for prefix in sorted(filter(None, trie.prefixes())):
        parent = max(filter(prefix.startswith, tree.labels))
        tree.labels[prefix] = prefix.removeprefix(parent)
        tree.arcs.append(Arc(parent, prefix))
    tree.widths = {v: max(text_size(text, 16).real + 10, 30) for v, text in tree.labels.items()}
    return tree


def add_trie(drawing: Drawing, tree: Tree) -> tuple[dict[Any, Any], dict[Any, Any]]:
    """Add plain nodes. Returns the box of each, and the part that is the edge down to it."""
    draw_trees(still := Drawing(), {0: tree}, arrows="none")
    for part in still.numbers:
        drawing.add(part)
    edges = {part.owner: part for part in still.numbers if part.kind == "edge"}
    boxes = {part.owner: part.shape for part in still.numbers if part.kind == "vertex"}
    return boxes, {arc.child: edges[arc[:2]] for arc in tree.arcs}
