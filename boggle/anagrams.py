"""Anagrams: two words are anagrams exactly when their sorted letters are equal.

Nothing here folds case. The lists that are loaded by name, or from a file, are in lower case.
"""

from collections.abc import Container, Mapping, Sequence
from itertools import permutations
from typing import Any, TypeAlias

from boggle.errors import InputError
from boggle.wordlists import Words, listed

__all__ = [
    "Families",
    "anagram_map",
    "anagrams",
    "anagrams_by_permuting",
    "anagrams_by_scanning",
    "can_make",
    "rack_words",
    "sort_letters",
]

Families: TypeAlias = Mapping[str, Sequence[str]]

MAX_PERMUTED = 11  # letters, which have 40 million orders


def sort_letters(word: str) -> str:
    """The key that a word shares with all its anagrams.

    >>> sort_letters("banana")
    'aaabnn'
    """
    return "".join(sorted(word))


def anagram_map(words: Words) -> Families:
    """Map each key to its family: the words with just those letters, in alphabetical order.

    >>> anagram_map(["tea", "cat", "eat"])
    {'act': ['cat'], 'aet': ['eat', 'tea']}
    """
    families: dict[str, list[str]] = {}
    for word in sorted(set(listed(words))):
        families.setdefault(sort_letters(word), []).append(word)
    return families


def anagrams(letters: str, families: Families | Words) -> list[str]:
    """The words that use all the letters. A word is an anagram of itself.

    >>> anagrams("tea", anagram_map(["tea", "cat", "eat"]))
    ['eat', 'tea']
    """
    families = as_families(families)
    return list(families.get(sort_letters(letters), []))  # step: try


def anagrams_by_permuting(letters: str, words: Container[str] | Words) -> list[str]:
    """The anagrams, found by looking up every order of the letters.

    >>> anagrams_by_permuting("tea", {"tea", "cat", "eat"})
    ['eat', 'tea']
    """
    known, found = _to_look_up(letters, words), set()
    for order in permutations(letters):
        candidate = "".join(order)  # step: try
        if candidate in known:
            found.add(candidate)
    return sorted(found)


def anagrams_by_scanning(letters: str, words: Words) -> list[str]:
    """The anagrams, found by comparing the letters with those of every word.

    >>> anagrams_by_scanning("tea", ["tea", "cat", "eat"])
    ['eat', 'tea']
    """
    key, found = sort_letters(letters), set()
    for word in listed(words):
        same = len(word) == len(key) and sort_letters(word) == key  # step: try
        if same:
            found.add(word)
    return sorted(found)


def can_make(word: str, rack: str) -> bool:
    """Does the rack hold each letter as often as the word needs it?

    >>> can_make("tea", "aetx"), can_make("tee", "aetx")
    (True, False)
    """
    return all(word.count(letter) <= rack.count(letter) for letter in word)


def rack_words(rack: str, words: Words) -> list[str]:
    """The words that use some or all of the rack's tiles, in alphabetical order.

    >>> rack_words("aetx", ["tea", "tee", "at"])
    ['at', 'tea']
    """
    letters = set(rack)  # a quick test that rules out most words
    return sorted(
        {word for word in listed(words) if letters.issuperset(word) and can_make(word, rack)}
    )


def as_families(words: Families | Words) -> Families:
    """The map itself, or one built from a word list."""
    return words if type(words) is dict or isinstance(words, Mapping) else anagram_map(words)


def _to_look_up(letters: str, words: Any) -> Container[str]:
    if len(letters) > MAX_PERMUTED:
        raise InputError(
            f"{len(letters)} letters have too many orders to try, and the limit is {MAX_PERMUTED}: "
            "use anagrams or anagrams_by_scanning"
        )
    is_quick = isinstance(words, Container) and not isinstance(words, Sequence)
    return words if is_quick else set(listed(words))
