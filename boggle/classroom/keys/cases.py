"""An exercise's key, and the cases that are made from its generator and its reference."""

import random
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from boggle.classroom.checks.inputs import fewer, size
from boggle.errors import InputError
from boggle.running.attempts import attempt, completed
from boggle.running.reprs import show

Code = Callable[..., Any]
EXAMPLES, HIDDEN = "The examples", "The hidden cases"
GROUPS = (EXAMPLES, "Small inputs", "Medium inputs", "Large inputs", HIDDEN)
_SHOWN, _UNSEEN = 36, 72  # generated cases in the student's copy, and the others used in marking


class Case(NamedTuple):
    group: str
    arguments: tuple[Any, ...]
    expected: tuple[Any, ...]  # the reference's result, or empty if a judge alone decides
    max_steps: int | None
    mistaken: tuple[str, ...]  # what each known wrong program gives
    recipe: tuple[int, tuple[float, ...]] | None  # the generator's size and random numbers
    unseen: bool = False  # is it used only in marking?
    max_work: int | None = None


@dataclass
class Key:
    """All that is known about one exercise. A student's copy lacks the last six."""

    title: str
    points: float
    answer: tuple[Any, ...]  # the right value, or empty
    judge: Code | None
    run: Code | None
    picture: Code | None
    hints: dict[Any, str]
    hint: str
    explain: str
    tolerance: float
    cases: list[Case] = field(default_factory=list)
    forbid: dict[str, str] = field(default_factory=dict)  # from full names to the given ones
    reference: Code | None = None
    inputs: Code | None = None
    sizes: Sequence[int] = ()
    max_steps: Code | None = None
    mistakes: Sequence[Code] = ()
    max_work: Code | None = None

    def fresh(self, arguments: tuple[Any, ...]) -> tuple[Any, ...]:
        return deepcopy(arguments)

    def call(self, code: Code, arguments: tuple[Any, ...]) -> Any:
        return completed(self.run(code, *arguments) if self.run else code(*arguments))

    def case(self, group: str, given: Any, recipe: Any = None) -> Case:
        arguments = _arguments(given)
        expected: tuple[Any, ...] = ()
        if self.reference:
            try:
                expected = (self.call(self.reference, deepcopy(arguments)),)
            except Exception as error:
                problem = f"the reference raised {error!r} on the arguments {show(arguments)}"
                raise InputError(f"{self.title}: {problem}") from error
        limits = self.max_steps, self.max_work
        steps, work = (int(limit(*deepcopy(arguments))) if limit else None for limit in limits)
        mistaken = tuple(self.behaviour(wrong, arguments) for wrong in self.mistakes)
        return Case(group, arguments, expected, steps, mistaken, recipe, group == HIDDEN, work)

    def behaviour(self, code: Code, arguments: tuple[Any, ...]) -> str:
        """What the code does with an input, in a form that can be compared."""
        fresh = self.fresh(arguments)
        outcome = attempt(lambda: self.call(code, fresh), lines=200_000)
        if outcome.finished:
            return show(outcome.value, 2000)
        return outcome.stopped or type(outcome.error).__name__

    def generated(self, *, hidden: bool) -> list[Case]:
        """New cases, in three groups by size. They are the same on every run."""
        if not self.inputs:
            return []
        cases, count, sizes = [], _UNSEEN if hidden else _SHOWN, self.sizes
        seen = {show(case.arguments, 10_000) for case in self.cases}
        for i in range(count):
            rank = i * len(sizes) // count
            arguments, recipe = self._generate(sizes[rank], f"{self.title} {hidden} {i}")
            if (text := show(arguments, 10_000)) not in seen:
                seen.add(text)
                case = self.case(GROUPS[1 + 3 * rank // len(sizes)], arguments, recipe)
                cases.append(case._replace(unseen=hidden))
        return cases

    def smaller(self, case: Case) -> Iterator[Case]:
        """Simpler cases. They come from the generator, so they are legal inputs."""
        if not (self.inputs and case.recipe):
            return
        now, draws = case.recipe
        less = [n for n in self.sizes if n < now]
        recipes = [(n, draws) for n in less[:12]]
        recipes += [(n, ()) for n in less[:12] for _ in range(4)]
        if len(draws) <= 100:
            recipes += [(n, rest) for n in [*less[-1:], now] for rest in fewer(draws)]
            for i, x in enumerate(draws):
                recipes += [(now, (*draws[:i], y, *draws[i + 1 :])) for y in (0.0, x / 2) if x]
        for seed, (n, given) in enumerate(recipes):
            try:
                arguments, recipe = self._generate(n, str(seed), given)
                if size(arguments) < size(case.arguments):
                    yield self.case(case.group, arguments, recipe)
            except Exception:  # a corner that the instructor's code does not handle
                continue

    def _generate(self, n: int, seed: str, given: Sequence[float] = ()) -> tuple[Any, Any]:
        assert self.inputs
        source = _Replay(seed)
        source.given, source.draws = iter(given), []
        return _arguments(self.inputs(source, n)), (n, tuple(source.draws))


class ListedKey(Key):
    """The key of `check_function`, whose arguments need not all be things that can be copied."""

    def fresh(self, arguments: tuple[Any, ...]) -> tuple[Any, ...]:
        containers = (list, dict, set, deque, tuple)
        return tuple(deepcopy(each) if isinstance(each, containers) else each for each in arguments)


def in_order(cases: list[Case]) -> list[Case]:
    return sorted(cases, key=lambda case: (GROUPS.index(case.group), size(case.arguments)))


def _arguments(given: Any) -> tuple[Any, ...]:
    return deepcopy(given if type(given) is tuple else (given,))


class _Replay(random.Random):
    """Gives the numbers that it is told to, then random ones, and remembers them all."""

    given: Iterator[float]
    draws: list[float]

    def random(self) -> float:
        self.draws.append(next(self.given, super().random()))
        return self.draws[-1]

    def getrandbits(self, k: int, /) -> int:
        return int(self.random() * 2**k) if k <= 53 else super().getrandbits(k)
