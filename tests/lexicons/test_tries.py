from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from boggle.lexicons import CompressedTrie, SlotTrie, Trie
from boggle.lexicons.trie import END
from boggle.wordlists import load_words


def test_a_trie_is_plain_dicts():
    assert Trie(["a", "at"]).root == {"a": {END: "a", "t": {END: "at"}}}


@given(st.lists(st.text("abc", min_size=1, max_size=7)))
def test_each_trie_has_exactly_the_nodes_that_it_should(words):
    prefixes = {word[:end] for word in words for end in range(1, len(word) + 1)}
    children = Counter(prefix[:-1] for prefix in prefixes)
    needed = {prefix for prefix in prefixes if prefix in words or children[prefix] > 1}
    for build, nodes in [(Trie, prefixes), (SlotTrie, prefixes), (CompressedTrie, needed)]:
        trie = build(words)
        assert sorted(trie.prefixes()) == ["", *sorted(nodes)]
        assert trie.node_count() == len(nodes) + 1


def test_the_published_node_counts_of_ospd3(reference):
    words = load_words(reference / "duke/ospd3.txt")
    trie = Trie(words)
    assert trie.node_count() == SlotTrie(words).node_count() == 153_759
    assert CompressedTrie(words).node_count() == 97_383
