"""Learn, without recording it, whether a run on a large graph spreads through it."""

import copy
import io
import random
from collections.abc import Collection, Sized
from contextlib import ExitStack, redirect_stdout
from functools import partial
from typing import Any

from boggle.tracing.contents import is_data
from boggle.tracing.recording import Moment, record
from boggle.tracing.scope import Scope


class _Spreads(Exception):
    """The run failed, or one of its collections passed the limit."""


def spreads(call: partial[Any], scope: Scope, only: Collection[str] | None, limit: int) -> bool:
    """Try the call on copies of its data. Does a variable gain more than `limit` items?"""
    given: dict[int, int] = {}

    def watch(moment: Moment) -> None:
        values = (moment.globals | moment.variables()).values()
        sizes = {id(x): len(x) for x in values if isinstance(x, Sized) and is_data(x)}
        if moment.kind == "start":
            given.update(sizes)
        if moment.kind == "error" or any(n - given.get(x, 0) > limit for x, n in sizes.items()):
            raise _Spreads

    try:
        with ExitStack() as undo, redirect_stdout(io.StringIO()):
            record(_on_copies(call, scope, undo), scope, watch, only)
    except _Spreads:
        return True
    except (RecursionError, TypeError):  # it cannot be copied, so only the real run can tell
        pass
    return False


def _on_copies(call: partial[Any], scope: Scope, undo: ExitStack) -> partial[Any]:
    """A copy of the call. Until `undo` closes, its globals and closures hold copies too."""
    copied = partial(copy.deepcopy, memo={})
    undo.callback(random.setstate, random.getstate())
    for name, home in scope.globals.items():
        if name not in home:
            undo.callback(home.pop, name, None)
        elif is_data(home[name]):
            undo.callback(home.__setitem__, name, home[name])
            home[name] = copied(home[name])
    for cell in scope.cells:
        if is_data(cell.cell_contents):
            undo.callback(setattr, cell, "cell_contents", cell.cell_contents)
            cell.cell_contents = copied(cell.cell_contents)
    trial: partial[Any] = copied(call)
    return trial
