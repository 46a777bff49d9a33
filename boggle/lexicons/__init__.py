"""Seven ways to store words, behind one protocol. Costs are for n words of length L."""

from collections.abc import Callable, Iterable

from boggle.lexicons.binary_search import BinarySearchLexicon
from boggle.lexicons.compressed_trie import CompressedTrie
from boggle.lexicons.hash_set import HashLexicon
from boggle.lexicons.linear import LinearLexicon
from boggle.lexicons.protocol import Lexicon, Status
from boggle.lexicons.slot_trie import SlotTrie
from boggle.lexicons.sorted_set import SortedSetLexicon
from boggle.lexicons.trie import Trie

__all__ = [
    "LEXICONS",
    "BinarySearchLexicon",
    "CompressedTrie",
    "HashLexicon",
    "Lexicon",
    "LinearLexicon",
    "SlotTrie",
    "SortedSetLexicon",
    "Status",
    "Trie",
]

LEXICONS: dict[str, Callable[[Iterable[str]], Lexicon]] = {
    "linear": LinearLexicon,
    "sorted-set": SortedSetLexicon,
    "binary-search": BinarySearchLexicon,
    "hash-set": HashLexicon,
    "trie": Trie,
    "slot-trie": SlotTrie,
    "compressed-trie": CompressedTrie,
}
