"""How an experiment is declared: its factors, its trial and its two sizes."""

import itertools
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from boggle.errors import InputError
from boggle.wordlists import load_words

Case: TypeAlias = Mapping[str, Any]  # one level of each factor
Row: TypeAlias = dict[str, Any]


def _no_columns(result: object) -> Row:
    return {}


@dataclass(frozen=True)
class Trial:
    """One case, ready to be timed. Only `run` is on the clock; the rest are given its result.

    `answer` is the value that contenders must agree on. `counts` are columns that are equal on
    every machine, taken once. `readings` are columns that are not, taken at each repeat.
    """

    run: Callable[[], Any]
    answer: Callable[[Any], object] | None = None
    counts: Callable[[Any], Mapping[str, Any]] = _no_columns
    readings: Callable[[Any], Mapping[str, Any]] = _no_columns


@dataclass(frozen=True)
class Plan:
    """One size of a study. `budget` is the most seconds that one call may take."""

    cases: Sequence[Case]
    repeats: int = 3
    budget: float = 60
    seed: int = 0
    warm_up: bool = True


@dataclass(frozen=True, kw_only=True)
class Study:
    """An experiment. `prepare` takes a keyword for each factor, and `seed`.

    Cases that differ only in the `contender` factor are timed in turns and, if `agree`, must
    give one answer. A contender that passes the budget is not run at larger levels of `grows`.
    `words` and `peers` (name to commit) go into the provenance.
    """

    name: str
    question: str
    prepare: Callable[..., Trial]
    quick: Plan
    full: Plan
    contender: str | None = None
    agree: bool = True
    grows: str | None = None
    words: Sequence[str] = ()
    peers: Mapping[str, str] = field(default_factory=dict)


class Unavailable(Exception):
    """Raised when a case needs a peer or a file that this machine lacks."""


def grid(**factors: Iterable[Any]) -> list[Case]:
    """Every combination of the factors' levels."""
    return [
        dict(zip(factors, levels, strict=True)) for levels in itertools.product(*factors.values())
    ]


def peer_path(name: str) -> Path:
    """Somebody else's program, in the folder that BOGGLE_PEERS names."""
    return _under("BOGGLE_PEERS", name)


def reference_path(name: str) -> Path:
    """Somebody else's data, in the folder that BOGGLE_DATA names."""
    return _under("BOGGLE_DATA", name)


@cache
def study_words(name_or_path: str | Path) -> list[str]:
    """A word list, read once and shared. Without it a case is unavailable, not an error."""
    try:
        return load_words(name_or_path)
    except InputError as error:
        raise Unavailable(error) from None


def _under(variable: str, name: str) -> Path:
    folder = os.environ.get(variable)
    if not folder or not (Path(folder) / name).exists():
        raise Unavailable(f"set {variable} to a folder that holds {name}")
    return Path(folder) / name
