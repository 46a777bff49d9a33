"""One moment of a run as a networkx graph, with each role as an attribute."""

from collections.abc import Iterable, Mapping
from typing import Any

import networkx as nx

from boggle.tracing.roles import Roles
from boggle.tracing.roles.graph import Edge
from boggle.tracing.roles.groups import Group
from boggle.tracing.variables import MISSING


def graph_at(roles: Roles, t: int, pos: Mapping[Any, Any]) -> "nx.Graph[Any]":
    held, rows = roles.graph, roles.edges_at(t)
    graph: nx.Graph[Any] = nx.DiGraph() if held.is_directed else nx.Graph()
    graph.add_nodes_from(rows)
    graph.add_weighted_edges_from((u, *edge) for u in rows for edge in rows[u].items())
    nx.set_node_attributes(graph, pos, "pos")

    def flag(role: str, vertices: Iterable[Any] = (), edges: Iterable[Edge | None] = ()) -> None:
        inside = set(vertices)
        along = [e if e in graph.edges else e[::-1] for e in edges if e]
        nx.set_node_attributes(graph, {v: v in inside for v in graph}, role)
        nx.set_edge_attributes(graph, dict.fromkeys(graph.edges, False), role)
        nx.set_edge_attributes(graph, dict.fromkeys(along, True), role)

    if roles.dist:
        nx.set_node_attributes(graph, roles.dist.rows[t] or {}, "dist")
    if prev := roles.prev:
        flag("prev", edges=roles.links(t))
        links = {v: prev.link(v, x) for v, x in (prev.rows[t] or {}).items()}
        nx.set_node_attributes(graph, dict.fromkeys(graph), "prev")
        nx.set_node_attributes(graph, {v: u for v, u in links.items() if u is not MISSING}, "prev")
    if isinstance(marked := roles.marked, Group):
        flag("marked", map(held.vertex, marked.entries[t] or ()))
    elif marked:
        flag("marked", (v for v, x in (marked.rows[t] or {}).items() if marked.is_set(x)))
    if frontier := roles.frontier:
        live = [entry for entry, stale in frontier.waiting(t) if not stale]
        flag("frontier", (frontier.vertex(t, x) for x in live), (frontier.edge(t, x) for x in live))
    if tree := roles.tree:
        entries = tree.entries[t] or ()
        walk = [] if tree.holds_edges else [held.vertex(x) for x in entries]
        kept = held.legs(walk) or [edge for x in entries if (edge := tree.edge(t, x))]
        flag("tree", [*walk, *(v for edge in kept for v in edge)], kept)
    if roles.current:
        flag("current", [roles.current.at[t]], [roles.edge_in_hand(t)])
    if roles.next:
        flag("next", [roles.next.at[t]])
    return graph
