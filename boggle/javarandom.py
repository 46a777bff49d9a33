"""The numbers that `java.util.Random` would draw, many at a time.

Java's generator is one line, `state = (A * state + C) mod 2**48`. Taking that step k times is
again a multiplication and an addition, so numpy can compute a long run of states at once.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

_A, _C, _MASK = 0x5DEECE66D, 0xB, 2**48 - 1


class JavaRandom:
    """The same stream as `new java.util.Random(seed)`."""

    def __init__(self, seed: int) -> None:
        self._state = (seed ^ _A) & _MASK

    def next_ints(self, bounds: NDArray[np.int32]) -> NDArray[np.int32]:
        """What calling `nextInt(bound)` would return for each bound in turn."""
        times, plus = _leaps(len(bounds))
        states = (times * np.uint64(self._state) + plus) & np.uint64(_MASK)
        bits = (states >> np.uint64(17)).astype(np.int32)
        values = bits % bounds
        powers_of_two = bounds & (bounds - 1) == 0
        top_bits = ((bits.astype(np.int64) * bounds) >> 31).astype(np.int32)
        # To stay unbiased, Java draws again when the bits fall in the last, partial run of values.
        rejected = np.flatnonzero(bits - values > 2**31 - 1 - (bounds - 1))
        values = np.where(powers_of_two, top_bits, values)
        if not len(rejected):
            self._state = int(states[-1])
            return values
        first = rejected[0]
        self._state = int(states[first])
        return np.concatenate([values[:first], self.next_ints(bounds[first:])])


@lru_cache(maxsize=1)
def _leaps(count: int) -> tuple[NDArray[np.uint64], NDArray[np.uint64]]:
    """The factor and the addend that move a state on by 1, 2, ... `count` steps."""
    powers = np.cumprod(np.array([1, _A], np.uint64).repeat([1, count]))
    return powers[1:], np.cumsum(powers[:-1]) * np.uint64(_C)
