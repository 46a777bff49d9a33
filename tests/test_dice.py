import re
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from boggle import Board, InputError
from boggle import dice as dice_module
from boggle.dice import DICE, DiceSet, can_roll, roll, roll_chunks

CODES = dict(zip("0123456", ["", "qu", "in", "th", "er", "he", "an"], strict=True)) | {"q": "qu"}
LABELS = {"classic-1976": "1976", "big-2012": "Big 2012", "super-big": "Super Big"}


@pytest.mark.parametrize("name", DICE)
def test_the_dice_are_the_published_ones(reference, name):
    page = (reference / "README.md").read_text(encoding="utf-8")
    listed = re.search(rf"    {LABELS.get(name, name)}:((\s+\w{{6}}\b)+)", page)[1].lower().split()
    assert DICE[name].dice == tuple(tuple(CODES.get(c, c) for c in die) for die in listed)


def test_dukes_first_board():
    assert str(next(roll("duke4", 1, 12345, "java"))) == "swfi/owlo/gnny/ywno"


def test_a_seed_gives_the_same_boards_under_every_numpy():
    assert [str(board) for board in roll("duke4", 2, 0)] == [
        "wfrs/note/eemt/siog",
        "acae/rabt/yyis/ugen",
    ]
    assert list(roll("duke4", 2, 0)) != list(roll("duke4", 2, 1))


@pytest.mark.parametrize("rng", ["numpy", "java"])
@pytest.mark.parametrize("name", DICE)
def test_rolls_are_possible_and_do_not_depend_on_the_count_or_the_chunks(name, rng, monkeypatch):
    boards = list(roll(name, 20, 7, rng))
    assert len(set(boards)) == 20
    assert all(can_roll(board, name) for board in boards)
    monkeypatch.setattr(dice_module, "_CELLS_PER_CHUNK", 100)
    assert list(roll(name, 31, 7, rng))[:20] == boards


@pytest.mark.parametrize("rng", ["numpy", "java"])
def test_every_face_is_as_likely_in_every_cell(rng):
    grids = np.concatenate([chunk() for chunk in roll_chunks(DICE["duke4"], 40_000, 1, rng)])
    rolls = grids.reshape(-1, 16)
    assert (np.sort(rolls // 6) == np.arange(16)).all()
    assert chisquare(np.bincount((rolls * 16 + np.arange(16)).ravel())).pvalue > 0.001


def test_stanfords_q_is_a_plain_letter():
    assert {"q", "qu"} & set(DICE["duke4"].under("stanford").faces) == {"q"}
    assert DICE["duke4"].under("classic") == DICE["duke4"]


@given(st.lists(st.text("abcdefghi", min_size=6, max_size=6), min_size=4, max_size=4), st.data())
def test_can_roll_agrees_with_trying_every_arrangement(texts, data):
    dice = DiceSet(2, 2, tuple(map(tuple, texts)))
    faces = data.draw(st.text("abcdefghi", min_size=1, max_size=5))
    expected = any(all(map(str.__contains__, o, faces)) for o in permutations(texts, len(faces)))
    assert can_roll(Board(1, len(faces), tuple(faces)), dice) == expected


def test_two_letters_that_share_their_only_die_cannot_be_rolled():
    assert can_roll(Board.parse("fa/ce"), "duke4")
    assert not can_roll(Board.parse("fa/ke"), "duke4")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: roll("duke6", 1, 0), "choose from duke4"),
        (lambda: roll("duke4", -1, 0), "cannot roll -1"),
        (lambda: roll("duke4", 1, -1), "0 or more"),
        (lambda: roll("duke4", 1, 0, "c"), "numpy or java"),
        (lambda: DiceSet(2, 2, (tuple("abcdef"),)), "do not fill"),
        (lambda: DiceSet(1, 1, (tuple("abc"),)), "3 faces"),
    ],
)
def test_bad_input_is_refused_at_once(call, message):
    with pytest.raises(InputError, match=message):
        call()
