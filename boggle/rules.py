"""How long a word must be, and what it is worth."""

from dataclasses import dataclass, replace

from boggle.errors import InputError
from boggle.wordlists import Words, listed

__all__ = ["RULES", "Rules", "get_rules"]


@dataclass(frozen=True)
class Rules:
    """One way of scoring. Length counts letters, not cells: `quit` has four.

    >>> RULES["classic"].points("quits")
    2
    >>> RULES["classic"].score(["at", "quit", "quits", "quits"])
    3
    """

    name: str
    min_length: int
    q_is_qu: bool
    table: tuple[int, ...]  # points for 4 letters or fewer, then for 5, 6, 7 and 8
    long_word: tuple[int, int]  # beyond 8 letters: points for each letter, and points added

    def points(self, word: str) -> int:
        """What one word is worth: nothing if it is too short."""
        if len(word) < self.min_length:
            return 0
        if len(word) <= 8:
            return self.table[max(len(word) - 4, 0)]
        each, added = self.long_word
        return each * len(word) + added

    def score(self, words: Words) -> int:
        """The points of all the words, each counted once."""
        return sum(map(self.points, set(listed(words))))


RULES = {
    rules.name: rules
    for rules in (
        Rules("classic", 3, q_is_qu=True, table=(1, 2, 3, 5, 11), long_word=(0, 11)),
        Rules("big", 4, q_is_qu=True, table=(1, 2, 3, 5, 11), long_word=(0, 11)),
        Rules("super-big", 4, q_is_qu=True, table=(1, 2, 3, 5, 11), long_word=(2, 0)),
        Rules("stanford", 4, q_is_qu=False, table=(1, 2, 3, 4, 5), long_word=(1, -3)),
    )
}


def get_rules(rules: str | Rules, min_length: int | None = None) -> Rules:
    """The rules of that name. A word that a lower `min_length` lets in is worth one point.

    >>> get_rules("big").points("cat")
    0
    >>> get_rules("big", min_length=3).points("cat")
    1
    """
    if not isinstance(rules, Rules):
        if rules not in RULES:
            raise InputError(f"there are no rules called {rules!r}: choose {', '.join(RULES)}")
        rules = RULES[rules]
    if min_length is None:
        return rules
    if min_length < 1:
        raise InputError(f"the minimum length of a word must be 1 or more, not {min_length}")
    return replace(rules, min_length=min_length)
