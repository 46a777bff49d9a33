"""Turn the graphs that Python programs already hold into a dict of dicts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Set, Sized
from math import cos, isfinite, radians
from typing import Any

from boggle.errors import InputError
from boggle.formats.graphs.building import Adjacency, GraphBuilder, PlacedGraph, require_size
from boggle.formats.graphs.columns import Column, Options, edge_columns
from boggle.formats.text import Place

_COORDINATES = ("x", "y"), ("lon", "lat"), ("lng", "lat"), ("longitude", "latitude")


def as_graph(data: Any, directed: bool = False, *, weight: Column | None = None) -> Adjacency:
    """An adjacency list made from edges, a dict, a networkx graph or a DataFrame. O(V + E).

    An edge is `(u, v)` or `(u, v, weight)`. A dict maps each vertex to its neighbours, or to a
    dict of their weights. A DataFrame has an edge a row. `weight` names the attribute or column
    that holds the weights; if it is False, or no edge has a weight, each weighs 1.
    Edges run both ways unless `directed`; a networkx graph says for itself whether they do.

    >>> as_graph([("a", "b", 2), ("b", "c", 3)], directed=True)
    {'a': {'b': 2}, 'b': {'c': 3}, 'c': {}}
    """
    return convert(data, GraphBuilder(directed, Place("as_graph")), weight)


def convert(data: Any, builder: GraphBuilder, weight: Column | None) -> Adjacency:
    vertices, edges = _vertices_and_edges(data, weight, builder.place)
    pos = data.pos if isinstance(data, PlacedGraph) else {}
    if hasattr(data, "is_directed"):
        builder.directed, pos = data.is_directed(), _positions(data)
    for v in vertices:
        builder.add_vertex(v)
    _add_edges(builder, edges, None if hasattr(data, "itertuples") else weight)
    graph = builder.finish()
    return PlacedGraph(graph, pos, getattr(data, "credit", "")) if pos else graph


def repeated_edges(data: Any) -> dict[tuple[Any, Any], int]:
    """Each (u, v) that is given more than once, and how often. `as_graph` keeps only one."""
    _, edges = _vertices_and_edges(data, False, Place("as_graph"))
    counts = Counter((u, v) for u, v, *_ in map(_parts, edges))
    return {ends: times for ends, times in counts.items() if times > 1}


def _vertices_and_edges(data: Any, weight: Column | None, place: Place) -> tuple[Any, Any]:
    # Recognised by their methods, so that neither networkx nor pandas has to be imported.
    if hasattr(data, "is_directed"):
        require_size(len(data), data.number_of_edges())
        defaults = data.graph.get("edge_default", {})  # GraphML's
        return data.nodes, ((u, v, defaults | known) for u, v, known in data.edges(data=True))
    if hasattr(data, "itertuples"):
        return (), _frame_edges(data, weight, place)
    if isinstance(data, Mapping) and isinstance(data, Set):  # networkx's `graph.edges`
        return (), ((*ends[:2], known) for ends, known in data.items())
    if isinstance(data, Mapping):
        require_size(len(data), 0)
        return data, _dict_edges(data)
    if not _is_collection(data):
        cure = "give edges, a dict, a networkx graph or a DataFrame, or use read_graph for a file"
        raise InputError(f"cannot make a graph of type {type(data).__name__}: {cure}")
    require_size(0, len(data) if isinstance(data, Sized) else 0)
    return (), _without_keys(data, place) if weight is None and isinstance(data, Sized) else data


def _is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _without_keys(edges: Any, place: Place) -> Any:
    """A multigraph lists (u, v, key), where the keys count 0, 1, 2... between the same ends."""
    last: Any = None
    doubled = False
    for edge in edges:
        if type(edge) is not tuple or len(edge) != 3 or type(edge[2]) is not int:
            return edges
        if edge[2] and (*edge[:2], edge[2] - 1) != last:
            return edges
        last, doubled = edge, doubled or edge[2] > 0
    if doubled:
        place.warn("read the third values as a multigraph's keys; weight=2 makes them weights")
        return (edge[:2] for edge in edges)
    if len(edges) > 1:
        place.warn("every edge weighs 0; if those are a multigraph's keys, give weight=False")
    return edges


def _parts(edge: Any) -> tuple[Any, ...]:
    """The two ends, and then any weight or attributes."""
    parts = edge.tolist() if hasattr(edge, "tolist") else edge  # numpy's numbers go
    listed = type(parts) is tuple or (_is_collection(parts) and not hasattr(parts, "keys"))
    found = tuple(parts) if listed else ()
    if len(found) == 4 and isinstance(found[3], Mapping):  # a multigraph's key comes third
        return (*found[:2], found[3])
    if len(found) not in (2, 3):
        raise InputError("an edge is (u, v) or (u, v, weight)")
    return found


def _add_edges(builder: GraphBuilder, edges: Any, name: Column | None) -> None:
    weighted, unused = None, dict[object, None]()
    for number, edge in enumerate(edges, 1):
        try:
            u, v, *third = _parts(edge)
            weight = [] if name is False else _weight(third, name, unused)
            weighted = bool(weight) if weighted is None else weighted
            if weighted != bool(weight):
                raise InputError(f"the weight {'here' if weighted else 'of edge 1'} is missing")
            builder.add_edge(u, v, *weight)
        except InputError as error:
            raise InputError(f"edge {number}, {repr(edge)[:80]}: {error}") from None
    if others := [key for key in unused if key != "id"]:
        builder.place.warn(f"edges have {others} but no 'weight', so each weighs 1; see weight=", 0)


def _weight(third: list[Any], name: Column | None, unused: dict[object, None]) -> list[Any]:
    """A list of the edge's one weight, or of none. Attributes that gave none go into `unused`."""
    if not third or not isinstance(known := third[0], Mapping):  # networkx's attributes
        if name not in (None, "weight", 2):
            raise InputError(f"it has no attributes, so weight={name!r} cannot be used")
        return third
    if (name or "weight") in known:
        return [known[name or "weight"]]
    if name:
        raise InputError(f"it has no {name!r}, only {list(known)}")
    unused |= dict.fromkeys(known)
    return []


