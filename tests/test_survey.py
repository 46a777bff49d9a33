from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from boggle import InputError, load_words
from boggle import dice as dice_module
from boggle.dice import DICE, DiceSet, roll
from boggle.lexicons import Trie
from boggle.players import trie_walker
from boggle.rules import RULES
from boggle.survey import MAX_BOARDS, survey

WORDS = load_words("common")[::5]


@pytest.mark.parametrize(
    ("dice", "best"),
    [("duke4", [205, 423, 889, 889, 1011]), ("duke5", [753, 1301, 1301, 2120, 2120])],
)
def test_dukes_published_best_scores(reference, dice, best):
    found = survey(dice, 50_000, 12345, reference / "duke/ospd3.txt", rng="java")
    assert [found.scores[:count].max() for count in (10, 100, 1000, 10_000, 50_000)] == best
    assert found.best_score == best[-1]
    if dice == "duke4":
        assert found.scores[:10].tolist() == [46, 138, 200, 174, 86, 205, 135, 106, 105, 100]


@pytest.mark.parametrize("rules", RULES)
def test_the_scores_are_the_trie_walkers_on_the_rolled_boards(rules):
    trie, scoring = Trie(WORDS), RULES[rules]
    for name, dice in DICE.items():
        boards = list(roll(dice.under(rules), 40, 3))
        expected = [scoring.score(trie_walker(board, trie)) for board in boards]
        found = survey(name, 40, 3, WORDS, rules=rules)
        assert found.scores.tolist() == expected
        assert (found.best_score, found.total_score) == (max(expected), sum(expected))
        assert found.best_board == boards[found.best_index]


@pytest.mark.parametrize("rng", ["numpy", "java"])
def test_the_result_does_not_depend_on_workers_or_chunks(rng, monkeypatch):
    whole = survey("duke4", 1000, 5, WORDS, rng=rng)
    monkeypatch.setattr(dice_module, "_CELLS_PER_CHUNK", 16 * 37)
    for workers in (1, 2, 7):
        done = []
        with ThreadPoolExecutor(workers) as pool:
            split = survey("duke4", 1000, 5, WORDS, rng=rng, executor=pool, progress=done.append)
        assert np.array_equal(split.scores, whole.scores)
        assert (split.best_index, split.best_board) == (whole.best_index, whole.best_board)
        assert done == [37] * 27 + [1]


def test_of_equal_boards_the_first_is_best(monkeypatch):
    monkeypatch.setattr(dice_module, "_CELLS_PER_CHUNK", 8)
    dice = DiceSet(2, 2, tuple((letter,) * 6 for letter in "cats"))
    found = survey(dice, 9, 0, ["cat"])
    assert (found.best_index, found.best_score, found.total_score) == (0, 1, 9)


@pytest.mark.parametrize("count", [0, -1, MAX_BOARDS + 1])
def test_a_count_out_of_range_is_refused(count):
    with pytest.raises(InputError, match="from 1 to 1,000,000,000 boards"):
        survey("duke4", count, 0, WORDS)
