"""The compiled scorer. Read `trie`, then `kernel`; `scorer` is the Python around them."""

from boggle.fast.scorer import Scorer

__all__ = ["Scorer"]
