"""What a graph algorithm's variables mean on a drawing, going by their names."""

from collections import deque
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from itertools import pairwise
from typing import Any

from boggle.tracing.recording import Moment
from boggle.viz.graph_text import short
from boggle.viz.player.graph_scene import graph_scene
from boggle.viz.player.narration import SETBACKS
from boggle.viz.player.panels import Chip, State, chips, stack_chips
from boggle.viz.player.scene import Scene
from boggle.viz.player.values import plain

MAX_TABLE_COLUMNS = 26
# What our algorithms call each variable, and what students often call it.
_ALSO_CALLED = {
    "u": ("node", "current", "cur", "vertex"),
    "v": ("neighbour", "neighbor", "nbr", "nxt"),
    "seen": ("visited",),
    "heap": ("pq",),
    "dist": ("distance", "distances"),
    "prev": ("previous", "came_from"),
}
_OUR_NAME = {theirs: ours for ours, names in _ALSO_CALLED.items() for theirs in names}
_DRAWN = {"dist", "prev", "done", "seen", "heap", "tree", "tour"}


class GraphView:
    def __init__(self, graph: Mapping[Any, Any], pos: Mapping[Any, Any] | None) -> None:
        self._graph, self._pos = graph, pos
        self._stale: list[Any] = []
        self._legs: set[frozenset[Any]] = set()  # of the tour, a step ago
        self.legend = {
            ("vertex", "current"): "u",
            ("vertex", "next"): "v",
            ("vertex", "waiting"): "waiting",
            ("vertex", "tried"): "may yet improve",
            ("vertex", "done"): "visited",
            ("edge", "tree"): "prev",
            ("edge", "waiting"): "in the heap",
            ("edge", "done"): "path found",
        }

    def words(self, moment: Moment) -> dict[str, Any]:
        return {}

    def draws(self, name: str) -> bool:
        return _OUR_NAME.get(name, name) in _DRAWN

    def scene(self, states: Sequence[State]) -> Scene:
        return graph_scene(self._graph, self._pos, states)

    def state(self, moment: Moment) -> State:
        variables = moment.variables()
        theirs = {_OUR_NAME[name]: name for name in variables if name in _OUR_NAME}
        for ours, look in ("u", "current"), ("v", "next"):
            if ours in theirs and ours not in variables:
                self.legend["vertex", look] = theirs[ours]
        variables = {ours: variables[name] for ours, name in theirs.items()} | variables
        if moment.kind == "return" and "tour" in variables and isinstance(moment.outcome, list):
            variables["tour"] = moment.outcome
            self._legs = set()
        state: State = {}
        dist, prev = _mapping(variables.get("dist")), _mapping(variables.get("prev"))
        done = self._members(variables.get("done"))
        reached = [v for v, d in dist.items() if d not in (None, float("inf"))]
        reached += [v for v, u in prev.items() if u is not None or v == variables.get("source")]
        reached += self._members(variables.get("seen"))
        if "done" in variables:
            self.legend["vertex", "done"] = "done"
        self._colour(state, reached, _look_of_reached(moment, variables))
        self._colour(state, (call.variables.get("u") for call in moment.calls[:-1]), "waiting")
        self._link(state, ((u, v) for v, u in prev.items()), "tree")
        self._frontier(state, variables, done)
        self._colour(state, done, "done")
        self._trees_and_tours(state, variables)
        if moment.kind != "return":
            self._focus(state, variables, moment.statement.label in SETBACKS)
        elif self._has(target := variables.get("target")):
            self._link(state, _way_back(prev, target), "done")
        if "tree" not in variables:  # Prim's dist is not a distance from anywhere
            state |= {("note", v): plain(d) for v, d in dist.items() if d is not None}
        if len(self._graph) <= MAX_TABLE_COLUMNS:
            self._table(state, variables, dist, prev, done)
        return state

    def _has(self, v: object) -> bool:
        try:
            return v in self._graph
        except TypeError:  # a list, say
            return False

    def _members(self, group: object) -> list[Any]:
        """The vertices in a set or a list, or marked True in a dict or a list."""
        if isinstance(group, list) and all(isinstance(x, bool) for x in group):
            group = dict(enumerate(group))
        if isinstance(group, Mapping):
            return [v for v, marked in group.items() if marked is not False]
        return list(filter(self._has, group)) if isinstance(group, Set | list) else []

    def _colour(self, state: State, vertices: Iterable[Any], look: str) -> None:
        state |= {("vertex", v): look for v in vertices if self._has(v)}

    def _link(self, state: State, edges: Iterable[Any], look: str) -> None:
        for u, v in edges:
            if self._has(u) and self._has(v) and v in self._graph[u]:
                state.pop(("edge", (u, v)), None)  # so that this look comes after its opposite's
                state["edge", (u, v)] = look

    def _frontier(self, state: State, variables: Mapping[str, Any], done: list[Any]) -> None:
        for name in "queue", "improved", "stack", "heap", "order":
            items = variables.get(name)
            if not isinstance(items, list | deque):
                continue
            if name == "heap":
                row = self._heap(state, items, done, of_edges="tree" in variables)
            elif name == "stack":
                row = stack_chips(items, self._name)
            else:
                row = chips(((self._name(item), "") for item in items), len(items), limit=16)
            state["panel", name] = row
            if name != "heap" and "tour" not in variables:
                self._colour(state, items, "done" if name == "order" else "waiting")

    def _name(self, item: Any) -> str:
        if not self._has(item) and _is_edge(item) and self._has(item[0]) and self._has(item[1]):
            return f"{plain(item[0])}–{plain(item[1])}" + "".join(f": {plain(w)}" for w in item[2:])
        return plain(item)

    def _heap(self, state: State, heap: Any, done: list[Any], of_edges: bool) -> list[Chip]:
        """Entries in the order they will leave. One that has been bettered is stale."""
        try:
            entries = sorted(heap)
        except TypeError:
            entries = list(heap)
        row, met = [], set(done)
        for entry in entries:
            if not isinstance(entry, tuple | list) or len(entry) < 2 or not self._has(entry[-1]):
                row.append((plain(entry), ""))
                continue
            priority, *_, v = entry
            is_edge = of_edges and len(entry) > 2 and entry[-2] != v
            if v in met and entry not in self._stale:
                self._stale.append(entry)
            met.add(v)
            stale = entry in self._stale
            name = f"{plain(entry[-2])}–{plain(v)}" if is_edge else plain(v)
            row.append((f"{name}: {plain(priority)}", "stale" if stale else ""))
            if not stale:
                self._colour(state, [v], "waiting")
                self._link(state, [entry[-2:]] if is_edge else [], "waiting")
        return chips(row, len(row), limit=16)

    def _trees_and_tours(self, state: State, variables: Mapping[str, Any]) -> None:
        if isinstance(tree := variables.get("tree"), list):
            edges = [edge[:2] for edge in tree if _is_edge(edge)]
            self.legend["edge", "tree"] = "tree"
            self._link(state, edges, "tree")
            self._colour(state, (v for edge in edges for v in edge), "done")
        forest = variables.get("forest")
        if parent := _mapping(getattr(forest, "parent", forest)):
            groups: dict[Hashable, list[str]] = {}
            for v in parent:
                root = next((u for u, _ in reversed(_way_back(parent, v))), v)
                groups.setdefault(root, []).append(plain(v))
            row = [(_braces(group), "done" if group[1:] else "") for group in groups.values()]
            state["panel", "forest"] = chips(row, len(row), limit=16)
        if isinstance(tour := variables.get("tour"), list) and all(map(self._has, tour)):
            legs = list(pairwise(tour + tour[:1] if len(tour) == len(self._graph) else tour))
            self.legend |= {("edge", "tree"): "tour", ("edge", "current"): "just added"}
            self._link(state, legs, "tree")
            if self._legs:
                self._link(
                    state, [leg for leg in legs if frozenset(leg) not in self._legs], "current"
                )
            self._legs = set(map(frozenset, legs))
            self._colour(state, tour, "done")
            length = sum(_mapping(self._graph[u]).get(v, 0) for u, v in legs)
            state["panel", "tour length"] = [(short(length), "value")]

    def _focus(self, state: State, variables: Mapping[str, Any], setback: bool) -> None:
        u, v = variables.get("u"), variables.get("v")
        self._colour(state, [v], "next")
        self._colour(state, [u], "setback" if setback and v is None else "current")
        edge = (variables.get("parent"), u) if v is None else (u, v)
        self._link(state, [edge], "setback" if setback else "current")

    def _table(
        self, state: State, variables: Mapping[str, Any], dist: Any, prev: Any, done: list[Any]
    ) -> None:
        for v in self._graph:
            row = {
                "dist": plain(dist.get(v, float("inf"))),
                "prev": "–" if prev.get(v) is None else plain(prev[v]),
                "done": "✓" * (v in done),
            }
            state |= {("cell", name, v): text for name, text in row.items() if name in variables}


