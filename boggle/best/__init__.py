"""Search for the highest-scoring board, by hill climbing or by annealing."""

from boggle.best.search import METHODS, Best, find_best
from boggle.best.space import canonical

__all__ = ["METHODS", "Best", "canonical", "find_best"]
