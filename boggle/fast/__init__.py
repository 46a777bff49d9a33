"""The compiled scorer. Read `trie`, then `kernel`; `scorer` is the Python around them.

`moves` and `guide` serve the search for the best board, and `racks` and `placing` its proof.
"""

from boggle.fast.scorer import Scorer

__all__ = ["Scorer"]
