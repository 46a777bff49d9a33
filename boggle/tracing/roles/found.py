"""The roles that were found, and what follows from them at each moment."""

from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import Any

from boggle.tracing.roles.evidence import NEEDS, Evidence
from boggle.tracing.roles.frontier import Frontier
from boggle.tracing.roles.graph import Edge, Graph, Rows
from boggle.tracing.roles.groups import Group
from boggle.tracing.roles.tables import Table
from boggle.tracing.roles.walkers import Walker
from boggle.tracing.variables import MISSING, parts

ROLES = tuple(NEEDS)


@dataclass(eq=False)
class Roles:
    evidence: Evidence
    dist: Table | None = None
    prev: Table | None = None
    frontier: Frontier | None = None
    marked: Table | Group | None = None
    current: Walker | None = None
    next: Walker | None = None
    tree: Group | None = None
    rows: list[Table] = field(default_factory=list)  # those that are worth showing
    tried: set[Edge] = field(default_factory=set)  # from `current` to `next`
    explained: int = 0  # how much of the run `current` and `next` account for
    notes: list[str] = field(default_factory=list)  # what a viewer must know about the drawing

    @property
    def graph(self) -> Graph:
        return self.evidence.graph

    @property
    def walkers(self) -> list[Walker]:
        return [x for x in (self.current, self.next) if x]

    def names(self) -> dict[str, str]:
        found = {role: getattr(self, role) for role in ROLES[1:]}
        return {"graph": self.evidence.source.name} | {r: x.name for r, x in found.items() if x}

    def is_spare(self, x: Table | Group) -> bool:
        """Is it no part of the frontier, under any name?"""
        if not self.frontier or not x.variable:
            return True
        holders = set(self.frontier.holder.distinct()) - {None}
        return all(holders.isdisjoint(y.distinct()) for y in x.variable.owners()) and (
            x.variable is not self.frontier.holder
        )

    @cached_property
    def recursive(self) -> bool:
        return bool(self.current and self.current.descents())

    @property
    def searches(self) -> bool:
        return self.recursive or bool(self.frontier and self.frontier.group.refills)

    def links(self, t: int) -> list[Edge]:
        """The edges that `prev` holds."""
        if not (prev := self.prev) or prev.is_forest:
            return []
        # In `prev = [0] * n`, a 0 is a link only once the run has reached that vertex.
        row = (prev.rows[t] or {}).items()
        held = [
            (prev.link(v, x), v) for v, x in row if prev.is_set(x) or t >= self._met.get(v, inf)
        ]
        return [(u, v) for u, v in held if u != v and self.graph.leads(u, v)]

    @cached_property
    def _met(self) -> dict[Any, int]:
        events = self.marked.events if isinstance(self.marked, Table) else self.evidence.events
        return {v: t for t, v in sorted(events, key=lambda event: -event[0])}

    def edge_in_hand(self, t: int) -> Edge | None:
        """The edge that a variable holds, or from `current` to `next`, or the one just taken."""
        current, following, frontier = self.current, self.next, self.frontier
        if (held := self.evidence.edge_held(t)) or not current:
            return held
        tried = following.last_move(t) if following else -1
        if following and following.at[t] is not MISSING and tried >= current.last_move(t):
            edge = current.at[t], following.at[t]
            return edge if self.graph.leads(*edge) else None
        if frontier and (left := frontier.last_to_leave(t)) and tried < left.time:
            is_current = frontier.vertex(left.time - 1, left.entry) == current.at[t]
            return frontier.edge(left.time - 1, left.entry) if is_current else None
        return None

    def edges_at(self, t: int) -> Rows:
        """The graph as it then is. Of parallel edges it has the one being tried."""
        rows, edge = self.graph.edges_at(t), self.edge_in_hand(t)
        for weight in (held[t] for held in self._weights_held):
            if edge and weight in self.graph.parallel.get(edge, ()):
                u, v = edge
                back = {u: weight} if rows[v].get(u) == rows[u].get(v) else {}
                return rows | {u: rows[u] | {v: weight}, v: rows[v] | back}
        return rows

    @cached_property
    def _weights_held(self) -> list[list[Any]]:
        """The values of each variable that takes every weight of some parallel edges in turn."""
        run, parallel, found = self.evidence.run, self.graph.parallel, []
        for variable in self.evidence.variables if parallel else ():
            held = [
                parts(run[t], x).get(self.graph.how[-1], x) for t, x in enumerate(variable.values)
            ]
            met = {(self.edge_in_hand(t), x) for t, x in enumerate(held)}
            if any(all((edge, x) in met for x in parallel[edge]) for edge in parallel):
                found.append(held)
        return found
