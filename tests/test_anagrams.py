from collections import Counter
from itertools import permutations

from hypothesis import given
from hypothesis import strategies as st

from boggle import load_words
from boggle.anagrams import (
    anagram_map,
    anagrams,
    anagrams_by_permuting,
    anagrams_by_scanning,
    rack_words,
    sort_letters,
)

texts = st.text("abñ", min_size=1, max_size=5)


def test_the_handouts_key():
    assert sort_letters("banana") == "aaabnn"


def test_a_family_in_enable2k(reference):
    families = anagram_map(load_words(reference / "enable2k.txt"))
    assert anagrams("listen", families) == [
        "elints",
        "enlist",
        "inlets",
        "listen",
        "silent",
        "tinsel",
    ]


def test_changing_an_answer_leaves_the_map_alone():
    families = anagram_map(["tea", "eat", "tea"])
    anagrams("ate", families).clear()
    assert anagrams("ate", families) == ["eat", "tea"]


@given(texts, st.lists(texts, max_size=40))
def test_three_methods_find_the_words_with_equal_letter_counts(letters, words):
    expected = sorted({word for word in words if Counter(word) == Counter(letters)})
    assert anagrams(letters, anagram_map(words)) == expected
    assert anagrams_by_permuting(letters, words) == expected
    assert anagrams_by_scanning(letters, words) == expected


@given(texts, st.lists(texts, max_size=40))
def test_rack_words_are_the_arrangements_of_some_tiles(rack, words):
    arranged = {"".join(tiles) for n in range(6) for tiles in permutations(rack, n)}
    assert rack_words(rack, words) == sorted(arranged & set(words))
