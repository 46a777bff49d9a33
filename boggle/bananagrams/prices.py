"""A counting argument that shows a rack to be too rich in consonants, or in anything else.

Put a price on each letter, negative if you like, so that no word costs more than a ceiling.
Every word after the first crosses an earlier one, and the crossing tile is paid for twice.
So each later word lets the rack cost at most (ceiling - price of the crossing tile) more, and
a tile can be a crossing only once. A rack that costs more than all these allowances together
cannot be played. Any prices give a true bound; linear programming merely finds good ones.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from boggle.bananagrams.index import Counts, Vocabulary
from boggle.bananagrams.wordsets import as_set, members

MAX_PRICED_WORDS = 10_000  # the solver cannot be stopped, so it gets only what it can finish soon


class Prices(NamedTuple):
    of: dict[str, int]
    ceiling: int

    def slack(self, rack: str, crossable: str) -> int:
        """By how much later words may, between them, fall short of the ceiling."""
        allowance = sum(max(0, self.ceiling - self.of[tile]) for tile in rack + crossable)
        return allowance - sum(map(self.of.__getitem__, rack))


def best_prices(
    vocabulary: Vocabulary, counts: Counts, rack: str, crossable: str, *, first: bool = False
) -> list[float]:
    """Prices that make the rack as dear as can be, for the words in `counts` and allowances of 1.

    With `first`, the table is empty, and the first word's ceiling is among the allowances.
    """
    from scipy.optimize import linprog  # slow to import, and most hands never come here

    letters, words = counts.shape
    each, none = np.eye(letters), np.zeros((1, letters))
    # The unknowns are each letter's price, each letter's allowance, and the ceiling.
    limits = np.block(
        [
            [counts.T, np.zeros((words, letters)), -np.ones((words, 1))],
            [-each, -each, np.ones((letters, 1))],
            [none, vocabulary.tally(rack + crossable).T, np.array([[first]])],
        ]
    )
    solution = linprog(
        np.append(-vocabulary.tally(rack), np.zeros(letters + 1)),
        A_ub=limits,
        b_ub=np.append(np.zeros(words + letters), 1),
        bounds=[(-1, 1)] * letters + [(0, 1)] * (letters + 1),
    )
    return [0.0] * letters if solution.x is None else solution.x[:letters].tolist()


def whole_prices(vocabulary: Vocabulary, counts: Counts, prices: list[float], top: int) -> Prices:
    """Round to whole numbers up to `top`, and work out the ceiling afresh: no trust is needed."""
    scale = top / max(*map(abs, prices), 1e-9)
    whole = [round(price * scale) for price in prices]
    ceiling = int((np.array(whole) @ counts).max(initial=0))
    return Prices(dict(zip(vocabulary.letters, whole, strict=True)), ceiling)


class Bound:
    """Prices for one position and all that follow it, in which only `words` can be played."""

    def __init__(self, vocabulary: Vocabulary, words: int, rack: str, crossable: str) -> None:
        counts = vocabulary.counts[:, list(members(words))]
        best = best_prices(vocabulary, counts, rack, crossable)
        self.prices = whole_prices(vocabulary, counts, best, top=1000)
        waste = self.prices.ceiling - np.array(list(self.prices.of.values())) @ vocabulary.counts
        self._wasting_at_most = cache(lambda slack: words & as_set(waste <= slack))

    def affordable(self, rack: str, crossable: str) -> int:
        """The words that fall short of the ceiling by no more than the slack."""
        return self._wasting_at_most(self.prices.slack(rack, crossable))
