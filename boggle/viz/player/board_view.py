"""What a search's variables mean on a board, and on the trie beside it."""

from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import FancyArrowPatch

from boggle.board import Board
from boggle.errors import InputError
from boggle.tracing.recording import Call, Moment
from boggle.viz.boards import cell_positions, lay_tiles
from boggle.viz.player.narration import SETBACKS
from boggle.viz.player.panels import State, chips
from boggle.viz.player.scene import Scene
from boggle.viz.player.values import in_order, plain
from boggle.viz.sketch import Sketch
from boggle.viz.tries import trie_layout

MAX_CELLS = 144


class BoardView:
    def __init__(self, board: Board, trie: Iterable[str] | None) -> None:
        if not 0 < len(board.faces) <= MAX_CELLS:
            raise InputError(
                f"the player draws boards of 1 to {MAX_CELLS} cells, not {len(board.faces):,}: "
                "use a small board, or count_steps for the totals alone"
            )
        self._board = board
        self._trie = {} if trie is None else trie_layout(trie)
        self._visited: set[str] = set()
        self.legend = {
            ("vertex", "current"): "cell",
            ("vertex", "tree"): "path",
            ("vertex", "setback"): "dead end",
            ("vertex", "tried"): "tried",
            ("vertex", "done"): "found",
        }

    def words(self, moment: Moment) -> dict[str, Any]:
        """`spelt`, for sentences: the letters along the path and on the current cell."""
        trail = self._trail(moment)
        return {"spelt": "".join(self._board.faces[cell] for cell in trail)} if trail else {}

    def draws(self, name: str) -> bool:
        return name == "path"

    def _cell(self, value: object) -> int | None:
        """A cell, given as its number or as (row, column)."""
        rows, cols = self._board.rows, self._board.cols
        match value:
            case int() if 0 <= value < rows * cols:
                return value
            case (int(row), int(col)) if 0 <= row < rows and 0 <= col < cols:
                return row * cols + col
        return None

    def _trail(self, moment: Moment) -> list[int]:
        """The path, then the cell being tried."""
        variables = moment.variables()
        path, cell = variables.get("path"), variables.get("cell")
        if moment.kind == "return":
            path, cell = moment.outcome if isinstance(moment.outcome, list) else [], None
        elif not isinstance(path, list | tuple):  # then the calls in progress are the path
            path, cell = [_place_of(call, variables) for call in moment.calls], None
        trail = [found for found in map(self._cell, path) if found is not None]
        cell = self._cell(cell)
        return trail if cell is None or trail[-1:] == [cell] else [*trail, cell]

    def state(self, moment: Moment) -> State:
        variables, trail = moment.variables(), self._trail(moment)
        label = moment.statement.label
        won = moment.kind == "return" or label in ("found", "keep")
        along = "done" if won else "tree"
        last = "done" if won else "setback" if label in SETBACKS else "current"
        state: State = {("vertex", cell): along for cell in trail}
        state |= {("edge", step): along for step in pairwise(trail)}
        if trail:
            state["vertex", trail[-1]] = last
        if trail[1:]:
            state["edge", (trail[-2], trail[-1])] = last
        spelt = self.words(moment).get("spelt", "")
        if isinstance(word := variables.get("word"), str):
            state["panel", "word"] = [(word, "value")]
        if spelt:
            state["panel", "spelt"] = [(spelt, "value")]
        found = variables.get("found")
        found = found if isinstance(found, Set | list) else None
        if found is not None:
            state["panel", "found"] = chips(
                ((plain(w), "done") for w in in_order(found)), len(found)
            )
        if self._trie:
            self._follow_in_trie(state, spelt, found or (), last)
        return state

    def _follow_in_trie(self, state: State, spelt: str, found: Any, last: str) -> None:
        passed = [prefix for prefix in self._trie if spelt and spelt.startswith(prefix)]
        self._visited.update(passed)
        for prefix in self._trie:
            look = "tree" if prefix in passed else "done" if prefix in found else "tried"
            if prefix in self._visited:
                state["vertex", "trie", prefix] = look
                state["edge", "trie", prefix] = "tree" if prefix in passed else "tried"
        if spelt in passed:
            state["vertex", "trie", spelt] = state["edge", "trie", spelt] = last
        elif passed:  # the path has left the trie
            state["warning", "trie", passed[-1]] = f"no {spelt[len(passed[-1]) :][:2]}"

    def scene(self, states: Sequence[State]) -> Scene:
        rows, cols = self._board.rows, self._board.cols
        side = min(80, (200 if self._trie else 460) / cols, 300 / rows)
        sketch = self._trie_sketch() if self._trie else None
        width, height = sketch.size + np.array([14, 0]) if sketch else (0, 0)
        scene = Scene(side * cols + width, max(side * rows, height))
        steps = {key[1]: None for state in states for key in state if key[0] == "edge"}
        steps.pop("trie", None)
        self._draw_board(scene, scene.axes(0, side * cols), steps, side)
        if sketch:
            ax = scene.axes(side * cols + 14, sketch.size[0])
            sketch.frame(ax, np.array([sketch.size[0], scene.size[1]]))
            self._draw_trie(scene, ax, sketch)
        return scene

    def _draw_board(self, scene: Scene, ax: Axes, steps: Iterable[Any], side: float) -> None:
        tiles, centres = lay_tiles(self._board, ax), cell_positions(self._board)
        scene.add(("letter",), [patch for patch in ax.patches if patch not in tiles.values()])
        for cell, tile in tiles.items():
            if self._board.faces[cell]:
                x, y = centres[cell]
                number = ax.text(
                    x - 0.27, y + 0.29, str(cell), size=side / 6, ha="center", va="center"
                )
                scene.add(("vertex", cell), [tile])
                scene.add(("number", cell), [number])
        for here, there in steps:
            clear = side * (0.27 if here % self._board.cols == there % self._board.cols else 0.29)
            arrow = FancyArrowPatch(
                centres[here],
                centres[there],
                arrowstyle="-|>",
                mutation_scale=side / 4.5,
                shrinkA=clear,
                shrinkB=clear,
                zorder=2,
            )
            scene.add(("edge", (here, there)), [ax.add_artist(arrow)], hidden=True)

    def _trie_sketch(self) -> Sketch:
        width = max(node.x for node in self._trie.values())
        height = -min(node.y for node in self._trie.values())
        across = min(max(1.3 * height / max(width, 1), 0.8), 1.4)  # a leaf's width, in levels
        return Sketch(
            list(self._trie),
            [(node.parent, p) for p, node in self._trie.items() if node.parent is not None],
            directed=False,
            size=(min(max(360, 38 * width), 130 + 80 * width), min(310, 90 + 65 * height)),
            pos={p: (node.x * across, node.y) for p, node in self._trie.items()},
            names={p: node.label or "·" for p, node in self._trie.items()},
            weights={},
            notes=dict.fromkeys(self._trie, "no m"),
        )

    def _draw_trie(self, scene: Scene, ax: Axes, sketch: Sketch) -> None:
        for prefix, node in self._trie.items():
            if node.parent is not None:
                edge = sketch.draw_edges(ax, [(node.parent, prefix)], "grey", 1)
                scene.add(("edge", "trie", prefix), edge)
            shape = "s" if node.is_word else "o"
            vertex = sketch.draw_vertices(ax, [prefix], node_shape=shape)
            warning = sketch.draw_label(ax, "note", prefix, "", weight="bold")
            scene.add(("vertex", "trie", prefix), [vertex])
            scene.add(("name", "trie", prefix), [sketch.draw_label(ax, "name", prefix, node.label)])
            scene.add(("warning", "trie", prefix), [warning])


def _place_of(call: Call, variables: Mapping[str, Any]) -> object:
    """Where a call stands: at its `cell`, its `row` and `col`, or its `die` among the `dice`."""
    arguments, die = call.arguments, call.variables.get("die")
    if die is not None and isinstance(dice := variables.get("dice"), list):
        return next((cell for cell, each in enumerate(dice) if each is die), None)
    return arguments.get("cell", (arguments.get("row"), arguments.get("col")))
