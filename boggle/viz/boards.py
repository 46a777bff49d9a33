"""A board as tiles, with the path of a word on it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import overload

from matplotlib.axes import Axes
from matplotlib.colors import same_color
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import FancyArrow, FancyBboxPatch, PathPatch
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from boggle.board import Board
from boggle.errors import InputError
from boggle.viz.colours import BLACK, BLUE, GREY
from boggle.viz.figures import Picture, figure
from boggle.viz.shapes.painting import tint

MAX_DRAWN_SIDE = 40

TILE = "#FBF6EA"
_FONT = FontProperties(family="DejaVu Sans", weight="bold")
_CAPITAL_HEIGHT = 0.73  # of that font, at size 1


@overload
def draw_board(
    board: Board | str, path: Sequence[int] | None = ..., *, ax: None = ..., title: str | None = ...
) -> Picture: ...
@overload
def draw_board(
    board: Board | str, path: Sequence[int] | None = ..., *, ax: Axes, title: str | None = ...
) -> None: ...
def draw_board(
    board: Board | str,
    path: Sequence[int] | None = None,
    *,
    ax: Axes | None = None,
    title: str | None = None,
) -> Picture | None:
    """Draw a board, and a path on it that ends at an orange tile. It need not be a legal one."""
    board = board if isinstance(board, Board) else Board.parse(board)
    path = [] if path is None else list(path)
    for cell in path:
        if cell not in range(len(board.faces)):
            raise InputError(f"a {board.rows}×{board.cols} board has no cell {cell!r}")
    inches = min(1.0, 10 / max(board.rows, board.cols, 1))
    size = (max(board.cols, 1) * inches + 0.2, max(board.rows, 1) * inches + 0.5)
    axes = ax or Figure(figsize=size, layout="constrained").add_subplot()
    tiles = lay_tiles(board, axes)
    for cell in path:
        tiles[cell].set_facecolor(tint("current" if cell == path[-1] else "tree"))
    centres = cell_positions(board)
    for here, there in pairwise(path):
        axes.add_patch(_arrow(centres[here], centres[there]))
    if title:
        axes.set_title(title, parse_math=False)
    return None if ax else figure(axes, _describe(board, axes, tiles, title))


def cell_positions(board: Board) -> dict[int, tuple[float, float]]:
    """The centre of each cell, one unit apart, with the first row at the top."""
    return {cell: (cell % board.cols, -(cell // board.cols)) for cell in range(len(board.faces))}


def lay_tiles(board: Board, ax: Axes) -> dict[int, FancyBboxPatch]:
    """Draw the bare board, and return each cell's tile for the caller to colour or name."""
    if max(board.rows, board.cols) > MAX_DRAWN_SIDE:
        raise InputError(
            f"a {board.rows}×{board.cols} board is too large to draw: print it, "
            f"or draw a part of at most {MAX_DRAWN_SIDE} rows and columns"
        )
    tiles = {}
    for cell, (x, y) in cell_positions(board).items():
        face = board.faces[cell]
        tiles[cell] = FancyBboxPatch(
            (x - 0.33, y - 0.33),
            0.66,
            0.66,
            boxstyle="round,pad=0.1",
            facecolor=TILE if face else "#D0D0D0",
            edgecolor=GREY,
            hatch=None if face else "//",
        )
        ax.add_artist(tiles[cell])
        if face.strip():
            ax.add_artist(_lettering(face, x, y))
    ax.set(xlim=(-0.5, max(board.cols, 1) - 0.5), ylim=(0.5 - max(board.rows, 1), 0.5))
    ax.set_aspect("equal")
    ax.set_axis_off()
    return tiles


def _lettering(face: str, x: float, y: float) -> PathPatch:
    """Letters as outlines, so that they scale with their tile in a panel of any size."""
    capital = face.capitalize()
    shown = capital if face.isalpha() and len(capital) == len(face) else face
    outline = TextPath((0, 0), shown.replace("$", r"\$"), size=1, prop=_FONT)
    box = outline.get_extents()
    scale = 0.58 / max(box.width, 1.4)
    centred = Affine2D().translate(-box.intervalx.mean(), -_CAPITAL_HEIGHT / 2)
    placed = centred.scale(scale).translate(x, y).transform_path(outline)
    return PathPatch(placed, facecolor=BLACK, linewidth=0, zorder=3, label=face)


def _arrow(here: tuple[float, float], there: tuple[float, float]) -> FancyArrow:
    start, step = complex(*here), complex(*there) - complex(*here)
    if not step:  # a cell that follows itself gets a short arrow under its letter
        start, step = start - 0.45 - 0.33j, 0.9
    clear = 0.26 * step / max(abs(step.real), abs(step.imag))  # of the letters at each end
    start, step = start + clear, step - 2 * clear
    return FancyArrow(
        start.real,
        start.imag,
        step.real,
        step.imag,
        width=0.07,
        head_width=0.22,
        head_length=0.2,
        length_includes_head=True,
        color=BLUE,
        linewidth=0,
        zorder=2,
    )


def _describe(board: Board, ax: Axes, tiles: dict[int, FancyBboxPatch], title: str | None) -> str:
    """The path is read back from the arrows and the orange tile."""
    text = f"{title}: " * bool(title) + f"a {board.rows}×{board.cols} board, {board}."
    arrows = (patch.get_xy() for patch in ax.patches if isinstance(patch, FancyArrow))
    tails = ((corners[3] + corners[4]) / 2 for corners in arrows)
    path = [round(-y) * board.cols + round(x) for x, y in tails]
    path += [c for c, tile in tiles.items() if same_color(tile.get_facecolor(), tint("current"))]
    if path:
        word = "".join(board.faces[cell] for cell in path)
        text += f" The path {' → '.join(map(str, path))} spells {word}."
    return text if title else "A" + text[1:]
