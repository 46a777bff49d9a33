"""Sets of a hand's words as ints, with a bit for each word: `&` intersects thousands at once."""

from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from boggle.bananagrams.index import Vocabulary


def as_set(chosen: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(chosen, bitorder="little").tobytes(), "little")


def members(words: int) -> Iterator[int]:
    while words:
        number = words.bit_length() - 1
        words ^= 1 << number
        yield number


class WordSets:
    """The words that contain a text, have a letter in one place, or lie within some tiles."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        rows = dict(zip(vocabulary.letters, vocabulary.counts, strict=True))
        self._letters = vocabulary.letters
        self._at_most = cache(lambda letter, tiles: as_set(rows[letter] <= tiles))
        lengths = vocabulary.counts.sum(axis=0)
        self.longest = int(lengths.max())
        self.of_length = [as_set(lengths == n) for n in range(self.longest + 1)]
        columns = np.array(vocabulary.spell()).view("U1").reshape(len(vocabulary), -1).T
        self.with_letter_at = cache(lambda letter, i: as_set(columns[i] == letter))
        remember = lru_cache(10**8 // (len(vocabulary) + 1000))  # some 20 MB of answers
        self.within = remember(self._within)
        self.containing = remember(self._containing)

    def _containing(self, text: str) -> int:
        words = 0
        for start in range(self.longest - len(text) + 1):
            matching = -1
            for i, letter in enumerate(text, start):
                matching &= self.with_letter_at(letter, i)
            words |= matching
        return words

    def _within(self, tiles: str) -> int:
        words = -1
        for letter in self._letters:
            words &= self._at_most(letter, tiles.count(letter))
        return words
