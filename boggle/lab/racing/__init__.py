"""Time any functions on growing inputs, and say what the times show.

A **contender** is a named function, and a **case** is one contender at one size. In a **round**,
every case is timed once, on new inputs. Each round gives one slope and one ratio, and the spread
between the rounds gives their intervals.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from numbers import Real
from typing import Any, Literal

from boggle.errors import InputError
from boggle.lab.racing.result import Race
from boggle.lab.racing.rules import MEASURES, Function, Rules


def race(
    contenders: Mapping[str, Function],
    inputs: Callable[..., Any],
    sizes: Iterable[float] | None = None,
    seconds: float = 3,
    prepare: Mapping[str, Function] | None = None,
    answer: Function | Literal[False] | None = None,
    *,
    measure: str = "seconds",
    across: Mapping[str, Iterable[Any]] | None = None,
    unit: str = "items",
    task: str = "one call",
    seed: int = 0,
    stored: str | None = None,
    progress: bool | None = None,
) -> Race:
    """Race the contenders for about `seconds`. In a notebook the result shows as a plot.

    `inputs(random, size)` gives their argument, or a tuple of arguments. `prepare` maps a name
    to a conversion of those, which is not timed. The contenders' results must agree, or else
    `answer(result)` must. docs/race.md has the other options.

    >>> def numbers(random, size):
    ...     return [random.random() for _ in range(size)]
    >>> found = race({"max": max, "sort": lambda xs: sorted(xs)[-1]}, numbers, [500, 1000], 0.5)
    >>> list(found.rows.columns[:2]), set(found.rows["status"])
    (['contender', 'size'], {'ok'})
    """
    if not (isinstance(contenders, Mapping) and contenders):
        raise InputError('give each contender a name, as in race({"mine": f, "theirs": g}, inputs)')
    for name, function in [*contenders.items(), *(prepare or {}).items()]:
        if name not in contenders:
            raise InputError(f"prepare names {name!r}, which is not a contender")
        if not (isinstance(name, str) and callable(function)):
            raise InputError(f"{name!r} must be the name of a function: give f, and not f(...)")
    if not callable(inputs):
        raise InputError("inputs must be a function, inputs(random, size), that makes an input")
    if measure not in MEASURES:
        raise InputError(f"there is no measure {measure!r}; choose from {', '.join(MEASURES)}")
    if not seconds > 0:
        raise InputError(f"a race needs some time, not {seconds} seconds")
    factor, levels = _factor(across) if across else (None, [None])
    rules = Rules(
        contenders=dict(contenders),
        inputs=inputs,
        sizes=None if sizes is None else _sizes(sizes),
        seconds=seconds,
        prepare=dict(prepare or {}),
        answer=answer,
        measure=measure,
        factor=factor,
        levels=levels,
        unit=unit,
        task=task,
        seed=seed,
        progress=progress,
        one_round=os.environ.get("BOGGLE_ONE_ROUND") == "1",
    )
    return Race.run(rules, stored)


def _sizes(given: Iterable[Any]) -> list[int]:
    """Sizes are rounded, so that `1e4` and those of `numpy.logspace` work in `range`."""
    sizes = list(given) if isinstance(given, Iterable) else []
    if not sizes or not all(isinstance(n, Real) and 1 <= float(n) < float("inf") for n in sizes):
        raise InputError("sizes must be a list of numbers from 1 up, such as [100, 1000, 10_000]")
    return sorted({round(float(size)) for size in sizes})


def _factor(across: Mapping[str, Iterable[Any]]) -> tuple[str, list[Any]]:
    (name, levels), *others = ((name, list(dict.fromkeys(v))) for name, v in across.items())
    if others or not levels or name in ("contender", "size", "seed", "repeat", "plan", *MEASURES):
        raise InputError('across takes one factor of your own, such as {"side": [3, 4, 5]}')
    return name, levels
