"""Which columns of a table of edges hold the two ends and the weight."""

import re
from collections.abc import Sequence

from boggle.errors import InputError

_STARTS = {"from", "source", "src", "start", "origin", "u"}
_ENDS = {"to", "target", "dst", "dest", "destination", "end", "v"}
_VERTICES = {"node", "vertex", "city", "town", "name", "id"}
_WEIGHTS = {"weight", "w", "cost", "distance", "dist", "length", "km", "miles", "time", "minutes"}
_LABELS = {"id", "index", "label", "name", "type", "note", "notes", "comment", "unnamed"}


def _words(name: object) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name)).lower()))


def _named(names: Sequence[object], usual: set[str]) -> list[int]:
    exact = [i for i, name in enumerate(names) if str(name).lower() in usual]
    return exact or [i for i, name in enumerate(names) if _words(name) & usual]


def _names_an_end(name: object) -> bool:
    """`node1`, `City A` and `Source airport` do. `Mexico City` and `West End` do not."""
    words = _words(name) - {"a", "b"}
    first = str(name).lower().partition(" ")[0]
    return first in _STARTS | _ENDS or (bool(words) and words <= _STARTS | _ENDS | _VERTICES)


def names_ends(names: Sequence[object]) -> bool:
    """Are two of these what people call the ends of an edge, such as `from` and `to`?"""
    return sum(map(_names_an_end, names)) >= 2


def names_weight(name: object) -> bool:
    """Is this what people call a weight, such as `cost` or `Distance (km)`?"""
    return bool(_words(name) & _WEIGHTS) and not str(name)[:1].isdigit()


def edge_columns(names: Sequence[object]) -> list[int]:
    """The places of the start, the end and, if there is one, the weight: by name, else by order."""
    # pandas saves its row numbers in a column with no name.
    places = [i for i, name in enumerate(names) if i > 0 or name not in ("", "Unnamed: 0")]
    if len(places) < 2:
        raise InputError("a table of edges needs two columns for the ends, and may have a weight")
    starts, ends, weights = (_named(names, usual) for usual in (_STARTS, _ENDS, _WEIGHTS))
    if len(starts) == len(ends) == 1 and starts != ends:
        chosen = starts + ends
    elif len(places) == 3 and weights == places[:1]:
        chosen = places[1:]
    elif len(places) <= 3 or places[2] in weights:
        chosen = places[:2]
    else:
        chosen = []
    others = [i for i in places if i not in chosen and not _words(names[i]) & _LABELS]
    if len(others) > 1:
        weights = _named(names, {"weight"}) or weights
        others = [i for i in others if i in weights] or others
    if not chosen or len(others) > 1:
        raise InputError(
            f"cannot tell which of the columns {', '.join(map(str, names))} hold the edges: "
            "name them source, target and weight"
        )
    return chosen + others
