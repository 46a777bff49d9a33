"""Graphs as mappings of mappings, and algorithms on them that each fit on one slide."""

from boggle.graphs.convert import as_graph
from boggle.graphs.generate import maze, random_graph
from boggle.graphs.traversal import bfs, dfs, dfs_stack, path_to, search_tree
from boggle.graphs.types import Edge, Graph, Vertex

__all__ = [
    "Edge",
    "Graph",
    "Vertex",
    "as_graph",
    "bfs",
    "dfs",
    "dfs_stack",
    "maze",
    "path_to",
    "random_graph",
    "search_tree",
]