def _look_of_reached(moment: Moment, variables: Mapping[str, Any]) -> str:
    """Green is for ever. With weights and no `done`, a distance is not certain until the end."""
    if "done" in variables:
        return "waiting"
    weighs = "weight" in moment.calls[0].code.co_varnames and "seen" not in variables
    all_certain = moment.kind == "return" and "target" not in variables
    return "tried" if weighs and not all_certain else "done"


def _mapping(value: object) -> Mapping[Any, Any]:
    """A dict by vertex. When vertices are numbers, some people use a list."""
    if isinstance(value, list):
        return dict(enumerate(value))
    return value if isinstance(value, Mapping) else {}


def _is_edge(item: object) -> bool:
    return isinstance(item, tuple | list) and len(item) in (2, 3)


def _way_back(prev: Mapping[Any, Any], v: Any) -> list[tuple[Any, Any]]:
    """The links from v up to its root, stopping if faulty code has made a circle of them."""
    links: list[tuple[Any, Any]] = []
    while isinstance(v, Hashable) and prev.get(v) not in (None, v) and len(links) < len(prev):
        links.append((prev[v], v))
        v = prev[v]
    return links


def _braces(names: list[str]) -> str:
    return "{" + ", ".join(names[:8] + [f"… {len(names) - 8} more"] * (len(names) > 8)) + "}"
