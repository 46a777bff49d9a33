"""Time any functions on growing inputs, and say what the times show.

A **contender** is a named function, and a **case** is one contender at one size. In a **round**,
every case is timed once, on new inputs. Each round gives one slope and one ratio, and the spread
between the rounds gives their intervals.
"""

import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal

from boggle.lab.racing.result import Race
from boggle.lab.racing.rules import Function, Rules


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
    rules = Rules(
        contenders=contenders,
        inputs=inputs,
        sizes=sizes,
        seconds=seconds,
        prepare=prepare or {},
        answer=answer,
        measure=measure,
        across=across,
        unit=unit,
        task=task,
        seed=seed,
        progress=progress,
        one_round=os.environ.get("BOGGLE_ONE_ROUND") == "1",
    )
    return Race.run(rules, stored)
