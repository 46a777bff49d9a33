"""Disjoint sets: which tree of a growing forest is this vertex in?"""

from collections.abc import Iterable
from typing import Generic

from boggle.graphs.types import V


class UnionFind(Generic[V]):
    """Each set is a tree of `parent` links, named by its root. Nearly O(1) a call, on average.

    >>> sets = UnionFind("abc")
    >>> sets.union("a", "b"), sets.union("b", "a")
    (True, False)
    >>> [sets.find(v) for v in "abc"]
    ['b', 'b', 'c']
    """

    def __init__(self, vertices: Iterable[V]) -> None:
        self.parent = {v: v for v in vertices}
        self._size = dict.fromkeys(self.parent, 1)

    def find(self, v: V) -> V:
        """The root of v's set. Linking to grandparents on the way halves the next climb."""
        parent = self.parent
        while (above := parent[v]) != v:
            parent[v] = grandparent = parent[above]
            v = grandparent
        return v

    def union(self, u: V, v: V) -> bool:
        """Merge the sets of u and v, the smaller under the larger. False if they were one."""
        small, large = self.find(u), self.find(v)
        if small == large:
            return False
        if self._size[small] > self._size[large]:
            small, large = large, small
        self.parent[small] = large
        self._size[large] += self._size[small]
        return True
