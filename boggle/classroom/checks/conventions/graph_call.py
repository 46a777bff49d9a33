"""One way to hand a graph to a function, a method or a class."""

import re
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from boggle.classroom.checks.conventions import code as study
from boggle.classroom.checks.conventions.code import CONTAINERS, Entry
from boggle.classroom.checks.conventions.graph_forms import Form
from boggle.classroom.checks.conventions.graph_places import places
from boggle.classroom.checks.kind import NUMBERS, OVER_256, PARALLEL, WEIGHTS, WORDS, Call, Way
from boggle.classroom.checks.kinds.graph_cases import GraphCase, small_graph
from boggle.running.attempts import completed
from boggle.running.reprs import show

COUNT = "num.*|no?of.*|n(vert|node).*|.*count|size|vertices|nodes|vertexes"
_NAMINGS = {"any": "", "strings": ", with strings as vertices"} | {
    first: f", with vertices numbered from {first}" for first in "01"
}


@dataclass(frozen=True)
class GraphWay(Way):
    entry: Entry
    built_with: tuple[str, ...]  # the role of each argument of the class
    called_with: tuple[str, ...]  # and of the function
    form: Form
    home: str  # where the graph goes, if it is no argument: "self", "self.name" or a global's name
    naming: str
    once: bool  # the code takes each edge that is listed to go both ways
    by_object: bool  # the source is given as a vertex object, not by its name
    source_first: bool  # the code is given only edges, so the first must show it where to start

    @property
    def takes(self) -> str:  # type: ignore[override]
        return self.form.name

    @property
    def uses_globals(self) -> bool:  # type: ignore[override]
        used = study.globals_read(self.entry.function)
        return any(isinstance(x, CONTAINERS) or _is_count(name, x) for name, x in used.items())

    @property
    def roles(self) -> tuple[str, ...]:
        return self.built_with + self.called_with

    @property
    def essentials(self) -> object:
        alike = self.takes.endswith(("dicts", "lists", "sets")) or self.takes == "vertex objects"
        return self.entry, self.roles, self.home, self.once, alike or self.form.words

    def __str__(self) -> str:
        roles = ", ".join(self.called_with if self.entry.function else self.built_with)
        home = f" in `{self.home}`" if self.home not in ("", "self") else ""
        graph = "an undirected graph" if self.once else "the graph"
        form = f"{self.form.words}{home}{_NAMINGS[self.naming]}"
        return f"`{self.entry.name}({roles})` takes {graph} as {form}"

    def tries(self, title: str) -> bool:
        return {
            WORDS: self.naming not in "01",
            NUMBERS: self.naming != "strings",
            WEIGHTS: self.form.weighted,
            PARALLEL: self.form.parallel and not {"weights", "edge-weights"} & {*self.roles},
            # Right code for a matrix often takes V³ steps.
            OVER_256: self.naming != "strings" and not self.takes.startswith("matrix"),
        }.get(title, True)

    def versions(self, case: GraphCase) -> list[GraphCase]:
        case = self.translated(case)
        if not self._can_hold(case):
            return []
        if "target" not in self.roles or case.target is not None:
            return [case]
        others = [v for v in case.vertices if v != case.source]
        return [replace(case, target=v) for v in (others if len(others) < 7 else others[-2:])]

    def translated(self, case: GraphCase) -> GraphCase:
        case = case.undirected() if self.once else case
        if self.source_first:
            case = replace(case, edges=tuple(sorted(case.edges, key=lambda e: e[0] != case.source)))
        if "source" not in self.roles:
            first = tuple(dict.fromkeys([case.source, *case.vertices]))
            case = replace(case, vertices=first, whole=True)
        if self.naming == "strings":
            return case.renamed([str(v) for v in case.vertices])
        if self.naming != "any":
            return case.renamed([i + int(self.naming) for i in range(len(case.vertices))])
        return case

    def _can_hold(self, case: GraphCase) -> bool:
        if self.takes.startswith("matrix"):
            zero = self.takes == "matrix"
            if any(u == v or (zero and weight == 0) for u, v, weight in case.edges):
                return False
        if self.form.edges and not {"count", "vertices"} & set(self.roles):
            ends = {v for edge in case.edges for v in edge[:2]}
            if len(ends) < len(case.vertices) or (
                self.source_first and case.edges[0][0] != case.source
            ):
                return False
        # Code that numbers its vertices may follow C in writing 10**9 for infinity.
        return self.naming not in "01" or all(edge[2] < 1000 for edge in case.edges)

    def settled(self, error_on: Callable[[Any], BaseException | None]) -> Way:
        letters = small_graph("ab bc")
        if self.naming != "any" or error_on(letters):
            return self
        only_text = isinstance(error_on(letters.renamed([1, 2, 3])), TypeError)
        return replace(self, naming="strings") if only_text else self

    def prepare(self, case: GraphCase) -> Call:
        graph, objects = self.form.build(case, self.once)
        known = objects if self.by_object else {}
        built, called = (
            [_argument(role, case, graph, known, self.once) for role in roles]
            for roles in (self.built_with, self.called_with)
        )
        cls, function = self.entry
        instance = graph if self.home == "self" else cls(*built) if cls and function else None
        if self.home.startswith("self."):
            setattr(instance, self.home[5:], graph)
        arguments = called if function else built
        roles = self.called_with if function else self.built_with
        kept = {f"argument {i + 1}": arguments[i] for i, r in enumerate(roles) if "empty" in r}
        run: Any = function or cls
        if self.home and not self.home.startswith("self"):
            kept |= _fresh_globals(run, self.home, graph, case)
            run = partial(_with_globals, run, kept)

        def text() -> str:
            opaque = objects or self.takes in ("networkx", "own class")
            shown = show(case.listed(self.once) if opaque else graph, 600)
            spelt = {"graph": shown, "source": show(case.source), "target": show(case.target)}
            each = (spelt.get(role) or show(a) for role, a in zip(roles, arguments, strict=True))
            call = f"{self.entry.name}({', '.join(each)})"
            return call if "graph" in roles else f"{call} on {shown}"

        first = [instance] if cls and function else []
        found = partial(places, instance, kept, objects, graph)
        given = () if objects or self.takes == "own class" else (graph,)
        return Call(run, (*first, *arguments), text, given, found)


