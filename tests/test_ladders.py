from itertools import combinations

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from boggle.errors import InputError
from boggle.graphs import components, edge_list
from boggle.ladders import LadderGraph, ladder


def one_apart(a, b):
    return len(a) == len(b) and sum(x != y for x, y in zip(a, b, strict=True)) == 1


@given(st.lists(st.text("abñ", min_size=2, max_size=3), min_size=1, max_size=25, unique=True))
def test_ladders_are_as_short_as_comparing_every_pair_finds(words):
    theirs = nx.Graph(pair for pair in combinations(words, 2) if one_apart(*pair))
    theirs.add_nodes_from(words)
    assert {u: set(vs) for u, vs in LadderGraph(words).items()} == {
        u: set(theirs[u]) for u in words
    }
    start, end = words[0], words[-1]
    if nx.has_path(theirs, start, end):
        assert ladder(start, end, words) in nx.all_shortest_paths(theirs, start, end)
    else:
        assert ladder(start, end, words) is None


def test_case_and_decomposed_accents_do_not_matter():
    assert ladder("ME\u0300RE", "père", ["mère", "père"]) == ["mère", "père"]


def test_an_unknown_word_is_named():
    with pytest.raises(InputError, match="'dgo' is not in the word list"):
        ladder("cat", "dgo", ["cat", "dog"])


def test_knuth_s_five_letter_words(reference):
    lines = (reference / "sgb/words_dat.txt").read_text(encoding="utf-8").splitlines()
    words = [line[:5] for line in lines if not line.startswith("*")]
    graph = dict(LadderGraph(words))
    assert (len(graph), len(edge_list(graph)), len(components(graph))) == (5757, 14135, 853)
    assert len(ladder("chaos", "order", words)) - 1 == 12
    assert ladder("pound", "marks", words) is None
