"""Anagrams: two words are anagrams exactly when their sorted letters are equal."""

from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import permutations
from typing import TypeAlias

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


def sort_letters(word: str) -> str:
    """The key that a word shares with all its anagrams: "banana" gives "aaabnn"."""
    return "".join(sorted(word))


def anagram_map(words: Iterable[str]) -> Families:
    """Map each key to its family: the words with just those letters, in alphabetical order."""
    families: dict[str, list[str]] = {}
    for word in sorted(set(words)):
        families.setdefault(sort_letters(word), []).append(word)
    return families


def anagrams(letters: str, families: Families) -> list[str]:
    """The words that use all the letters. A word is an anagram of itself."""
    return list(families.get(sort_letters(letters), []))  # step: try


def anagrams_by_permuting(letters: str, words: Container[str]) -> list[str]:
    """The anagrams, found by looking up every order of the letters."""
    found = set()
    for order in permutations(letters):
        candidate = "".join(order)  # step: try
        if candidate in words:
            found.add(candidate)
    return sorted(found)


def anagrams_by_scanning(letters: str, words: Iterable[str]) -> list[str]:
    """The anagrams, found by comparing the letters with those of every word."""
    key, found = sort_letters(letters), set()
    for word in words:
        same = len(word) == len(key) and sort_letters(word) == key  # step: try
        if same:
            found.add(word)
    return sorted(found)


def can_make(word: str, rack: str) -> bool:
    """Does the rack hold each letter as often as the word needs it?"""
    return all(word.count(letter) <= rack.count(letter) for letter in word)


def rack_words(rack: str, words: Iterable[str]) -> list[str]:
    """The words that use some or all of the rack's tiles, in alphabetical order."""
    letters = set(rack)  # a quick test that rules out most words
    return sorted({word for word in words if letters.issuperset(word) and can_make(word, rack)})