def _dict_edges(data: Mapping[Any, Any]) -> Iterator[tuple[Any, ...]]:
    for u, neighbours in data.items():
        if isinstance(neighbours, Mapping):
            yield from ((u, v, edge) for v, held in neighbours.items() for edge in _parallel(held))
        elif _is_collection(neighbours):
            yield from ((u, *v) if has_weight(v, u, data) else (u, v) for v in neighbours)
        else:
            raise InputError(f"the neighbours of {u!r} must be a list or a dict: {neighbours!r}")


def _parallel(held: Any) -> Iterable[Any]:
    """The edges to one neighbour. A multigraph holds the attributes of each under its key."""
    if type(held) in (int, float) or not isinstance(held, Mapping) or not held:
        return (held,)
    return held.values() if all(isinstance(x, Mapping) for x in held.values()) else (held,)


def has_weight(entry: object, u: object, data: Mapping[Any, Any]) -> bool:
    """Is this entry of u's list (neighbour, weight), and not a vertex such as (row, column)?"""
    if not isinstance(entry, tuple | list) or len(entry) != 2:
        return False
    try:
        return entry not in data and (isinstance(entry[0], tuple) or not isinstance(u, tuple))
    except TypeError:  # not hashable, so not a vertex
        return True


def _frame_edges(frame: Any, weight: Column | None, place: Place) -> Iterable[tuple[Any, ...]]:
    require_size(0, len(frame))
    names = list(frame.columns)
    if names and names == list(frame.index) and all(kind.kind in "biuf" for kind in frame.dtypes):
        cure = "give networkx.from_pandas_adjacency(frame), or columns named source and target"
        raise InputError(f"the DataFrame is labelled like an adjacency matrix: {cure}")
    columns, guess = edge_columns(names, Options(weight))
    if guess:
        place.warn(guess)
    return zip(*(frame.iloc[:, i].tolist() for i in columns), strict=True)


def _positions(graph: Any) -> dict[Any, tuple[float, float]]:
    """Where a networkx graph puts its vertices, if it says so for them all."""
    pos, degrees = {}, str(graph.graph.get("crs")).lower().endswith("4326")  # as OSMnx has it
    try:
        for v, known in graph.nodes(data=True):
            known = {str(key).lower(): x for key, x in known.get("graphics", known).items()}
            keys = next((keys for keys in _COORDINATES if known.keys() >= set(keys)), ())
            x, y = map(float, [known[key] for key in keys] or known["pos"])
            pos[v], degrees = (x, y), degrees or keys in _COORDINATES[1:]
    except (AttributeError, KeyError, TypeError, ValueError, OverflowError):
        return {}
    # networkx writes 0 0 into a Pajek file for a vertex with no position.
    if len(set(pos.values())) < 2 or not all(isfinite(x + y) for x, y in pos.values()):
        return {}
    narrowing = cos(radians(sum(y for _, y in pos.values()) / len(pos))) if degrees else 1
    return {v: (x * narrowing, y) for v, (x, y) in pos.items()}
