"""Find the graph: of the readings that the run walks, the one that explains most of it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from boggle.errors import InputError
from boggle.tracing.roles.assign import assign
from boggle.tracing.roles.evidence import Evidence
from boggle.tracing.roles.found import Roles
from boggle.tracing.roles.graph import Graph
from boggle.tracing.roles.grids import as_maze
from boggle.tracing.roles.history import graphs_in
from boggle.tracing.roles.walkers import fields_of
from boggle.tracing.roles.walking import fit, is_walked, settle_direction
from boggle.tracing.snapshots import Snapshot
from boggle.tracing.sources import with_inner
from boggle.tracing.variables import Variable, without_aliases

_MAX_TRIED = 10
_SAMPLES = 16  # of the changes to each variable, until one is chosen


def find_roles(
    run: Sequence[Snapshot], variables: Sequence[Variable], wanted: Mapping[str, str | None]
) -> Roles | str:
    """The roles, or else why there is no graph to draw ("" if nothing looks like one)."""
    name, sources = wanted.get("graph"), _sources(run, variables, wanted)
    likely = _likely(run, sources, _words(run, variables))
    if not any(x.shape in ("closed", "networkx") and x.gridded and not x.since for x in likely):
        for source in sources:
            if maze := as_maze(run, variables, source, wanted):
                return maze
    if name and not likely:
        raise InputError(f"roles['graph'] must hold a graph, and {name} never does")
    if walked := _walked(run, variables, likely, wanted):
        return _best(walked)
    given = (source.name for graph, source in likely.items() if not graph.since)
    hint = "{0} could be a graph, but nothing walks along it: try roles={{'graph': {0!r}}}"
    return next(map(hint.format, given), "")


def _sources(
    run: Sequence[Snapshot], variables: Sequence[Variable], wanted: Mapping[str, str | None]
) -> list[Variable]:
    """The variables that may hold the graph, and the fields of a record like {"edges": …}."""
    own = list(variables) if "graph" in wanted else without_aliases(variables)
    records = [x for x in own if x.given and getattr(x.values[0], "type", "") == "dict"]
    own += [y for x in records if not any(graphs_in(run, x, 1)) for y in fields_of(run, x)]
    if "graph" in wanted:
        own = [x for x in own if wanted["graph"] in [y.name for y in (x, *x.owners())]]
    return own


def _words(run: Sequence[Snapshot], variables: Sequence[Variable]) -> set[Any]:
    """The attributes and keys that the code mentions, or is given."""
    codes = [x for code in {s.calls[-1].code for s in run} for x in with_inner(code)]
    words = [word for code in codes for word in (*code.co_names, *code.co_consts)]
    words += [word for x in variables if x.given for word in x.distinct()]
    return {word for word in words if isinstance(word, str)}


def _likely(
    run: Sequence[Snapshot], sources: Sequence[Variable], words: set[Any]
) -> dict[Graph, Variable]:
    """Each different graph once, with the variable that holds it most plainly."""
    every = {graph: x for x in sources for graph in _as_read(run, x, words)}

    def plainness(graph: Graph) -> tuple[Any, ...]:
        is_vertex = every[graph].values[graph.since] in graph.lookup
        return graph.since, graph.changes, is_vertex, graph.shape not in ("closed", "networkx")

    different: dict[object, Graph] = {}
    for graph in sorted(every, key=plainness):
        key = graph.triples, graph.form == "edges"
        if len(graph.edges) > len(different.setdefault(key, graph).edges):
            different[key] = graph
    return {graph: every[graph] for graph in different.values()}


def _as_read(run: Sequence[Snapshot], source: Variable, words: set[Any]) -> Iterator[Graph]:
    """Of several numbers on each edge, the weight is one that the code mentions, if it does."""
    graphs = [] if source.name.endswith("._adj") else [*graphs_in(run, source, _SAMPLES)]
    mentioned = {x.how[:-1] for x in graphs if x.how[-1] in words}
    return (x for x in graphs if x.how[-1] in words or x.how[:-1] not in mentioned)


def _walked(
    run: Sequence[Snapshot],
    variables: Sequence[Variable],
    likely: Mapping[Graph, Variable],
    wanted: Mapping[str, str | None],
) -> list[Roles]:
    found, errors = [], []
    for graph in list(likely)[:_MAX_TRIED]:
        try:
            found.append(assign(Evidence(run, variables, likely[graph], graph, wanted)))
        except InputError as error:  # a role that the user gave does not fit this reading
            errors.append(error)
    walked = [x for x in found if wanted.get("graph") or is_walked(x)]
    if errors and not walked:
        raise errors[0]
    return walked


def _best(walked: list[Roles]) -> Roles:
    best, *others = sorted(walked, key=fit, reverse=True)
    run, source, graph = best.evidence.run, best.evidence.source, best.graph
    rivals = [x for x in others if x.evidence.source is source and x.graph.pairs != graph.pairs]
    is_close = any(fit(x)[:-1] == fit(best)[:-1] and x.graph.form == "edges" for x in rivals)
    exact = next((x for x in graphs_in(run, source, len(run)) if x.how == graph.how), graph)
    if exact.versions != graph.versions:
        variables, wanted = best.evidence.all_variables, best.evidence.wanted
        best = assign(Evidence(run, variables, source, exact, wanted))
    best.notes += [f"{source.name} could be read as another graph too."] * is_close
    if graph.parallel:
        best.notes.append("Of parallel edges, the one being tried is drawn, or else the lightest.")
    settle_direction(best)
    return best
