"""The certificate for a handful of change."""

from collections.abc import Iterable


def check_change(amount: int, coins: Iterable[int], change: Iterable[int]) -> str | None:
    """The change is made of these coins, adds up to the amount, and no fewer coins would do.

    >>> check_change(6, [1, 3, 4], [4, 1, 1])
    'The change has 3 coins, but 2 would do.'
    """
    coins, change = set(coins), list(change)
    for coin in change:
        if coin not in coins:
            return f"There is no coin worth {coin}."
    if sum(change) != amount:
        return f"The change adds up to {sum(change)}, not {amount}."
    totals = {0}
    for number in range(len(change)):
        if amount in totals:
            return f"The change has {len(change)} coins, but {number} would do."
        totals = {total + coin for total in totals for coin in coins if total + coin <= amount}
    return None
