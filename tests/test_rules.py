import pytest

from boggle import InputError
from boggle.rules import RULES, get_rules


@pytest.mark.parametrize(
    ("name", "points"),
    [
        ("classic", [0, 1, 1, 2, 3, 5, 11, 11, 11]),
        ("big", [0, 0, 1, 2, 3, 5, 11, 11, 11]),
        ("super-big", [0, 0, 1, 2, 3, 5, 11, 18, 20]),
        ("stanford", [0, 0, 1, 2, 3, 4, 5, 6, 7]),
    ],
)
def test_published_points_for_two_to_ten_letters(name, points):
    assert [RULES[name].points("a" * length) for length in range(2, 11)] == points


def test_a_word_counts_once():
    assert RULES["classic"].score(["bee", "bee", "beefy"]) == 3


def test_the_minimum_length_can_move_either_way():
    assert get_rules("big", 2).score(["a", "at", "cat"]) == 2
    assert get_rules(RULES["classic"], 5).score(["cats", "scats"]) == 2


def test_unknown_rules_and_impossible_lengths_are_refused():
    with pytest.raises(InputError, match="choose classic, big"):
        get_rules("house")
    with pytest.raises(InputError, match="1 or more"):
        get_rules("classic", 0)
