"""The highest-scoring board.

To search for it, read `space`, `methods`, `combine` and `peaks`; `search` shares out the work.
To prove it, read `proof`.
"""

from boggle.best.proof import Proof, prove_best
from boggle.best.search import Best, Peak, find_best
from boggle.best.space import canonical

__all__ = ["Best", "Peak", "Proof", "canonical", "find_best", "prove_best"]
