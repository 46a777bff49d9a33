"""Search for the highest-scoring board. Read `space`, then `methods`; `search` shares out work."""

from boggle.best.search import Best, Peak, find_best
from boggle.best.space import canonical

__all__ = ["Best", "Peak", "canonical", "find_best"]
