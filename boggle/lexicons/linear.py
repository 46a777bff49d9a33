"""The simplest lexicon: a list, searched from one end to the other."""

from collections.abc import Iterator

from boggle.lexicons.protocol import Status
from boggle.wordlists import Words, listed


class LinearLexicon:
    """An unsorted list. A look-up makes up to n comparisons.

    >>> LinearLexicon(["dog", "cat"]).status("ca")
    <Status.PREFIX: 'prefix'>
    """

    def __init__(self, words: Words) -> None:
        self.words = list(dict.fromkeys(listed(words)))  # drops repeats, keeps the order

    def status(self, text: str) -> Status:
        best = Status.NEITHER
        for word in self.words:
            begins_with_text = word.startswith(text)  # step: compare
            if begins_with_text:
                if word == text:
                    return Status.WORD
                best = Status.PREFIX  # the word itself may still come later
        return best

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __len__(self) -> int:
        return len(self.words)
