"""A search that finds most grids within a few moves, but can never prove that there is none.

It plays the hardest letter first, keeps the rack's vowels in proportion, and tries only the best
few moves at each turn. When it gets bogged down it starts again, with a little luck thrown in
and more weight on the letters that it was left with.
"""

from collections.abc import Container, Iterator
from itertools import count, islice
from math import sqrt

import numpy as np

from boggle.bananagrams.backtrack import backtrack
from boggle.bananagrams.grid import ACROSS, DOWN, Grid, Move
from boggle.bananagrams.index import Vocabulary

_MOVES_TRIED = 3
_PATIENCE = 15  # positions before a restart, plus one for every three tiles
_SHORTLIST = 40
_LONG_RACK = 12  # above this there is plenty of choice, and a sample of the words will do
_SAMPLE = 300
_FEW_TILES = 2

# Costs are whole numbers, which add up alike on every machine. A tile weighs 10 or more.
_VOWEL_PENALTY = 60
_LUCK = 100
_LEFT_OVER_PENALTY = 8
_UNCROSSED_PENALTY = 10  # a word that needs no tile from the table must still cross one


class GuidedSearch:
    """Iterate to get legal grids, without end. Every letter of the hand must be in some word."""

    def __init__(self, hand: str, vocabulary: Vocabulary, words: Container[str]) -> None:
        self.hand, self.vocabulary, self.words = hand, vocabulary, words
        self.weight = {
            letter: round(10 * sqrt(len(vocabulary) / spread))
            for letter, spread in vocabulary.spread.items()
        }
        share = sum(map(hand.count, "aeiou")) / len(hand)
        self.vowel_excess = [round(_VOWEL_PENALTY * ((a in "aeiou") - share)) for a in self.weight]
        self.rng: np.random.Generator | None = None

    def __iter__(self) -> Iterator[Grid]:
        for attempt in count():
            left = self.hand
            grids = backtrack(Grid(self.hand), self.successors)
            for grid in islice(grids, _PATIENCE + len(self.hand) // 3):
                yield grid
                left = min(left, grid.rack, key=len)
            for letter in set(left):
                self.weight[letter] += _LEFT_OVER_PENALTY
            self.rng = np.random.default_rng(attempt)

    def successors(self, grid: Grid) -> Iterator[Grid]:
        """The best few ways to play the heaviest letter on the rack."""
        hardest = max(grid.rack, key=self.weight.__getitem__)
        yield from islice(self.whole_words(grid, hardest), _MOVES_TRIED)
        if len(grid.rack) <= _FEW_TILES:
            yield from islice(self.single_tiles(grid, hardest), _MOVES_TRIED)

    def whole_words(self, grid: Grid, letter: str) -> Iterator[Grid]:
        """Play each word of the shortlist at the first place where it fits."""
        anchors = [
            (cell, step)
            for cell in sorted(grid.tiles, key=lambda cell: self.weight[grid.tiles[cell]])
            for step in (ACROSS, DOWN)
            if cell - step not in grid.tiles and cell + step not in grid.tiles
        ]
        lent = "".join(grid.tiles[cell] for cell, _ in anchors)
        for word in self.shortlist(grid.rack, letter, lent):
            for move in _crossings(word, grid, anchors) if grid.tiles else [Move(word)]:
                if grid.allows(move, self.words):
                    yield grid.play(move)
                    break

    def single_tiles(self, grid: Grid, letter: str) -> Iterator[Grid]:
        """Try the letter beside every tile on the table, where it may lengthen a word."""
        for cell in grid.tiles:
            for step in (ACROSS, DOWN, -ACROSS, -DOWN):
                if cell + step not in grid.tiles:
                    move = grid.run_through(cell + step, letter, abs(step))
                    if move.word in self.words and grid.allows(move, self.words):
                        yield grid.play(move)

    def shortlist(self, rack: str, letter: str, lent: str) -> list[str]:
        """The words with this letter, and at most one lent tile, that leave the best rack."""
        vocabulary = self.vocabulary
        chosen = vocabulary.holding(letter)
        if len(rack) > _LONG_RACK and len(chosen) > _SAMPLE:
            stride = len(chosen) // _SAMPLE
            chosen = chosen[int(self.rng.random() * stride) if self.rng else 0 :: stride]
        counts, tiles = vocabulary.counts.take(chosen, axis=1), vocabulary.tally(rack)
        left = np.maximum(tiles - counts, 0)
        # A letter that the table does not lend counts double, which puts its word out of reach.
        charges = [1 if a in lent else 2 for a in vocabulary.letters]
        borrowed = np.array(charges, np.float32) @ (left + counts - tiles)
        near = (borrowed <= 1).nonzero()[0]

        rates = np.array([list(self.weight.values()), self.vowel_excess], np.float32)
        weight_left, vowels_astray = rates @ left.take(near, axis=1)
        cost = weight_left + abs(vowels_astray) + _UNCROSSED_PENALTY * (1 - borrowed[near])
        if self.rng:
            cost += np.floor(_LUCK * self.rng.random(len(cost)))
        return vocabulary.spell(chosen[near[cost.argsort(kind="stable")[:_SHORTLIST]]])


def _crossings(word: str, grid: Grid, anchors: list[tuple[int, int]]) -> Iterator[Move]:
    """The ways to lay the word through an anchor: through the letter the rack lacks, if any."""
    lacking = [letter for letter in word if word.count(letter) > grid.rack.count(letter)]
    for cell, step in anchors:
        if grid.tiles[cell] in (lacking or word):
            for i, letter in enumerate(word):
                if letter == grid.tiles[cell]:
                    yield Move(word, cell - i * step, step)
