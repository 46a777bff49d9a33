import pytest

from boggle.certificates import check_change

COINS = [1, 5, 10, 12]


def test_the_fewest_coins_pass():
    assert check_change(21, COINS, [1, 10, 10]) is None
    assert check_change(0, COINS, []) is None


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ([20, 1], "no coin worth 20"),
        ([10, 10], "adds up to 20"),
        ([12, 5, 1, 1, 1, 1], "6 coins, but 3 would do"),
        ([10, 5, 5, 1], "4 coins, but 3 would do"),
    ],
)
def test_wrong_answers_fail(change, complaint):
    assert complaint in check_change(21, COINS, change)
