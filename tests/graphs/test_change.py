from itertools import combinations_with_replacement

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boggle.certificates import check_change
from boggle.errors import InputError
from boggle.graphs import greedy_change, optimal_change
from boggle.graphs.change import MAX_AMOUNT

US = [1, 5, 10, 25]


def test_the_twelve_cent_coin_misleads_greedy():
    assert greedy_change(21, US) == [10, 10, 1]
    assert greedy_change(21, [*US, 12]) == [12, 5, 1, 1, 1, 1]
    assert optimal_change(21, [*US, 12]) == [10, 10, 1]


def test_greedy_is_optimal_with_american_coins():
    assert all(check_change(n, US, greedy_change(n, US)) is None for n in range(100))


def test_greedy_can_get_stuck_where_change_exists():
    assert greedy_change(30, [25, 10]) is None
    assert optimal_change(30, [25, 10]) == [10, 10, 10]


@given(st.integers(0, 16), st.sets(st.integers(1, 9), max_size=3))
def test_optimal_change_agrees_with_brute_force(amount, coins):
    handfuls = (h for n in range(amount + 1) for h in combinations_with_replacement(coins, n))
    fewest = next((h for h in handfuls if sum(h) == amount), None)
    change = optimal_change(amount, coins)
    if fewest is None:
        assert change is None
    else:
        assert len(change) == len(fewest)
        assert check_change(amount, coins, change) is None


@pytest.mark.parametrize("make", [greedy_change, optimal_change])
@pytest.mark.parametrize(
    ("amount", "coins"),
    [(-1, US), (0.21, US), (MAX_AMOUNT + 1, US), (5, [0]), (5, [0.5]), (5, "1")],
)
def test_bad_money_is_refused(make, amount, coins):
    with pytest.raises(InputError, match="whole number"):
        make(amount, coins)
