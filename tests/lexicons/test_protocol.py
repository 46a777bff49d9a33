import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from boggle.errors import InputError
from boggle.lexicons import LEXICONS, SlotTrie, Status
from boggle.tracing import count_steps
from boggle.wordlists import load_words


def by_definition(words, text):
    if text in words:
        return Status.WORD
    return Status.PREFIX if any(word.startswith(text) for word in words) else Status.NEITHER


def assert_holds(lexicon, words, others):
    assert sorted(lexicon) == sorted(set(words))
    assert len(lexicon) == len(set(words))
    prefixes = {word[:end] for word in words for end in range(len(word) + 1)}
    for text in {"", *others, *prefixes, *(prefix + "a" for prefix in prefixes)}:
        assert lexicon.status(text) is by_definition(words, text)


@pytest.mark.parametrize("name", LEXICONS)
@given(st.lists(st.text("abz", max_size=6)), st.lists(st.text("abzA`{é", max_size=6)))
@example(words=[], others=[])
@example(words=[""], others=[])
@example(words=["abab", "ab", "abab", "a"], others=["abb"])
def test_every_lexicon_agrees_with_the_definition(name, words, others):
    assert_holds(LEXICONS[name](iter(words)), words, others)


@pytest.mark.parametrize("name", [name for name in LEXICONS if name != "slot-trie"])
@given(st.lists(st.text(max_size=4), max_size=8))
@example(["cherry-pie", "o'clock", "año", "ano", "$", "猫"])
def test_any_string_is_held(name, words):
    assert_holds(LEXICONS[name](words), words, [])


@pytest.mark.parametrize("word", ["cherry-pie", "o'clock", "año", "Cat", "`", "{"])
def test_the_slot_trie_says_what_it_cannot_hold(word):
    with pytest.raises(InputError, match="only a to z") as caught:
        SlotTrie(["cat", word])
    assert repr(word) in str(caught.value)


@pytest.mark.parametrize("name", LEXICONS)
def test_a_word_may_be_deeper_than_the_call_stack(name):
    word = "ab" * 1000
    lexicon = LEXICONS[name]([word])
    assert list(lexicon) == [word]
    assert lexicon.status(word[:-1]) is Status.PREFIX


def test_binary_search_sorts_a_list_that_is_ordered_by_length(reference):
    words = (reference / "duke/ospd3.txt").read_text(encoding="ascii").split()
    lexicon = LEXICONS["binary-search"](words)
    assert words != sorted(words)
    assert all(lexicon.status(word) is Status.WORD for word in words)


@pytest.mark.parametrize(
    ("name", "steps"),
    [
        ("linear", {"compare": 3}),
        ("sorted-set", {"hash": 1, "bisect": 1}),
        ("binary-search", {"compare": 2}),
        ("hash-set", {"hash": 2}),
        ("trie", {"follow": 4}),
        ("slot-trie", {"follow": 4}),
        ("compressed-trie", {"follow": 2}),
    ],
)
def test_steps_are_counted(name, steps):
    lexicon = LEXICONS[name](["cat", "carts", "dog"])
    assert count_steps(lexicon.status, "cart") == (Status.PREFIX, steps)


def test_binary_search_halves_every_time():
    words = load_words("common")[:255]
    lexicon = LEXICONS["binary-search"](words)
    assert {count_steps(lexicon.status, word + "!")[1]["compare"] for word in words} == {8}
