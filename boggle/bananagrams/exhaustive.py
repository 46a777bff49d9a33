"""A search that misses no grid, so that finding none is a proof.

It takes one open slot at a time and tries every word through it, and then no word. Tiles that
come to lie side by side leave a slot that only a word can settle, so parallel words and solid
blocks are covered too.
"""

from collections.abc import Iterator
from math import inf

from boggle.bananagrams.backtrack import backtrack
from boggle.bananagrams.grid import Grid, Move, turn
from boggle.bananagrams.index import Vocabulary
from boggle.bananagrams.prices import MAX_PRICED_WORDS, Bound
from boggle.bananagrams.slots import Position, Slot, line_of
from boggle.bananagrams.wordsets import WordSets, members

# Finding prices takes as long as some hundreds of positions, so it has to be earned:
_PRICE_OPENING_ABOVE = 40  # words of use after the first word
_PRICE_AGAIN_AFTER = 200  # positions spent below one position


class ExhaustiveSearch:
    """Iterate to get None for each position tried, or a finished grid."""

    def __init__(self, hand: str, vocabulary: Vocabulary) -> None:
        self.hand, self.vocabulary = hand, vocabulary
        self.words, self.sets = vocabulary.spell(), WordSets(vocabulary)
        self.rarest = min(hand, key=vocabulary.spread.__getitem__)
        self.allowed = (1 << len(self.words)) - 1
        self.tried = 0

    def __iter__(self) -> Iterator[Grid | None]:
        # Every grid has a word with the rarest letter, and can be flipped so that it runs across.
        openings = self.vocabulary.holding(self.rarest).tolist()
        for number in sorted(openings, key=lambda n: -len(self.words[n])):
            opening = Position(Grid(self.hand)).play(Move(self.words[number]))
            if _PRICE_OPENING_ABOVE < self.useful_words(opening).bit_count() <= MAX_PRICED_WORDS:
                opening = self.priced(opening)
            for position in backtrack(opening, self.successors):
                self.tried += 1
                finished = not position.grid.rack and position.forced_slot() is None
                yield position.grid if finished else None
            self.allowed &= ~(1 << number)  # no grid holds this word anywhere

    def useful_words(self, position: Position) -> int:
        """Every word that could still be played; or none, if they leave out a tile of the rack."""
        rack, lent = position.grid.rack, position.open_tiles().values()
        useful = 0
        for letters in lent:  # a word lies along one line, and can borrow only from that line
            useful |= self.sets.within(rack + letters)
        useful &= self.allowed
        for bound in position.bounds:
            useful &= bound.affordable(rack, "".join(lent))
        return useful if all(useful & self.sets.containing(tile) for tile in rack) else 0

    def successors(self, position: Position) -> Iterator[Position]:
        """Every way to settle one slot."""
        useful = self.useful_words(position)
        if not useful:
            return
        forced = position.forced_slot()
        slot = forced or self.most_needed_slot(position)
        size = useful.bit_count()
        due = self.tried + _PRICE_AGAIN_AFTER + size // 4 if size <= MAX_PRICED_WORDS else inf
        for move in self.moves_through(slot, position, useful):
            after = position.play(move)
            if len(after.grid.tiles) + len(after.grid.rack) == len(self.hand):  # rack had them all
                yield after
            if self.tried > due:
                position, due = self.priced(position), inf
                if not self.useful_words(position):
                    return
        if not forced:
            yield position.close(slot)

    def most_needed_slot(self, position: Position) -> Slot:
        """The slot that the rack can least do without, usually a vowel's. It fails soonest."""
        tiles, spread = position.grid.tiles, self.vocabulary.spread
        price = position.bounds[-1].prices.of if position.bounds else {}
        return max(position.slots, key=lambda s: (-price.get(tiles[s[0]], 0), spread[tiles[s[0]]]))

    def moves_through(self, slot: Slot, position: Position, useful: int) -> Iterator[Move]:
        """Each way to lay a word through the slot that agrees with the tiles and the gaps."""
        (cell, step), grid, sets = slot, position.grid, self.sets
        words = useful & sets.within(grid.rack + position.open_tiles()[line_of(slot)])
        choices: dict[int, str | None] = {}
        for offset in range(sets.longest):
            start = cell - offset * step
            if start in position.gaps:
                return
            if start - step in grid.tiles:
                continue
            matching = words & sets.with_letter_at(grid.tiles[cell], offset)
            for i in range(sets.longest):
                here = start + i * step
                if not matching or here in position.gaps:
                    break
                if here not in choices:
                    choices[here] = self.letters_for(here, turn(step), position, useful)
                if (letters := choices[here]) is not None:
                    matching &= sum(sets.with_letter_at(letter, i) for letter in letters)
                if i >= offset and here + step not in grid.tiles:
                    for number in members(matching & sets.of_length[i + 1]):
                        yield Move(self.words[number], start, step)
                matching &= ~sets.of_length[i + 1]

    def letters_for(self, cell: int, side: int, position: Position, useful: int) -> str | None:
        """The letters that can go on a cell, given the tiles on either side. None means any."""
        grid = position.grid
        if cell in grid.tiles:
            return grid.tiles[cell]
        if cell - side not in grid.tiles and cell + side not in grid.tiles:
            return None
        useful &= self.sets.within(grid.rack + position.open_tiles()[line_of((cell, side))])
        return "".join(
            letter
            for letter in set(grid.rack)
            if useful & self.sets.containing(grid.run_through(cell, letter, side).word)
        )

    def priced(self, position: Position) -> Position:
        crossable = "".join(position.open_tiles().values())
        bound = Bound(self.vocabulary, self.useful_words(position), position.grid.rack, crossable)
        return position._replace(bounds=(*position.bounds, bound))
