"""The check of union-find."""

import inspect
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from types import SimpleNamespace
from typing import Any, NamedTuple

from boggle.classroom.checks.conventions.code import named, parameters
from boggle.classroom.checks.inputs import afresh, drawing, fewer
from boggle.classroom.checks.kind import (
    OVER_256,
    Convention,
    Groups,
    Growth,
    Kind,
    StructureWay,
    Way,
)
from boggle.classroom.checks.mistakes import structures as mistakes
from boggle.classroom.feedback import Note
from boggle.graphs import components
from boggle.running.reprs import show

_UNION = "union unite merge join (union|merge)(sets?|by.*) unify connect link"
_FIND = "find (find|get)(set|root|parent) root leader getitem"
_SAME = "(is|are)?(connected|same(set)?)"
_ADD = "makeset add add(item|element) makegroup insert"
_MADE = {"items": "(items)", "count": "(n)", "empty": "()"}


class Unions(NamedTuple):
    size: int
    pairs: tuple[tuple[int, int], ...]
    asks_between: bool = False  # is `find` called between the unions too?


@dataclass(frozen=True)
class UnionFindWay(StructureWay):
    cls: Any
    takes: str
    union: str
    find: str
    same: str | None
    add: str | None

    def __str__(self) -> str:
        methods = ", ".join(f"`{m}`" for m in (self.add, self.union, self.find, self.same) if m)
        return f"`{self.cls.__name__}{_MADE[self.takes]}` is used through {methods}"

    def build(self, items: Sequence[Any]) -> tuple[Any, list[Any]]:
        """A new structure, and what it calls each item."""
        names = list(items) if self.takes != "count" else list(range(len(items)))
        given: dict[str, list[Any]] = {"items": [[*names]], "count": [len(names)], "empty": []}
        sets = self.cls(*given[self.takes])
        for name in names if self.add else ():
            getattr(sets, self.add or "")(name)
        return sets, names

    def drive(self, case: Unions) -> list[list[int]]:
        sets, _ = self.build(range(case.size))
        union, find = getattr(sets, self.union), getattr(sets, self.find)
        for a, b in case.pairs:
            union(afresh(a), afresh(b))
            if case.asks_between:
                find((a + b) // 2)
        groups: dict[Any, list[int]] = {}
        for item in range(case.size):
            groups.setdefault(find(item), []).append(item)
        for a, b in combinations(range(case.size)[-8:], 2) if self.same else ():
            if bool(getattr(sets, self.same or "")(a, b)) != (find(a) == find(b)):
                raise AssertionError(f"{self.same}({a}, {b}) disagrees with {self.find}")
        return list(groups.values())

    def spelt(self, case: Unions) -> str:
        def one(a: int, b: int) -> str:
            between = f", {self.find}({(a + b) // 2})" * case.asks_between
            return f"{self.union}({a}, {b}){between}"

        unions = "".join(f"{one(*pair)}, " for pair in case.pairs[:100])
        return f"{unions}then {self.find} on the items 0 to {case.size - 1}"


def _graph(case: Unions) -> dict[int, dict[int, int]]:
    graph: dict[int, dict[int, int]] = {v: {} for v in range(case.size)}
    for a, b in case.pairs:
        graph[a][b] = graph[b][a] = 1
    return graph


def _sets(case: Unions) -> list[list[int]]:
    return sorted(map(sorted, components(_graph(case))))


def _both_ways(size: int, *texts: str) -> list[Unions]:
    return [
        Unions(size, tuple((int(pair[i]), int(pair[1 - i])) for pair in text.split()))
        for text in texts
        for i in (0, 1)
    ]


def _random(size: int, seed: int) -> Unions:
    rng = random.Random(seed)
    count = rng.randint(size // 2, size)
    pairs = tuple((rng.randrange(size), rng.randrange(size)) for _ in range(count))
    return Unions(size, pairs, asks_between=seed % 2 == 1)


class UnionFind(Kind):
    name, methods = "union-find", ("union(self, a, b)", "find(self, item)")
    forms, shapes = list(_MADE), {"sets": lambda _, sets: sets}
    mistakes = mistakes.UNION_FIND

    def ways(self, code: Any) -> Iterable[Way]:
        union, find, same, add = (named(code, name) for name in (_UNION, _FIND, _SAME, _ADD))
        if not (inspect.isclass(code) and union and find):
            return []
        made = ["items", "count"] if parameters(code, ".*") else []
        made += [] if parameters(code) else ["empty"]
        adds = [None, add] if add else [None]
        return [UnionFindWay(code, takes, union, find, same, a) for takes in made for a in adds]

    def probes(self) -> Sequence[Unions]:
        return _both_ways(4, "01", "12 03")

    def groups(self) -> Groups:
        return {
            "Items start apart": [Unions(1, ()), Unions(3, ())],
            "One union": _both_ways(3, "01", "12"),
            "Chains": _both_ways(5, "01 12", "01 12 23 34", "01 02 03"),
            "Two sets are joined": _both_ways(5, "01 23 02", "01 23 13", "01 23 03", "01 23 34 14"),
            "Items that are joined already": _both_ways(3, "00", "01 01", "01 10", "01 12 20"),
            "Random unions of up to 60 items": [_random(4 + s * s // 175, s) for s in range(100)],
            OVER_256: [Unions(270, tuple(combinations(range(265, 270), 2)))],
        }

    def growth(self) -> Growth:
        def chains(size: int) -> Unions:
            """Whichever root goes under the other, one of the two halves grows into a chain."""
            half = size // 2
            pairs = [(0, i) for i in range(1, half)] + [(i, half) for i in range(half + 1, size)]
            return Unions(size, tuple(pairs))

        sizes = "50 items", "16 times as many"
        return Growth("No chain grows long", chains(50), chains(800), 45, sizes)

    def judge(self, case: Unions, answer: Any) -> str | None:
        if answer == (right := _sets(case)):
            return None
        ours, theirs = ({v: i for i, s in enumerate(sets) for v in s} for sets in (right, answer))
        pairs = combinations(range(case.size), 2)
        a, b = next((a, b) for a, b in pairs if (ours[a] == ours[b]) != (theirs[a] == theirs[b]))
        return f"{a} and {b} should be in {'one set' if ours[a] == ours[b] else 'different sets'}."

    def smaller(self, case: Unions) -> Iterator[Unions]:
        yield from (case._replace(pairs=pairs) for pairs in fewer(case.pairs))
        used = sorted({v for pair in case.pairs for v in pair})
        if 0 < len(used) < case.size:
            pairs = tuple((used.index(a), used.index(b)) for a, b in case.pairs)
            yield case._replace(size=len(used), pairs=pairs)

    def lines(self, case: Unions) -> int:
        return 20_000 + 50 * case.size**2

    def picture(self, case: Unions) -> list[Note]:
        graph = _graph(case)
        return [drawing("Each union is an edge.", "draw_graph", graph)] * (case.size <= 12)

    def expected(self, case: Unions, convention: Convention) -> Note:
        return Note("Expected sets", show(_sets(case)), code=True)

    def prepare(self, convention: Convention, *ours: Any) -> tuple[Callable[[], Any], Any]:
        assert isinstance(convention.way, UnionFindWay)
        return partial(_as_ours, convention.way, list(ours[0])), lambda sets: sets


def _as_ours(way: UnionFindWay, items: list[Any]) -> Any:
    sets, names = way.build(items)
    name = dict(zip(items, names, strict=True))

    def find(v: Any) -> Any:
        return getattr(sets, way.find)(name[v])

    def union(u: Any, v: Any) -> bool:
        apart = bool(find(u) != find(v))
        getattr(sets, way.union)(name[u], name[v])
        return apart

    return SimpleNamespace(find=find, union=union)
