"""Turn the graphs that Python programs already hold into a dict of dicts."""

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sized
from typing import Any

from boggle.errors import InputError, InputWarning
from boggle.graphs.building import GraphBuilder, require_size
from boggle.graphs.columns import edge_columns


def as_graph(data: Any, directed: bool = False) -> dict[Any, dict[Any, float]]:
    """An adjacency list made from edges, a dict, a networkx graph or a DataFrame. O(V + E).

    An edge is `(u, v)` or `(u, v, weight)`. A dict maps each vertex to its neighbours, or to a
    dict of their weights. A DataFrame has an edge a row. If no edge has a weight, each weighs 1.
    Edges run both ways unless `directed`; a networkx graph says for itself whether they do.
    """
    vertices: Iterable[Any] = ()
    edges: Iterable[Any]
    # Recognised by their methods, so that neither networkx nor pandas has to be imported.
    if hasattr(data, "is_directed"):
        require_size(len(data), data.number_of_edges())
        vertices, edges, directed = (
            data.nodes,
            data.edges(data=True),
            data.is_directed(),
        )
    elif hasattr(data, "itertuples"):
        edges = _frame_edges(data)
    elif isinstance(data, Mapping):
        require_size(len(data), 0)
        vertices, edges = data, _dict_edges(data)
    elif _is_collection(data):
        require_size(0, len(data) if isinstance(data, Sized) else 0)
        edges = data
    else:
        raise InputError(
            f"cannot make a graph of type {type(data).__name__}: give edges, a dict, "
            "a networkx graph or a DataFrame, or use read_graph for a file"
        )
    builder = GraphBuilder(directed)
    for v in vertices:
        builder.add_vertex(v)
    _add_edges(builder, edges)
    return builder.finish("as_graph")


def _is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _add_edges(builder: GraphBuilder, edges: Iterable[Any]) -> None:
    weighted = None
    for number, edge in enumerate(edges, 1):
        try:
            u, v, *weight = _parts(edge)
            if weighted is None:
                weighted = bool(weight)
            if weighted != bool(weight):
                raise InputError(f"the weight {'here' if weighted else 'of edge 1'} is missing")
            builder.add_edge(u, v, weight[0] if weight else 1)
        except InputError as error:
            raise InputError(f"edge {number}, {edge!r}: {error}") from None


def _parts(edge: Any) -> tuple[Any, ...]:
    """An edge as (u, v) or (u, v, weight). networkx keeps the weight in a dict of attributes."""
    if type(edge) is not tuple:
        if not _is_collection(edge) or isinstance(edge, Mapping):
            raise InputError("an edge is (u, v) or (u, v, weight)")
        edge = edge.tolist() if hasattr(edge, "tolist") else edge  # numpy's numbers become Python's
    parts = tuple(edge)
    if len(parts) not in (2, 3):
        raise InputError("an edge is (u, v) or (u, v, weight)")
    if len(parts) == 2 or not isinstance(parts[2], Mapping):
        return parts
    u, v, attributes = parts
    if "weight" in attributes:
        return u, v, attributes["weight"]
    if attributes:
        message = f"as_graph: edges have {list(attributes)} but no 'weight', so each weighs 1"
        warnings.warn(message, InputWarning, stacklevel=4)
    return u, v


def _dict_edges(data: Mapping[Any, Any]) -> Iterator[tuple[Any, ...]]:
    for u, neighbours in data.items():
        if isinstance(neighbours, Mapping):
            yield from ((u, v, weight) for v, weight in neighbours.items())
        elif _is_collection(neighbours):
            for v in neighbours:
                yield (u, *v) if _has_weight(v, u, data) else (u, v)
        else:
            raise InputError(f"the neighbours of {u!r} must be a list or a dict: {neighbours!r}")


def _has_weight(entry: object, u: object, data: Mapping[Any, Any]) -> bool:
    """Is this entry of u's list (neighbour, weight), and not a vertex such as (row, column)?"""
    if not isinstance(entry, tuple | list) or len(entry) != 2:
        return False
    try:
        shaped_like_u = isinstance(u, tuple) and not isinstance(entry[0], tuple)
        return entry not in data and not shaped_like_u
    except TypeError:  # not hashable, so not a vertex
        return True


def _frame_edges(frame: Any) -> Iterable[tuple[Any, ...]]:
    require_size(0, len(frame))
    names = list(frame.columns)
    if names and names == list(frame.index) and all(kind.kind in "biuf" for kind in frame.dtypes):
        raise InputError(
            "the DataFrame's rows and columns have the same labels, like an adjacency matrix: "
            "give an edge a row, in columns named source, target and weight"
        )
    columns = edge_columns(names)
    if unused := [str(name) for i, name in enumerate(names) if i not in columns]:
        warnings.warn(f"as_graph: left out the columns {unused}", InputWarning, stacklevel=3)
    return zip(*(frame.iloc[:, i].tolist() for i in columns), strict=True)
