import random
from functools import cache
from itertools import permutations

import pytest

from boggle.bananagrams import BAG, MAX_TILES, WordIndex, deal, exhaustive, play
from boggle.bananagrams.proofs import clashing_tiles, too_dear, unplayable_tile
from boggle.certificates import check_grid, check_prices, check_stuck_tiles
from boggle.errors import InputError

PATIENT = 300  # seconds, so that no answer here depends on the machine


def around(shape):
    steps = [(0, 1), (1, 0), (0, -1), (-1, 0)]
    return sorted({(r + dr, c + dc) for r, c in shape for dr, dc in steps} - set(shape))


@cache
def shapes(size):
    """Every way to join this many squares."""
    if size == 1:
        return {((0, 0),)}
    grown = (sorted([*shape, cell]) for shape in shapes(size - 1) for cell in around(shape))
    return {tuple((r - s[0][0], c - s[0][1]) for r, c in s) for s in grown}


@cache
def runs(shape):
    """The rows and columns of two squares or more, as places in the shape."""
    found = []
    for r, c in shape:
        for dr, dc in [(0, 1), (1, 0)]:
            if (r - dr, c - dc) not in shape:
                run = []
                while (cell := (r + len(run) * dr, c + len(run) * dc)) in shape:
                    run.append(shape.index(cell))
                found += [run] * (len(run) > 1)
    return found


def brute_force(hand, words):
    """Try every order of the tiles in every shape."""
    orders = set(permutations(hand))
    for shape in shapes(len(hand)):
        fitting = orders
        for run in sorted(runs(shape), key=len, reverse=True):
            fitting = [order for order in fitting if "".join([order[i] for i in run]) in words]
        if fitting:
            return True
    return False


def verified(hand, index):
    """Our answer, once its grid or its short proof has passed the checker."""
    outcome = play(hand, index, seconds=PATIENT)
    hand = hand.lower()
    if outcome.status == "solved":
        assert check_grid(outcome.grid.rows(), hand, index.words) is None
    else:
        assert outcome.reason
        assert outcome.grid is None
    if outcome.stuck:
        assert check_stuck_tiles(outcome.stuck, hand, index.words) is None
    if outcome.prices:
        assert check_prices(outcome.prices, hand, index.words) is None
    return outcome


def assert_each_stage_agrees(hand, index, solvable):
    """The guided search hides the other stages' mistakes, so each is also asked alone."""
    vocabulary = index.vocabulary(hand)
    if unplayable_tile(vocabulary):
        assert not solvable
        return
    if solvable:
        assert clashing_tiles(hand, vocabulary) is None
        assert too_dear(hand, vocabulary) is None
    grid = next(filter(None, exhaustive.ExhaustiveSearch(hand, vocabulary)), None)
    assert (grid is not None) == solvable
    assert grid is None or check_grid(grid.rows(), hand, index.words) is None


@pytest.fixture(params=["prices when earned", "prices everywhere"])
def pricing(request, monkeypatch):
    if request.param == "prices everywhere":
        monkeypatch.setattr(exhaustive, "_PRICE_OPENING_ABOVE", 0)
        monkeypatch.setattr(exhaustive, "_PRICE_AGAIN_AFTER", -100)


def test_the_brute_force_knows_every_polyomino():
    assert [len(shapes(size)) for size in range(1, 8)] == [1, 2, 6, 19, 63, 216, 760]


@pytest.mark.parametrize(("size", "hands"), [(2, 40), (3, 60), (4, 80), (5, 60), (6, 25)])
def test_small_hands_agree_with_brute_force(default, size, hands):
    answers = set()
    for seed in range(hands):
        hand = deal(size, seed)
        solvable = brute_force(hand, default.words)
        assert verified(hand, default).status == ("solved" if solvable else "impossible"), hand
        assert_each_stage_agrees(hand, default, solvable)
        answers.add(solvable)
    assert answers == {True, False}


