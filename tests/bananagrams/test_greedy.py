from collections import deque
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boggle.anagrams import anagram_map
from boggle.bananagrams import (
    BAG,
    WordIndex,
    deal,
    letter_weight,
    play_greedy,
    play_repaired,
    subset_search,
)
from boggle.bananagrams.subsets import CAP, ranked_words
from boggle.certificates import check_grid
from boggle.errors import InputError
from boggle.tracing import count_steps

WEIGHTS = {"aeiou": 1, "jkqxz": 40, "bcfghmpvwy": 10, "dlnrst": 5}


def score(text):
    return sum(weight for letter in text for group, weight in WEIGHTS.items() if letter in group)


def handout_player(rack, families, cap):
    """The handout's rules on a plain table of cells, with its short spacing check."""

    def word_for(seed):
        best, best_score, queue = "", 0, deque([(0, "")])
        for _ in range(min(cap, 2 ** (len(rack) + 1) - 1)):
            depth, taken = queue.popleft()
            family = families.get("".join(sorted(seed + taken)))
            if family and score(taken) > best_score:
                best, best_score = family[0], score(taken)
            if depth < len(rack):
                queue += [(depth + 1, taken + rack[depth]), (depth + 1, taken)]
        return best

    table, word, place = {}, word_for(""), (0, 0, 0, 1)
    while word:
        r, c, dr, dc = place
        for i, letter in enumerate(word):
            if (r + i * dr, c + i * dc) not in table:
                rack = rack.replace(letter, "", 1)
            table[r + i * dr, c + i * dc] = letter
        word, along = "", [n for n in range(-len(rack), len(rack) + 1) if n]
        for (r, c), (dr, dc) in product(sorted(table), [(0, 1), (1, 0)]):
            lane = {(r + n * dr + k * dc, c + n * dc + k * dr) for n in along for k in (-1, 0, 1)}
            found = "" if lane & table.keys() else word_for(table[r, c])
            if score(found[1:]) > score(word[1:]):
                i = found.index(table[r, c])
                word, place = found, (r - i * dr, c - i * dc, dr, dc)
    if not table:
        return []
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*table, strict=True))
    return ["".join(table.get((r, c), ".") for c in columns) for r in rows]


def fault(rows, words):
    return check_grid(rows, "".join(rows).replace(".", ""), words) if rows else None


def test_the_handouts_letter_weights():
    assert all(letter_weight(letter) == score(letter) for letter in BAG)


def test_the_queue_holds_every_sequence_of_choices_up_to_the_cap():
    assert count_steps(subset_search, "abcde", "", {}, None)[1]["dequeue"] == 2**6 - 1
    assert count_steps(subset_search, "abcde", "", {}, 20)[1]["dequeue"] == 20


def test_the_cap_never_reaches_the_last_three_of_21_tiles():
    rack = "a" * 17 + "bcde"
    words = [rack[:18], rack[:19], rack[:20], rack, "cde"]
    assert subset_search(rack, "", anagram_map(words)) == rack[:18]
    assert next(ranked_words(rack, "", WordIndex(words).vocabulary(rack), None)) == rack


@given(
    st.text("aetbz", min_size=1, max_size=8),
    st.sampled_from(["", "a", "z"]),
    st.lists(st.text("aetbz", min_size=2, max_size=4), min_size=20, max_size=80),
    st.none() | st.integers(1, 300),
)
def test_the_short_cut_chooses_the_queues_word(rack, seed, words, cap):
    ranked = ranked_words(rack, seed, WordIndex(words).vocabulary(rack + seed), cap)
    assert next(ranked, "") == subset_search(rack, seed, anagram_map(words), cap)


@pytest.mark.parametrize("seed", range(3))
def test_the_short_cut_plays_the_queues_game_at_the_real_cap(default, seed):
    hand = deal(21, seed)
    assert play_greedy(hand, default, cap=CAP) == play_greedy(hand, default, literal=True)


def test_we_play_the_handouts_grid_whenever_it_is_legal(default):
    illegal = 0
    for seed in range(80):
        hand = deal(21, seed)
        theirs = handout_player(hand, anagram_map(default.vocabulary(hand).spell()), cap=400)
        ours = play_greedy(hand, default, cap=400).rows()
        assert fault(ours, default.words) is None
        if fault(theirs, default.words):
            illegal += 1
        else:
            assert ours == theirs
    assert illegal > 0, "no hand showed the short spacing check"


@pytest.mark.parametrize("hand", ["aehlnvx", "cegrtuv", "aeginqtz"])
def test_solvable_hands_that_defeat_greedy_play(enable2k, hand):
    assert play_greedy(hand, enable2k).rack


def test_repairs_keep_grids_legal_and_lose_no_hand(default):
    gained = 0
    for seed in range(40):
        hand = deal(21, seed)
        greedy = play_greedy(hand, default)
        repaired = play_repaired(hand, default, every_anagram=True, choices=3)
        assert play_repaired(hand, default) == greedy
        assert check_grid(repaired.rows(), "".join(repaired.tiles.values()), default.words) is None
        assert sorted([*repaired.rack, *repaired.tiles.values()]) == sorted(hand)
        assert len(repaired.rack) <= len(greedy.rack)
        gained += bool(greedy.rack and not repaired.rack)
    assert gained > 0


def test_only_another_anagram_keeps_two_crossings_apart():
    words = ["jkx", "jxk", "ja", "ke"]
    assert play_repaired("jkxae", words, choices=3).rack
    assert play_repaired("jkxae", words, every_anagram=True).rows() == ["jxk", "a.e"]


def test_a_cap_of_nothing_is_refused():
    with pytest.raises(InputError, match="cap"):
        play_greedy("cat", ["cat"], cap=0)
