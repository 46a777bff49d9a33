"""A rectangle of faces, and which cells touch."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from os import PathLike
from typing import Self

from boggle.errors import InputError
from boggle.formats.boards import Grid, check_size, parse_lines, parse_lists, parse_text
from boggle.formats.text import read_lines
from boggle.rules import Rules, get_rules


@dataclass(frozen=True)
class Board:
    """Faces in lower case, row by row. A cell is an index into them; "" is a blocked cell.

    >>> board = Board.parse("cat/dog")
    >>> [board.faces[cell] for cell in board.neighbours[0]]
    ['a', 'd', 'o']
    """

    rows: int
    cols: int
    faces: tuple[str, ...]

    def __post_init__(self) -> None:
        check_size(self.rows, self.cols)
        if len(self.faces) != self.rows * self.cols:
            raise InputError(f"{len(self.faces)} faces do not fill a {self.rows}×{self.cols} board")

    @classmethod
    def parse(cls, source: str | Iterable[Iterable[str]], rules: str | Rules = "classic") -> Self:
        """A board from text such as "pers/latg/sine/ters", or from a list of rows.

        >>> Board.parse("qi/t_")
        Board(rows=2, cols=2, faces=('qu', 'i', 't', ''))
        """
        grid = parse_text(source) if isinstance(source, str) else parse_lists(source)
        return cls._under(rules, grid)

    @classmethod
    def read(
        cls,
        path: str | PathLike[str],
        rules: str | Rules = "classic",
        *,
        encoding: str | None = None,
    ) -> Self:
        """A board from a file, in any form that `parse` takes. `encoding` is as for `load_words`.

        >>> import pathlib, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     file = pathlib.Path(folder, "board.txt")
        ...     _ = file.write_text("ČA/JE", encoding="cp1250")
        ...     print(Board.read(file, encoding="cp1250"))
        ča/je
        """
        return cls._under(rules, parse_lines(read_lines(path, encoding=encoding), str(path)))

    @classmethod
    def _under(cls, rules: str | Rules, grid: Grid) -> Self:
        rows, cols, faces = grid
        q = "qu" if get_rules(rules).q_is_qu else "q"
        return cls(rows, cols, tuple(q if face == "q" else face for face in faces))

    @cached_property
    def cells(self) -> tuple[int, ...]:
        """The cells that are not blocked."""
        return tuple(cell for cell, face in enumerate(self.faces) if face)

    @cached_property
    def neighbours(self) -> tuple[tuple[int, ...], ...]:
        """For each cell, the cells that share a side or a corner with it. None is blocked."""
        blocked = frozenset(cell for cell, face in enumerate(self.faces) if not face)
        return _neighbours(self.rows, self.cols, blocked)

    def __str__(self) -> str:
        """Rows joined by "/", which `parse` reads back."""
        if not self.faces:
            return f"{self.rows} {self.cols}"
        faces = [face or "_" for face in self.faces]
        short = ["q" if face == "qu" else face for face in faces]
        if all(len(face) == 1 for face in short) and not {"q", "qu"} <= set(faces):
            faces, between, after = short, "", ""
        else:
            between, after = " ", "," * (self.cols == 1)  # "th," is one face; "th" is two
        rows = (faces[start : start + self.cols] for start in range(0, len(faces), self.cols))
        return "/".join(between.join(row) + after for row in rows) + "/" * (self.rows == 1)


def as_board(board: Board | str | PathLike[str], rules: str | Rules = "classic") -> Board:
    """The board itself, or the one in some text, a list of rows or a `Path`."""
    if isinstance(board, Board):
        return board
    return Board.read(board, rules) if isinstance(board, PathLike) else Board.parse(board, rules)


@lru_cache(maxsize=4)  # a survey rolls a million boards of one shape
def _neighbours(rows: int, cols: int, blocked: frozenset[int]) -> tuple[tuple[int, ...], ...]:
    def around(cell: int) -> tuple[int, ...]:
        row, col = divmod(cell, cols)
        square = (
            r * cols + c
            for r in range(max(row - 1, 0), min(row + 2, rows))
            for c in range(max(col - 1, 0), min(col + 2, cols))
        )
        return tuple(other for other in square if other != cell and other not in blocked)

    return tuple(() if cell in blocked else around(cell) for cell in range(rows * cols))
