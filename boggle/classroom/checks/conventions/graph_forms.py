"""The forms in which code may expect a graph."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import product
from math import inf
from typing import Any, TypeAlias

from boggle.classroom.checks.conventions.code import classes_beside, mentions, named, parameters
from boggle.classroom.checks.kinds.graph_cases import GraphCase
from boggle.running.reprs import fields

Objects: TypeAlias = dict[Any, Any]  # the object that stands for each vertex, if any does
ADD_EDGE = "add.*edge insertedge addarc addconnection addlink addpair connect"
_NETWORKX = {"nx", "networkx", "nodes", "edges", "neighbors", "adj", "successors", "in_degree"}


@dataclass(frozen=True)
class Form:
    name: str
    words: str
    build: Callable[[GraphCase, bool], tuple[Any, Objects]]  # told whether to list edges once
    weighted: bool = True
    numbered: bool = False
    edges: bool = False  # does it list edges, which the code may take to go both ways?
    parallel: bool = False  # can it hold two edges between one pair?


_ROWS: dict[str, Callable[[list[tuple[Any, Any]]], Any]] = {
    "dicts": dict,
    "lists": lambda row: [v for v, _ in row],
    "sets": lambda row: {v for v, _ in row},
    "(v, w)": list,
    "(w, v)": lambda row: [(w, v) for v, w in row],
}


def _adjacency(outer: str, inner: str) -> Form:
    def build(case: GraphCase, _once: bool) -> tuple[Any, Objects]:
        rows = {u: _ROWS[inner](row) for u, row in case.rows.items()}
        if outer == "dict":
            return rows, {}
        return [rows.get(u, _ROWS[inner]([])) for u in range(max(rows) + 1)], {}

    name, pairs, weighted = f"{outer} of {inner}", "(" in inner, inner not in ("lists", "sets")
    words = f"a {name}" + " pairs" * pairs
    return Form(name, words, build, weighted, outer == "list", parallel=pairs)


def _matrix(gap: float, weighted: bool, case: GraphCase, _once: bool) -> tuple[Any, Objects]:
    size = range(max(case.vertices) + 1)
    matrix = [[0 if u == v else gap for v in size] for u in size]
    for u, row in case.graph.items():
        for v, weight in row.items():
            matrix[u][v] = weight if weighted else 1
    return matrix, {}


def _edges(name: str, words: str, edge: Callable[..., Any], weighted: bool = True) -> Form:
    def build(case: GraphCase, once: bool) -> tuple[Any, Objects]:
        return [edge(*each) for each in case.listed(once)], {}

    return Form(name, f"a list of edges {words}", build, weighted, edges=True, parallel=True)


def _networkx(nx: Any, case: GraphCase, _once: bool) -> tuple[Any, Objects]:
    graph = nx.DiGraph() if case.directed else nx.Graph()
    graph.add_nodes_from(case.vertices)
    graph.add_weighted_edges_from(case.edges)
    return graph, {}


def plain_forms(code: Any, weighted: bool) -> Iterator[Form]:
    forms = [_adjacency(outer, inner) for outer in ("dict", "list") for inner in _ROWS]
    forms += [
        Form("matrix", "a matrix", partial(_matrix, 0, weighted), weighted, numbered=True),
        Form("matrix with inf", "a matrix with inf", partial(_matrix, inf, True), numbered=True),
        _edges("edges", "(u, v)", lambda u, v, _: (u, v), weighted=False),
        _edges("edges", "(u, v, w)", lambda u, v, w: (u, v, w)),
        _edges("(w, u, v) edges", "(w, u, v)", lambda u, v, w: (w, u, v)),
    ]
    yield from (form for form in forms if form.weighted or not weighted)
    its_own = str(getattr(code, "__module__", "")).startswith("networkx")
    if its_own or mentions(code) & _NETWORKX:  # any other code is spared the import
        import networkx  # not within a run, whose budget would leave it half imported

        yield Form("networkx", "a networkx graph", partial(_networkx, networkx))


FORMS = [
    *(f"{outer} of {inner}" for outer in ("dict", "list") for inner in _ROWS),
    *("matrix", "matrix with inf", "edges", "(w, u, v) edges", "networkx"),
    *("vertex objects", "own class"),
]


def own_form(cls: type, make: Callable[[GraphCase], Any]) -> Form:
    """The author's own graph class, filled through its methods."""
    add_edge = getattr(cls, named(cls, ADD_EDGE) or "")
    add_vertex = getattr(cls, named(cls, "addvertex addnode insertvertex") or "", None)
    count = len(parameters(add_edge, "w|wt|weight|cost|dist.*|length")) - 1

    def build(case: GraphCase, once: bool) -> tuple[Any, Objects]:
        graph = make(case)
        for v in case.vertices if add_vertex else ():
            with suppress(TypeError):  # it wants more than a name: leave the rest to add_edge
                add_vertex(graph, v)  # type: ignore[misc]
        for edge in case.listed(once):
            add_edge(graph, *(edge[:count] if count > 1 else [edge]))
        return graph, {}

    words = f"a `{cls.__name__}` filled by `{add_edge.__name__}`"
    return Form("own class", words, build, weighted=count != 2, edges=True)


def object_forms(code: Any, weighted: bool) -> Iterator[Form]:
    """The author's vertex objects, which hold their own neighbours or are the keys of a dict."""
    classes = [
        cls
        for cls in classes_beside(code)
        if re.search("vert|node", cls.__name__.lower()) and len(parameters(cls, "name|key")) == 1
    ]
    rows = ["dicts", *["lists"] * (not weighted), "(v, w)", "(w, v)"]
    for cls, row, outer in product(classes[-3:], rows, ("list", "names", "adjacency")):
        build = partial(_objects, cls, row, outer)
        yield Form("vertex objects", f"`{cls.__name__}` objects", build, row != "lists")


def _objects(cls: type, row: str, outer: str, case: GraphCase, _once: bool) -> tuple[Any, Objects]:
    objects = {v: cls(v) for v in case.vertices}
    adjacency = {}
    for u, vertex in objects.items():
        adjacency[vertex] = _ROWS[row]([(objects[v], weight) for v, weight in case.rows[u]])
        if outer != "adjacency":
            empty = [k for k, x in fields(vertex).items() if x in ([], {}, set())]
            setattr(vertex, empty[0], adjacency[vertex])
    return {"list": list(adjacency), "names": dict(objects), "adjacency": adjacency}[outer], objects
