"""The tiles of a board or a Bananagrams grid, their letters, and the arrows between them."""

from boggle.viz.shapes import routes
from boggle.viz.shapes.drawing import FONT_SIZE, Box, Line, Part, Text, text_size


def tile(row: int, col: int, side: float) -> Part:
    """The centres of two tiles that touch are `side` pixels apart."""
    box = Box(complex(col, row) * side, side * (0.9 + 0.9j), side / 9)
    return Part("vertex", box, (row, col))


def face(row: int, col: int, side: float, text: str, smallest: float = FONT_SIZE) -> Part:
    """Several letters are set smaller than one, to leave room for arrows."""
    size = side * min(0.46, 0.54 * FONT_SIZE / text_size(text).real)
    return Part("face", Text(complex(col, row) * side, text, max(size, smallest)), (row, col))


def capitalised(text: str) -> str:
    """As on a die: "qu" is "Qu". But "ß" stays, since its capital is two letters."""
    capital = text.capitalize()
    return capital if text.isalpha() and len(capital) == len(text) else text


def arrow(here: tuple[int, int], there: tuple[int, int], side: float) -> Part:
    """From the letters of one tile to those of another, which need not touch it."""
    start, end = (complex(col, row) * side for row, col in (here, there))
    if here == there:  # a tile that follows itself gets a short arrow under its letters
        points: tuple[complex, ...] = start + side * (0.33j - 0.2), end + side * (0.33j + 0.2)
    else:
        letters = side * (0.54 + 0.48j)
        points = routes.between([start, end], Box(start, letters), Box(end, letters))
    return Part("arrow", Line(points, side / 5.5))
