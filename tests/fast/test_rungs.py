import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from boggle import load_words
from boggle.dice import roll
from boggle.fast.machine import count_bits, lowest_bit
from boggle.fast.rungs import keep_with_if, keep_without_if, rung_scorer
from boggle.fast.trie import PackedTrie
from boggle.lab import Unavailable
from boggle.lab.studies import find_study
from boggle.lexicons import Trie
from boggle.players import trie_walker
from boggle.rules import RULES


@pytest.mark.parametrize(("dice", "side"), [("duke4", 4), ("duke5", 5)])
def test_every_rung_gives_the_trie_walkers_scores(dice, side):
    words, rules = load_words("common")[::3], RULES["classic"]
    boards = [board for board in roll(dice, 60, 0) if "qu" not in board.faces]
    plain, packed = Trie(words), PackedTrie(words, rules)
    expected = [rules.score(trie_walker(board, plain)) for board in boards]
    for rung in ("packed trie", "compiled", "letter masks"):
        assert rung_scorer(rung, packed, side)(["".join(b.faces) for b in boards]) == expected


@given(st.lists(st.booleans()))
def test_both_loops_keep_the_wanted_items(wanted):
    for keep in (keep_with_if, keep_without_if):
        kept = np.zeros(len(wanted), np.int32)
        count = keep(np.array(wanted, bool), kept)
        assert kept[:count].tolist() == np.flatnonzero(wanted).tolist()


@given(st.sets(st.integers(0, 63), min_size=1))
def test_bits_as_sets(members):
    bits = sum(1 << member for member in members)
    assert (count_bits(bits), lowest_bit(bits)) == (len(members), min(members))


def test_the_peer_is_unavailable_when_it_cannot_be_imported(monkeypatch):
    monkeypatch.setitem(sys.modules, "cpp_boggle", None)
    case = {"scorer": "hybrid-boggle", "workload": "duke4", "boards": 1, "words": "common"}
    with pytest.raises(Unavailable, match="cpp_boggle"):
        find_study("scorer").prepare(**case, seed=0)
