"""A Bananagrams grid as tiles: whole, or replayed word by word."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, TypeAlias, overload

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch

from boggle.bananagrams.grid import ACROSS, Grid, Move, row_and_column
from boggle.errors import InputError
from boggle.tracing.recording import Moment, record
from boggle.tracing.scope import Scope
from boggle.viz.boards import TILE, _lettering
from boggle.viz.colours import GREY, VERMILION
from boggle.viz.figures import Picture, figure
from boggle.viz.player.page import page
from boggle.viz.player.panels import State
from boggle.viz.player.scene import Scene
from boggle.viz.player.story import Story
from boggle.viz.tables import Html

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
    text = f"{title}: " * bool(title) + f"{len(letters)} tiles laid out"
    text += f", and {rack} left over." if rack else "."
    return None if ax else figure(axes, "\n".join([text, *rows]))


def replay_tiles(grid: Grid, *, title: str = "Word by word") -> Html:
    """A step player that builds the grid one word at a time. It needs no kernel."""
    if not isinstance(grid, Grid) or not grid.moves:
        raise InputError(f"replay_tiles takes a Grid with at least one word, not {grid!r}")
    hand = "".join(sorted([*grid.rack, *grid.tiles.values()]))
    story = Story((), {"place": "Play {move.word} {direction}."}, None, None)
    story.view = _TableView(grid)  # type: ignore[assignment]
    record(partial(_lay_out, hand, grid.moves), Scope(_lay_out, ()), story.observe, None)
    end = f"Left over: {''.join(sorted(grid.rack))}." if grid.rack else "Bananas!"
    story.steps[0] = story.steps[0]._replace(sentence=f"{len(hand)} tiles to play.")
    story.steps[-1] = story.steps[-1]._replace(sentence=end)
    text = " ".join([f"{title}:", *(step.sentence for step in story.steps)])
    return Html(page(story, title, ""), "\n".join([text, *grid.rows()]))


def _lay_out(hand: str, moves: Sequence[Move]) -> Grid:
    grid = Grid(hand)
    for move in moves:
        grid = grid.play(move)  # step: place
    return grid


class _TableView:
    """What the variables of _lay_out look like."""

    def __init__(self, finished: Grid) -> None:
        self._places = {}
        for cell in finished.tiles:
            row, column = row_and_column(cell)
            self._places[cell] = column, -row
        self._size = _extent(list(self._places.values()))
        self.legend = {("vertex", "current"): "this word", ("vertex", "tree"): "earlier words"}

    def words(self, moment: Moment) -> dict[str, Any]:
        move = moment.variables().get("move")
        return {"direction": "across" if move.step == ACROSS else "down"} if move else {}

    def state(self, moment: Moment) -> State:
        variables = moment.variables()
        grid = variables.get("grid") or Grid(variables["hand"])
        newest = variables["move"].cells if moment.kind == "step" else ()
        state: State = {("panel", "rack"): [(_capital(tile), "") for tile in grid.rack]}
        for cell, letter in grid.tiles.items():
            state["vertex", cell] = "current" if cell in newest else "tree"
            state["inside", cell] = _capital(letter)
        return state

    def scene(self, states: Sequence[Mapping[Any, Any]]) -> Scene:
        width, height = self._size
        side = min(44, 440 / width, 340 / height)
        scene = Scene(side * width, side * height)
        ax = scene.axes(0, side * width)
        for cell, place in self._places.items():
            scene.add(("vertex", cell), [ax.add_artist(_tile(place))], hidden=True)
            letter = ax.text(*place, "", size=0.6 * side, ha="center", va="center_baseline")
            scene.add(("inside", cell), [letter])
        _frame(ax, list(self._places.values()))
        return scene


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
