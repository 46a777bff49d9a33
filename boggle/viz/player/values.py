"""Values as the player writes them: ∞ for infinity, 3 for 3.0, and a word without quotes."""

import sys
from enum import Enum
from numbers import Real

from boggle.board import Board
from boggle.running.reprs import show
from boggle.viz.graph_text import short


def brief(value: object, room: int = 60) -> str:
    return show(value, room, _spell)


def plain(value: object) -> str:
    """A value inside a sentence, where a word needs no quotation marks."""
    return short(value) if isinstance(value, str) and value else brief(value)


def _spell(value: object) -> str | None:
    if isinstance(value, Enum):
        return value.name
    if type(value) is int and value == sys.maxsize:  # a common stand-in for infinity
        return "maxsize"
    return short(value) if isinstance(value, Real | Board) else None
