"""The forms in which code may expect a graph."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import Any, TypeAlias

from boggle.classroom.checks.conventions.code import (
    classes_beside,
    functions_in,
    mentions,
    named,
    parameters,
    strings_in,
)
from boggle.classroom.checks.kinds.graph_cases import GraphCase
from boggle.running.reprs import fields

Objects: TypeAlias = dict[Any, Any]  # the object that stands for each vertex, if any does
ADD_EDGE = "add.*edge insertedge addarc addconnection addlink addpair connect"
_EDGE = "edge|arc$|link$"
_KEYS = ("u src source from start", "v dst dest target to end", "w weight cost length")
_NETWORKX = {"nx", "networkx", "nodes", "edges", "neighbors", "adj", "successors", "in_degree"}


@dataclass(frozen=True)
class Form:
    name: str
    words: str
    build: Callable[[GraphCase, bool], tuple[Any, Objects]]  # told whether to list edges once
    weighted: bool = True
    numbered: bool = False
    edges: bool = False  # does it list edges, which the code may take to go both ways?


_ROWS: dict[str, Callable[[dict[Any, Any]], Any]] = {
    "dicts": dict,
    "lists": list,
    "sets": set,
    "(v, w)": lambda row: list(row.items()),
    "(w, v)": lambda row: [(w, v) for v, w in row.items()],
}


def _adjacency(outer: str, inner: str) -> Form:
    def build(case: GraphCase, _once: bool) -> tuple[Any, Objects]:
        rows = {u: _ROWS[inner](row) for u, row in case.graph.items()}
        if outer == "dict":
            return rows, {}
        return [rows.get(u, _ROWS[inner]({})) for u in range(max(rows) + 1)], {}

    name = f"{outer} of {inner}"
    words = f"a {name}" + " pairs" * ("(" in inner)
    return Form(name, words, build, inner not in ("lists", "sets"), outer == "list")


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

    return Form(name, f"a list of edges {words}", build, weighted, edges=True)


def _networkx(case: GraphCase, _once: bool) -> tuple[Any, Objects]:
    import networkx as nx

    graph: Any = nx.DiGraph() if case.directed else nx.Graph()
    graph.add_nodes_from(case.vertices)
    graph.add_weighted_edges_from(case.edges)
    return graph, {}


def plain_forms(code: Any, weighted: bool) -> Iterator[Form]:
    forms = [_adjacency(outer, inner) for outer in ("dict", "list") for inner in _ROWS]
    forms += [
        Form("matrix", "a matrix", partial(_matrix, 0, weighted), numbered=True),
        Form("matrix with inf", "a matrix with inf", partial(_matrix, inf, True), numbered=True),
        _edges("edges", "(u, v)", lambda u, v, _: (u, v), weighted=False),
        _edges("edges", "(u, v, w)", lambda u, v, w: (u, v, w)),
        _edges("(w, u, v) edges", "(w, u, v)", lambda u, v, w: (w, u, v)),
    ]
    forms += [_edges("edges", f"of class {cls.__name__}", cls) for cls in _taking(code, _EDGE, 3)]
    quoted = list(strings_in(tuple(function.__code__ for function in functions_in(code))))
    keys = [next((key for key in quoted if key in usual.split()), "") for usual in _KEYS]
    if all(keys):
        forms.append(_edges("edges", "as dicts", lambda *edge: dict(zip(keys, edge, strict=True))))
    yield from (form for form in forms if form.weighted or not weighted)
    its_own = str(getattr(code, "__module__", "")).startswith("networkx")
    if its_own or mentions(code) & _NETWORKX:  # any other code is spared the import
        yield Form("networkx", "a networkx graph", _networkx)


FORMS = [
    *(f"{outer} of {inner}" for outer in ("dict", "list") for inner in _ROWS),
    *("matrix", "matrix with inf", "edges", "(w, u, v) edges", "networkx"),
    *("vertex objects", "own class"),
]


def _taking(code: Any, pattern: str, *counts: int) -> list[type]:
    """The author's classes that might be a vertex or an edge, by name and by their arguments."""
    classes = (cls for cls in classes_beside(code) if re.search(pattern, cls.__name__.lower()))
    return [cls for cls in classes if len(parameters(cls, "weight|w|name|key")) in counts][-3:]


def own_form(code: Any, cls: type, make: Callable[[GraphCase], Any]) -> Form:
    """The author's own graph class, filled through its methods."""
    add_edge = getattr(cls, named(cls, ADD_EDGE) or "")
    add_vertex = getattr(cls, named(cls, "addvertex addnode insertvertex") or "", None)
    get_vertex = getattr(cls, named(cls, "getvertex getnode") or "", None)
    count = len(parameters(add_edge, "w|wt|weight|cost|dist.*|length")) - 1
    edge_classes = _taking(add_edge, _EDGE, 3) + _taking(code, _EDGE, 3)
    edge_class: Any = edge_classes[0] if edge_classes else lambda *edge: edge

    def build(case: GraphCase, once: bool) -> tuple[Any, Objects]:
        graph = make(case)
        for v in case.vertices if add_vertex else ():
            with suppress(TypeError):  # it wants more than a name: leave the rest to add_edge
                add_vertex(graph, v)  # type: ignore[misc]
        for edge in case.listed(once):
            add_edge(graph, *(edge[:count] if count > 1 else [edge_class(*edge)]))
        objects = {v: get_vertex(graph, v) for v in case.vertices} if get_vertex else {}
        return graph, {v: vertex for v, vertex in objects.items() if fields(vertex)}

    words = f"a `{cls.__name__}` filled by `{add_edge.__name__}`"
    return Form("own class", words, build, weighted=count != 2, edges=True)


class Vertex:
    """Stands in for a class that the code never names. The code gives it its attributes."""

    def __init__(self, name: object) -> None:
        self.name = name

    def __lt__(self, other: "Vertex") -> bool:
        return str(self.name) < str(other.name)


def object_forms(code: Any, weighted: bool) -> Iterator[Form]:
    """Vertex objects, which hold their own neighbours or are the keys of a dict."""
    plain = ["dicts", *["lists"] * (not weighted), "(v, w)", "(w, v)"]
    rows = [*(_ROWS[name] for name in plain), *_taking(code, _EDGE, 2, 3)]
    links = sorted(mentions(code) & {"neighbors", "neighbours", "adj", "adjacent", "edges"})
    for cls in [*_taking(code, "vert|node", 1), Vertex]:
        for row in rows:
            for outer in ("list", "names", "adjacency"):
                build = partial(_objects, cls, row, outer, links)
                yield Form("vertex objects", f"`{cls.__name__}` objects", build)


def _objects(
    cls: type, row: Any, outer: str, links: list[str], case: GraphCase, _once: bool
) -> tuple[Any, Objects]:
    objects = {v: cls(v) for v in case.vertices}
    adjacency = {}
    for u, vertex in objects.items():
        out = {objects[v]: weight for v, weight in case.graph[u].items()}
        if row in _ROWS.values():
            adjacency[vertex] = row(out)
        else:
            ends = [vertex][: len(parameters(row, "weight|w")) - 2]
            adjacency[vertex] = [row(*ends, *edge) for edge in out.items()]
        empty = [k for k, x in fields(vertex).items() if isinstance(x, list | dict | set) and not x]
        for name in (empty[:1] or links) if outer != "adjacency" else ():
            setattr(vertex, name, adjacency[vertex])
    return {"list": list(adjacency), "names": dict(objects), "adjacency": adjacency}[outer], objects
