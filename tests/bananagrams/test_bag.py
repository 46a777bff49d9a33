import contextlib
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boggle.bananagrams import BAG, MAX_TILES, deal
from boggle.bananagrams.bag import parse_tiles
from boggle.errors import InputError


def test_the_bag_has_the_published_tiles():
    published = "13 3 3 6 18 3 4 3 12 2 2 5 3 8 11 3 2 9 6 9 6 3 3 2 3 2"
    assert " ".join(str(BAG.count(a)) for a in "abcdefghijklmnopqrstuvwxyz") == published
    assert len(BAG) == 144


def test_a_deal_is_seeded_and_puts_no_tile_back():
    assert deal(21, seed=0) == "trieliseknvleroevytue"
    assert deal(21, seed=1) != deal(21, seed=0)
    assert Counter(deal(144, seed=5)) == Counter(BAG)


@pytest.mark.parametrize("size", [0, -1, 145])
def test_a_deal_must_fit_the_bag(size):
    with pytest.raises(InputError, match="1 to 144"):
        deal(size)


@pytest.mark.parametrize("typed", ["mère", "MÈRE", "m è r e", "M,È;R\tE\r\n", "me\u0300re"])
def test_ways_to_type_one_hand(typed):
    assert parse_tiles(typed) == "mère"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" , ", "no tiles"),
        ("ab3", "'3'"),
        ("a.b", r"'\.'"),
        ("a" * (MAX_TILES + 1), "limit"),
        ("a" * 100 * MAX_TILES, "limit"),
    ],
    ids=["empty", "digit", "gap", "too many", "far too many"],
)
def test_a_bad_hand_is_refused_with_its_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        parse_tiles(typed)


@given(st.text(max_size=8))
def test_any_text_gives_tiles_or_our_error(text):
    with contextlib.suppress(InputError):
        tiles = parse_tiles(text)
        assert parse_tiles(tiles) == tiles
