"""Give each role to the variable whose values fit it best."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from boggle.tracing.roles.evidence import Evidence
from boggle.tracing.roles.found import Roles
from boggle.tracing.roles.frontier import Frontier
from boggle.tracing.roles.graph import Edge
from boggle.tracing.roles.groups import Group, Part
from boggle.tracing.roles.tables import Table
from boggle.tracing.roles.walkers import Walker
from boggle.tracing.scope import summed_names
from boggle.tracing.snapshots import Ref
from boggle.tracing.variables import MISSING

T = TypeVar("T")


def assign(evidence: Evidence) -> Roles:
    """Each step builds on those before it."""
    roles = Roles(evidence)
    for find in _walkers, _frontier, _tables, _tree, _marked:
        find(roles, evidence)
    return roles


def _walkers(roles: Roles, evidence: Evidence) -> None:
    """The pair that explains most: edges tried, entries taken, calls made, vertices changed."""
    graph, walkers = evidence.graph, evidence.walkers
    touches = {x: x.touches(evidence.events) for x in walkers}
    likely = [x for x in walkers if not (x.is_field and x.is_counter)]
    if graph.numbered and evidence.events:  # a weight or an index can be a neighbour by chance
        likely = [x for x in likely if 2 * touches[x] >= min(len(x.visited), 3)]
    nexts = evidence.choose("next", walkers, likely)
    moving = [x for x in walkers if len(x.visited) > 1 or len(graph.edges) < 3]
    for current in evidence.choose(
        "current", walkers, walkers if graph.form == "edges" else moving
    ):
        fits = {x: _as_next(x, current, evidence) for x in nexts if x is not current}
        following = max((x for x in fits if fits[x][0]), key=fits.__getitem__, default=None)
        taken = (current.takes(g, part) for g in evidence.groups for part in g.vertex_parts)
        score: float = max(taken, default=0) + 2 * current.descents()
        score += fits[following][0] + touches[following] if following else 0
        score += touches[current] if score or not graph.numbered else 0
        score *= _trust(current)
        if score > roles.explained or ("current" in evidence.wanted and not roles.current):
            roles.explained, roles.current, roles.next = score, current, following
    if "next" in evidence.wanted:
        roles.next = roles.next or _first(nexts)
    elif roles.current and roles.next and "current" not in evidence.wanted:
        # The two ends of an edge that is unpacked are alike, so they keep their order.
        first, second = (x for x in walkers if x in roles.walkers)
        if first.moves[0] == second.moves[0] and second.edges_from(first, evidence.events):
            roles.current, roles.next = first, second


def _as_next(walker: Walker, current: Walker, evidence: Evidence) -> tuple[float, bool, int]:
    """How many edges it tried, and then how near to `current` it is in the code."""
    for t in walker.moves:  # while a variable holds an edge, the two must be its ends
        edge = evidence.edge_held(t)
        if edge and current.at[t] is not MISSING and {current.at[t], walker.at[t]} != set(edge):
            return 0, False, 0
    edges = walker.edges_from(current, evidence.events) * _trust(walker)
    if evidence.graph.form == "edges" and walker.moves[0] == current.moves[0]:
        edges *= 3  # they are unpacked together
    depth = len(evidence.run[walker.moves[-1]].calls)
    return edges, walker.variable.code is current.variable.code, -depth


def _trust(walker: Walker) -> float:
    """A field such as `edge[0]` counts only where no variable comes near it.

    On the path 0–1–2 a distance always equals its vertex, but only the distance is added to.
    """
    is_summed = walker.variable.code and walker.name in summed_names(walker.variable.code)
    return 0.7 if walker.is_field else 0.8 if is_summed else 1


def _frontier(roles: Roles, evidence: Evidence) -> None:
    def ways(group: Group) -> list[Part | None]:
        return [*group.vertex_parts, *[None] * group.holds_edges]

    able = [group for group in evidence.groups if ways(group)]
    allowed = evidence.choose("frontier", able, able)
    fits = {(g, part): _as_frontier(g, part, roles) for g in allowed for part in ways(g)}
    best = max(fits, key=fits.__getitem__, default=None)
    if best and (any(fits[best]) or "frontier" in evidence.wanted):
        roles.frontier = Frontier(*best, evidence, roles.current)


def _as_frontier(group: Group, part: Part | None, roles: Roles) -> tuple[float, ...]:
    """How well it fits if `part` of each entry is the vertex. With None, entries are edges."""
    current, graph = roles.current, roles.graph
    if group.overwrites and group.kind_of_owner == "object":
        return ()
    if part is None:
        return 0, bool(group.leaves)
    left = len({group.vertex(t - 1, entry, part) for t, entry in group.leaves})
    if current and (taken := current.takes(group, part)):
        priorities = group.table and group.table.repeats(roles.evidence.tables)
        return taken, left, -len(group.entries[-1] or ()), not group.table, bool(priorities)
    if group.table or (graph.numbered and part):
        return ()
    if group.replaced:  # it may be read a round at a time
        held = ((t, group.entries[t] or ()) for t in (current.moves if current else ()))
        within = [current and current.at[t] in map(graph.vertex, x) for t, x in held]
        return (0, 1.5) if within and all(within) and not part and not group.is_route else ()
    return 0, left + 1 if left else 0


def _tables(roles: Roles, evidence: Evidence) -> None:
    """Find `prev` and `dist`, the rows to show, and any flags that `marked` could be."""
    changing = _changing_tables(roles, evidence)
    worked_on = [x for x in changing if _is_worked_on(x, roles)]
    flags = list(filter(_holds_flags, worked_on))
    links = _links_along_edges(changing, flags, roles.current)
    forests = [x for x in changing if x not in links and _holds_parents(x, roles)]
    able = [x for x in evidence.tables if x.links]
    roles.prev = _first(evidence.choose("prev", able, links + forests))
    if roles.prev and roles.prev.is_forest:  # sizes and ranks belong to the union-find
        worked_on = [x for x in worked_on if not x.is_numeric]
    distances = _likely_distances(worked_on, taken=[*flags, *forests, roles.prev])
    roles.dist = _first(evidence.choose("dist", evidence.tables, distances))
    rows = [roles.dist, roles.prev, *links, *filter(_fits_in_cells, worked_on)]
    roles.rows = list(dict.fromkeys(filter(None, rows)))
    roles.marked = _first(x for x in flags if x in worked_on)


def _changing_tables(roles: Roles, evidence: Evidence) -> list[Table]:
    """Neither the frontier, nor a route that is just long enough to look like a table."""
    routes = {group.variable for group in evidence.groups if not group.table and group.is_route}
    spare = (x for x in evidence.tables if x.varies and roles.is_spare(x))
    return [x for x in spare if x.variable not in routes]


def _is_worked_on(table: Table, roles: Roles) -> bool:
    """With numbered vertices, any list that is long enough has a place for each.

    So it must measure, or once the search has begun, change where `current` or `next` stands.
    """
    if not roles.graph.numbered or table.measures:
        return True
    begun = min((x.moves[0] for x in roles.walkers), default=0)
    later = [change for change in table.changes if change.time >= begun]
    hits = (any(v in x.at[t - 1 : t + 1] for x in roles.walkers) for t, v, *_ in later)
    return sum(hits) >= max(1, 0.6 * (len(later) - 1))


def _holds_flags(table: Table) -> bool:
    return bool(table.stages) and not (table.follows_edges and table.fill != 0)


def _holds_parents(table: Table, roles: Roles) -> bool:
    """Does each vertex name another, which need not be its neighbour?"""
    return table.is_forest or bool(table.links and not roles.graph.numbered)


def _fits_in_cells(table: Table) -> bool:
    return not any(isinstance(value, Ref | tuple) for value in table.values)


def _links_along_edges(
    changing: list[Table], flags: list[Table], current: Walker | None
) -> list[Table]:
    """The tables in which each vertex names a neighbour, first those where that is `current`."""
    links = [x for x in changing if x.follows_edges and not x.is_forest and x not in flags]
    if not any(x.measures and not x.follows_edges for x in changing):  # small distances look alike
        links = [x for x in links if not x.measures or _points_at(x, current)]
    return sorted(links, key=lambda x: not _points_at(x, current))


def _likely_distances(worked_on: list[Table], taken: list[Table | None]) -> list[Table]:
    """The tables of numbers: first those that measure, and of these the busiest."""
    numeric = [x for x in worked_on if x.is_numeric and x not in taken]
    return sorted(
        numeric, key=lambda x: (not x.measures, bool(x.links), -len(x.changes) * x.measures)
    )


def _points_at(table: Table, current: Walker | None) -> bool:
    links = [(t, table.link(v, x), v) for t, v, _, x in table.changes]
    real = [(t, u) for t, u, v in links if u is not MISSING and u != v]
    return bool(current and all(u in (current.at[t], *current.calls(t)) for t, u in real))


def _tree(roles: Roles, evidence: Evidence) -> None:
    """A growing forest, or else a path or a tour."""
    collections = [x for x in evidence.groups if not x.table]
    able = [x for x in collections if x.holds_edges or x.is_route]
    prev = roles.prev.variable if roles.prev else None
    spare = [x for x in collections if roles.is_spare(x) and x.variable is not prev]
    likely = _growing_forests(spare) + _likely_routes(spare, roles)
    roles.tree = _first(evidence.choose("tree", able, likely))
    if _rearranges_a_tour(roles) and not {"current", "next"} & evidence.wanted.keys():
        roles.current = roles.next = None  # any two vertices would seem to be an edge in hand


def _growing_forests(spare: list[Group]) -> list[Group]:
    """The newest first. An attribute of a forest is only a part of it."""
    forests = [x for x in spare if x.grows and x.holds_edges and _is_forest(x.all_edges())]
    variables = {x.variable for x in forests}
    return [x for x in reversed(forests) if x.variable.owner not in variables]


def _likely_routes(spare: list[Group], roles: Roles) -> list[Group]:
    """Paths and tours, the longest first. A stack can be the path so far."""
    if _has_no_use_for_a_route(roles):
        return []
    stack = [roles.frontier.group] if roles.frontier and roles.frontier.order == "top" else []
    # The order of a search may follow edges by chance, but a tour grows too.
    routes = [x for x in spare + stack if x.is_route and (roles.graph.complete or not x.grows)]
    return sorted(
        routes, key=lambda x: (-max(len(y or ()) for y in x.entries), -len(set(x.entries)))
    )


def _has_no_use_for_a_route(roles: Roles) -> bool:
    """`prev` shows the way already. Or it is a search, in a graph where any list is a route."""
    frontier = roles.frontier
    is_search = roles.dist or (frontier and frontier.refills and frontier.order != "top")
    return bool((roles.prev and roles.prev.follows_edges) or (roles.graph.complete and is_search))


def _rearranges_a_tour(roles: Roles) -> bool:
    tree = roles.tree
    return bool(tree and tree.is_route and roles.graph.complete and not tree.is_appended_to)


def _marked(roles: Roles, evidence: Evidence) -> None:
    able = [x for x in evidence.groups if not x.table and () in x.vertex_parts]
    sets = [x for x in able if x.grows and roles.is_spare(x) and x is not roles.tree]
    sets = [x for x in sets if x.is_appended_to or len(dict(x.joins)) == len(x.joins)]
    if roles.graph.numbered and roles.walkers:
        sets = [x for x in sets if _is_filled_by(x, roles.walkers)]
    if roles.frontier and roles.frontier.departures:  # a path is traced back only afterwards
        sets = [x for x in sets if x.joins[0].time < roles.frontier.departures[-1][0]]
    sets.sort(key=lambda x: (x.kind != "set", -len({entry for _, entry in x.joins})))
    likely: list[Any] = [*filter(None, [roles.marked]), *sets]
    holders: list[Any] = [*evidence.tables, *able]
    roles.marked = _first(evidence.choose("marked", holders, likely))


def _is_filled_by(group: Group, walkers: Iterable[Walker]) -> bool:
    joins = [(t, group.vertex(t, entry, ())) for t, entry in group.joins]
    return any(
        2 * walker.touches(joins) >= len(set(group.entries[-1] or ())) - 1 for walker in walkers
    )


def _is_forest(edges: Iterator[Edge]) -> bool:
    trees: dict[Any, set[Any]] = {}
    for u, v in {frozenset(edge): edge for edge in edges}.values():
        if v in trees.get(u, ()):
            return False
        merged = trees.get(u, {u}) | trees.get(v, {v})
        trees |= dict.fromkeys(merged, merged)
    return True


def _first(items: Iterable[T]) -> T | None:
    return next(iter(items), None)
