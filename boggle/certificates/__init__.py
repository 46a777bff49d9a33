"""Independent checks of an answer. Nothing here imports an algorithm.

A check returns None for a right answer, and otherwise a sentence that says what is wrong.
"""

from boggle.certificates.traversal import check_bfs, check_dfs

__all__ = [
    "check_bfs",
    "check_dfs",
]
