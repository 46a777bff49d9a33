"""A Bananagrams grid as tiles: whole, or replayed word by word."""

from collections.abc import Collection, Sequence
from itertools import accumulate
from typing import TypeAlias, overload

from matplotlib.axes import Axes
from matplotlib.colors import same_color
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch

from boggle.bananagrams.grid import ACROSS, Grid, row_and_column
from boggle.errors import InputError
from boggle.viz.boards import TILE, _lettering
from boggle.viz.colours import GREY, VERMILION
from boggle.viz.figures import Picture, figure
from boggle.viz.player.page import Page, Player, Step
from boggle.viz.shapes.drawing import Box, Drawing, Part, Text

MAX_DRAWN_TILES = 300

_Place: TypeAlias = tuple[int, int]  # x, and y upwards


@overload
def draw_tiles(
    grid: Grid | Sequence[str], *, ax: None = ..., title: str | None = ...
) -> Picture: ...
@overload
def draw_tiles(grid: Grid | Sequence[str], *, ax: Axes, title: str | None = ...) -> None: ...
def draw_tiles(
    grid: Grid | Sequence[str], *, ax: Axes | None = None, title: str | None = None
) -> Picture | None:
    """Draw a grid, or rows with "." for a gap. Tiles left on the rack go below, edged in red."""
    if isinstance(grid, Grid):
        rows, rack = grid.rows(), "".join(sorted(grid.rack))
    elif isinstance(grid, Sequence):
        rows, rack = grid.split() if isinstance(grid, str) else list(grid), ""
    else:
        raise InputError(f"draw_tiles takes a Grid or its rows, not {grid!r}")
    letters = {(x, -y): a for y, row in enumerate(rows) for x, a in enumerate(row) if a != "."}
    wrap = max([12, *map(len, rows)])
    left = {(i % wrap, -len(rows) - 1 - i // wrap): letter for i, letter in enumerate(rack)}
    width, height = _extent([*letters, *left])
    inches = min(0.55, 9 / max(width, height))
    size = width * inches + 0.2, height * inches + 0.5
    axes = ax or Figure(figsize=size, layout="constrained").add_subplot()
    for place, letter in (letters | left).items():
        tile = axes.add_artist(_tile(place))
        if place in left:
            tile.set(edgecolor=VERMILION, linewidth=2)
        axes.add_artist(_lettering(letter, *place))
    _frame(axes, [*letters, *left])
    if title:
        axes.set_title(title, parse_math=False)
    return None if ax else figure(axes, f"{title}: " * bool(title) + _describe(axes))


def _describe(ax: Axes) -> str:
    """Read from what was drawn: each tile, and then its letter."""
    laid, rack = {}, ""
    for tile, letter in zip(ax.patches[::2], ax.patches[1::2], strict=True):
        if same_color(tile.get_edgecolor(), VERMILION):
            rack += str(letter.get_label())
        else:
            x, y = tile.get_path().vertices.mean(axis=0)  # type: ignore[union-attr]
            laid[round(-y), round(x)] = str(letter.get_label())
    height, width = (max((cell[i] + 1 for cell in laid), default=0) for i in (0, 1))
    rows = ("".join(laid.get((y, x), ".") for x in range(width)) for y in range(height))
    text = f"{len(laid)} tiles laid out" + (f", and {rack} left over." if rack else ".")
    return "\n".join([text, *rows])


def replay_tiles(grid: Grid, *, title: str = "Word by word") -> Player:
    """A step player that builds the grid one word at a time. It needs no kernel."""
    if not isinstance(grid, Grid) or not grid.moves:
        raise InputError(f"replay_tiles takes a Grid with at least one word, not {grid!r}")
    return Player(lambda: _replay(grid, title))


def _replay(grid: Grid, title: str) -> Page:
    hand = "".join(sorted([*grid.rack, *grid.tiles.values()]))
    grids = list(accumulate(grid.moves, Grid.play, initial=Grid(hand)))
    sentences = [f"{len(hand)} tiles to play."]
    sentences += (f"Play {m.word} {'across' if m.step == ACROSS else 'down'}." for m in grid.moves)
    sentences.append(f"Left over: {''.join(sorted(grid.rack))}." if grid.rack else "Bananas!")
    labels = ["start", *["place"] * len(grid.moves), "end"]
    steps = [
        Step(label, ("", 0), sentence, {("panel", "rack"): [(_capital(a), "") for a in each.rack]})
        for label, sentence, each in zip(labels, sentences, [*grids, grid], strict=True)
    ]
    last = len(steps) - 1
    return Page(
        steps,
        (),
        title=title,
        text="\n".join([" ".join([f"{title}:", *sentences]), *grid.rows()]),
        key_steps=sorted({1 + k * (last - 1) // 5 for k in range(6)}),
        drawings=[_drawing([*grids, grid], [(), *(move.cells for move in grid.moves), ()])],
        legend={("vertex", "current"): "this word", ("vertex", "tree"): "earlier words"},
    )


def _drawing(grids: Sequence[Grid], newest: Sequence[Collection[int]]) -> Drawing:
    places = {cell: row_and_column(cell) for cell in grids[-1].tiles}
    rows, cols = _extent(list(places.values()))
    side = max(min(44, 440 / cols, 340 / rows), 21)
    drawing = Drawing(len(grids))
    for step, grid in enumerate(grids):
        for cell, letter in grid.tiles.items():
            centre = complex(*places[cell][::-1]) * side
            tile = Part("vertex", Box(centre, side * (0.92 + 0.92j), side / 9), cell)
            drawing.show(step, tile, "current" if cell in newest[step] else "tree")
            drawing.show(step, Part("name", Text(centre, _capital(letter), max(0.6 * side, 15))))
    return drawing


def _capital(letter: str) -> str:
    return letter.upper() if len(letter.upper()) == 1 else letter


def _tile(place: _Place) -> FancyBboxPatch:
    corner = place[0] - 0.37, place[1] - 0.37
    return FancyBboxPatch(corner, 0.74, 0.74, "round,pad=0.1", facecolor=TILE, edgecolor=GREY)


def _extent(places: Sequence[_Place]) -> tuple[int, int]:
    if not 0 < len(places) <= MAX_DRAWN_TILES:
        raise InputError(
            f"a drawing holds 1 to {MAX_DRAWN_TILES} tiles, not {len(places):,}: print the grid"
        )
    xs, ys = zip(*places, strict=True)
    return max(xs) - min(xs) + 1, max(ys) - min(ys) + 1


def _frame(ax: Axes, places: Sequence[_Place]) -> None:
    xs, ys = zip(*places, strict=True)
    ax.set(xlim=(min(xs) - 0.6, max(xs) + 0.6), ylim=(min(ys) - 0.6, max(ys) + 0.6))
    ax.set_aspect("equal")
    ax.set_axis_off()
