"""What every lexicon can do."""

from collections.abc import Iterator
from enum import Enum
from typing import Protocol


class Status(Enum):
    """What a lexicon knows about some text.

    >>> from boggle.lexicons import Trie
    >>> [Trie(["cat"]).status(text).name for text in ("cat", "ca", "cx")]
    ['WORD', 'PREFIX', 'NEITHER']
    """

    WORD = "word"  # a word, whether or not longer words begin with it
    PREFIX = "prefix"  # not a word, but some word begins with it
    NEITHER = "neither"  # no word begins with it


class Lexicon(Protocol):
    """A fixed set of words, built as `Cls(words)` from words in any order, repeats allowed.

    >>> from boggle.lexicons import Trie
    >>> lexicon = Trie(["cat", "car", "cat"])
    >>> lexicon.status("ca"), sorted(lexicon), len(lexicon)
    (<Status.PREFIX: 'prefix'>, ['car', 'cat'], 2)
    """

    def status(self, text: str) -> Status:
        """Is `text` a word, a prefix or neither? Every word begins with the empty text."""

    def __iter__(self) -> Iterator[str]:
        """Each word once, in any order."""

    def __len__(self) -> int:
        """The number of different words."""
