"""A game in progress: the tiles on the table, and those still on the rack."""

from collections.abc import Container
from dataclasses import dataclass, field
from typing import NamedTuple

# A cell is row * _WIDTH + column, so a direction is a number to add.
# No hand within the limit on tiles can reach an edge from the centre.
_WIDTH = 4096
ACROSS, DOWN = 1, _WIDTH
CENTRE = _WIDTH // 2 * (ACROSS + DOWN)


def turn(step: int) -> int:
    """The other direction."""
    return ACROSS + DOWN - step


def row_and_column(cell: int) -> tuple[int, int]:
    return divmod(cell, _WIDTH)


class Move(NamedTuple):
    """A whole word, the cell of its first letter, and its direction.

    >>> Grid("cat").play(Move("cat", step=DOWN)).rows()
    ['c', 'a', 't']
    """

    word: str
    start: int = CENTRE
    step: int = ACROSS

    @property
    def cells(self) -> range:
        return range(self.start, self.start + len(self.word) * self.step, self.step)


@dataclass(frozen=True)
class Grid:
    """`Grid(hand)` is the empty table. A grid never changes, so taking a move back is free.

    >>> Grid("cats").play(Move("cat"))
    <Grid 'cat', rack 's'>
    """

    rack: str
    tiles: dict[int, str] = field(default_factory=dict)
    moves: tuple[Move, ...] = ()

    def play(self, move: Move) -> "Grid":
        """The grid after the move, whose new tiles come off the rack. Nothing is checked."""
        rack, tiles = self.rack, dict(self.tiles)
        for cell, letter in zip(move.cells, move.word, strict=True):
            if cell not in tiles:
                tiles[cell] = letter
                rack = rack.replace(letter, "", 1)
        if len(tiles) == len(self.tiles):
            return self
        return Grid(rack, tiles, (*self.moves, move))

    def allows(self, move: Move, words: Container[str]) -> bool:
        """Does the move's word fit here, from this rack, making only words at right angles?"""
        tiles, rack, side = self.tiles, self.rack, turn(move.step)
        cells = move.cells
        if cells.start - move.step in tiles or cells.stop in tiles:
            return False
        for cell, letter in zip(cells, move.word, strict=True):
            if cell in tiles:
                if tiles[cell] != letter:
                    return False
            elif letter not in rack:
                return False
            else:
                rack = rack.replace(letter, "", 1)
                touches = cell - side in tiles or cell + side in tiles
                if touches and self.run_through(cell, letter, side).word not in words:
                    return False
        return len(rack) < len(self.rack)

    def run_through(self, start: int, text: str, step: int) -> Move:
        """The unbroken run of tiles that the text, laid from this cell, would be part of."""
        end = start + (len(text) - 1) * step
        while start - step in self.tiles:
            start -= step
            text = self.tiles[start] + text
        while end + step in self.tiles:
            end += step
            text += self.tiles[end]
        return Move(text, start, step)

    def rows(self) -> list[str]:
        """The smallest rectangle that holds the tiles, with "." for an empty cell."""
        if not self.tiles:
            return []
        rows, columns = zip(*map(row_and_column, self.tiles), strict=True)
        span = range(min(columns), max(columns) + 1)
        return [
            "".join(self.tiles.get(row * DOWN + column, ".") for column in span)
            for row in range(min(rows), max(rows) + 1)
        ]

    def __str__(self) -> str:
        return "\n".join(" ".join(row) for row in self.rows())

    def __repr__(self) -> str:
        return f"<Grid {'/'.join(self.rows())!r}, rack {self.rack!r}>"
