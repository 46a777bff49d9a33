"""A trie packed into one array of 64-bit integers, small enough to stay in the processor's cache.

    bits 56-63   the points for the word that ends here, or 0
    bits 32-55   where the node's first child is
    bits  0-31   one bit for each letter that the node has a child for

Nodes lie level by level, and the children of a node lie together in the order of their letters.
So one index serves for all of them: to find a child, count the letter bits below its own.
"""

from collections import Counter
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from boggle.fast import kernel
from boggle.rules import Rules

MAX_NODES = 2**24
MAX_POINTS = 255


class DoesNotFit(Exception):
    """The word list needs more nodes, or the rules more points, than a node has bits for."""


class PackedTrie:
    """The words that are long enough, but for any with a letter outside the commonest 32."""

    def __init__(self, words: Iterable[str], rules: Rules) -> None:
        words = [word for word in words if len(word) >= rules.min_length]
        letters = [letter for letter, _ in Counter("".join(words)).most_common()]
        self._numbers = {letter: n for n, letter in enumerate(sorted(letters[: kernel.LETTERS]))}
        self._rare = frozenset(letters[kernel.LETTERS :])
        self._words = list(filter(self._rare.isdisjoint, words)) if self._rare else words
        points = list(map(rules.points, self._words))
        if not all(0 < worth <= MAX_POINTS for worth in set(points)):
            raise DoesNotFit
        text = "".join(self._words).translate(str.maketrans(self._numbers))
        lengths = np.fromiter(map(len, self._words), np.int64)
        self.nodes, ends = _pack(np.frombuffer(text.encode(), np.uint8), lengths)
        self.nodes[ends] |= np.array(points, np.uint64) << kernel.POINTS_SHIFT
        self._word_at = np.zeros(len(self.nodes), np.int32)
        self._word_at[ends] = np.arange(len(ends))

    @property
    def nbytes(self) -> int:
        """The size of the nodes, and of the table that turns them back into words."""
        return self.nodes.nbytes + self._word_at.nbytes

    def words_at(self, nodes: NDArray[np.integer]) -> set[str]:
        return {self._words[index] for index in self._word_at[nodes].tolist()}

    def encode(self, face: str) -> np.uint64:
        """A face as the kernel takes it."""
        if len(face) > kernel.MAX_FACE_LETTERS or not self._rare.isdisjoint(face):
            return kernel.UNKNOWN
        if not all(letter in self._numbers for letter in face):
            return kernel.BLOCKED  # no word can use it
        code = np.uint64(0)
        for letter in reversed(face):
            code = code << kernel.FACE_SHIFT | np.uint64(self._numbers[letter] + 1)
        return code


def _pack(
    text: NDArray[np.uint8], lengths: NDArray[np.int64]
) -> tuple[NDArray[np.uint64], NDArray[np.int64]]:
    """The nodes, built a level at a time for all words at once, and the node where each ends."""
    starts = np.cumsum(lengths) - lengths
    nodes = np.zeros(2, np.uint64)  # the dead end and the root
    reached = np.full(len(lengths), kernel.ROOT, np.int64)  # the node that each word has got to
    for depth in range(lengths.max(initial=0)):
        longer = np.flatnonzero(lengths > depth)
        steps = reached[longer] * kernel.LETTERS + text[starts[longer] + depth]
        edges, edge_taken = np.unique(steps, return_inverse=True)  # sorted by parent, then letter
        if len(nodes) + len(edges) > MAX_NODES:
            raise DoesNotFit
        parents, letters = np.divmod(edges, kernel.LETTERS)
        np.bitwise_or.at(nodes, parents, (1 << letters).astype(np.uint64))
        parents, first_edges = np.unique(parents, return_index=True)
        nodes[parents] |= (len(nodes) + first_edges).astype(np.uint64) << kernel.CHILD_SHIFT
        reached[longer] = len(nodes) + edge_taken
        nodes = np.concatenate([nodes, np.zeros(len(edges), np.uint64)])
    return nodes, reached
