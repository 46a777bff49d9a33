"""Read a graph from a file: an edge list, an algs4 file or a TSPLIB file."""

from boggle.graphs.files.reader import read_graph

__all__ = ["read_graph"]
