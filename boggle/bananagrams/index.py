"""Letter counts of every word, as arrays, so that one line can test a whole word list."""

from collections.abc import Iterator
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from boggle.formats.words import MAX_WORD_LENGTH
from boggle.wordlists import Words, as_words

Counts: TypeAlias = NDArray[np.int16]
Numbers: TypeAlias = NDArray[np.intp]

_SIEVED_LETTERS = 64  # the commonest ones: an alphabet can have thousands


class WordIndex:
    """A word list made ready for the players. Build it once and use it for many hands.

    >>> WordIndex(["at", "cat", "dog"]).vocabulary("tack").spell()
    ['at', 'cat']
    """

    def __init__(self, words: Words) -> None:
        self.listed = sorted(word for word in dict.fromkeys(as_words(words)) if len(word) >= 2)
        self.words = frozenset(self.listed)
        self._lengths = np.array([len(word) for word in self.listed], np.int16)
        self._starts = np.cumsum(self._lengths) - self._lengths
        self._text = np.frombuffer("".join(self.listed).encode("utf-32-le"), "<u4")
        self._rows: dict[str, NDArray[np.uint8]] = {}
        self._sieves: dict[tuple[str, int], NDArray[np.uint8]] = {}
        codes, frequencies = np.unique(self._text, return_counts=True)
        self._common = {chr(code) for code in codes[np.argsort(-frequencies)[:_SIEVED_LETTERS]]}
        for letter in self._common:
            self._row(letter)

    def __iter__(self) -> Iterator[str]:
        return iter(self.listed)

    def __contains__(self, word: object) -> bool:
        return word in self.words

    def vocabulary(self, hand: str) -> "Vocabulary":
        """The words of two letters or more that the hand can make, in alphabetical order."""
        letters = "".join(sorted(set(hand)))
        sieves = [self._sieve(letter, hand.count(letter)) for letter in self._common.union(hand)]
        numbers = np.flatnonzero(np.unpackbits(np.bitwise_and.reduce(sieves)).view(bool))
        counts = np.array([self._row(letter).take(numbers) for letter in letters], np.int16)
        whole = counts.sum(axis=0, dtype=np.int16) == self._lengths.take(numbers)
        if not whole.all():  # some word has a rare letter that the hand lacks
            numbers, counts = numbers[whole], counts[:, whole]
        return Vocabulary(letters, counts, numbers, self.listed)

    def _row(self, letter: str) -> NDArray[np.uint8]:
        """How often each word holds the letter."""
        if letter not in self._rows:
            found = self._text == ord(letter)
            self._rows[letter] = np.add.reduceat(found, self._starts, dtype=np.uint8)
        return self._rows[letter]

    def _sieve(self, letter: str, tiles: int) -> NDArray[np.uint8]:
        """A bit for each word: are this many tiles of the letter enough for it?"""
        key = letter, min(tiles, MAX_WORD_LENGTH)
        if key not in self._sieves:
            self._sieves[key] = np.packbits(self._row(letter) <= key[1])
        return self._sieves[key]


class Vocabulary:
    """The words that one hand can make. Word w holds `counts[i, w]` of `letters[i]`."""

    def __init__(self, letters: str, counts: Counts, numbers: Numbers, listed: list[str]) -> None:
        self.letters, self.counts = letters, counts
        self._numbers, self._listed = numbers, listed

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, w: int) -> str:
        return self._listed[int(self._numbers[w])]

    def spell(self, chosen: Numbers | slice = slice(None)) -> list[str]:
        """The chosen words, or all of them."""
        return [self._listed[number] for number in self._numbers[chosen].tolist()]

    def tally(self, tiles: str) -> Counts:
        """The tiles as one column of counts, to compare with every word's column."""
        return np.array(list(map(tiles.count, self.letters)), np.int16)[:, None]

    def holding(self, letter: str) -> Numbers:
        return np.flatnonzero(self.counts[self.letters.index(letter)] > 0)

    def anagrams(self, word: str) -> list[str]:
        return self.spell(np.flatnonzero((self.counts == self.tally(word)).all(axis=0)))

    @cached_property
    def spread(self) -> dict[str, int]:
        """How many words hold each letter. The fewer, the harder it is to play."""
        return {a: int(np.count_nonzero(self.counts[i])) for i, a in enumerate(self.letters)}


def as_index(words: Words) -> WordIndex:
    return words if isinstance(words, WordIndex) else WordIndex(words)
