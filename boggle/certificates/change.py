"""The certificate for a handful of change."""

from collections.abc import Collection, Sequence


def check_change(amount: int, coins: Collection[int], change: Sequence[int]) -> str | None:
    """The change is made of these coins, adds up to the amount, and no fewer coins would do."""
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