def test_made_up_languages_agree_with_brute_force(pricing):
    rng, answers = random.Random(0), []
    for _ in range(120):
        hand = "".join(rng.choices("abc", k=rng.randint(4, 6)))
        words = {"".join(rng.sample(hand, rng.choice([2, 2, 3]))) for _ in range(rng.randint(2, 5))}
        answers.append(brute_force(hand, words))
        assert (verified(hand, WordIndex(words)).status == "solved") == answers[-1], (hand, words)
        assert_each_stage_agrees(hand, WordIndex(words), answers[-1])
    assert 20 < sum(answers) < 100


def test_a_planted_grid_is_never_called_impossible(pricing):
    rng = random.Random(1)
    for _ in range(60):
        shape = ((0, 0),)
        for _ in range(rng.randint(7, 15)):  # growing at random makes blocks and rings
            shape += (rng.choice(around(shape)),)
        hand = "".join(rng.choices("abcdefghij", k=len(shape)))
        words = ["".join(hand[i] for i in run) for run in runs(shape)]
        words += ["".join(rng.sample(hand, 3)) for _ in range(3)]
        assert_each_stage_agrees(hand, WordIndex(words), solvable=True)


@pytest.mark.parametrize(
    ("hand", "words"),
    [
        ("abcd", "ab cd ac bd"),
        ("abcdefghi", "abc def ghi adg beh cfi"),
        ("abcdfghi", "abc ghi adg cfi"),
        ("abcdefg", "abcd efg ce df"),
    ],
    ids=["2x2 block", "3x3 block", "ring", "parallel words"],
)
def test_grids_that_are_not_trees(hand, words):
    assert verified(hand, WordIndex(words.split())).status == "solved"


@pytest.mark.parametrize(
    ("hand", "status"),
    [
        ("AEHLNVX", "solved"),
        ("CEGRTUV", "solved"),
        ("AEGINQTZ", "solved"),
        ("BCDEEEGJKLLNOOOQRSSTW", "impossible"),
        ("AACEEEEFGINOOQQRRRSVW", "impossible"),
        ("EEEIIV", "impossible"),
        ("BBDEFILLLMNNNPQSTTTUV", "solved"),
        ("BBCDEEFLMPQRSSTTTUVVW", "solved"),
        ("CDDGGHJLLLMNNORSSTTUV", "impossible"),
    ],
)
def test_hard_hands(enable2k, hand, status):
    assert verified(hand, enable2k).status == status


def test_each_kind_of_reason():
    assert "holds the q" in verified("qat", WordIndex(["at"])).reason
    clash = verified("qqui", WordIndex(["qui", "ui"]))
    assert clash.stuck == "qq"
    assert "Words with q: qui." in clash.reason
    assert "every way to build" in verified("abcd", WordIndex(["ab", "cd"])).reason


def test_a_hand_short_of_vowels_is_refuted_by_prices(default):
    outcome = verified("bbdddegillmmnssttvvww", default)
    assert outcome.prices["e"] < 0 < outcome.prices["v"]


def test_dealt_hands_are_all_decided(default):
    assert "undecided" not in {verified(deal(21, seed), default).status for seed in range(200)}


@pytest.mark.parametrize("hand", [BAG, (BAG * 7)[:MAX_TILES]], ids=["the bag", "the limit"])
def test_large_hands(default, hand):
    assert verified(hand, default).status == "solved"


def test_the_order_of_the_tiles_does_not_matter(default):
    assert play(deal(21, 3), default) == play(deal(21, 3)[::-1], default)


@pytest.mark.parametrize(
    ("hand", "words"), [("КОТИК", ["кот", "кит"]), ("añosl", ["año", "sol"]), ("घरम", ["घर", "मर"])]
)
def test_other_alphabets(hand, words):
    assert verified(hand, WordIndex(words)).status == "solved"


def test_one_tile_or_no_words_make_no_grid():
    assert play("a", ["a"]).status == play("ab", []).status == "impossible"


def test_a_spent_budget_is_undecided(default):
    outcome = play(BAG * 6, default, seconds=1e-9)
    assert (outcome.status, outcome.grid) == ("undecided", None)


@pytest.mark.parametrize("seconds", [0, -1, float("nan")])
def test_a_budget_must_be_positive(seconds):
    with pytest.raises(InputError, match="time budget"):
        play("cat", ["cat"], seconds=seconds)
