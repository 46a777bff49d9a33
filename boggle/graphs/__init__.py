"""Graphs as mappings of mappings, and algorithms on them that each fit on one slide."""

from boggle.graphs.change import greedy_change, optimal_change
from boggle.graphs.cities import CityMap, load_map
from boggle.graphs.convert import as_graph
from boggle.graphs.generate import maze, random_graph
from boggle.graphs.shortest import NegativeCycleError, a_star, bellman_ford, dijkstra
from boggle.graphs.spanning import kruskal, prim
from boggle.graphs.tours.best import Tour, best_tour
from boggle.graphs.tours.distances import tour_length
from boggle.graphs.tours.exact import brute_force_tour, held_karp_tour
from boggle.graphs.tours.heuristics import (
    nearest_neighbour_tour,
    spanning_tree_bound,
    spanning_tree_tour,
    two_opt,
)
from boggle.graphs.tours.kicks import kicked_tour
from boggle.graphs.traversal import bfs, dfs, dfs_stack, path_to, search_tree
from boggle.graphs.types import Edge, Graph, Vertex
from boggle.graphs.union_find import UnionFind

__all__ = [
    "CityMap",
    "Edge",
    "Graph",
    "NegativeCycleError",
    "Tour",
    "UnionFind",
    "Vertex",
    "a_star",
    "as_graph",
    "bellman_ford",
    "best_tour",
    "bfs",
    "brute_force_tour",
    "dfs",
    "dfs_stack",
    "dijkstra",
    "greedy_change",
    "held_karp_tour",
    "kicked_tour",
    "kruskal",
    "load_map",
    "maze",
    "nearest_neighbour_tour",
    "optimal_change",
    "path_to",
    "prim",
    "random_graph",
    "search_tree",
    "spanning_tree_bound",
    "spanning_tree_tour",
    "tour_length",
    "two_opt",
]
