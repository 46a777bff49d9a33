"""Instant feedback on an exercise: a value to predict, or a short function to write."""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from numbers import Real
from operator import eq
from typing import Any

from boggle.classroom.checks.inputs import equals_anything
from boggle.classroom.feedback import Feedback, Note
from boggle.errors import InputError
from boggle.running import attempts
from boggle.running.reprs import show


def check_answer(
    answer: object,
    expected: object,
    hints: Mapping[Any, str] | None = None,
    explain: str = "",
    *,
    hint: str = "",
    tolerance: float = 1e-9,
    choices: Iterable[object] = (),
) -> Feedback:
    """Compare an answer with the right one, without giving the right one away.

    `hints` maps likely wrong answers to what is wrong with each; `hint` is advice for all the
    others, and must be true of any. An answer that is none of the `choices` is told only that.
    A number may be out by the fraction `tolerance`. Letter case and outer spaces do not count.
    """
    if _has_blank(answer):
        return Feedback(
            "Not attempted", "Put your answer in place of the three dots, and run the cell again."
        )
    if same(answer, expected, tolerance, any_case=True):
        return Feedback("Passed", explain)
    fits, choices = partial(same, answer, tolerance=tolerance, any_case=True), list(choices)
    given, wanted = _kind(answer), _kind(expected)
    if why := next((why for wrong, why in (hints or {}).items() if fits(wrong)), ""):
        note = Note("Hint", why)
    elif choices and not any(map(fits, choices)):
        note = Note("Hint", f"Choose from {', '.join(map(show, choices))}.")
    elif wanted and given != wanted and (given, wanted) != ("a list", "a set"):
        note = Note("Hint", f"The answer is {wanted}.")
    else:
        note = Note("General advice", hint)
    return Feedback("Not yet", f"{show(answer)} is not the answer.", (note,) if note.text else ())


def check_function(
    function: Callable[..., object],
    cases: Iterable[tuple[Sequence[object], object]],
    hint: str = "",
    explain: str = "",
    *,
    mistakes: Mapping[str, Callable[..., object]] | None = None,
) -> Feedback:
    """Call `function(*arguments)` for each `(arguments, expected)`, and show the first failure.

    Lists, dicts and sets are copied before each call, so changing them harms no later case.
    `hint` is advice that is true of any failure. `mistakes` maps what to say to a wrong function,
    and is said only if the two functions agree on every case.
    """
    from boggle.classroom.keys.cases import EXAMPLES, Case, ListedKey  # keys imports this module
    from boggle.classroom.keys.judging import judge_code

    mistakes = mistakes or {}
    key = ListedKey("", 1, (), None, None, None, dict(enumerate(mistakes)), hint, explain, 1e-9)
    for given, expected in cases:
        arguments = tuple(given)
        mistaken = tuple(key.behaviour(wrong, arguments) for wrong in mistakes.values())
        key.cases.append(Case(EXAMPLES, arguments, (expected,), None, mistaken, None))
    if not key.cases:
        raise InputError("there are no cases, so any function would pass")
    return judge_code(key, function, attempts.MAX_SECONDS)


def _plain(value: Any) -> Any:
    """numpy's and pandas' values as Python's own, and every kind of sequence as a list."""
    if hasattr(value, "tolist") and not isinstance(value, type):
        value = value.tolist()
    for base, exactly in ((str, str.__str__), (int, int.__int__), (float, float.__float__)):
        if isinstance(value, base) and not isinstance(value, bool):
            return exactly(value)  # type: ignore[arg-type]  # a subclass may redefine equality
    return list(value) if isinstance(value, tuple | deque) else value


def _has_blank(answer: object) -> bool:
    if isinstance(answer, dict):
        answer = list(answer.values())
    if isinstance(answer, list | tuple | set):
        return any(_has_blank(item) for item in answer)
    return answer is ...


def _kind(value: object) -> str:
    kinds = {
        bool: "True or False",
        Real: "a number",
        str: "a string, in quotes",
        list: "a list",
        set | frozenset: "a set",
        Mapping: "a dict",
    }
    return next((name for kind, name in kinds.items() if isinstance(_plain(value), kind)), "")


def same(given: object, expected: object, tolerance: float = 1e-9, any_case: bool = False) -> bool:
    """Equality that forgives a tuple for a list, a list for a set, and rounding in a float."""
    alike = partial(same, tolerance=tolerance, any_case=any_case)
    match _plain(given), _plain(expected):
        case str(a), str(b) if any_case:
            return a.strip().casefold() == b.strip().casefold()
        case int(a), int(b) if tolerance < 1e-6:  # a large count must be exact
            return a == b
        case (int() | float() | Fraction()) as a, (int() | float()) as b:
            margin = max(abs(b) * tolerance, 1e-12) if abs(b) < sys.float_info.max else 0
            return b - margin <= a <= b + margin
        case list(a), list(b):
            return len(a) == len(b) and all(map(alike, a, b))
        case (list() | set() | frozenset()) as a, (set() | frozenset()) as b:
            return a == b or (len(a) == len(b) and all(any(alike(x, y) for x in a) for y in b))
        case a, b if isinstance(a, Mapping) and isinstance(b, Mapping):
            return a.keys() == b.keys() and all(alike(a[key], b[key]) for key in b)
        case a, b:
            try:
                equal = a.equals if hasattr(a, "equals") else partial(eq, a)
                return bool(equal(b)) and not equal(object()) and not equals_anything(a)
            except Exception:  # values that cannot be compared are not the same
                return False
    return False
