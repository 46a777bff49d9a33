"""A small wrong program for each known mistake.

A mistake is named only when a student's answers are that program's, on failing and passing inputs
alike. Each module has right programs with switches, and a table of what each switch gets wrong.
"""

from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any


def each(program: Callable[..., Any], flaws: dict[str, str], *choices: Any) -> dict[str, list[Any]]:
    """For what is said of some flaws, the program with each of them, under all further choices."""
    return {
        why: [partial(program, *switches) for switches in product(names.split(", "), *choices)]
        for names, why in flaws.items()
    }
