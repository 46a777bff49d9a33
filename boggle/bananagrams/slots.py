"""The state of the exhaustive search.

Each tile has two slots, across and down. In a finished grid a slot either lies in exactly one
whole word or has a gap on both sides. A slot is open until one of the two has been chosen.
"""

from typing import NamedTuple, TypeAlias

from boggle.bananagrams.grid import ACROSS, DOWN, Grid, Move, turn
from boggle.bananagrams.prices import Bound

Slot: TypeAlias = tuple[int, int]  # a cell and a direction
Line: TypeAlias = tuple[int, int]  # a direction, and which row or column


class Position(NamedTuple):
    """A grid, with what has been decided about the cells around it."""

    grid: Grid
    slots: tuple[Slot, ...] = ()  # not settled yet
    gaps: frozenset[int] = frozenset()  # cells that must stay empty
    bounds: tuple[Bound, ...] = ()  # that hold from here on

    def play(self, move: Move) -> "Position":
        cells, step = move.cells, move.step
        slots = [slot for slot in self.slots if slot[1] != step or slot[0] not in cells]
        slots += [(cell, turn(step)) for cell in cells if cell not in self.grid.tiles]
        gaps = self.gaps | {cells.start - step, cells.stop}
        return Position(self.grid.play(move), tuple(slots), gaps, self.bounds)

    def close(self, slot: Slot) -> "Position":
        cell, step = slot
        slots = tuple(other for other in self.slots if other != slot)
        return Position(self.grid, slots, self.gaps | {cell - step, cell + step}, self.bounds)

    def forced_slot(self) -> Slot | None:
        """An open slot with a tile beside it, which therefore has to be in a word."""
        tiles = self.grid.tiles
        for cell, step in self.slots:
            if cell - step in tiles or cell + step in tiles:
                return cell, step
        return None

    def open_tiles(self) -> dict[Line, str]:
        """The letters that each row and column can still lend to a word along it."""
        letters: dict[Line, str] = {}
        for slot in self.slots:
            line = line_of(slot)
            letters[line] = letters.get(line, "") + self.grid.tiles[slot[0]]
        return letters


def line_of(slot: Slot) -> Line:
    cell, step = slot
    return step, cell // DOWN if step == ACROSS else cell % DOWN
