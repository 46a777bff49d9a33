"""What the drawings of a run hand back to the player."""

from collections.abc import Sequence
from typing import Any

from boggle.tracing.snapshots import Ref, Snapshot
from boggle.viz.player.panels import State
from boggle.viz.player.values import brief
from boggle.viz.shapes.drawing import Drawing

_MAX_LETTERS = 18


class Views:
    def __init__(self, states: Sequence[State]) -> None:
        self.states = states
        self.drawings: list[Drawing] = []
        self.drawn: set[str] = set()  # the variables that need no panel
        self.words: list[dict[str, Any]] = [{} for _ in states]  # more names for each sentence
        self.hints = {"calls": "newest last"}  # how to read a panel
        self.leaves: dict[int, tuple[Any, ...]] = {}  # as in Step, by its number
        self.meanings: dict[tuple[str, str], dict[str, None]] = {}  # by kind and look

    def new_drawing(self) -> Drawing:
        self.drawings.append(Drawing(len(self.states)))
        return self.drawings[-1]

    def mean(self, look: str, meaning: str, kind: str = "vertex") -> None:
        """Say in the legend what a colour stands for."""
        if meaning:
            self.meanings.setdefault((kind, look), {})[meaning] = None


def item_text(snapshot: Snapshot, value: Any) -> str:
    """An item in its box, where a word needs no quotation marks and None is an empty box."""
    if value is None:
        return ""
    if isinstance(value, str) and value.strip() and len(value) <= _MAX_LETTERS:
        return " ".join(value.split("\n"))
    contents = snapshot.open(value)
    if contents and contents.kind == "object":
        fields = tuple(x for x in contents.data.values() if not isinstance(x, Ref | None))
        value = fields[0] if len(fields) == 1 else fields or value
    return brief(snapshot.thaw(value, 2), _MAX_LETTERS)