def _argument(role: str, case: GraphCase, graph: Any, objects: Any, once: bool) -> Any:
    if role in ("source", "target"):
        return objects.get(getattr(case, role), getattr(case, role))
    makers: dict[str, Callable[[], Any]] = {
        "graph": lambda: graph,
        "count": lambda: len(case.vertices),
        "vertices": lambda: list(case.vertices),
        "weights": lambda: {u: dict(row) for u, row in case.graph.items()},
        "edge-weights": lambda: {(u, v): w for u, v, w in case.listed(once=False)},
    }
    return (makers | {"empty-set": set, "empty-list": list, "empty-dict": dict})[role]()


def _is_count(name: str, value: object) -> bool:
    return type(value) is int and bool(re.fullmatch(f"n|v|{COUNT}", study.squeezed(name)))


def _fresh_globals(function: Any, home: str, graph: Any, case: GraphCase) -> dict[str, Any]:
    """The globals that go with a graph in a global, as they would be before a run on this one."""
    fresh: dict[str, Any] = {}
    for name, old in sorted(study.globals_read(function).items()):
        if _is_count(name, old):
            fresh[name] = len(case.vertices)
        elif isinstance(old, list) and old and all(type(x) is bool or x == old[0] for x in old):
            fresh[name] = [type(old[0]) is not bool and copy(old[0])] * (len(case.vertices))
        elif isinstance(old, CONTAINERS):
            fresh[name] = copy(old)
            fresh[name].clear()
    return fresh | {home: graph}


def _with_globals(function: Any, fresh: dict[str, Any], *arguments: Any) -> Any:
    space = function.__globals__
    names = [name for name in fresh if " " not in name]
    before = {name: space[name] for name in names if name in space}
    space.update({name: fresh[name] for name in names})
    try:
        return completed(function(*arguments))
    finally:
        fresh.update({name: space.pop(name) for name in names})
        space.update(before)
