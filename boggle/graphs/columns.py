"""Which columns of a table of edges hold the two ends and the weight."""

import re
from collections.abc import Sequence

from boggle.errors import InputError

_STARTS = {"from", "source", "src", "start", "origin", "u"}
_ENDS = {"to", "target", "dst", "dest", "destination", "end", "v"}
_WEIGHTS = {"weight", "w", "cost", "distance", "dist", "length", "km", "miles", "time", "minutes"}


def _words(name: object) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(name)).lower()))


def _named(names: Sequence[object], usual: set[str]) -> list[int]:
    exact = [i for i, name in enumerate(names) if str(name).lower() in usual]
    return exact or [i for i, name in enumerate(names) if _words(name) & usual]


def edge_columns(names: Sequence[object]) -> list[int]:
    """The places of the start, the end and, if there is one, the weight: by name, else by order."""
    if len(names) < 2:
        raise InputError("a table of edges needs two columns for the ends, and may have a weight")
    starts, ends, weights = (_named(names, usual) for usual in (_STARTS, _ENDS, _WEIGHTS))
    if len(starts) == len(ends) == 1 and starts != ends:
        chosen = starts + ends
    elif len(names) == 3 and weights == [0]:
        chosen = [1, 2]
    elif len(names) <= 3:
        chosen = [0, 1]
    else:
        chosen = []
    others = [i for i in range(len(names)) if i not in chosen]
    if chosen and len(others) <= 1:
        return chosen + others
    weights = [i for i in others if str(names[i]).lower() == "weight"] or weights
    if chosen and len(weights) == 1 and weights[0] in others:
        return chosen + weights
    raise InputError(
        f"cannot tell which of the columns {', '.join(map(str, names))} hold the edges: "
        "name them source, target and weight"
    )
