"""Word ladders: from one word to another, changing one letter at a time."""

from collections.abc import Iterator, Mapping

from boggle.errors import InputError
from boggle.formats.text import lower
from boggle.graphs.traversal import bfs, path_to
from boggle.wordlists import Words, as_words, listed

__all__ = ["LadderGraph", "ladder"]


class LadderGraph(Mapping[str, Mapping[str, float]]):
    """Words, joined when they differ in one letter. No edge is stored: each is found on request.

    The neighbours of a word of L letters cost L × (size of the alphabet) look-ups.

    >>> LadderGraph(["cat", "cot", "cut", "dog"])["cat"]
    {'cot': 1, 'cut': 1}
    """

    def __init__(self, words: Words) -> None:
        self.words = dict.fromkeys(listed(words))  # a set that keeps its order
        self.alphabet = sorted(set("".join(self.words)))

    def __getitem__(self, word: str) -> dict[str, float]:
        if word not in self.words:
            raise KeyError(word)
        changes = (word[:i] + c + word[i + 1 :] for i in range(len(word)) for c in self.alphabet)
        return {other: 1 for other in changes if other in self.words and other != word}

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __len__(self) -> int:
        return len(self.words)


def ladder(start: str, end: str, words: Words) -> list[str] | None:
    """A shortest ladder from `start` to `end` through `words`, in lower case, or None.

    >>> ladder("cat", "dog", ["cat", "cot", "cut", "dot", "dog"])
    ['cat', 'cot', 'dot', 'dog']
    """
    start, end = lower(start.strip()), lower(end.strip())
    graph = LadderGraph(word for word in as_words(words) if len(word) in (len(start), len(end)))
    for word in (start, end):
        if word not in graph:
            raise InputError(f"{word!r} is not in the word list")
    _, prev = bfs(graph, start)
    return path_to(prev, end)
