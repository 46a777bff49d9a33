"""A Bananagrams grid as tiles: whole, or replayed word by word."""

from collections.abc import Collection, Sequence
from itertools import accumulate

from matplotlib.axes import Axes

from boggle.bananagrams.grid import ACROSS, Grid, row_and_column
from boggle.errors import InputError
from boggle.viz.outputs import PictureOrNone
from boggle.viz.player.page import Page, Player, Step
from boggle.viz.shapes.drawing import Drawing
from boggle.viz.shapes.painting import present
from boggle.viz.shapes.tiling import capitalised, face, tile

MAX_DRAWN_TILES = 300
_SIDE = 44


def draw_tiles(
    grid: Grid | Sequence[str], *, ax: Axes | None = None, title: str | None = None
) -> PictureOrNone:
    """Draw a grid, or rows with "." for a gap. Tiles left on the rack go below, in grey."""
    if isinstance(grid, Grid):
        rows, rack = grid.rows(), "".join(sorted(grid.rack))
    elif isinstance(grid, Sequence):
        rows, rack = grid.split() if isinstance(grid, str) else list(grid), ""
    else:
        raise InputError(f"draw_tiles takes a Grid or its rows, not {grid!r}")
    laid = {(y, x): a for y, row in enumerate(rows) for x, a in enumerate(row) if a != "."}
    wrap = max([12, *map(len, rows)])
    left = {(len(rows) + 1 + i // wrap, i % wrap): letter for i, letter in enumerate(rack)}
    _require_drawable(len(laid) + len(left))
    zoom = min(1, 15 / max(_extent([*laid, *left])))
    drawing = Drawing()
    for place, letter in (laid | left).items():
        drawing.add(tile(*place, _SIDE), "tried" if place in left else "plain")
        drawing.add(face(*place, _SIDE, capitalised(letter)))
    text = f"{len(laid)} tiles laid out" + (f", and {rack} left over." if rack else ".")
    return present(drawing, f"{title}: " * bool(title) + "\n".join([text, *rows]), title, ax, zoom)


def replay_tiles(grid: Grid, *, title: str = "Word by word") -> Player:
    """A step player that builds the grid one word at a time. It needs no kernel."""
    if not isinstance(grid, Grid) or not grid.moves:
        raise InputError(f"replay_tiles takes a Grid with at least one word, not {grid!r}")
    _require_drawable(len(grid.tiles))
    return Player(lambda: _replay(grid, title))


def _replay(grid: Grid, title: str) -> Page:
    hand = "".join(sorted([*grid.rack, *grid.tiles.values()]))
    grids = list(accumulate(grid.moves, Grid.play, initial=Grid(hand)))
    sentences = [f"{len(hand)} tiles to play."]
    sentences += (f"Play {m.word} {'across' if m.step == ACROSS else 'down'}." for m in grid.moves)
    sentences.append(f"Left over: {''.join(sorted(grid.rack))}." if grid.rack else "Bananas!")
    labels = ["start", *["place"] * len(grid.moves), "end"]
    racks = [[(capitalised(letter), "") for letter in each.rack] for each in [*grids, grid]]
    steps = [
        Step(label, ("", 0), sentence, {("panel", "rack"): rack})
        for label, sentence, rack in zip(labels, sentences, racks, strict=True)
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
    side = max(min(_SIDE, 440 / cols, 340 / rows), 21)
    drawing = Drawing(len(grids))
    for step, grid in enumerate(grids):
        for cell, letter in grid.tiles.items():
            look = "current" if cell in newest[step] else "tree"
            drawing.show(step, tile(*places[cell], side), look)
            drawing.show(step, face(*places[cell], side, capitalised(letter)))
    return drawing


def _require_drawable(tiles: int) -> None:
    if not 0 < tiles <= MAX_DRAWN_TILES:
        raise InputError(
            f"a drawing holds 1 to {MAX_DRAWN_TILES} tiles, not {tiles:,}: print the grid"
        )


def _extent(places: Sequence[tuple[int, int]]) -> tuple[int, int]:
    rows, cols = (max(each) - min(each) + 1 for each in zip(*places, strict=True))
    return rows, cols
