"""Independent checks of an answer. Nothing here imports an algorithm.

A check returns None for a right answer, and otherwise a sentence that says what is wrong.
"""

from boggle.certificates.bananagrams import check_grid, check_prices, check_stuck_tiles
from boggle.certificates.change import check_change
from boggle.certificates.shortest import check_negative_cycle, check_shortest_paths
from boggle.certificates.spanning import check_spanning_forest
from boggle.certificates.structure import check_components, check_cycle, check_topological_order
from boggle.certificates.tours import check_tour
from boggle.certificates.traversal import check_bfs, check_dfs

__all__ = [
    "check_bfs",
    "check_change",
    "check_components",
    "check_cycle",
    "check_dfs",
    "check_grid",
    "check_negative_cycle",
    "check_prices",
    "check_shortest_paths",
    "check_spanning_forest",
    "check_stuck_tiles",
    "check_topological_order",
    "check_tour",
]
