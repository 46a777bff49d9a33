"""Colour a graph by what the variables hold. Each look stands for a fact that its legend states."""

from collections.abc import Iterable
from itertools import pairwise
from math import inf
from typing import Any

from boggle.tracing.roles import Roles
from boggle.tracing.roles.graph import Edge
from boggle.tracing.roles.groups import Group
from boggle.tracing.variables import MISSING, members
from boggle.viz.graph_text import is_directed
from boggle.viz.player.narration import DEAD_ENDS
from boggle.viz.player.panels import State
from boggle.viz.player.values import brief
from boggle.viz.player.views import Views

_MAX_SPARE_TAGS = 4


class GraphView:
    def __init__(self, roles: Roles, views: Views, *, labelled: bool) -> None:
        self._roles, self._graph, self._run = roles, roles.graph, roles.evidence.run
        self._views = views
        self._is_directed = roles.graph.directed or is_directed(roles.graph.edges)
        self._state: State = {}
        self._legs: set[frozenset[Any]] = set()  # of the route, a step ago
        # With no variable that marks vertices, green is for those that left the frontier for good.
        self._shows_left = bool(not roles.marked and roles.frontier and roles.frontier.is_final)
        self.tagged = roles.walkers
        if not (self._graph.numbered or self._graph.gridded or (labelled and self.tagged)):
            codes = {self._run[0].calls[0].code, *(x.variable.code for x in self.tagged)}
            spare = [x for x in roles.evidence.walkers if x not in self.tagged and not x.is_field]
            spare = [x for x in spare if len(x.visited) > 1 and x.variable.code in codes]
            self.tagged += spare[:_MAX_SPARE_TAGS]

    def state(self, t: int) -> State:
        """Later looks cover earlier ones."""
        self._state = {}
        self._reached(t)
        marks_first = self._roles.marks_on_joining or not self._roles.frontier
        for paint in (self._marked, self._waiting)[:: 1 if marks_first else -1]:
            paint(t)
        self._tree(t)
        if self._run[t].kind == "return":
            self._result(t)
        else:
            self._focus(t)
        return self._state

    def _colour(self, vertices: Iterable[Any], look: str, meaning: str) -> None:
        for v in vertices:
            if v is not MISSING:
                self._state["vertex", v] = look
                self._views.mean(look, meaning)

    def _light(self, edges: Iterable[Edge], look: str, meaning: str = "") -> None:
        for u, v in edges:
            if self._graph.leads(u, v):
                if not self._is_directed:  # the two directions are one line
                    self._state.pop(("edge", (v, u)), None)
                self._state["edge", (u, v) if v in self._graph.edges[u] else (v, u)] = look
                self._views.mean(look, meaning, "edge")

    def _reached(self, t: int) -> None:
        roles = self._roles
        table = roles.dist if roles.dist and roles.dist.measures else roles.prev
        is_staged = len(getattr(roles.marked, "stages", ())) > 1
        if not table or table.is_forest or is_staged:
            return
        if table.fill in (MISSING, inf, None, -1):
            row = table.rows[t] or {}
            is_final = not (roles.marked or roles.frontier or roles.dist) and table.is_written_once
            meaning = f"in {table.name}" if table.fill is MISSING else f"{table.name} is set"
            reached = (v for v in row if table.is_set(row[v]) and row[v] != inf)
            self._colour(reached, "done" if is_final else "tried", meaning)

    def _marked(self, t: int) -> None:
        marked, frontier = self._roles.marked, self._roles.frontier
        if isinstance(marked, Group):
            inside = map(self._graph.vertex, marked.entries[t] or ())
            self._colour(inside, "done", f"in {marked.name}")
        elif marked:
            for v, x in (marked.rows[t] or {}).items():
                if x in marked.stages:
                    look = "done" if x == marked.stages[-1] else "tried"
                    self._colour([v], look, f"{marked.name} = {brief(x)}")
                elif marked.is_set(x) and not marked.stages:
                    self._colour([v], "done", f"{marked.name} is set")
        elif frontier and self._shows_left:
            left = (v for time, v in frontier.departures if time <= t)
            self._colour(left, "done", f"has left {frontier.name}")

    def _waiting(self, t: int) -> None:
        roles = self._roles
        if frontier := roles.frontier:
            entries = [entry for entry, stale in frontier.waiting(t) if not stale]
            meaning = f"in {frontier.name}"
            self._colour((frontier.vertex(t, x) for x in entries), "waiting", meaning)
            if frontier.refills:
                self._light(
                    filter(None, (frontier.edge(t, x) for x in entries)), "waiting", meaning
                )
        elif roles.current and roles.recursive:
            self._colour(roles.current.calls(t), "waiting", "in a call")
            if not roles.prev and not roles.tree:
                self._light(pairwise(roles.current.calls(t)), "tree", "along the calls")

    def _tree(self, t: int) -> None:
        roles, tree = self._roles, self._roles.tree
        self._light(
            roles.links(t), "tried" if tree else "tree", roles.prev.name if roles.prev else ""
        )
        if not tree or (not tree.holds_edges and self._returned(t)):
            return
        if tree.holds_edges:
            held = filter(None, (tree.edge(t, entry) for entry in tree.entries[t] or ()))
            edges = [(u, v) if self._graph.leads(u, v) else (v, u) for u, v in held]
            self._light(edges, "tree", f"in {tree.name}")
            touched = [v for edge in edges for v in edge]
        else:
            touched = [self._graph.vertex(x) for x in tree.entries[t] or ()]
            edges = self._graph.legs(touched)
            self._light(edges, "tree", f"along {tree.name}")
            if self._legs and not roles.next:
                fresh = [edge for edge in edges if frozenset(edge) not in self._legs]
                self._light(fresh, "current", "just added")
            self._legs = set(map(frozenset, edges))
        if not roles.marked and not self._shows_left:
            self._colour(touched, "done", f"on {tree.name}")
        elif roles.frontier and not roles.frontier.refills and not tree.holds_edges:
            self._colour(touched[:1], "done", f"on {tree.name}")  # a tour's first city never waited

    def _returned(self, t: int) -> list[Any]:
        """The walk that the function returned, alone or in a tuple."""
        snapshot, roles, graph = self._run[t], self._roles, self._graph
        if snapshot.kind != "return":
            return []
        others = [x.variable for x in (roles.marked, *roles.rows) if x and x.variable]
        items = snapshot.outcome if isinstance(snapshot.outcome, tuple) else ()
        for value in snapshot.outcome, *items:
            contents = snapshot.open(value)
            is_list = contents.kind in ("list", "deque") if contents else not graph.numbered
            walk = [graph.vertex(x) for x in members(snapshot, value) or ()] if is_list else []
            is_simple = len(walk) > 1 and len(set(walk[1:])) == len(walk) - 1
            is_walk = is_simple and all(graph.leads(*pair) for pair in pairwise(walk))
            if is_walk and not any(value in x.values for x in others):
                return walk
        return []

    def _result(self, t: int) -> None:
        roles, current = self._roles, self._roles.current
        if walk := self._returned(t):
            self._light(self._graph.legs(walk), "done", "returned")
        elif roles.prev and current and roles.frontier:
            given = map(self._graph.vertex, self._run[0].calls[0].arguments.values())
            v, back = current.at[current.moves[-1]], {v: u for u, v in roles.links(t)}
            meaning = f"{roles.prev.name}, back from the last {current.name}"
            if v in [x for x in given if x is not MISSING][1:]:  # it ended at its target
                while v in back:
                    self._light([(back[v], v)], "done", meaning)
                    v = back.pop(v)

    def _focus(self, t: int) -> None:
        snapshot, current, following = self._run[t], self._roles.current, self._roles.next
        label = snapshot.statement.label
        for walker, look in (following, "next"), (current, "current"):
            if walker:
                self._colour([walker.at[t]], look, walker.name)
        if edge := self._roles.edge_in_hand(t):
            self._light([edge], "rejected" if label in DEAD_ENDS else "current")
        if label in DEAD_ENDS and current and (not following or following.at[t] is MISSING):
            self._colour([current.at[t]], "rejected", label)
        tags: dict[Any, dict[str, None]] = {}
        visible = snapshot.variables()
        for walker in self.tagged:
            value, code = walker.variable.values[t], walker.variable.code
            if walker.at[t] is not MISSING:
                is_hidden = walker.variable.among(visible) not in (value, MISSING)
                name = f"{walker.name} (in {code.co_name})" if code and is_hidden else walker.name
                tags.setdefault(walker.at[t], {})[name] = None
        self._state |= {("tag", v): ", ".join(names) for v, names in tags.items()}
