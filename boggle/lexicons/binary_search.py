"""Binary search, written out so that its comparisons can be counted."""

from collections.abc import Iterable, Iterator

from boggle.lexicons.protocol import Status


class BinarySearchLexicon:
    """A sorted list. A look-up makes about log₂ n comparisons."""

    def __init__(self, words: Iterable[str]) -> None:
        self.words = sorted(dict.fromkeys(words))  # drops repeats; sorting is quick if in order

    def status(self, text: str) -> Status:
        words = self.words
        low, high = 0, len(words)  # words[:low] < text < words[high:]
        while low < high:
            middle = (low + high) // 2
            word = words[middle]  # step: compare
            if word < text:
                low = middle + 1
            elif word > text:
                high = middle
            else:
                return Status.WORD
        # If any word begins with the text, the next word in order does.
        if low < len(words) and words[low].startswith(text):
            return Status.PREFIX
        return Status.NEITHER

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __len__(self) -> int:
        return len(self.words)
