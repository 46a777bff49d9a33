"""Breadth-first and depth-first search, and the paths and trees that they leave behind.

Each search returns `prev`, which maps every vertex reached to the vertex it was reached from
(None for the source). Its keys are in the order of discovery.
"""

from collections import deque
from collections.abc import Mapping

from boggle.errors import InputError
from boggle.graphs.inputs import checked
from boggle.graphs.types import Edge, Graph, V


def bfs(graph: Graph[V], source: V) -> tuple[dict[V, int], dict[V, V | None]]:
    """The fewest edges from `source` to each vertex it can reach. O(V + E) time.

    >>> bfs({"a": ["b", "c"], "b": ["c"]}, "a")
    ({'a': 0, 'b': 1, 'c': 1}, {'a': None, 'b': 'a', 'c': 'a'})
    """
    graph = checked(graph, source)
    dist = {source: 0}
    prev: dict[V, V | None] = {source: None}
    queue = deque([source])  # step: start
    while queue:
        u = queue.popleft()  # step: visit
        for v in graph.get(u, {}):
            if v not in dist:  # step: look
                dist[v], prev[v] = dist[u] + 1, u
                queue.append(v)  # step: discover
    return dist, prev


def dfs(graph: Graph[V], source: V) -> dict[V, V | None]:
    """Go as deep as possible before turning back, by recursion. O(V + E) time.

    >>> dfs({"a": ["b", "c"], "b": ["c"]}, "a")
    {'a': None, 'b': 'a', 'c': 'b'}
    """
    graph = checked(graph, source)
    prev: dict[V, V | None] = {source: None}  # step: start

    def explore(u: V) -> None:
        for v in graph.get(u, {}):
            if v not in prev:  # step: look
                prev[v] = u  # step: discover
                explore(v)
        return  # step: backtrack

    try:
        explore(source)
    except RecursionError:
        raise InputError("the graph is too deep for recursion: use dfs_stack") from None
    return prev


def dfs_stack(graph: Graph[V], source: V) -> dict[V, V | None]:
    """The same search as `dfs`, to any depth: `stack` is the path so far. O(V + E) time.

    >>> dfs_stack({"a": ["b", "c"], "b": ["c"]}, "a")
    {'a': None, 'b': 'a', 'c': 'b'}
    """
    graph = checked(graph, source)
    prev: dict[V, V | None] = {source: None}
    untried = {source: iter(graph[source])}  # a bookmark in each vertex's neighbours
    stack = [source]  # step: start
    while stack:
        u = stack[-1]
        for v in untried[u]:
            if v not in prev:  # step: look
                prev[v], untried[v] = u, iter(graph.get(v, {}))
                stack.append(v)  # step: discover
                break
        else:  # no neighbour of u is new
            del untried[stack.pop()]  # step: backtrack
    return prev


def path_to(prev: Mapping[V, V | None], target: V) -> list[V] | None:
    """The path that a search took to `target`, or None if it never got there. O(V) time.

    >>> path_to({"a": None, "b": "a", "c": "b"}, "c")
    ['a', 'b', 'c']
    """
    if target not in prev:
        return None
    path = [target]
    while (u := prev[path[-1]]) is not None:
        path.append(u)
        if len(path) > len(prev):
            raise InputError(f"prev goes round in a circle through {u!r}")
    return path[::-1]


def search_tree(graph: Graph[V], prev: Mapping[V, V | None]) -> list[Edge[V]]:
    """The edges that a search followed: a spanning tree of all it reached. O(V) time.

    >>> graph = {"a": {"b": 1, "c": 2}, "b": {"c": 3}}
    >>> search_tree(graph, dfs(graph, "a"))
    [('a', 'b', 1), ('b', 'c', 3)]
    """
    graph = checked(graph, weights=True)
    return [(u, v, graph[u][v]) for v, u in prev.items() if u is not None]
