"""Small graphs of every shape, with networkx's view of them as the independent answer."""

import networkx as nx
from hypothesis import strategies as st

from boggle.graphs import as_graph

# No two of these types can be compared with `<`.
VERTICES = [0, "a", (1, 2), 2.5, "São Paulo", frozenset(), 7]


@st.composite
def graph_pairs(draw, directed=None):
    """(ours, networkx's), with self-loops, zero weights and isolated vertices. 0 is a vertex."""
    directed = draw(st.booleans()) if directed is None else directed
    theirs = nx.DiGraph() if directed else nx.Graph()
    theirs.add_nodes_from(VERTICES[: draw(st.integers(1, len(VERTICES)))])
    vertex = st.sampled_from(list(theirs))
    edges = draw(st.lists(st.tuples(vertex, vertex, st.integers(0, 3)), max_size=14))
    theirs.add_weighted_edges_from(edges)
    return as_graph(theirs), theirs


def long_path(vertices=100_000):
    return {v: {v + 1: 1} if v + 1 < vertices else {} for v in range(vertices)}
