from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boggle.anagrams import rack_words
from boggle.bananagrams import WordIndex
from boggle.errors import InputError


@given(st.text("abcé", min_size=1, max_size=8), st.lists(st.text("abcé-", max_size=5), max_size=30))
def test_the_vocabulary_is_the_racks_words_of_two_letters_or_more(hand, words):
    expected = [word for word in rack_words(hand, words) if len(word) > 1]
    assert WordIndex(words).vocabulary(hand).spell() == expected


def test_an_alphabet_too_large_to_sieve():
    letters = [chr(0x4E00 + i) for i in range(300)]
    words = [a + b for a, b in pairwise(letters)]
    index = WordIndex(words)
    for i in range(0, 290, 7):
        assert index.vocabulary("".join(letters[i : i + 3])).spell() == words[i : i + 2]


def test_more_tiles_of_a_letter_than_a_byte_can_count():
    assert WordIndex(["a" * 100, "ab"]).vocabulary("a" * 256).spell() == ["a" * 100]


def test_an_overlong_word_is_refused():
    with pytest.raises(InputError, match="more than 100 letters"):
        WordIndex(["a" * 101])
